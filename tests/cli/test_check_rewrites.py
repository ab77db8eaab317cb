"""What `check` makes of moved and reshaped code, and that allowing a type hides no edit."""

import json
import random
import re

import support
from check_cases import CheckCase, edited, files
from check_rewrites import ANONYMOUS, FORGETFUL_REWRITES, GUARD, NEAR_MISSES, NOTE, ONE_WAY, PURE, REWRITES, shop
from mutants import mutants

SEED = 11
# An annotation, and an assumption in the place of @Ignore, are new as a whole.
NEW_BY_NATURE = re.compile(r"@\w+\(|assumeTrue")


def allowing(names):
    return [word for name in names for word in ("--allow", name)]


def every_type():
    return [each["name"] for each in json.loads(support.run("list-types", "--format", "json").stdout)["types"]]


def mutants_of(side):
    texts = {path: text if isinstance(text, str) else text.decode() for path, text in side.items()}
    return [(path, *mutant) for path, text in texts.items() for mutant in mutants(text)]


def line_of(side, path, kind, line, mutated):
    return (side[path] if isinstance(side[path], str) else side[path].decode()).split("\n")[line - 1]


class Moves(CheckCase):
    def test_pure_changes_pass_both_ways(self):
        for name, (before, after) in PURE.items():
            with self.subTest(name):
                self.assertEqual(self.check(before, after), [])
                if name not in ONE_WAY:
                    self.assertEqual(self.check(after, before), [])

    def test_their_mutants_fail(self):
        chance = random.Random(SEED)
        for name, (before, after) in PURE.items():
            found = mutants_of(files(after))
            for path, kind, line, text in support.each_or_some(chance.sample(found, min(len(found), 6))):
                with self.subTest(name, text=text):
                    self.assertTrue(self.check(before, {**files(after), path: text}))

    def test_their_near_misses_fail_both_ways(self):
        for name, (before, after) in NEAR_MISSES.items():
            with self.subTest(name):
                self.assertTrue(self.check(before, after))
                self.assertTrue(name in ONE_WAY or self.check(after, before))


class Allowing(CheckCase):
    def test_a_rewrite_names_the_type_that_accepts_it(self):
        for name, before, after in REWRITES:
            with self.subTest(name):
                changes = self.check(before, after)
                self.assertIn(name, [change["refactoring"] for change in changes])
                self.assertEqual(len({change["group"] for change in changes if change["refactoring"] == name}), 1)
                self.assertEqual(self.check(before, after, "--allow", name), [])

    def test_no_type_hides_what_a_rewrite_forgot(self):
        for name, (before, after) in FORGETFUL_REWRITES.items():
            with self.subTest(name):
                self.assertTrue(self.check(before, after, *allowing(every_type())))

    def test_no_type_hides_an_edit_in_a_rewrite(self):
        everything = allowing(every_type())
        for name, before, after in REWRITES:
            for path, kind, line, text in support.each_or_some(mutants_of(files(after))):
                with self.subTest(name, text=text):
                    self.assertTrue(self.check(before, {**files(after), path: text}, *everything))

    def test_no_type_hides_an_edit_in_its_own_fixture(self):
        everything, chance, tried = allowing(every_type()), random.Random(SEED), 0
        impure = support.each_or_some(each for each in support.fixtures()
                                      if each.parent.name == "refactorings" and not (each / "pure").exists())
        for fixture in impure:
            before, after = support.read_files(fixture / "before"), support.read_files(fixture / "after")
            known = self.check(before, after, *everything)
            found = [each for each in mutants_of(after) if not NEW_BY_NATURE.search(line_of(after, *each))]
            for path, kind, line, text in chance.sample(found, min(len(found), 4)):
                tried += 1
                with self.subTest(fixture.name, path=path, line=line, kind=kind):
                    changes = self.check(before, {**after, path: text}, *everything)
                    self.assertTrue({change["id"] for change in changes} - {change["id"] for change in known})
        self.assertGreater(tried, 20 if support.SANITIZER else 150)

    def test_exchanged_parameters_and_branches_are_edits(self):
        rewrites = {name: (before, after) for name, before, after in REWRITES}
        for name, *replacements in (("Replace Anonymous With Lambda", "(a, b)", "(b, a)"),
                                    ("Replace Anonymous With Class", "Line x, Line y", "Line y, Line x"),
                                    ("Replace Anonymous With Class", "this.limit = limit;", ""),
                                    ("Split Method", "void fill", "synchronized void fill"),
                                    ("Replace Conditional With Ternary", "a * 3 : a - 4", "a - 4 : a * 3"),
                                    ("Split Conditional", "ship(); }", "} ship();"),
                                    ("Assert Throws", "Bad", "Worse"),
                                    ("Replace Conditional With Assumption", "True", "False")):
            with self.subTest(name):
                before, after = rewrites[name]
                self.assertTrue(self.check(before, edited(after, *replacements)[1], "--allow", name))


class Entries(CheckCase):
    def focus(self, change):
        return [change["focus"][side]["reading"] for side in ("before", "after")]

    def test_an_edit_in_a_class_that_was_anonymous_is_one_entry_at_its_token(self):
        after = edited(REWRITES[0][2], " < ", " > ")[1]
        (change,) = self.check(ANONYMOUS, after, "--allow", "Replace Anonymous With Class")
        self.assertEqual(self.focus(change), ["<", ">"])

    def test_an_edit_in_a_helper_is_one_entry_however_many_copies_it_replaced(self):
        before = "boolean sealed;" + "".join(f"void set{n}(int a) {{ {GUARD} put({n}, a); }}\n" for n in range(9))
        after = before.replace(GUARD, "guard();") + f"private void guard() {{ {GUARD.replace('.  ', '. ')} }}"
        (change,) = self.check(before, after)
        self.assertEqual(self.focus(change), ['"It is sealed.  Use another."', '"It is sealed. Use another."'])
        self.assertEqual(len(change["repeats"]), 8)
        text = support.run("check", *self.sides(before, after), "--format", "text", status=1).stdout
        self.assertIn("8 more places", text)

    def test_both_sides_are_shown_after_substitution(self):
        sides = ("long f(double w) { long s = seconds(w); open(); return 1000 * s; } "
                 "private long seconds(double w) { return (long) w; }",
                 "long f(double w) { open(); return (long) (1000 * w); }")
        (change,) = self.check(*sides)
        self.assertEqual(self.focus(change), ["1000 * (long) w", "(long) (1000 * w)"])
        text = support.run("check", *self.sides(*sides), "--format", "text", status=1).stdout
        self.assertRegex(text, r"was: +1000 \* \(long\) w\n.*now: +\(long\) \(1000 \* w\)")

    def test_an_extraction_that_is_not_accepted_is_one_entry_that_says_why(self):
        for before, after, reason, name in (
                ("void f() { open(); Log.info(next() + 1); }", "void f() { note(next()); } "
                 "private void note(int n) { open(); Log.info(n + 1); }", "next() is now evaluated earlier", "Extract Method"),
                ("void f(int a) { Log.info(a + 1); flush(a); }", f"void f(int a) {{ note(a); }} synchronized {NOTE}",
                 "note is synchronized", None),
                ("double f(int a) { return (a + 1) / 2; }", "double f(int a) { double b = a + 1; return b / 2; }",
                 "a + 1 is now converted to double", None)):
            with self.subTest(reason):
                (change,) = self.check(before, after)
                self.assertIn(reason, change["detail"])
                self.assertEqual(change["refactoring"], name)

    def test_entries_with_one_cause_are_one_group(self):
        sides = edited("void f(int a) { put(a); }\nint g() { return 1; }\nvoid h() { f(7); }",
                       "int a", "int a, int b", "7", "7, 8", "return 1", "return 2")
        self.assertEqual([change["group"] for change in self.check(*sides)], [1, 2, 1])
        text = support.run("check", *self.sides(*sides), "--format", "text", status=1).stdout
        self.assertEqual(re.findall(r"Shop\.(\w)\b", text), ["f", "h", "g"])
        self.assertIn("3 unexplained changes with 2 causes", text)

    def test_equal_sides_come_with_a_reason(self):
        (change,) = self.check(*edited("void f() { open(); write(1); }", "open(); write(1);", "write(1); open();"))
        self.assertEqual(change["before"]["codeElement"], change["after"]["codeElement"])
        self.assertIn("changed places", change["detail"])


class Accepting(CheckCase):
    BEFORE = "int f(int a) { return a + 1; }\nvoid g() { open(); }"
    AFTER = "int f(int a) { return a + 2; }\nvoid g() { open(); put(1); put(1); }"

    def accept(self, text):
        (self.tmp / "accepted").write_bytes(text.encode())
        return "--accept", self.tmp / "accepted"

    def test_an_id_accepts_its_entry_alone_while_its_code_stays(self):
        first, second, third = self.check(self.BEFORE, self.AFTER)
        option = self.accept(f"\ufeff# Reviewed.\r\n\r\n{first['id']} the new rate\r\n  {second['id']}")
        self.assertEqual([change["id"] for change in self.check(self.BEFORE, self.AFTER, *option)], [third["id"]])
        shifted = "\n\n" + self.AFTER.replace("a + 2", "a /* why */\n + 2")
        self.assertEqual(len(self.check(self.BEFORE, shifted, *option)), 1)
        self.assertEqual(len(self.check(self.BEFORE, self.AFTER.replace("+ 2", "+ 3"), *option)), 2)

    def test_an_id_is_the_same_in_every_run(self):
        job = "interface Job { void run(); }\n"
        sides = self.sides(job + "void f() { }", job + "void f() { put(new Job() { public void run() { } }); }")
        self.assertEqual(self.listed(*sides), self.listed(*sides))

    def test_a_report_accepts_all_that_it_lists_and_the_code_diff_agrees(self):
        sides = self.sides(self.BEFORE, self.AFTER)
        option = self.accept(support.run("check", *sides, "--format", "json", status=1).stdout)
        self.assertIn("3 accepted", support.run("check", *sides, *option, "--format", "text").stdout)
        self.assertIn("Unexplained: none", support.run("diff", *sides, *option, "--format", "text").stdout)

    def test_accepted_new_code_still_counts_where_it_captures_a_name_in_an_untouched_file(self):
        before = shop("void put(Object o) { }", Till='import java.util.*;\nclass Till { Date f(Shop s) { s.put("a"); } }')
        for name, after in (("member", edited(before, "void put", "void put(String s) { open(); } void put")[1]),
                            ("class", {**before, "shop/Date.java": "package shop;\nclass Date { }"})):
            with self.subTest(name):
                (added,) = self.check(before, after)
                (change,) = self.check(before, after, *self.accept(added["id"]))
                self.assertEqual((change["kind"], change["after"]["filePath"]), ("changed-meaning", "shop/Till.java"))

    def test_an_edit_in_what_an_accepted_statement_stands_for_brings_it_back(self):
        before = "int f(int a) { return a + 1; }"
        after = "static final int STEP = 2; int f(int a) { return a + 1 + STEP; }"
        option = self.accept("".join(change["id"] + "\n" for change in self.check(before, after)))
        self.assertEqual(self.check(before, after, *option), [])
        self.assertTrue(self.check(before, after.replace("= 2", "= 3"), *option))

    def test_text_gives_the_ids_once_there_is_a_file(self):
        text = support.run("check", *self.sides(self.BEFORE, self.AFTER), *self.accept(""), "--format", "text", status=1)
        for change in self.check(self.BEFORE, self.AFTER):
            self.assertIn(change["id"], text.stdout)

    def test_what_was_not_read_has_no_id(self):
        (change,) = self.check(*edited("void f() { g(1 +); }", "1 +", "2 +"))
        self.assertIsNone(change["id"])

    def test_a_bad_file_is_refused(self):
        sides = self.sides(self.BEFORE, self.AFTER)
        for text, cause in (("# Fine.\nshop/Shop.java:6\n", "line 2"), ('{"unexplained": [', "JSON"), ("{}", "check")):
            self.assertIn(cause, support.run("check", *sides, *self.accept(text), status=2).stderr)
        self.assertIn("absent", support.run("check", *sides, "--accept", self.tmp / "absent", status=2).stderr)
