import csv
import io
import json

import sample_reports
from sample_reports import RENAME_CALL, commit, invocation, pair, refactoring, report, type_change
from support import run, run_json


def project(name, renames, mappings=0, commits=4):
    busy = commit(
        1,
        [refactoring("Rename Method")] * renames + [refactoring("Move Class")],
        [type_change(pair("int", "long"))],
        [invocation(RENAME_CALL, ("a",), ("b",))] * mappings,
    )
    return report(name, [busy, *(commit(number) for number in range(2, commits + 1))])


def as_peer(whole):
    fields = ("repository", "sha1", "url", "refactorings")
    return {"commits": [{key: each[key] for key in fields} for each in whole["commits"]]}


class CompareTest(sample_reports.TestCase):
    def test_json(self):
        found = run_json("compare", self.save(project("shop", 2, 3)), self.save(project("bank", 0), "bank.jsonl"))
        expected = {
            "name": "shop",
            "commits": 4,
            "refactorings": {"Rename Method": 2, "Move Class": 1},
            "mappings": {RENAME_CALL: 3},
            "typeChanges": 1,
        }
        self.assertEqual({key: found["projects"][0][key] for key in expected}, expected)
        self.assertEqual(found["projects"][0]["perThousandCommits"]["refactorings"]["Rename Method"], 500)
        self.assertEqual(found["projects"][1]["refactorings"], {"Move Class": 1})
        self.assertEqual((found["gates"], found["warnings"]), ([], []))

    def test_tables(self):
        paths = self.save(project("shop", 2, 3, commits=3)), self.save(project("bank", 0))
        self.assertEqual(
            run("compare", *paths, "--format", "text").stdout.split("\nProject")[0],
            "Count                       shop  per 1,000  bank  per 1,000\n"
            "Commits                        3                4\n"
            "Source commits                 3                4\n"
            "Incomplete commits             0        0.0     0        0.0\n"
            "Refactorings                   3     1000.0     1      250.0\n"
            "  Move Class                   1      333.3     1      250.0\n"
            "  Rename Method                2      666.7     0        0.0\n"
            "Type changes                   1      333.3     1      250.0\n"
            "Invocation mappings            3     1000.0     0        0.0\n"
            "  Rename Method invocation     3     1000.0     0        0.0\n"
            "Rewrite rules                  1      333.3     0        0.0\n",
        )
        rows = list(csv.reader(io.StringIO(run("compare", *paths, "--format", "csv").stdout)))
        self.assertEqual(rows[0], ["metric", "kind", "shop", "shop per 1000 commits", "bank", "bank per 1000 commits"])
        self.assertIn(["refactorings", "Rename Method", "2", "666.7", "0", "0.0"], rows)
        self.assertIn("Rename Method | 2 | 666.7 | 0 | 0.0 |\n", run("compare", *paths, "--format", "markdown").stdout)

    def test_type_selects_refactorings(self):
        path = self.save(project("shop", 2))
        found = run_json("compare", path, "--type", "move class", "--fail-on", "refactorings>1")
        self.assertEqual(found["projects"][0]["refactorings"], {"Move Class": 1})
        run("compare", path, "--type", "Move Class", "--fail-on", "Rename Method>0", status=2)

    def test_rules_at_and_around_their_limits(self):
        old, new = self.save(project("shop", 10, 5), "old.json"), self.save(project("shop", 12, 3), "new.json")
        rules = {
            "mappings>3": True,
            "mappings>2": False,
            " Mappings >= 3 ": False,
            "mappings<3": True,
            "mappings<=3": False,
            "commits==4": False,
            "typeChanges!=1": True,
            "refactorings>12": False,
            "incomplete>0": True,
            "Extract Method>0": True,
            "Rename Method>+20%": True,
            "rename method>=+20%": False,
            "Rename Method>+19.9%": False,
            "Rename Method>+2": True,
            "Rename Method>+1": False,
            "mappings<-40%": True,
            "mappings<-1": False,
            "Move Class>250/1000": True,
            "Move Class>249.999/1000": False,
            f"{RENAME_CALL}>2": False,
            "mappings:Rename Variable>0": True,
            "Update Class Instacne Creation>0": True,
        }
        arguments = [word for rule in rules for word in ("--fail-on", rule)]
        found = run_json("compare", new, "--baseline", old, *arguments, status=1)
        self.assertEqual({gate["rule"]: gate["passed"] for gate in found["gates"]}, rules)

    def test_a_failed_gate_is_explained_and_the_table_still_written(self):
        old, new = self.save(project("shop", 0), "old.json"), self.save(project("shop", 1), "new.json")
        out = self.tmp / "out.md"
        result = run("compare", new, "--baseline", old, "--fail-on", "Rename Method>+20%", "-o", out, status=1)
        self.assertIn("'Rename Method>+20%' failed: shop has 1; the limit is 0, from the baseline's 0", result.stderr)
        self.assertIn("Rename Method | 1 | 250.0 | +1 |", out.read_text())
        self.assertIn("| FAILED |", out.read_text())

    def test_a_rule_that_could_never_fail_is_refused(self):
        path = self.save(project("shop", 1))
        for rule, cause in {
            "mappings": "needs one of",
            ">1": "what to count",
            "mappings>many": "a number",
            "mappings>1,000": "must look like",
            "mappings>20%": "needs a sign",
            "mappings>+20%": "needs --baseline",
            "Renam Method>1": "counts 'Renam Method'",
            "mappings:Move Class>1": "no such mapping category",
        }.items():
            with self.subTest(rule):
                result = run("compare", path, "--fail-on", rule, status=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_saved_counts_are_a_baseline_matched_by_name(self):
        saved = self.tmp / "counts.json"
        run("compare", self.save(project("shop", 10)), self.save(project("bank", 1)), "-o", saved)
        new = self.save(project("bank", 2)), self.save(project("shop", 10))
        found = run_json("compare", *new, "--baseline", saved, "--fail-on", "Rename Method>+0", status=1)
        self.assertEqual([(g["project"], g["baseline"], g["passed"]) for g in found["gates"]], [("bank", 1, False), ("shop", 10, True)])
        self.assertEqual(found["warnings"], [])
        result = run("compare", self.save(project("zoo", 1)), "--baseline", saved, "--fail-on", "mappings>+0", status=2)
        self.assertIn("none is for the project zoo", result.stderr)

    def test_warnings(self):
        plain = project("shop", 1)
        merge = commit(5, status="skipped", notes=[{"reason": "merge commit"}])
        shallow = commit(5, status="skipped", notes=[{"reason": "its parent is missing"}])
        for change, expected in [
            ({"commits": [merge]}, None),
            ({"commits": [shallow, commit(6, status="partial"), commit(7)]}, "is incomplete: 2 of 3 commits"),
            ({"tool": {"name": "refminer", "version": "9"}}, "differ in version"),
            ({"options": {"exclude": ["test"]}}, "differ in options"),
            ({"shard": {"index": 1, "count": 2}}, "one shard"),
        ]:
            with self.subTest(expected):
                result = run("compare", self.save(plain), self.save({**plain, **change, "project": "bank"}))
                self.assertEqual(len(json.loads(result.stdout)["warnings"]), 1 if expected else 0)
                self.assertIn(expected or "", result.stderr)

    def test_the_peers_json_is_a_column_without_mappings(self):
        ours = project("shop", 2, 3)
        peer = self.save(as_peer(ours), "peer.json")
        found = run_json("compare", self.save(ours), peer, "--fail-on", "refactorings<1")
        self.assertEqual([each["name"] for each in found["projects"]], ["shop", f"shop ({peer})"])
        self.assertEqual(found["projects"][1]["refactorings"], found["projects"][0]["refactorings"])
        self.assertEqual([gate["count"] for gate in found["gates"]], [3, 3])
        self.assertIn("does not hold", run("compare", peer, "--fail-on", "mappings>1", status=2).stderr)
