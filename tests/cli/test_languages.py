"""--language, and what reports of different languages may be used together for."""

import json

import support

JAVA = "class Cart {{ int total(int price) {{ int {0} = price * 2; return {0} + 1; }} }}"
PYTHON = "class Cart:\n    def total(self, price):\n        {0} = price * 2\n        return {0} + 1\n"


def languages_of(report):
    return [found["language"] for commit in report["commits"] for found in commit["refactorings"]]


class Languages(support.TestCase):
    def setUp(self):
        super().setUp()
        self.history = self.repo()
        for name in "sum", "due":
            self.history.commit({"Cart.java": JAVA.format(name), "cart.py": PYTHON.format(name)})

    def mined(self, name, *arguments):
        support.run("mine", self.history, "-o", self.tmp / name, *arguments)
        return self.tmp / name

    def test_all_are_read_unless_some_are_selected(self):
        for selected, read, found in (((), ["java", "kotlin", "python"], ["java", "python"]),
                                      (("python", "kotlin"), ["kotlin", "python"], ["python"])):
            report = support.run_json("mine", self.history, *(f"--language={name}" for name in selected))
            self.assertEqual((report["languages"], languages_of(report)), (read, found))
            self.assertEqual(report["commits"][1]["files"]["modified"], len(found))
        (commit,) = json.loads(support.run("-c", self.history, "HEAD", "--language", "java").stdout)["commits"]
        self.assertEqual(len(commit["refactorings"]), 1)
        self.assertIn("java|kotlin|python", support.run("mine", self.history, "--language", "go", status=2).stderr)

    def test_nothing_moves_between_platforms(self):
        report = self.diff({"Cart.java": JAVA.format("sum")}, {"cart.py": PYTHON.format("sum")})
        self.assertEqual(support.descriptions(report), [])

    def test_a_run_goes_on_only_with_its_own_languages(self):
        report = self.mined("java.jsonl", "--language", "java")
        self.assertIn("languages", support.run("mine", self.history, "-o", report, "--resume", status=2).stderr)
        shards = self.mined("1.json", "--shard", "1/2"), self.mined("2.json", "--shard", "2/2", "--language", "java")
        self.assertIn("languages", support.run("merge", *shards, status=2).stderr)

    def test_a_change_is_judged_on_the_languages_that_both_read(self):
        everything, java = self.mined("all.json"), self.mined("java.json", "--language", "java")
        old = json.loads(java.read_text())
        del old["languages"], old["commits"][1]["refactorings"][0]["language"]
        saved = self.folder("saved", {"old.json": json.dumps(old), "all.json": support.run("compare", everything).stdout})
        for report, baseline in (everything, saved / "old.json"), (java, saved / "all.json"):
            gates = support.run_json("compare", report, "--baseline", baseline, "--fail-on", "refactorings!=+0",
                                     "--fail-on", "Rename Variable!=+0")["gates"]
            self.assertEqual([(gate["count"], gate["baseline"]) for gate in gates], [(1, 1), (1, 1)])
        support.run("compare", everything, "--baseline", java, "--fail-on", "refactorings>1", status=1)
        for report, rule in (everything, "lines>+0"), (self.mined("python.json", "--language", "python"), "refactorings>+0"):
            self.assertIn("--language", support.run("compare", report, "--baseline", java, "--fail-on", rule, status=2).stderr)
