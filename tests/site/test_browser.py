from pathlib import Path
from urllib.parse import urldefrag

import sample_reports
from browser import Browser
from sample_reports import commit, refactoring, report
from support import run

HOSTILE = "</script></template></title>'><img src=x onerror=alert(1)>\x1b[31m=|"


def long_history():
    moves = (commit(number, [refactoring("Move Class")] * (number % 13)) for number in range(1, 250))
    return report("bank", [*moves, commit(250, [refactoring("Extract Method")] * 1200)])


class BrowserTest(sample_reports.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])

    def open_site(self, *reports, repo=None):
        paths = [self.save(whole, f"{number}.json") for number, whole in enumerate(reports)]
        run("site", *paths, "-o", self.tmp / "my site", *(["--repo", repo] if repo else []))
        self.browser.open((self.tmp / "my site" / "index.html").as_uri())

    def visit_every_page(self):
        """Follows links from the open page, and stops at each page that they reach."""
        seen = {self.browser.evaluate("location.href")}
        waiting = list(seen)
        while waiting:
            self.browser.open(waiting.pop())
            yield
            links = "[...document.querySelectorAll('a')].map((a) => new URL(a.getAttribute('href'), location).href)"
            found = {urldefrag(link).url for link in self.browser.evaluate(links)} - seen
            seen |= found
            waiting += found
        self.assertEqual(seen, {path.as_uri() for path in Path(self.tmp / "my site").rglob("*.html")})

    def test_links_reach_every_page_and_users_text_stays_text_on_each(self):
        repo, shop = self.with_code(HOSTILE, "src/<img src=x>.java", HOSTILE)
        shop["commits"][1]["url"] = "javascript:alert(1)"
        self.open_site(shop, report("bank", [commit(9)]), repo=repo)
        pages_with_it = 0
        for _ in self.visit_every_page():
            self.assertEqual(self.browser.evaluate("document.querySelectorAll('script:not([src]), img').length"), 0)
            pages_with_it += "<img src=x onerror=alert(1)>" in self.browser.texts("main")[0]
        self.assertEqual(pages_with_it, 9)  # all but the other project's two

    def test_a_table_sorts_by_number_and_by_text(self):
        self.open_site(long_history())
        self.browser.follow("nav a", "Commits")
        self.browser.click("th", "Refactorings")
        self.assertEqual(self.browser.texts("td:nth-child(5)")[:3], ["1,200", "12", "12"])
        self.browser.click("th", "Refactorings")
        self.assertEqual(self.browser.texts("td:nth-child(5)")[0], "0")
        self.browser.click("th", "Message")
        self.assertEqual(self.browser.texts("td:nth-child(3)")[:2], ["Change 1", "Change 10"])

    def test_a_long_table_shows_a_part_but_filters_the_whole(self):
        self.open_site(long_history())
        self.browser.follow("nav a", "Commits")
        self.assertEqual(len(self.browser.texts("tbody tr")), 100)
        self.browser.click("button", "Show more")
        self.assertEqual(len(self.browser.texts("tbody tr")), 250)
        self.browser.type("input", "move " + "07" * 20)
        self.assertEqual(self.browser.texts("td:nth-child(3)"), ["Change 7"])

    def test_a_bar_of_the_overview_leads_to_its_commits(self):
        self.open_site(long_history())
        self.browser.follow("svg a", "Extract Method")
        self.assertEqual(self.browser.texts("td:nth-child(3)"), ["Change 250"])

    def test_light_and_dark_follow_the_system(self):
        self.open_site(long_history())
        colours = "['backgroundColor', 'color'].map((name) => +getComputedStyle(document.body)[name].match(/\\d+/))"
        for scheme, sign in [("dark", -1), ("light", 1)]:
            self.browser.use_colours(scheme)
            background, text = self.browser.evaluate(colours)
            self.assertGreater(sign * (background - text), 150)
