"""Rules of several conditions, fair rates, the causes of a failure, and trends."""

import sample_reports
from sample_reports import RENAME_CALL, commit, invocation, refactoring, report
from support import ROOT, run, run_json

NO_FILES = {"added": 0, "removed": 0, "renamed": 0, "modified": 0}


def busy(number, mappings, **more):
    url = f"https://example.org/acme/shop/commit/{number}"
    fields = {"url": url, "lines": {"main": 100, "test": 0, "generated": 0}, **more}
    return commit(number, [refactoring("Move And Rename Method")], [], [invocation(RENAME_CALL, ("a",), ("b",))] * mappings, **fields)


class GatesTest(sample_reports.TestCase):
    def week(self, number, mappings, name="shop"):
        return self.save(report(name, [busy(number, mappings)]), f"{name}{number}.json")

    def verdicts(self, *arguments, rules):
        options = [word for rule in rules for word in ("--fail-on", rule)]
        return [gate["passed"] for gate in run_json("compare", *arguments, *options, status=None)["gates"]]

    def test_all_conditions_must_hold(self):
        rule = "mappings>+20% and mappings>+50"
        for old, new, passed in [(4, 9, True), (400, 460, True), (100, 151, False)]:
            self.assertEqual(self.verdicts(self.week(2, new), "--baseline", self.week(1, old), rules=[rule]), [passed])
        result = run("compare", self.week(2, 151), "--baseline", self.week(1, 100), "--fail-on", rule, status=1)
        self.assertIn("shop has 151; the limits are 120 and 150, from the baseline's 100", result.stderr)
        rules = ["Move And Rename Method>0 AND mappings=3", "move and rename method>0 and mappings>3"]
        self.assertEqual(self.verdicts(self.week(1, 3), rules=rules), [False, True])

    def test_a_rule_can_be_for_one_project(self):
        paths = self.week(1, 5), self.week(1, 9, "my bank")
        found = run_json("compare", *paths, "--fail-on", "mappings>6 in shop", "--fail-on", "mappings>1 and commits>0 in my bank", status=1)
        self.assertEqual([(gate["project"], gate["passed"]) for gate in found["gates"]], [("shop", True), ("my bank", False)])
        run("compare", paths[0], "--fail-on", "mappings>1 in acme/shop", status=1)

    def test_a_rule_that_cannot_be_read_or_judged_is_refused(self):
        old = self.save(report("shop", [commit(1)]), "old.json")
        for rule, cause in {
            "mappings>1 in shpo": "no report is of the project shpo",
            "mappings>1 in": "must follow 'in'",
            "mappings>1 and": "needs one of",
            "mappings>1 or commits>1": "only 'and' or 'in'",
            "mappings>1/1000 mappings": "a rate is per",
            "commits:x>1": "has no kinds",
            "across:Rename Method>1": "no such type",
            "across>0": "without --across",
            "Revive Method>0": "without --across",
            "mappings>1/1000 lines": "does not hold a count of lines",
        }.items():
            with self.subTest(rule):
                self.assertIn(cause, run("compare", old, "--fail-on", rule, status=2).stderr)

    def test_rates_leave_out_commits_without_source(self):
        nothing = {"files": NO_FILES, "lines": {"main": 0, "test": 0, "generated": 0}}
        root = commit(1, parent=None, lines=nothing["lines"])
        path = self.save(report("shop", [root, busy(2, 4), busy(3, 0), commit(4, **nothing)]))
        (project,) = run_json("compare", path)["projects"]
        rates = [project[f"perThousand{base}"]["mappings"][RENAME_CALL] for base in ("Commits", "SourceCommits", "Lines")]
        self.assertEqual(rates, [1000, 2000, 20])
        rules = ["mappings>1000/1000", "mappings>1999/1000 source commits", "mappings>20/1000 lines", "mappings>19.9/1000 lines"]
        self.assertEqual(self.verdicts(path, rules=rules), [True, False, True, False])
        self.assertIn("mappings,,4,20.0", run("compare", path, "--per", "lines", "--format", "csv").stdout)

    def test_rates_that_a_report_cannot_have_are_explained(self):
        result = run("compare", self.week(1, 2), self.save(report("bank", [commit(1)]), "old.json"), "--per", "lines")
        self.assertRegex(result.stderr, r"old.json does not hold a count of lines.* no rates")
        self.assertEqual(result.stderr.count("no rates"), 1)

    def test_a_baseline_that_could_not_be_narrowed_is_not_judged_as_if_it_were(self):
        old = self.save(report("shop", [commit(1, [refactoring("Rename Method")])]), "old.json")
        sure = {**refactoring("Rename Method"), "confidence": 0.95}
        new = self.save(report("shop", [commit(2, [sure], lines={"main": 1})]), "new.json")
        for option in (["--net"], ["--min-confidence", "0.9"]):
            run("compare", old, *option, "-o", self.tmp / "saved.json")
            for baseline in (old, self.tmp / "saved.json"):
                result = run("compare", new, "--baseline", baseline, *option, "--fail-on", "refactorings>+0", status=2)
                self.assertIn(f"counts with {option[0]}", result.stderr)
            run("compare", new, "--baseline", new, *option, "--fail-on", "refactorings>+0")

    def test_findings_across_commits_are_counted(self):
        found = {**refactoring("Revive Method"), "commits": ["01" * 20, "02" * 20]}
        path = self.save(report("shop", [busy(1, 0), busy(2, 0)], options={"across": True}, acrossCommits=[found] * 2))
        rules = ["across>1", "Revive Method>2", "across:Move Method>0", "across:Revive Method>1"]
        self.assertEqual(self.verdicts(path, rules=rules), [False, True, True, False])
        (cause,) = run_json("compare", path, "--fail-on", "across>1", status=1)["gates"][0]["causes"]
        self.assertEqual((cause["sha1"], cause["count"]), ("02" * 20, 2))

    def test_a_failed_gate_names_its_commits_with_links(self):
        hostile = busy(4, 1, url="https://example.org/a)[b](c", message="<b>|")
        path = self.save(report("shop", [busy(1, 2), busy(2, 7), busy(3, 0), hostile]))
        failed, passed, low = run_json("compare", path, *(f"--fail-on=mappings{end}" for end in (">5", ">50", "<50")), status=1)["gates"]
        self.assertEqual([(cause["sha1"][:2], cause["count"]) for cause in failed["causes"]], [("02", 7), ("01", 2), ("04", 1)])
        self.assertEqual(passed["causes"] + low["causes"], [])
        result = run("compare", path, "--fail-on", "mappings>5", "--format", "markdown", status=1)
        self.assertIn("- [`020202020202`](https://example.org/acme/shop/commit/2) adds 7: Change 2\n", result.stdout)
        self.assertIn("- `040404040404` adds 1: &lt;b&gt;", result.stdout)
        self.assertIn("020202020202 adds 7: Change 2 https://example.org/acme/shop/commit/2", result.stderr)

    def test_a_commit_that_the_baseline_has_causes_no_rise(self):
        old, saved = self.save(report("shop", [busy(1, 90), busy(2, 1)]), "old.json"), self.tmp / "counts.json"
        new = self.save(report("shop", [busy(1, 90), busy(2, 1), busy(3, 8)]))
        run("compare", old, "-o", saved)
        for baseline in (old, saved):
            (gate,) = run_json("compare", new, "--baseline", baseline, "--fail-on", "mappings>+5", status=1)["gates"]
            self.assertEqual([cause["count"] for cause in gate["causes"]], [8])

    def migration(self):
        """Three calls are renamed, and then five others and one more."""
        repo, shas = self.repo(), []
        for first, second, third in [("add", "drop", "sum"), ("put", "drop", "sum"), ("put", "remove", "total")]:
            calls = [f"cart.{first}(a{n});" for n in range(3)] + [f"bank.{second}(b{n}, 1);" for n in range(5)] + [f"till.{third}();"]
            shas.append(repo.commit({"A.java": "class A {\n    void f() {\n" + "\n".join(calls) + "\n    }\n}\n"}))
        for name, sha in (("old.json", shas[1]), ("new.json", shas[2])):
            run("mine", repo, sha, "-o", self.tmp / name)
        return self.tmp / "old.json", self.tmp / "new.json", shas

    def test_rewrite_rules_are_counted_as_the_rules_command_lists_them(self):
        old, new, shas = self.migration()
        for least, count in [("1", 3), ("3", 2), ("6", 0)]:
            self.assertEqual(len(run_json("rules", new, "--min-count", least)["rules"]), count)
            self.assertEqual(run_json("compare", new, "--min-count", least)["projects"][0]["rules"], count)
        (gate,) = run_json("compare", new, "--min-count", "4", "--fail-on", "rules>0", status=1)["gates"]
        self.assertEqual([(cause["sha1"], cause["count"]) for cause in gate["causes"]], [(shas[2], 5)])
        saved = self.tmp / "counts.json"
        run("compare", old, "-o", saved)
        self.assertEqual(self.verdicts(new, "--baseline", saved, rules=["rules>+1", "rules>+2"]), [False, True])
        self.assertIn("--min-count", run("compare", new, "--baseline", saved, "--min-count", "3", "--fail-on", "rules>+1", status=2).stderr)

    def test_a_failed_gate_names_the_rewrite_rules_that_are_new(self):
        old, new, shas = self.migration()
        for rule, counts in [("mappings>5", [5, 3, 1]), ("mappings>+5", [5, 1]), ("Wrap or Un-wrap>=0", [])]:
            (gate,) = run_json("compare", new, "--baseline", old, "--fail-on", rule, status=1)["gates"]
            self.assertEqual([each["count"] for each in gate["rewrites"]], counts)
        text = run("compare", new, "--fail-on", f"{RENAME_CALL}>5", "--format", "markdown", status=1).stdout
        self.assertIn(f"- 3 of `$A.add($B)` → `$A.put($B)`, most in `{shas[1][:12]}`", text)

    def test_changed_only_shows_the_rows_that_moved(self):
        old, new = self.week(1, 2), self.week(2, 5)
        for arguments in ([new, "--baseline", old], [old, new]):
            rows = run("compare", *arguments, "--changed-only", "--format", "csv").stdout.splitlines()[1:]
            self.assertEqual([row.split(",")[:2] for row in rows], [["mappings", ""], ["mappings", RENAME_CALL]])

    def test_markdown_has_each_projects_trend_and_latest_judges_the_last_report(self):
        paths = self.week(3, 14), self.week(1, 70), self.week(2, 0), self.week(1, 3, "bank")
        self.assertIn("| shop | Invocation mappings | █▁▃ | 70, 0, 14 |", run("compare", *paths, "--format", "markdown").stdout)
        found = run_json("compare", *paths, "--latest", "--fail-on", "mappings>50", "--fail-on", "mappings>+10 in shop", status=1)
        gates = [(gate["project"], gate["count"], gate["baseline"], gate["passed"]) for gate in found["gates"]]
        self.assertEqual(gates, [("shop", 14, None, True), ("bank", 3, None, True), ("shop", 14, 0, False)])
        self.assertIn("none is for the project bank", run("compare", *paths, "--latest", "--fail-on", "mappings>+1", status=2).stderr)

    def test_a_quiet_week_comes_after_the_run_that_it_goes_on_from(self):
        repo, paths = self.repo(), (self.tmp / "1.json", self.tmp / "2.json")
        repo.commit({"README": "a"})
        run("mine", repo, "--landed-until", "2025-01-01", "-o", paths[0])
        run("mine", repo, "--after", paths[0], "-o", paths[1])
        for given in paths, reversed(paths):
            self.assertEqual(run_json("compare", *given, "--latest")["projects"][0]["commits"], 0)

    def test_baselines_of_the_first_release_gate_a_new_report(self):
        repo, path, stored = self.repo("shop"), self.tmp / "new.json", ROOT / "fixtures" / "reports"
        for number in range(4):
            repo.commit({"A.java": f"class A {{ int get{number}() {{ return size() + 1; }} }}"})
        run("mine", repo, "--project", "current", "-o", path)
        for baseline in (stored / "version-1.jsonl", stored.parent / "baselines" / "version-1.json"):
            self.assertEqual(self.verdicts(path, "--baseline", baseline, rules=["Rename Method>+1", "Rename Method>+2"]), [False, True])
