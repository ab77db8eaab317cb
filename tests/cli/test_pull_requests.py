"""What a review of a branch needs: its merge base, Markdown that fits a comment, and SARIF for code scanning."""

import json
import random
import re

import support
from support import run, run_json

COMMENT_LIMIT = 65536


def java(name, *lines):
    return {f"{name}.java": "\n".join([f"public class {name} {{", *lines, "}", ""])}


def shop(name="total"):
    return java("Shop", f"int {name}(int a) {{ return a * 3 + 1; }}")


class MergeBase(support.TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.source.commit({"README": "a"})
        self.base = self.source.commit({**shop(), **java("Till", "int cash = 1;")})
        self.source.git("branch", "feature")
        self.source.commit(java("Till", "int cash = 2;"))
        self.source.git("checkout", "-q", "feature")
        self.source.commit(shop("sum"), "Wait...rename")

    def parent(self, *arguments, repo=None):
        return run_json("diff", "--repo", repo or self.source, *arguments)["commits"][0]["parent"]

    def refusal(self, *arguments, repo=None):
        result = run("check", "--repo", repo or self.source, *arguments, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_a_branch_is_not_blamed_for_what_main_did(self):
        for operands in (["main...feature"], ["main..."], ["--merge-base", "main", "feature"], ["--merge-base", "main"], ["main~0...@"]):
            run("check", "--repo", self.source, *operands)
            self.assertEqual(self.parent(*operands), self.base)
        for operands in (["main", "feature"], ["main..feature"], ["...main"]):
            run("check", "--repo", self.source, *operands, status=1)

    def test_a_range_is_not_headed_as_its_last_commit(self):
        tip = self.source.commit({"README": "b"}, "Mend a typo")
        for format in ("text", "markdown", "html"):
            branch, last = (run("diff", "--repo", self.source, each, "--format", format).stdout for each in ("main...", "@~.."))
            self.assertRegex(branch, rf"{self.base[:10]}\w*\.\.{tip[:10]}")
            self.assertEqual(["Mend a typo" in text for text in (branch, last)], [False, True])

    def test_only_the_option_with_one_revision_reads_the_work_tree(self):
        self.source.write(java("Till", "int cash = 3;"))
        run("check", "--repo", self.source, "main...")
        run("check", "--repo", self.source, "--merge-base", "main", status=1)

    def test_dots_in_a_pattern_make_no_range(self):
        self.assertEqual(self.parent(":/Wait...rename"), self.source.git("rev-parse", "feature"))

    def test_wrong_usage(self):
        for operands in (["main...feature", "main"], ["main...feature", "--patch", "-"], ["--merge-base", "main..."]):
            self.assertIn("names both sides", self.refusal(*operands))
        self.assertIn("one or two revisions", self.refusal("--merge-base"))
        self.assertIn("unknown revision 'other'", self.refusal("main...other"))
        self.assertIn("needs --repo", run("diff", "--merge-base", self.tmp, self.tmp, status=2).stderr)

    def test_unrelated_histories(self):
        self.source.git("checkout", "-q", "--orphan", "other")
        self.source.commit()
        self.assertIn("'main' and 'other' have no merge base", self.refusal("main...other"))

    def clone(self, depth):
        clone = self.tmp / f"clone{depth}"
        self.source.git("clone", "-q", "--bare", "--no-single-branch", "--depth", depth, self.source.path.as_uri(), clone)
        return clone

    def test_a_shallow_clone_serves_if_it_reaches_the_base(self):
        self.assertRegex(self.refusal("main...feature", repo=self.clone(1)), "shallow clone .* too short .* --unshallow")
        self.assertEqual(self.parent("main...feature", repo=self.clone(2)), self.base)

    def test_a_shallow_clone_that_hides_a_better_base_is_refused(self):
        shared = self.source.git("rev-parse", "feature")
        self.source.git("checkout", "-q", "-b", "side")
        for _ in range(4):
            self.source.commit()
        self.source.git("checkout", "-q", "main")
        self.source.merge("side")
        self.source.git("checkout", "-q", "feature")
        self.source.git("branch", "-D", "side")
        self.source.commit({"README": "b"})
        self.assertEqual(self.parent("main...feature"), shared)
        self.assertIn("too short", self.refusal("main...feature", repo=self.clone(3)))

    def test_the_bases_are_gits_whatever_the_clocks_say(self):
        chance, commits, counts = random.Random(3), [self.base] * 3, set()
        for number in range(30):
            self.source.time = support.FIRST_COMMIT_TIME + chance.randrange(10 ** 6)
            parents = dict.fromkeys(chance.sample(commits[number // 3 * 3:][:3], chance.choice([1, 2, 2])))  # of the layer before
            options = [word for parent in parents for word in ("-p", parent)]
            commits.append(self.source.git("commit-tree", "main^{tree}", "-m", number, *options))
        for left, right in zip(commits[2:], commits[3:]):
            bases = self.source.git("merge-base", "--all", left, right).split()
            result = run("diff", "--repo", self.source, f"{left}...{right}", "--format", "json")
            self.assertIn(json.loads(result.stdout)["commits"][0]["parent"], bases)
            self.assertEqual(re.findall(r"have (\d) merge bases", result.stderr), [str(len(bases))] * (len(bases) > 1))
            if len(bases) > 1:
                self.assertIn("merge bases; give one", self.refusal("--merge-base", left, right))
            counts.add(len(bases))
        self.assertLessEqual({1, 2}, counts)


class Comments(support.TestCase):
    def markdown(self, *arguments, status=0):
        text = run(*arguments, "--format", "markdown", status=status).stdout
        self.assertLess(len(text.encode()), COMMENT_LIMIT)
        self.assertTrue(text.endswith("This is shortened to fit a comment. `--whole` gives all of it.\n"), text[-200:])
        self.assertEqual(text.count("\n```") % 2, 0)
        self.assertEqual(text.count("<details>"), text.count("</details>"))
        whole = run(*arguments, "--format", "markdown", "--whole", status=status).stdout
        self.assertGreater(len(whole.encode()), COMMENT_LIMIT)
        self.assertNotIn("shortened", whole)
        return text

    def history(self, before, after):
        repo = self.repo()
        repo.commit(before)
        repo.commit(after)
        return repo

    def test_each_list_is_there_with_a_count_of_what_it_lacks(self):
        fields = [f"{'größe' * 20}{number}" for number in range(600)]
        repo = self.history(java("Shop", *(f"public int {name};" for name in fields), "int total(int a) { return a * 3; }"),
                            java("Shop", *(f"public long {name};" for name in fields), "int sum(int a) { return a * 3; }"))
        for command in (["show", repo], ["diff", "--repo", repo, "HEAD~", "HEAD"]):
            text = self.markdown(*command)
            self.assertEqual(text.count("\n- ") + int(re.search(r"\nAnd (\d+) more\.\n", text)[1]), 601)
            self.assertIn("### Rename Method (1)", text)
            self.assertGreater(len(text.encode()), 60000)
        guide = run("api", repo, "HEAD~", "HEAD", "--format", "markdown").stdout
        self.assertEqual(guide.count("| **changed** |"), 600)
        text = self.markdown("check", "--repo", repo, "HEAD~", "HEAD", status=1)
        self.assertRegex(text, r"(?s)```\n\nAnd \d+ more\..*<details>.*\n- Change Attribute Type.*And \d+ more\.\n\n</details>")

    def test_a_comment_mentions_nobody_and_no_issue(self):
        repo = self.repo()
        repo.commit(java("Shop", "void open() {}"))
        repo.commit(java("Shop", "@Test void open() {}"), "Fix #12, as @pat asked")
        text = run("show", repo, "--format", "markdown").stdout
        self.assertNotRegex(text, r"@\w|#12")
        self.assertRegex(re.sub(r"\\|&#8203;", "", text), "(?s)Fix #12, as @pat asked.*@Test")

    def test_one_long_line(self):
        repo = self.history(java("Shop", "int a;"), java("Shop", f'@Note("{"x" * 70000}") int a;'))
        self.assertIn("And 1 more.", self.markdown("check", "--repo", repo, "HEAD~", "HEAD", status=1))
        self.assertIn("And 1 more.", self.markdown("show", repo))

    def test_more_lists_than_fit(self):
        names = [letter * 8000 for letter in "ab"]
        repo = self.history(java("Shop", *(f"int {name};" for name in names)),
                            java("Shop", *(f"@Note public final long {name} = 0;" for name in names)))
        self.assertIn("\n\nThe rest is left out.", self.markdown("show", repo))

    def test_compare_keeps_its_verdict(self):
        repo = self.history(shop(), shop("sum"))
        reports = [self.tmp / f"{number}.json" for number in range(40)]
        text = run("mine", repo, "--project", "NAME", "--format", "json").stdout
        for number, report in enumerate(reports):
            report.write_text(text.replace("NAME", f"{'shop' * 100}{number}"))
        self.assertIn("refactorings>0", self.markdown("compare", *reports, "--fail-on", "refactorings>0", status=1)[:2000])


class CodeScanning(support.TestCase):
    def scan(self, before, after, *arguments):
        scratch = self.tmp / str(len(list(self.tmp.iterdir())))
        sides = support.write_files(scratch / "old", before), support.write_files(scratch / "new", after)
        self.result = run("check", *sides, "--format", "sarif", *arguments, status=1)
        return json.loads(self.result.stdout)["runs"][0]

    def shown(self, before, after, rule, *arguments):
        """The path and the line of the new version on which the one alert of that rule stands."""
        (result,) = (each for each in self.scan(before, after, *arguments)["results"] if each["ruleId"] == rule)
        place = result["locations"][0]["physicalLocation"]
        path = place["artifactLocation"]["uri"]
        self.message = result["message"]["text"]
        return path, after[path].splitlines()[place["region"]["startLine"] - 1]

    def test_each_rule_has_what_is_required(self):
        for rule in self.scan(java("A"), java("A", "int a;"))["tool"]["driver"]["rules"]:
            texts = {rule[field]["text"] for field in ("shortDescription", "fullDescription", "help")}
            self.assertEqual(len(texts), 3)
            self.assertLess(max(map(len, texts)), 1000)

    def test_fingerprints_differ_and_outlast_a_shift(self):
        def fingerprints(*lines):
            results = self.scan(java("A", "void f() {", "}"), java("A", *lines))["results"]
            return [result["partialFingerprints"]["primaryLocationLineHash"] for result in results]
        first = fingerprints("void f() {", "g(1);", "g(1);", "g(2);", "}")
        self.assertEqual(len(set(first)), 3)
        self.assertEqual(fingerprints("", "", "void f() {", "  g( 1 );", "g(1);", "", "g(2);", "}"), first)

    def test_removed_code_is_shown_where_it_stood(self):
        lines = ["void f(int a) {", "open(a, 1);", "log(a);", "close(a, 2);", "flush();", "} // f",
                 "int unused;", "int kept = 5;", "class Inner { int b; }"]
        for gone, rule, line in [("log(a);", "removed-statement", "close(a, 2);"), ("flush();", "removed-statement", "} // f"),
                                 ("int unused;", "removed-member", "int kept = 5;"), (lines[-1], "removed-class", "}"),
                                 ("int kept = 5;", "removed-member", lines[-1])]:
            after = java("A", *["// shifted"] * 20, *(each for each in lines if each != gone))
            self.assertEqual(self.shown(java("A", *lines), after, rule), ("A.java", line))
            self.assertIn(f"line {lines.index(gone) + 2} of A.java: {gone[:6]}", self.message)
        renamed = java("B", "", "", *lines[:2], *lines[3:])
        self.assertEqual(self.shown(java("A", *lines), renamed, "removed-statement"), ("B.java", "close(a, 2);"))

    def test_a_result_about_no_file_still_has_a_location(self):
        sides = java("A", "int a = 1;"), java("A", "int a = 2;")
        self.assertEqual(self.shown(*sides, "skipped", "--max-work", 1), ("A.java", "public class A {"))

    def test_no_more_results_than_an_upload_takes(self):
        scan = self.scan(java("A"), java("A", *(f"int a{number};" for number in range(25001))))
        self.assertEqual(len(scan["results"]), 25000)
        for text in (self.result.stderr, scan["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]):
            self.assertIn("25000 of 25001", text)
