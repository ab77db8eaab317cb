"""What the site's files hold. tests/site opens them in a browser."""

import hashlib
import html
import re

import sample_reports
from sample_reports import RENAME_CALL, commit, invocation, pair, refactoring, report, type_change
from support import read_files, run


class SiteTest(sample_reports.TestCase):
    def setUp(self):
        super().setUp()
        self.site = self.tmp / "site"

    def text(self, pattern):
        (page,) = self.site.glob(pattern)
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.read_text())).split())

    def assert_holds(self, pattern, *parts):
        for part in parts:
            self.assertIn(part, self.text(pattern))

    def test_each_page_has_its_facts(self):
        repo, shop = self.with_code()
        run("site", self.save(shop), "--repo", repo, "-o", self.site)
        self.assert_holds("index.html", "Commits 2 Refactorings 1", "over time by day", "1 of 2 commits partial")
        self.assert_holds(
            f"commits/{shop['commits'][1]['sha1']}.html",
            "Status: partial src/shop/Cart.java : a member is too large",
            "Java files changed 1 added, 2 modified",
            "updated org.acme eur 1.0 → 2.0",
            "Rename Method 1 total() renamed to sum() in eur Show in the code From Cart.java:3 To Cart.java:3",
            '3 int total () { 3 int sum () { 4 return price( "eur" );',
        )
        self.assert_holds(
            "types/" + "?" * 16 + ".html",
            "Instances 1 Commits 1 Projects 1",
            "Relation none known Declared in a library → a library Migration in shop 50%",
            'Rename Method invocation 1 Before and after Count f("eur") g() 1 Nearby edits',
        )
        self.assert_holds("types/index.html", "eur → Path 1 1 1", "a.b c.d shop 1 unknown")
        self.assert_holds("mappings.html", 'cart.total() cart.sum("eur") Rename Method invocation Cart.java:3')
        self.assert_holds("across.html", "Revive Method eur() Cart.java:3 eur() Cart.java:3 90%")
        self.assertNotIn(str(self.tmp).encode(), b"".join(read_files(self.site).values()))

    def test_jobs_change_no_page(self):
        repo = self.repo()
        for number in range(40):
            repo.commit({"Cart.java": f"class Cart {{ int total{number}(int a) {{ return price(a) * 2; }} }}"})
        mined, other = self.tmp / "mined.jsonl", self.tmp / "other"
        run("mine", repo, "-o", mined)
        run("site", mined, "--repo", repo, "--jobs", 1, "-o", self.site)
        run("site", mined, "--repo", repo, "--jobs", 3, "-o", other)
        self.assertEqual(read_files(self.site), read_files(other))

    def test_from_and_to_link_to_the_host_and_code_needs_the_repository(self):
        _, shop = self.with_code(path="src/My Cart.java")
        second = shop["commits"][1]
        second.update(repository="https://github.com/acme/shop.git", url=f"https://github.com/acme/shop/commit/{second['sha1']}")
        result = run("site", self.save(shop), "--repo", self.repo("other"), "-o", self.site)
        self.assertIn("no code is shown for 1 commit", result.stderr)
        page = (self.site / "commits" / f"{second['sha1']}.html").read_text()
        for sha in second["parent"], second["sha1"]:
            self.assertIn(f'href="https://github.com/acme/shop/blob/{sha}/src/My%20Cart.java#L3"', page)
        self.assertNotIn("price", page)

    def test_projects_whose_names_look_alike_keep_their_own_pages(self):
        names = ["a/b", "A-B", "../..", "日本"]
        paths = [self.save(report(name, [commit(1, message=name)]), f"{i}.json") for i, name in enumerate(names)]
        peer = self.save({"commits": [{"sha1": "../x", "refactorings": [refactoring("Move Class")]}]}, "peer.json")
        run("site", *paths, peer, "-o", self.site)
        self.assertEqual(len(list(self.site.glob("commits/*/" + "01" * 20 + ".html"))), len(names))
        self.assert_holds("commits/peer/change-1.html", "Move Class 1")
        self.assert_holds("index.html", "Projects side by side", *names)

    def test_the_overview_counts_what_reports_share_once(self):
        _, shop = self.with_code()
        run("site", self.save(shop), self.save(shop, "again.jsonl"), "-o", self.site)
        self.assert_holds("index.html", "Commits 2 Refactorings 1 Type changes 1 Invocation mappings 1 Across commits 1")

    def test_no_file_grows_with_the_history_or_with_a_commit(self):
        def largest(count):
            words = "long " * 100
            changes = [type_change(pair("a.A", "a.B"), name=words)] * count
            calls = [invocation(RENAME_CALL, (words,), ("b",))] * count
            commits = [commit(n, message=words, sha1=hashlib.sha1(b"%d" % n).hexdigest()) for n in range(count // 5)]
            wide = commit(1, [refactoring("Move Class", words)] * count, changes, calls, message=words * 1000)
            run("site", self.save(report("shop", [*commits, wide])), "-o", self.site)
            return [max(path.stat().st_size for path in self.site.rglob(kind)) for kind in ("*.html", "*.js")]

        for fewer, more in zip(largest(1100), largest(2200)):
            self.assertLess(more, 1.02 * fewer)

    def test_rows_outside_a_page_hide_what_the_page_hides(self):
        secret = [refactoring("Add Method Annotation", 'to ann@example.org @Key("SECRET") \u202e\u2067\u200f')] * 150
        calls = [invocation(RENAME_CALL, ("a", '"SECRET"'), ("b", '"SECRET"'))] * 150
        run("site", self.save(report("shop", [commit(1, secret, invocations=calls, message="ann@example.org")])), "-o", self.site)
        files = read_files(self.site)
        self.assertIn(b"to (e-mail) @Key(&quot;", files["rows/refactorings.add-method-annotation.html-1-1.js"])
        self.assertNotRegex(b"".join(files.values()).decode(), "SECRET|ann@|[\u202e\u2067\u200f]")

    def test_a_bare_type_variable_gets_no_page(self):
        shop = report("shop", [commit(1, type_changes=[type_change(pair("T", "java.lang.String"))])])
        run("site", self.save(shop), "-o", self.site)
        self.assertEqual([path.name for path in self.site.glob("types/*")], ["index.html"])

    def test_a_second_run_replaces_the_site_and_nothing_else(self):
        one = self.save(report("shop", [commit(1)]), "one.json")
        run("site", one, "-o", self.tmp / "fresh")
        run("site", self.save(report("shop", [commit(2)])), "-o", self.folder("site", {"CNAME": "mine"}))
        run("site", one, "-o", self.site)
        self.assertEqual(read_files(self.site), {**read_files(self.tmp / "fresh"), "CNAME": b"mine"})

    def test_a_failed_run_changes_nothing(self):
        good = self.save(report("shop", [commit(1), commit(2)]))
        cut = self.folder("bad", {"cut.json": good.read_text()[:-40]}) / "cut.json"
        self.assertIn("cut.json is cut short", run("site", cut, "-o", self.site, status=2).stderr)
        self.assertFalse(self.site.exists())
        run("site", good, "-o", self.site)
        before = read_files(self.site)
        run("site", good, cut, "-o", self.site, status=2)
        self.assertEqual(read_files(self.site), before)

    def test_someone_elses_pages_are_never_replaced(self):
        good = self.save(report("shop", []))
        self.folder("site", {"index.html": "mine"})
        self.assertIn("already has index.html", run("site", good, "-o", self.site, status=2).stderr)
        self.assertEqual(read_files(self.site), {"index.html": b"mine"})
        self.assertIn("-o DIR", run("site", good, status=2).stderr)
        self.assertIn("cannot make the folder", run("site", good, "-o", good / "pages", status=2).stderr)
