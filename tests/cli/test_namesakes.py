"""Two projects are never one, and one project is never two."""

import sample_reports
from sample_reports import RENAME_CALL, commit, invocation, pair, report, type_change
from support import run, run_json

A, B = "https://example.org/a/core.git", "https://example.org/b/core.git"


class NamesakesTest(sample_reports.TestCase):
    def core(self, file, origin, number=1, remaining=0, calls=1, **more):
        changes, invocations = [type_change(pair("a.Old", "a.New"))], [invocation(RENAME_CALL, ("a",), ("b",))] * calls
        only = commit(number, [], changes, invocations, repository=origin, **more)
        return self.save(report("core", [only], {"a.Old": remaining}), file)

    def migrations(self, *paths):
        return {each["project"]: each["remaining"] for each in run_json("types", *paths)["pairs"][0]["migrations"]}

    def test_origins_tell_projects_apart_in_every_command(self):
        a, b = self.core("a.json", A), self.core("b.json", B, remaining=5)
        for paths in ((a, b), (b, a)):
            self.assertEqual(self.migrations(*paths), {"a/core": 0, "b/core": 5})
        (mapping,) = run_json("mappings", a, b)["mappings"]
        self.assertEqual((mapping["count"], mapping["projects"]), (2, ["a/core", "b/core"]))
        self.assertEqual([each["name"] for each in run_json("compare", a, b)["projects"]], ["a/core", "b/core"])
        run("site", a, b, "-o", self.tmp / "site")
        self.assertIn("b/core", (self.tmp / "site" / "index.html").read_text())

    def test_hosts_and_folders_tell_projects_apart(self):
        paths = self.core("a.json", A), self.core("b.json", "https://example.com/a/core")
        self.assertEqual(set(self.migrations(*paths)), {"example.org/a/core", "example.com/a/core"})
        names = self.migrations(self.core("a.json", "/srv/secret/a/core"), self.core("b.json", "/srv/secret/b/core"))
        self.assertEqual(len(names), 2)
        self.assertNotIn("secret", str(names))

    def test_one_origin_has_many_spellings(self):
        spellings = A, "git@example.org:a/core.git", "ssh://example.org:2222/a/core/", "http://Example.org/a/core"
        paths = [self.core(f"{i}.json", origin, 1 + 2 * i) for i, origin in enumerate(spellings)]
        self.assertEqual(self.migrations(*paths), {"core": 0})

    def test_the_latest_report_of_a_project_gives_its_remaining_uses(self):
        old, new = self.core("old.json", A, 1, remaining=0), self.core("new.json", A, 2, remaining=4)
        self.assertEqual([self.migrations(old, new), self.migrations(new, old)], [{"core": 4}] * 2)

    def test_a_count_is_unknown_once_a_later_report_lacks_it(self):
        change = type_change(pair("org.old.Log", "org.new.Log", namespaceFrom="External", namespaceTo="External"))
        whole = report("core", [commit(1, [], [change], repository=A)], {"org.old.Log": 3})
        whole["summary"]["remainingImports"] = {"org.old": 2}
        old, new = self.save(whole, "old.json"), self.save(report("core", [commit(2, repository=A)]), "new.json")
        for paths, counts in ([old], [3, 2]), ([old, new], [None, None]), ([new, old], [None, None]):
            found = run_json("types", *paths)
            self.assertEqual([found["pairs"][0]["migrations"][0]["remaining"],
                              found["libraryMigrations"][0]["remainingImports"]], counts)

    def test_without_origins_the_histories_decide(self):
        first, second = self.core("1.json", "", 1, parent=None), self.core("2.json", "", 2)
        self.assertEqual(self.migrations(second, first), {"core": 0})
        self.assertEqual(len(self.migrations(first, self.core("other.json", "", 7, parent=None))), 2)

    def test_namesakes_that_nothing_tells_apart_are_refused(self):
        lost = self.core("lost.json", "", 5)
        for others in ([self.core("1.json", "")], [self.core("a.json", A)]):
            for command in (["types"], ["mappings"], ["site", "-o", self.tmp / "site"]):
                self.assertIn("cannot tell whether", run(*command, lost, *others, status=2).stderr)
            run("compare", lost, *others)

    def test_baselines_are_matched_by_origin(self):
        old, saved = [self.core("old-a.json", A, calls=1), self.core("old-b.json", B, calls=7)], self.tmp / "counts.json"
        run("compare", *old, "-o", saved)
        new = self.core("b.json", B, calls=7), self.core("a.json", A, calls=1)
        for baselines in (["--baseline", saved], ["--baseline", old[0], "--baseline", old[1]]):
            found = run_json("compare", *new, *baselines, "--fail-on", "mappings!=+0")
            self.assertEqual([gate["baseline"] for gate in found["gates"]], [7, 1])
            run("compare", new[0], *baselines, "--fail-on", "mappings!=+0")

    def test_a_baseline_that_may_be_another_projects_is_refused(self):
        a, b, nameless = self.core("a.json", A), self.core("b.json", B), self.core("old.json", "")
        for arguments, cause in [
            ([b, "--baseline", a], "none is for the project core"),
            ([a, b, "--baseline", nameless], "cannot tell which baseline"),
            ([nameless, "--baseline", a, "--baseline", b], "cannot tell which baseline"),
            ([a, "--baseline", a, "--baseline", self.core("again.json", A)], "cannot tell which baseline"),
        ]:
            self.assertIn(cause, run("compare", *arguments, "--fail-on", "mappings>+0", status=2).stderr)

    def test_a_site_names_no_path_of_two_reports_of_one_project(self):
        run("site", self.core("a.json", A), self.core("private.json", A, 2), "-o", self.tmp / "site")
        for page in (self.tmp / "site").rglob("*.html"):
            self.assertNotIn("private.json", page.read_text())
