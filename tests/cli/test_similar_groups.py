"""refminer similar --groups, and the limits on pairs."""

import csv
import io
import json

from support import TestCase, run, run_json
from test_similar import EDITED, RENDER, RETRY, TOTAL, files, java, pairs, rows


def equals(name, *fields):
    compared = " && ".join(f"Objects.equals({field}, other.{field})" for field in fields)
    return f"""@Override public boolean equals(Object o) {{
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        if (!super.equals(o)) return false;
        {name} other = ({name}) o;
        return {compared};
    }}"""


def groups(*arguments, **options):
    return run_json("similar", *arguments, "--groups", **options)["groups"]


def outline(group):
    return group["state"], [(f"{each['class']}.{each['member']}", each["exists"]) for each in group["methods"]]


class Groups(TestCase):
    def history(self, *commits, name="repo"):
        repo = self.repo(name)
        self.commits = [repo.commit(commit) for commit in commits]
        return repo

    def test_the_versions_of_one_method_are_no_group(self):
        renamed = EDITED.replace("int total(", "int sum(")
        longer = renamed.replace("int discount", "int discount, int tax")
        repo = self.history(
            files(Cart=[TOTAL, RENDER]),
            files(Cart=[EDITED, RENDER]),
            files(Cart=[renamed, RENDER]),
            files(Cart=[longer, RENDER]),
            files(Cart=[RENDER], Till=[longer]),
            files(Till=None, Desk=[longer.replace("debug", "info")]),
            {"Cart.java": None, "web/Cart.java": java("Cart", RENDER.replace("trim", "strip"), package="web")},
        )
        self.assertGreater(len(pairs(repo)), 5)
        self.assertEqual(groups(repo), [])

    def test_a_body_that_moves_into_a_helper_is_no_copy(self):
        caller = "public int total(List<Item> items, int discount) { return sum(items, discount); }"
        repo = self.history(files(Cart=[TOTAL]), files(Cart=[caller, TOTAL.replace("int total(", "int sum(")]))
        self.assertEqual((len(pairs(repo)), groups(repo)), (1, []))

    def test_a_copy_is_followed_to_where_it_is_now(self):
        repo = self.history(
            files(Cart=[TOTAL]), files(Till=[TOTAL]), files(Till=None, Desk=[RETRY, TOTAL]), {"notes.txt": ""})
        [group] = groups(repo)
        self.assertEqual(outline(group), ("identical", [("shop.Cart.total", True), ("shop.Desk.total", True)]))
        copy = group["methods"][1]
        self.assertEqual((copy["firstSha1"], copy["sha1"], copy["startLine"]), (self.commits[1], self.commits[3], 9))
        self.assertEqual((copy["versions"], copy["similarity"], copy["closest"]), (1, 1, 1))

    def test_what_became_of_a_copy(self):
        rewritten = "public int total(List<Item> items, int discount) {" + RETRY.split("{", 1)[1]
        shrunk = "public int total(List<Item> items, int discount) { return Cart.total(items); }"
        for name, first, last, state, exists, closest in [
            ("edited", TOTAL, [EDITED], "diverged", True, 1),
            ("rewritten", TOTAL, [rewritten], "diverged", True, 1),
            ("shrunk", TOTAL, [shrunk], "diverged", True, 1),
            ("converged", EDITED, [TOTAL], "identical", True, 1),
            ("unchanged", EDITED, [EDITED], "similar", True, None),
            ("removed", TOTAL, None, "gone", False, 1),
        ]:
            with self.subTest(name):
                repo = self.history(files(Cart=[TOTAL]), files(Till=[first]), files(Till=last), name=name)
                [group] = groups(repo)
                self.assertEqual(outline(group), (state, [("shop.Cart.total", True), ("shop.Till.total", exists)]))
                copy = group["methods"][1]
                self.assertEqual(copy["closest"], closest or copy["similarity"])
                self.assertEqual(copy["similarity"] is None, name == "shrunk")
                self.assertEqual(len(groups(repo, "--existing")), exists)

    def test_the_methods_that_exist_come_first(self):
        repo = self.history(files(Cart=[TOTAL]), files(Till=[TOTAL], Desk=[TOTAL]), files(Cart=None, Till=[EDITED]))
        lines = run("similar", "repo", "--groups", "--format", "text", cwd=self.tmp).stdout.splitlines()
        first, last = self.commits[0][:12], self.commits[2][:12]
        self.assertRegex(
            lines[0], r"^3 methods once shared \d+ uncommon trigrams. The 2 that are left have diverged.$")
        self.assertEqual(lines[1:], [
            f"          repo@{last}:Desk.java:3  shop.Desk.total",
            f"  0.8133  repo@{last}:Till.java:3  shop.Till.total  (once 1.0000, 2 versions)",
            f"  1.0000  repo@{first}:Cart.java:3  shop.Cart.total  (removed)",
        ])
        [group] = groups(repo, "--revision", "HEAD~1")
        self.assertEqual((group["state"], group["existing"]), ("identical", 3))

    def test_boilerplate_comes_last_though_it_is_longer(self):
        classes = {name: [equals(name, "id")] for name in ("Bag", "Box", "Can", "Cup", "Jar", "Pot")}
        classes["Bag"].append(RETRY)
        classes["Pot"].append(RETRY)
        folder = self.folder("src", files(**classes))
        found = groups(folder)
        self.assertEqual([(group["methods"][0]["member"], group["existing"]) for group in found],
                         [("retry", 2), ("equals", 6)])
        self.assertGreater(found[1]["methods"][0]["tokens"], found[0]["methods"][0]["tokens"])
        self.assertEqual(groups(folder, "--top", 1), found[:1])

    def test_between_needs_two_sources(self):
        shop = self.history(files(Cart=[TOTAL, RENDER]), files(Till=[TOTAL, RENDER]))
        bank = self.folder("bank", files(Loan=[EDITED]))
        self.assertEqual(len(groups(shop, bank)), 2)
        [group] = groups(shop, bank, "--between")
        self.assertEqual([each["class"] for each in group["methods"]], ["shop.Cart", "shop.Till", "shop.Loan"])

    def test_every_format_and_number_of_jobs_has_the_same_groups(self):
        repo = self.history(files(Cart=[TOTAL, RENDER]), files(Till=[EDITED, RENDER]))
        corpus = rows(**{"=1|\x1b[2J": TOTAL})

        def output(format, *options):
            return run("similar", repo, "-", "--groups", "--format", format, *options, input=corpus).stdout

        found = json.loads(output("json", "--jobs", 1))["groups"]
        self.assertEqual([json.loads(line) for line in output("jsonl", "--jobs", 3).splitlines()], found)
        table = list(csv.DictReader(io.StringIO(output("csv"))))
        self.assertEqual([(row["group"], float(row["similarity"])) for row in table],
                         [(str(number), each["similarity"])
                          for number, group in enumerate(found, 1) for each in group["methods"]])
        self.assertEqual([row["id"][:3] for row in table if not row["name"]], ["'=1"])
        self.assertEqual(len(output("markdown").splitlines()), 2 + 5)
        self.assertNotIn("\x1b", output("text"))

    def test_options_that_do_not_go_together(self):
        for options in (["--existing"], ["--groups", "--distinct"], ["--groups", "--query", "A.java"]):
            self.assertIn("--groups", run("similar", self.tmp, *options, status=2).stderr)


class ManyPairs(TestCase):
    def setUp(self):
        super().setUp()
        texts = {f"row{number}": TOTAL.replace("sum", f"sum{number % 3}", number % 4) for number in range(400)}
        self.corpus = self.folder("in", {"rows.jsonl": rows(**texts)}) / "rows.jsonl"

    def table(self, *options):
        return run("similar", self.corpus, "--format", "csv", *options).stdout.splitlines()[1:]

    def test_several_jobs_sort_them_and_top_holds_only_the_best(self):
        whole = self.table("--jobs", 3)
        keys = [(-float(row[0]), int(row[1][3:]), int(row[4][3:])) for row in csv.reader(whole)]
        self.assertGreater(len(keys), 66000)
        self.assertTrue(keys == sorted(set(keys)))
        self.assertEqual(self.table("--top", 5, "--max-pairs", 100), whole[:5])
        self.assertTrue(self.table("--top", 12000) == whole[:12000])

    def test_too_many_are_refused_but_make_one_group(self):
        self.assertIn("over 100 pairs", run("similar", self.corpus, "--max-pairs", 100, status=2).stderr)
        self.assertEqual([group["existing"] for group in groups(self.corpus, "--max-pairs", 100)], [400])
