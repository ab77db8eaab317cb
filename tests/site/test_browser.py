"""The site as a reader uses it. test_commit_page.py has a commit's code."""

import hashlib
from pathlib import Path

import browser
from sample_reports import RENAME_CALL, commit, invocation, pair, refactoring, report, type_change
from support import read_files, run

HOSTILE = "</script></template></title>'><img src=x onerror=alert(1)>\x1b[31m=|\u202e\u2028\\"
MESSAGES = "td:nth-child(3)"
LONG_METHOD = """    int weigh(int[] parcels, int limit) {
        int weight = 0;
        for (int parcel : parcels) {
            weight += Math.min(parcel, limit);
        }
        log.info("%s", weight, limit);
        return weight * 2 + parcels.length;
    }
"""


def numbered(number, *findings, **more):
    """Its id looks like any other."""
    return commit(number, *findings, sha1=hashlib.sha1(str(number).encode()).hexdigest(), **more)


def long_history():
    moves = (numbered(number, [refactoring("Move Method")] * (number % 13)) for number in range(1, 250))
    extractions = [refactoring("Extract And Move Method", f"helper{number}()") for number in range(1, 1201)]
    return report("bank", [*moves, numbered(250, extractions)])


class SiteInBrowser(browser.TestCase):
    def open_site(self, *reports, repo=None):
        paths = [whole if isinstance(whole, Path) else self.save(whole, f"{number}.json") for number, whole in enumerate(reports)]
        self.site = self.tmp / "my site"
        run("site", *paths, "-o", self.site, *(["--repo", repo] if repo else []))
        self.browser.open((self.site / "index.html").as_uri())

    def visit_every_page(self):
        """Follows links from the open page, and stops at each page that they reach."""
        seen = {self.browser.evaluate("location.href")}
        waiting = list(seen)
        while waiting:
            self.browser.open(waiting.pop())
            yield
            links = "[...document.querySelectorAll('a, form')].map((node) => (node.href ?? node.action).split(/[?#]/)[0])"
            found = set(self.browser.evaluate(links)) - seen
            seen |= found
            waiting += found
        self.assertEqual(seen, {path.as_uri() for path in self.site.rglob("*.html")})

    def mined(self, *versions):
        repo = self.repo()
        repo.git("remote", "add", "origin", "https://github.com/acme/shop.git")
        self.shas = [repo.commit(files) for files in versions]
        run("mine", repo, "--across", "-o", self.tmp / "shop.json")
        return repo, self.tmp / "shop.json"

    def links(self, selector):
        return self.browser.evaluate(f"[...document.querySelectorAll('{selector}')].map((a) => a.href)")

    def test_every_page_is_reached_keeps_text_as_text_and_fits_a_phone(self):
        repo, shop = self.with_code(HOSTILE, "src/<img src=x>.java", HOSTILE)
        shop["commits"][1]["url"] = "javascript:alert(1)"
        self.browser.resize(390)
        self.open_site(shop, report("bank", [commit(9, time="2019-01-01T10:00:00Z")]), repo=repo)
        unfit = """[...document.querySelectorAll('body *')].filter((node) => {
            const box = node.getBoundingClientRect();
            const scale = node.getScreenCTM?.()?.a ?? 1;
            const isTiny = node.textContent && parseFloat(getComputedStyle(node).fontSize) * scale < 12;
            return box.width && (box.left < 0 || box.right > innerWidth || isTiny);
        }).map((node) => location.pathname + node.outerHTML.slice(0, 80))"""
        pages_with_it = 0
        for _ in self.visit_every_page():
            self.assertEqual(self.browser.evaluate("document.querySelectorAll('script:not([src]), img').length"), 0)
            self.assertEqual(self.browser.evaluate(unfit), [])
            text = self.browser.texts("html")[0]
            self.assertNotIn("\u202e", text)
            pages_with_it += "<img src=x onerror=alert(1)>" in text and "|\\u202e" in text
        self.assertEqual(pages_with_it, 12)  # all but the other project's three and the search

    def test_rows_that_are_loaded_later_keep_text_as_text(self):
        self.open_site(report("shop", [numbered(number, message=HOSTILE if number == 1 else "x") for number in range(1, 120)]))
        self.browser.follow("nav a", "Commits")
        self.browser.type("main input", "'><img")
        self.assertIn("<img src=x onerror=alert(1)>\x1b[31m=|\\u202e", self.browser.texts(MESSAGES)[0])
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)

    def test_a_long_table_shows_a_part_but_sorts_and_filters_the_whole(self):
        self.open_site(long_history())
        self.browser.follow("nav a", "Commits")
        self.assertEqual(len(self.browser.texts("tbody tr")), 100)
        self.assertEqual(self.browser.evaluate("document.scripts.length"), 1)
        self.browser.click("button", "Show more")
        self.assertEqual(len(self.browser.texts("tbody tr")), 250)
        self.browser.click("th", "Refactorings")
        self.assertEqual(self.browser.texts("td:nth-child(5)")[:3], ["1,200", "12", "12"])
        self.browser.click("th", "Refactorings")
        self.assertEqual(self.browser.texts("td:nth-child(5)")[0], "0")
        self.browser.click("th", "Message")
        self.assertEqual(self.browser.texts(MESSAGES)[:2], ["Change 1", "Change 10"])
        self.browser.type("main input", "change " + numbered(7)["sha1"])
        self.assertEqual(self.browser.texts(MESSAGES), ["Change 7"])

    def test_the_type_filter_is_exact_and_survives_back(self):
        self.open_site(long_history())
        self.browser.follow("nav a", "Commits")
        self.browser.type("main input", "move method")
        self.assertEqual(self.browser.texts("[role=status]"), ["230 of 250 rows"])
        self.browser.choose("[name=type]", "Move Method")
        self.browser.type("main input", "2024-10 change")
        self.browser.click("th", "Message")
        shown = self.browser.texts(MESSAGES)
        self.assertEqual(sorted(shown), shown)
        self.assertCountEqual(shown, [f"Change {number}" for number in range(10, 250, 12) if number % 13])
        self.browser.follow("tbody a")
        self.browser.back()
        self.assertEqual(self.browser.texts(MESSAGES), shown)
        controls = "[...document.querySelectorAll('.tools :is(input, select)')].map((control) => control.value)"
        self.assertEqual(self.browser.evaluate(controls), ["2024-10 change", "Move Method"])

    def test_back_returns_to_the_same_place_in_a_long_list(self):
        self.open_site(long_history())
        self.browser.follow("nav a", "Commits")
        self.browser.click("button", "Show more")
        self.browser.settle()
        self.browser.evaluate("document.querySelector('tr:nth-child(200)').scrollIntoView({block: 'center'})")
        self.browser.follow("tr:nth-child(200) a")
        self.browser.back()
        self.assertTrue(self.browser.is_on_screen("tr:nth-child(200)"))

    def test_a_commits_own_filter_is_exact_and_survives_back(self):
        self.open_site(report("shop", [commit(1, [refactoring("Move Method"), refactoring("Extract And Move Method")] * 4)]))
        self.browser.follow(".ranking a")
        self.browser.type("main input", "Move Method")
        self.browser.follow("nav a", "Overview")
        self.browser.back()
        self.assertEqual(self.browser.texts("#refactorings summary"), ["Move Method 4"])

    def test_a_type_lists_its_instances_and_each_leads_to_its_place(self):
        self.open_site(long_history())
        self.browser.follow(".bars a", "Extract And Move Method")
        self.assertEqual(self.browser.texts(".figures dd"), ["1,200", "1"])
        self.browser.type("main input", "helper777(")
        self.assertEqual(self.browser.texts("td.wide"), ["helper777()"])
        self.browser.follow("tbody a")
        self.assertEqual(self.browser.texts(".target p")[0], "helper777()")
        self.assertTrue(self.browser.is_on_screen(".target"))

    def test_a_project_has_its_own_activity(self):
        def project(name, year, count):
            changes = [type_change(pair(f"{name}.Old", f"{name}.New"))]
            moves = [refactoring("Move Class", f"in {name}")] * count
            return report(name, [numbered(year, moves, changes, time=f"{year}-03-01T10:00:00Z")])

        self.open_site(project("shop", 2019, 2), project("bank", 2024, 3))
        self.browser.follow(".bars a", "bank")
        self.assertEqual(self.browser.texts("h1, .figures dd"), ["bank", "1", "3", "1", "0"])
        self.assertEqual(self.browser.texts(".chart .middle"), ["2024-03-01"])
        self.assertEqual(self.browser.texts(".ranking code"), ["Old → New"])
        self.browser.follow(".bars a", "Move Class")
        self.assertEqual(self.browser.texts("td.wide"), ["in bank"] * 3)

    def test_the_keyboard_finds_a_commit_of_any_project_and_filters_a_list(self):
        both = numbered(9)
        self.open_site(report("shop", [numbered(number) for number in range(300, 2400)] + [both]), long_history())

        def search(text, arrival):
            self.browser.type("nav input", text)
            self.browser.press("Enter")
            self.browser.wait_until(f"document.querySelector('main').textContent.includes('{arrival}')")

        search(both["sha1"][:7], "2 commits have")
        self.assertEqual(self.browser.texts("td:last-child"), ["shop", "bank"])
        search("0000000", "No commit")
        search(f"https://github.com/acme/bank/commit/{numbered(250)['sha1'].upper()}", "Change 250")
        self.assertEqual(self.browser.texts(".facts a")[0], "bank")
        self.browser.follow(".facts a")
        self.browser.type("main input", "Change")
        for key in "Tab", "ArrowDown":
            self.browser.press(key)
        self.assertEqual(self.browser.texts(MESSAGES), ["Change 250"])
        for key in "Tab", "Enter":
            self.browser.press(key)
        self.assertEqual(self.browser.texts("[aria-sort]"), ["Commit"])

    def test_every_mapping_can_be_found_and_leads_to_its_row(self):
        calls = [invocation(RENAME_CALL, (f"old{number}",), (f"new{number}",)) for number in range(3100)]
        self.open_site(report("shop", [commit(1, invocations=calls)]))
        self.browser.follow("nav a", "mappings")
        for number in 3099, 999:
            self.browser.type("main input", f"old{number}(")
            self.assertEqual(self.browser.texts("#mappings ins mark"), [f"new{number}"])
        self.browser.follow("#mappings tbody a")
        self.assertEqual(self.browser.texts(".target ins"), ["cart.new999()"])
        self.assertTrue(self.browser.is_on_screen(".target"))

    def test_rules_come_first_with_their_instances_beneath(self):
        def code(call):
            return {"A.java": "class A {\n" + "".join(f"  void m{n}(Db db{n}) {{ db{n}.{call}; }}\n" for n in range(7)) + "}\n"}

        self.open_site(self.mined(code("open()"), code('connect("SECRET")'))[1])
        self.assertNotIn(b"SECRET", b"".join(read_files(self.site).values()))
        self.browser.follow("nav a", "mappings")
        self.assertEqual(self.browser.texts(".edit")[0], '$A.open() $A.connect("…")')
        self.browser.click("summary", "Its instances")
        self.assertEqual(self.browser.texts(".rule li ins")[0], 'db6.connect("…")')
        self.browser.follow("a", "All 7 instances")
        self.browser.follow("tbody tr:last-child a")
        self.assertEqual(self.browser.texts(".target del"), ["db0.open()"])
        self.assertEqual(self.links(".target a"), [f"https://github.com/acme/shop/blob/{self.shas[1]}/A.java#L2"])

    def test_a_finding_across_commits_shows_its_code_only_with_the_repository(self):
        repo, path = self.mined({"A.java": f"class A {{\n{LONG_METHOD % 'SECRET to a@example.org'}}}\n"},
                                {"B.java": f"class B {{\n\n{LONG_METHOD % 'SECRET'}}}\n".replace("* 2", "* 3")})
        self.open_site(path)
        self.assertNotIn(b"SECRET", b"".join(read_files(self.site).values()))
        self.open_site(path, repo=repo)
        self.browser.resize(390)
        self.browser.follow("nav a", "Across")
        self.browser.follow("a", "Show the code")
        self.assertEqual(self.browser.texts("del")[0], (LONG_METHOD % "SECRET to (e-mail)").rstrip())
        self.assertEqual(self.browser.texts("ins mark"), ['"SECRET"', "3"])
        self.assertEqual(self.links(".where a"), [f"https://github.com/acme/shop/blob/{self.shas[0]}/A.java#L2",
                                                  f"https://github.com/acme/shop/blob/{self.shas[1]}/B.java#L3"])
        self.assertTrue(self.browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))

    def test_readers_get_words_and_counts_that_say_what_they_count(self):
        narrower = type_change(pair("java.util.List", "a.Rows", ("Jdk", "DontKnow"), "T_SUPER_R"))
        self.open_site(report("shop", [commit(1, type_changes=[narrower])]),
                       report("bank", [], options={"maxWork": 5, "exclude": ["a/**"]}))
        self.assertIn("has the defaults, and the report of bank has “exclude: a/**”, “max work: 5”.",
                      self.browser.texts(".notice")[0])
        self.browser.follow("nav a", "Type changes")
        self.assertEqual(self.browser.texts("td")[4:6], ["to a subtype", "the standard library → unknown"])
        self.browser.follow("tbody a")
        self.assertNotRegex(self.browser.texts("main")[0], "SUPER|DontKnow|Jdk|Update Simple")
        self.browser.follow("#instances tbody a")
        self.assertEqual(self.browser.texts(".figures div")[0], "Java files changed1\xa0added, 2\xa0modified")
        self.assertTrue(self.browser.is_on_screen(".target"))

    def test_text_can_be_read_in_light_and_in_dark(self):
        self.open_site(report("shop", [commit(1, [refactoring("Move Class"), refactoring("Move Method")])]))
        brightness = """(() => {
            const of = (node, name) => getComputedStyle(node)[name].match(/\\d+/g).reduce((sum, part) => sum + part / 3, 0);
            const texts = [...document.querySelectorAll('h1, a, input, .bars b, th')].map((node) => of(node, 'color'));
            return [of(document.body, 'backgroundColor'), of(document.querySelector('svg text'), 'fill'), ...texts];
        })()"""
        for scheme, sign in [("dark", -1), ("light", 1)]:
            self.browser.use_colours(scheme)
            ground, *texts = self.browser.evaluate(brightness)
            self.assertGreater(min(sign * (ground - text) for text in texts), 120)
