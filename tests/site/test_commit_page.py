"""A commit's page, in a site and on its own."""

import re

import browser
from support import FIXTURES, read_files, run

FIXTURE = FIXTURES.parent / "cases" / "edit-within-extracted-code"
HOSTILE = "</script></style></table>'><img src=x onerror=alert(1)>\x1b\u202e"


class CommitPageTest(browser.TestCase):
    def open_in_site(self, before, after, *options):
        repo = self.repo()
        repo.git("remote", "add", "origin", "https://github.com/acme/shop.git")
        self.parent, self.sha = repo.commit(before), repo.commit(after)
        run("mine", repo, "-o", self.tmp / "shop.json", *options)
        run("site", self.tmp / "shop.json", "--repo", repo, "-o", self.tmp / "site")
        self.browser.open((self.tmp / "site" / "commits" / f"{self.sha}.html").as_uri())

    def open_fixture(self):
        self.open_in_site(read_files(FIXTURE / "before"), {**read_files(FIXTURE / "after"), "README.md": "Shop"})

    def open_alone(self, before, after):
        run("diff", self.folder("old", before), self.folder("new", after), "--code", "-o", self.tmp / "change.html")
        self.browser.open((self.tmp / "change.html").as_uri())

    def picked(self):
        return sorted({text.strip() for text in self.browser.texts(".picked + td")})

    def test_it_lists_every_file_and_marks_what_the_comparison_found(self):
        self.open_fixture()
        self.assertEqual([text.split()[:2] for text in self.browser.texts("#files li")],
                         [["shop/Invoice.java", "modified"], ["README.md", "added"]])
        self.assertEqual(set(self.browser.texts(".u + td mark")), {">", ">="})
        self.assertLessEqual({"sum", "net"}, set(self.browser.texts(".e + td mark")))
        self.assertIn("Extract Method total → shipping", self.browser.texts(".label"))
        links = self.browser.evaluate("[...document.querySelectorAll('.where a')].map((a) => a.href)")
        self.assertIn(f"https://github.com/acme/shop/blob/{self.sha}/shop/Invoice.java#L10", links)

    def test_each_refactoring_leads_to_its_own_lines_and_back_undoes_it(self):
        self.open_fixture()
        self.browser.follow("[data-type='Extract Method'] a", "Show in the code")
        extracted = self.picked()
        self.assertIn('log.add("shipping", fee);', extracted)
        self.assertNotIn("long net = order.net();", extracted)
        self.assertTrue(self.browser.is_on_screen(".picked"))
        self.browser.follow("[data-type='Rename Variable'] a", "Show in the code")
        self.assertIn("long net = order.net();", self.picked())
        self.assertNotIn('log.add("shipping", fee);', self.picked())
        self.browser.back()
        self.assertEqual(self.picked(), extracted)

    def test_the_keyboard_reaches_the_code_and_the_switches(self):
        self.open_fixture()
        self.browser.evaluate("document.querySelector('#refactorings summary').focus()")
        self.browser.press("Tab")
        self.browser.press("Enter")
        self.assertTrue(self.browser.is_on_screen(".picked"))
        self.assertTrue(self.browser.evaluate("document.activeElement.matches('.picker *')"))
        self.browser.evaluate("document.querySelector('[name=unified]').focus()")
        self.browser.press(" ")
        self.assertEqual([text.strip() for text in self.browser.texts(".hunk td")].count("public class Invoice {"), 1)

    def test_a_phone_gets_one_column_that_fits(self):
        self.browser.resize(390)
        self.open_fixture()
        self.assertTrue(self.browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        self.assertGreater(self.browser.evaluate("document.querySelector('.u + td').offsetWidth"), 250)

    def test_marks_can_be_read_in_light_and_in_dark(self):
        self.open_fixture()
        colours = """[...document.querySelectorAll('.hunk mark')].map((mark) => ['backgroundColor', 'color'].map(
            (name) => getComputedStyle(mark)[name].match(/\\d+/g).reduce((sum, part) => sum + part / 3, 0)))"""
        for scheme, sign in [("dark", -1), ("light", 1)]:
            self.browser.use_colours(scheme)
            self.assertGreater(min(sign * (ground - text) for ground, text in self.browser.evaluate(colours)), 120)

    def test_a_page_on_its_own_works_and_keeps_code_as_text(self):
        def cart(name, literal):
            return f'class Cart {{\n    int {name}() {{\n        return 1;\n    }}\n{chr(10) * 9}    String s = "{literal}";\n}}\n'

        self.open_alone({"<b>.java": cart("total", "a")}, {"<b>.java": cart("sum", HOSTILE)})
        self.assertEqual(self.browser.evaluate("[document.scripts.length, document.images.length]"), [2, 0])
        self.assertIn("<img src=x onerror=alert(1)>\\x1b\\u202e", self.browser.texts(".u + td mark")[1])
        self.assertEqual(len(self.browser.texts(".hunk")), 2)
        self.browser.click("[name=only-unexplained]")
        self.assertEqual(self.browser.texts(".hunk caption"), ["Cart.s"])
        self.browser.follow("a", "Show in the code")
        self.assertEqual(self.picked(), ["int sum() {", "int total() {"])

    def test_a_site_shows_no_file_that_the_report_left_out_and_says_what_it_cut(self):
        long = "class Long {\n" + "".join(f"    int f{number};\n" for number in range(300)) + "}\n"
        self.open_in_site({"A.java": "class A {}"}, {"Long.java": long, "Keys.java": 'class Keys { String k = "hunter2"; }'},
                          "--exclude", "Keys.java")
        self.assertNotIn(b"hunter2", b"".join(read_files(self.tmp / "site").values()))
        self.assertRegex(self.browser.texts(".left-out")[0], rf"leaves out \d+ lines.*show REPO {self.sha[:8]} --code")

    def test_a_commit_too_large_for_its_page_still_answers_each_link(self):
        def classes(modifier):
            fields = "".join(f"    {modifier}int f{number};\n" for number in range(100))
            return {f"C{number:02}.java": f"class C{number:02} {{\n{fields}}}\n" for number in range(18)}

        self.open_in_site(classes(""), classes("final "))
        page = self.browser.evaluate("location.href")
        self.browser.open(page + "#r150")
        (field,) = re.findall(r"\bf\d+", self.browser.texts(".picker p")[0])
        self.assertEqual(self.picked(), [f"final int {field};", f"int {field};"])
        self.assertTrue(self.browser.is_on_screen(".picked"))
        self.browser.open(page + "#r1800")
        self.assertIn("This page leaves out those lines", self.browser.texts(".picker")[0])
