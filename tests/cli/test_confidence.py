"""`confidence`, --min-confidence and --explain."""

import csv
import io
import json
import re

from support import ROOT, TestCase, descriptions, run, run_json

BODY = "{ int sum = 0; for (Item item : items) sum += item.price() * item.count(); log(sum); return sum; }"
BEFORE = {
    "Cart.java": f"""class Cart {{
    int total() {BODY}
    int size() {{ return items.size(); }}
    void clear() {{ items.clear(); }}
}}""",
}
AFTER = {
    "Cart.java": f"""class Cart {{
    long amount() {BODY}
    long size() {{ return items.size(); }}
    long estimate() {BODY.replace("log(sum)", "warn(items)")}
}}""",
}
RENAME = "Rename Method package total() : int renamed to package amount() : long in class Cart"
IN_RENAMED = "Change Return Type int to long in method package amount() : long from class Cart"
IN_KEPT = "Change Return Type int to long in method package size() : long from class Cart"
CLUES = re.findall(r"^CLUE\((\w+)", (ROOT / "src/match/clues/method.def").read_text(), re.MULTILINE)
# Only the likeness of the code counts, so that these tests outlive a refit.
TABLE = "[RENAMED_METHOD]\nBASE=60\n" + "".join(f"{clue}={60 * (clue == 'CODE')}\n" for clue in CLUES)


class Confidence(TestCase):
    def setUp(self):
        super().setUp()
        self.sides = self.folder("old", BEFORE), self.folder("new", AFTER)

    def weights(self, text):
        return {"REFMINER_WEIGHTS": str(self.folder("table", {"weights.ini": TABLE + text}) / "weights.ini")}

    def commit(self, *options, table=""):
        return run_json("diff", *self.sides, *options, env=self.weights(table))["commits"][0]

    def test_a_finding_inherits_the_doubt_of_the_pair_that_it_rests_on(self):
        table = "[CONFIDENCE]\nBASE=130\nRENAMED_METHOD=-40\n"
        commit = self.commit("--explain", table=table)
        found = {each["description"]: each for each in commit["refactorings"]}
        self.assertEqual((found[IN_KEPT]["confidence"], found[IN_KEPT]["restsOn"]), (0.95, []))
        self.assertEqual(found[IN_RENAMED]["restsOn"], found[RENAME]["restsOn"])
        self.assertEqual(commit["candidates"][found[RENAME]["restsOn"][0]["candidate"]]["after"]["name"], "amount")
        self.assertEqual(found[IN_RENAMED]["confidence"], found[RENAME]["confidence"])
        self.assertEqual(found[RENAME]["confidence"], 0.77)  # 20 points over the bar leave a doubt of 44

    def test_explaining_changes_nothing_and_its_points_add_up(self):
        explained = self.commit("--explain")
        decisions, candidates = explained.pop("decisions"), explained.pop("candidates")
        for each in explained["refactorings"]:
            del each["restsOn"]
        self.assertEqual(explained, self.commit())
        for each in candidates:
            decision = decisions[each["decision"]]
            points = sum(decision["clues"][name]["weight"] * strength for name, strength in each["clues"].items())
            self.assertEqual(each["score"], decision["base"] + points // 100)
        outcomes = {(each["before"]["name"], each["after"]["name"]): each for each in candidates}
        self.assertEqual(outcomes["total", "amount"]["outcome"], "accepted")
        self.assertEqual(outcomes["total", "estimate"]["outcome"], "lost")
        self.assertEqual(outcomes["total", "estimate"]["rival"]["after"]["name"], "amount")
        self.assertEqual(outcomes["clear", "estimate"]["outcome"], "below the bar")

    def test_the_text_gives_clues_rivals_and_near_misses(self):
        text = run("diff", *self.sides, "--explain", "--format", "text", env=self.weights("")).stdout
        found, dropped = text.split("Dropped candidates")
        self.assertRegex(found, r"Accepted that the method was renamed, with \d+ points of the 100 needed\n")
        self.assertIn("      old: package total() : int (Cart.java:2)\n", found)
        self.assertIn("+60.0  their statements are alike\n", found)
        self.assertIn("It follows from fixed rules", found)
        self.assertIn("and new: package amount() : long (Cart.java:2)", dropped)
        self.assertIn("old: package clear() : void (Cart.java:4)", dropped)

    def test_min_confidence_when_mining_and_when_reading(self):
        env = self.weights("[CONFIDENCE]\nBASE=130\nRENAMED_METHOD=0\nRename Method=-30\n")
        mined = run_json("diff", *self.sides, "--min-confidence", "0.95", env=env)
        self.assertEqual((descriptions(mined), mined["options"]), ([IN_RENAMED, IN_KEPT], {"minConfidence": 0.95}))
        self.assertIn("in class Cart (confidence 0.50)\n", run("diff", *self.sides, "--format", "text", env=env).stdout)
        report = self.tmp / "report.json"
        run("diff", *self.sides, "-o", report, env=env)

        def exported(path):
            table = run("export", path, "--table", "refactorings", "--format", "csv", "--min-confidence", "0.95")
            return [(row["description"], row["confidence"]) for row in csv.DictReader(io.StringIO(table.stdout))]

        self.assertEqual(exported(report), [(IN_RENAMED, "0.95"), (IN_KEPT, "0.95")])
        stored = ROOT / "fixtures" / "reports" / "version-1.json"
        self.assertEqual(sorted(text for text, _ in exported(stored)), descriptions(json.loads(stored.read_text())))
        self.assertIn("states no confidence", run("compare", stored, "--min-confidence", "0.5").stderr)

    def test_bad_requests_are_named(self):
        for options, env, message in (
            (["--min-confidence", "90"], {}, "above 0 and at most 1"),
            (["--explain", "--format", "csv"], {}, "--explain writes text, json or jsonl"),
            (["--explain", "--code", "--format", "text"], {}, "only in json or jsonl"),
            ([], {"REFMINER_WEIGHTS": str(self.tmp / "none.ini")}, "cannot read the weights"),
        ):
            self.assertIn(message, run("diff", *self.sides, *options, env=env, status=2).stderr)
