"""What `check` explains, what it lists, and how it says so."""

import json
import random
import re
from collections import Counter

import support
from check_cases import CART, EXPLAINED, STAMP, UNEXPLAINED, UNSAFE, CheckCase, edited, files
from mutants import mutants

SEED = 7
MUTANTS_PER_CHANGE = 12


def pure_fixtures():
    return [fixture for fixture in support.fixtures() if (fixture / "pure").exists()]


def code_of(change):
    return tuple(change[side] and change[side]["codeElement"] for side in ("before", "after"))


class Verdicts(CheckCase):
    def test_pure_fixtures_pass_both_ways(self):
        self.assertGreater(len(pure_fixtures()), 20)
        for fixture in pure_fixtures():
            with self.subTest(fixture.name):
                self.assertEqual(self.listed(fixture / "before", fixture / "after"), [])
                self.assertEqual(self.listed(fixture / "after", fixture / "before"), [])

    def test_explained_changes_pass_both_ways(self):
        for name, (before, after) in EXPLAINED.items():
            with self.subTest(name):
                self.assertEqual(self.check(before, after), [])
                self.assertEqual(self.check(after, before), [])

    def test_unexplained_changes_are_listed_by_kind(self):
        for name, (before, after, kinds) in UNEXPLAINED.items():
            with self.subTest(name):
                self.assertEqual([change["kind"] for change in self.check(before, after)], kinds.split())

    def test_lookalikes_that_change_what_runs_fail_both_ways(self):
        for name, (before, after) in UNSAFE.items():
            with self.subTest(name):
                self.assertTrue(self.check(before, after))
                self.assertTrue(self.check(after, before))

    def test_every_mutant_fails(self):
        changes = {fixture.name: (support.read_files(fixture / "before"), support.read_files(fixture / "after"))
                   for fixture in pure_fixtures()}
        changes |= {name: (files(before), files(after)) for name, (before, after) in EXPLAINED.items()}
        chance, kinds = random.Random(SEED), Counter()
        for name, (before, after) in changes.items():
            found = [(path, *mutant) for path, text in after.items()
                     for mutant in mutants(text if isinstance(text, str) else text.decode())]
            drawn = chance.sample(found, min(len(found), MUTANTS_PER_CHANGE))
            kinds.update(kind for _, kind, _, _ in drawn)
            for path, kind, line, text in support.each_or_some(drawn):
                with self.subTest(name, path=path, line=line, kind=kind):
                    self.assertTrue(self.check(before, {**after, path: text}))
        self.assertEqual(len(kinds), 6)
        self.assertGreaterEqual(min(kinds.values()), 10, kinds)

    def test_only_the_changed_statements_are_listed(self):
        before = ("int f(int n) {\n int sum = 0;\n for (int i = 0; i < n; i++) {\n sum += i;\n log(i);\n }\n"
                  " return sum;\n}")
        _, after = edited(before, "sum", "all", "i < n", "i <= n", " log(i);\n", "", " return", " flush();\n return")
        self.assertEqual(sorted(map(code_of, self.check(before, after)), key=str), [
            ("for (int i = 0; i < n; i++)", "for (int i = 0; i <= n; i++)"), ("log(i);", None), (None, "flush();")])

    def test_an_edit_in_an_extracted_variable_is_shown_where_it_is_written(self):
        changes = self.check("int f(int a) { return (a / 100 + 1) * 3; }",
                             "int f(int a) { int steps = a / 100 + 2; return steps * 3; }")
        self.assertEqual(list(map(code_of, changes)), [("return (a / 100 + 1) * 3;", "int steps = a / 100 + 2;")])

    def test_skipped_files_and_members_are_named(self):
        sides = self.sides(*edited({"shop/Cart.java": CART}, "tax", "vat"))
        for limit in ("--max-file-size", "--max-member-size"):
            (change,) = self.listed(*sides, limit, 20)
            self.assertEqual((change["kind"], change["after"]["filePath"]), ("skipped", "shop/Cart.java"))
            self.assertIn(limit, change["detail"])
        self.assertIn("skipped", [change["kind"] for change in self.listed(*sides, "--max-work", 1)])

    def test_an_untouched_member_with_a_syntax_error_does_not_count(self):
        sides = edited("void f() { g(1 +); } int h(int x) { return x; }", " x", " y")
        self.assertEqual(self.check(*sides), [])

    def test_a_file_cut_short_fails(self):
        changes = self.check({"Cart.java": CART}, {"Cart.java": CART.rstrip()[:-1]})
        self.assertEqual([(change["kind"], change["after"]["filePath"]) for change in changes],
                         [("unparsed", "Cart.java")])

    def test_line_ends_and_byte_order_marks_are_layout(self):
        saved = "\ufeff" + CART.replace("\n", "\r\n").strip()
        self.assertEqual(self.check({"Cart.java": CART}, {"Cart.java": saved}), [])


class Monsters(CheckCase):
    def test_code_that_multiplies_when_substituted_fails_and_ends(self):
        doubled = "".join(f"int v{n + 1} = v{n} + v{n};" for n in range(60))
        helpers = "".join(f"private void h{n}() {{ {f'h{n + 1}();' * 30} }}" for n in range(9))
        for after in (f"int f(int v0) {{ {doubled} return v60; }}", f"int f(int v0) {{ h0(); return v0; }} {helpers}"):
            self.assertTrue(self.check("int f(int v0) { return v0; }", after, "--max-work", "20M"))

    def test_one_edit_is_found_in_very_long_or_deep_code(self):
        for code in ("".join(f"put({n}, a);" for n in range(20000)) + "put(77777);",
                     "a" + ".add(a)" * 1400 + ".add(77777);", "if (a) {" * 700 + "put(77777);" + "}" * 700):
            before, after = edited(f"void f(A a) {{ {code} }}", "77777", "77778")
            self.assertEqual([change["kind"] for change in self.check(before, after)], ["changed-statement"])


class Allowing(CheckCase):
    CASES = {
        "Remove Method Modifier": edited("synchronized void f() { g(1); }", "synchronized ", ""),
        "Remove Method Annotation": edited("@Atomic void f() { g(1); }", "@Atomic ", ""),
        "Change Variable Type": edited("void f() { g(1); int a = k(); h(a); h(a); }", "int", "long"),
        "Change Attribute Type": edited({"A.java": "import java.util.Date;\nclass A { Date d; void f() { g(1); } }"},
                                        "util", "sql"),
        "Add Parameter": edited("void f(int a) { g(1); h(a); } void k() { f(7); }",
                                "int a", "int a, int b", "7", "7, 8"),
        "Reorder Parameter": edited("void f(int a, String b) { g(1); h(a, b); } void k(int c, String d) { f(c, d); }",
                                    "int a, String b", "String b, int a", "f(c, d)", "f(d, c)"),
        "Extract Variable": ("int f(List<A> a) { g(1); h(a.size()); return a.size(); }",
                             "int f(List<A> a) { g(1); int n = a.size(); h(n); return n; }"),
    }

    def test_a_type_is_accepted_only_when_allowed_and_hides_no_other_edit(self):
        for name, (before, after) in self.CASES.items():
            with self.subTest(name):
                self.assertTrue(self.check(before, after))
                self.assertTrue(self.check(before, after, "--allow", "Add Class Annotation"))
                self.assertEqual(self.check(before, after, "--allow", name), [])
                changes = self.check(before, edited(after, "g(1)", "g(2)")[1], "--allow", name)
                self.assertEqual(list(map(code_of, changes)), [("g(1);", "g(2);")])

    def test_allowing_an_extraction_hides_no_edit_inside_it(self):
        self.assertTrue(self.check(*UNEXPLAINED["edit in extracted code"][:2], "--allow", "Extract Method"))

    def test_an_unknown_type_is_refused(self):
        result = support.run("check", *self.sides("", ""), "--allow", "Tidy Up", status=2)
        self.assertIn("Tidy Up", result.stderr)


class Operands(CheckCase):
    def test_revisions_the_work_tree_and_a_mail_agree(self):
        repo = self.repo()
        repo.commit({"shop/Cart.java": CART, "shop/Stamp.java": STAMP})
        repo.write({"shop/Cart.java": CART.replace("tax", "vat").replace("/ 5", "/ 4")})
        changes = self.listed("--repo", repo, "HEAD")
        self.assertEqual(list(map(code_of, changes)), [("long tax = cents / 5;", "long vat = cents / 4;")])
        repo.commit()
        self.assertEqual(self.listed("--repo", repo, "HEAD^", "HEAD"), changes)
        mail = repo.git("format-patch", "-1", "--stdout") + "\n"
        folder = self.folder("mail", {"good": mail, "wrapped": mail.replace(" Audit", "\nAudit")})
        self.assertEqual(self.listed("--repo", repo, "HEAD^", "--patch", folder / "good"), changes)
        for base, patch in (("HEAD", "good"), ("HEAD^", "wrapped")):
            result = support.run("check", "--repo", repo, base, "--patch", folder / patch, status=2)
            self.assertRegex(result.stderr, rf"{patch}\D+\d+")
            self.assertEqual(result.stdout, "")


class Output(CheckCase):
    LITERAL = '"</script> | ``` \x1b[31m \u202e [a](b) {0}"'
    PATH = "=a|`<b>`\x1b[2J\n# x/A.java"

    def write(self, format):
        before = {self.PATH: 'class A { @Old("</details>") String f() { return ""; } }'}
        after = {self.PATH: f"class A {{ String f() {{ return {self.LITERAL}; }} }}"}
        return support.run("check", *self.sides(before, after), "--format", format, status=1).stdout

    def test_text(self):
        sides = self.sides(*edited("int f(int a) {\n    return a + 1;\n}", "+", "-"))
        self.assertEqual(support.run("check", *sides, "--format", "text", status=1).stdout, (
            "shop/Shop.java:7: changed statement in shop.Shop.f\n"
            "     7 - return a + 1;\n"
            "     7 + return a - 1;\n\n"
            "1 unexplained change in 1 changed Java file, with 0 refactorings.\n"))

    def test_users_text_does_nothing_in_a_terminal(self):
        text = self.write("text")
        self.assertNotRegex(text, "[\x1b\u202e]|\n# x")
        self.assertIn("\\x1b[31m", text)

    def test_users_text_does_nothing_in_markdown(self):
        text = self.write("markdown")
        self.assertNotRegex(text, "[\x1b\u202e]|\n# x")
        self.assertIn("</script>", text)
        prose = re.sub(r"(?m)^```diff\n([-+] .*\n)+```$", "", text)
        prose = re.sub(r"(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)", "", prose)
        self.assertEqual(re.findall(r"<[^>]*>|[`|]", prose), ["<details>", "<summary>", "</summary>", "</details>"])

    def test_json_and_sarif_keep_users_text(self):
        change = json.loads(self.write("json"))["unexplained"][-1]
        self.assertEqual((change["after"]["filePath"], code_of(change)[1]), (self.PATH, f"return {self.LITERAL};"))
        result = json.loads(self.write("sarif"))["runs"][0]["results"][-1]
        place = result["locations"][0]["physicalLocation"]
        self.assertRegex(place["artifactLocation"]["uri"], r"\A[\w%/.]+\Z")
        self.assertEqual(place["region"]["snippet"]["text"], f"return {self.LITERAL};")

    def test_the_extension_chooses_the_format(self):
        support.run("check", *self.sides("int a;", "int a; "), "-o", self.tmp / "check.sarif")
        self.assertEqual(json.loads((self.tmp / "check.sarif").read_text())["runs"][0]["results"], [])

    def test_markdown_fits_a_comment(self):
        sides = self.sides("", "".join(f"int field{n};\n" for n in range(2000)))
        text = support.run("check", *sides, "--format", "markdown", status=1).stdout
        self.assertLess(len(text), 65536)
        self.assertRegex(text, r"And \d+ more")
