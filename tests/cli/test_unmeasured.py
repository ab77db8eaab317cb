"""A gate never passes what was not measured."""

import json

import sample_reports
from sample_reports import RENAME_CALL, as_lines, commit, invocation, pair, refactoring, report, type_change
from support import run, run_json

COUNTS = ("refactorings>99", "Rename Method>99", "mappings>99", "typeChanges>99", "commits>99", "mappings>9999/1000")


def shop(*more_commits, **more):
    found = [refactoring("Rename Method"), refactoring("Move Class")]
    return report("shop", [commit(1, found, [], [invocation(RENAME_CALL, ("a",), ("b",))]), *more_commits], **more)


GAPS = {
    "one shard of 3": shop(shard={"index": 1, "count": 3}),
    "object is missing": shop(commit(2, status="failed", notes=[{"reason": "object is missing"}])),
    "shallow clone": shop(commit(2, status="skipped", notes=[{"reason": "beyond the end of this shallow clone"}])),
}


class UnmeasuredTest(sample_reports.TestCase):
    def refusal(self, *arguments):
        result = run("compare", *arguments, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_a_rule_on_a_type_that_was_not_mined(self):
        path = self.save(shop(options={"types": ["Move Class"]}))
        self.assertIn("leaves out Rename Method", self.refusal(path, "--fail-on", "Rename Method>5"))
        self.assertIn("name them with --type", self.refusal(path, "--fail-on", "refactorings>5"))
        both = "--type", "Move Class", "--type", "Pull Up Method"
        self.assertIn("leaves out Pull Up Method", self.refusal(path, *both, "--fail-on", "refactorings>5"))
        run("compare", path, "--type", "Move Class", "--fail-on", "refactorings>1", "--fail-on", "mappings>1")
        run("compare", path, "--fail-on", "move class>0", status=1)

    def test_a_type_that_was_not_mined_is_blank_and_not_0(self):
        bank = report("bank", [commit(1, [refactoring("Move Class")])], options={"types": ["Move Class"]})
        table = run("compare", self.save(shop()), self.save(bank), "--format", "csv").stdout
        self.assertIn("refactorings,Rename Method,1,1000.0,,", table)

    def test_no_count_is_judged_over_a_gap(self):
        for cause, whole in GAPS.items():
            path = self.save(whole)
            for rule in COUNTS:
                with self.subTest(cause=cause, rule=rule):
                    self.assertIn(cause, self.refusal(path, "--fail-on", rule))
            run("compare", path)

    def test_incomplete_counts_each_gap(self):
        for whole, count in zip(GAPS.values(), (2, 1, 1)):
            found = run_json("compare", self.save(whole), "--fail-on", "incomplete>0", status=1)
            self.assertEqual((found["gates"][0]["count"], found["projects"][0]["incomplete"]), (count, count))

    def test_no_change_is_judged_from_a_baseline_with_a_gap(self):
        new, saved = self.save(shop(), "new.json"), self.tmp / "counts.json"
        for cause, whole in GAPS.items():
            old = self.save(whole, "old.json")
            run("compare", old, "-o", saved)
            for baseline in (old, saved):
                with self.subTest(cause=cause, baseline=baseline.name):
                    self.assertIn(baseline.name, self.refusal(new, "--baseline", baseline, "--fail-on", "mappings>+5"))
                    run("compare", new, "--baseline", baseline, "--fail-on", "mappings>5")

    def test_partial_commits_and_a_lone_shard_are_judged(self):
        whole = shop(commit(2, status="partial"), shard={"index": 1, "count": 1})
        run("compare", self.save(whole), "--fail-on", "mappings>0", "--fail-on", "incomplete>1", status=1)

    def test_a_saved_baseline_keeps_its_filters(self):
        path, saved = self.save(shop()), self.tmp / "counts.json"
        run("compare", path, "--type", "Move Class", "-o", saved)
        for rule in ("Rename Method<-0", "refactorings<-0"):
            self.assertIn("counts.json", self.refusal(path, "--baseline", saved, "--fail-on", rule))
        run("compare", path, "--baseline", saved, "--fail-on", "Move Class!=+0", "--fail-on", "mappings!=+0")

    def test_counts_of_a_type_that_was_not_mined_are_no_baseline(self):
        path, saved = self.save(shop(options={"types": ["Move Class"]})), self.tmp / "counts.json"
        run("compare", path, "--type", "Rename Method", "-o", saved)
        self.assertIn("counts.json", self.refusal(path, "--baseline", saved, "--fail-on", "Move Class<-0"))

    def test_a_baseline_of_other_files_is_refused(self):
        old = self.save(shop(options={"exclude": ["test"]}), "old.json")
        self.assertIn("--exclude test", self.refusal(self.save(shop()), "--baseline", old, "--fail-on", "mappings>+5"))

    def test_a_baseline_whose_count_is_no_count_is_refused(self):
        path, saved = self.save(shop()), self.tmp / "counts.json"
        (good,) = run_json("compare", path)["projects"]
        for key, value in [
            ("mappings", {RENAME_CALL: "1"}),
            ("mappings", 1),
            ("refactorings", {"Move Class": -1}),
            ("commits", "1"),
            ("typeChanges", None),
            ("incomplete", 0.5),
        ]:
            with self.subTest(key=key, value=value):
                saved.write_text(json.dumps({"projects": [{**good, key: value}]}))
                self.assertIn("counts.json is no baseline", self.refusal(path, "--baseline", saved))

    def test_a_report_that_lacks_commits_is_refused_by_every_command(self):
        whole = shop(summary={"commits": 2})
        for path in (self.save(whole, "short.jsonl"), self.save(whole, "short.json")):
            for command in (["compare"], ["types"], ["mappings"], ["site", "-o", self.tmp / "site"]):
                with self.subTest(path=path.name, command=command[0]):
                    self.assertIn("its summary counts 2", run(*command, path, status=2).stderr)
        run("compare", "-", input=as_lines(shop(summary={"commits": 1})))

    def test_a_report_without_the_counted_lists_is_not_judged(self):
        bare = {key: value for key, value in commit(2).items() if key != "invocationMappings"}
        peer = self.save({"commits": [{"sha1": "01", "refactorings": []}]}, "peer.json")
        for paths in ([self.save(shop(bare), "bare.json")], [self.save(shop()), peer]):
            self.assertIn("does not hold", self.refusal(*paths, "--fail-on", "mappings>99"))

    def test_an_unknown_status_is_not_complete(self):
        self.assertIn('"status"', self.refusal(self.save(shop(commit(2, status="Failed")))))

    def test_a_type_that_only_the_other_tool_detects_is_not_judged(self):
        peer = self.save({"commits": [{"sha1": "01", "refactorings": [refactoring("Polish Code")]}]}, "peer.json")
        run("compare", peer, "--fail-on", "Polish Code>1")
        self.assertIn("does not detect", self.refusal(self.save(shop()), peer, "--fail-on", "Polish Code>1"))

    def test_remaining_uses_that_are_no_count_finish_no_migration(self):
        whole = report("shop", [commit(1, type_changes=[type_change(pair("a.Old", "a.New"))])], {"a.Old": -3})
        self.assertIsNone(run_json("types", self.save(whole))["pairs"][0]["migrations"][0]["remaining"])
