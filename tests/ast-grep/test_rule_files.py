"""The real ast-grep applies the rule files to code that the rules were not learnt from."""

import json
import subprocess
from pathlib import Path

import support
from rule_cases import JUNIT, JUNIT_CLASS, TO_TRUTH, TRUTH, java, sides

AST_GREP = Path(__file__).parent / "node_modules" / ".bin" / "ast-grep"
UTIL = "import java.util.*;\n"
ASSERT_THAT = "import static com.google.common.truth.Truth.assertThat;\n"


class RuleFiles(support.TestCase):
    def learn(self, edits, *imports, templates=True):
        report = self.diff(*sides(edits, *imports))
        for mapping in () if templates else report["commits"][0]["invocationMappings"]:
            del mapping["template"]
        support.run("rules", "-", "-o", self.tmp / "rules.yml", input=json.dumps(report))

    def apply(self, files):
        folder = self.folder("other", files)
        result = subprocess.run([AST_GREP, "scan", "--rule", self.tmp / "rules.yml", "--update-all", folder],
                                capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return {name: (folder / name).read_bytes().decode() for name in files}

    def check(self, edits, kept=(), imports=UTIL, added=""):
        old, new = ([edit[side] for edit in edits] + list(kept) for side in (0, 1))
        self.assertEqual(self.apply({"Other.java": java(old, imports, "Other")})["Other.java"],
                         java(new, imports + added, "Other"))

    def test_the_narrowest_rule_applies_where_the_file_imports_the_old_library(self):
        self.learn(TO_TRUTH, (JUNIT, TRUTH))
        self.check([
            ("assertEquals('x', name.charAt(0));", "assertThat(name.charAt(0)).isEqualTo('x');"),
            ("assertEquals(9,\n  load().size());", "assertThat(load()).hasSize(9);"),
            ("assertEquals(0, load().size());", "assertThat(load()).isEmpty();"),
        ], ["assertEquals(1.0, 2.0, 0.1);", "name.assertEquals(1, 2);", "assertEquals(1, /* why */ 2);"], JUNIT, ASSERT_THAT)
        self.check([], ["assertEquals(1, 2);"], "import static org.testng.Assert.assertEquals;\n")

    def test_a_file_gets_the_imports_of_just_the_rules_that_changed_it(self):
        edits = [("run(items.get(%d));", "run(Lists.at(items, %d));"), ("wait(%d);", "Clock.pause(Span.of(%d));")]
        self.learn([(old % n, new % n) for old, new in edits for n in (1, 2)],
                   (UTIL, UTIL + "import lib.Lists;\nimport lib.time.Clock;\nimport lib.time.Span;\n"))
        at, pause = ((old % 3, new % 3) for old, new in edits)
        lists, time = "import lib.Lists;\n", "import lib.time.Clock;\nimport lib.time.Span;\n"
        self.check([at, pause, at], imports="import a.A;\n// More\n" + UTIL, added=lists + time)
        self.check([pause], ["run(tags.get(3));"], added=time)
        self.check([at, pause], imports=lists + "import lib.time.*;\n")
        self.check([pause], imports="", added="\n" + time)
        old, new = (java([at[side]], UTIL + lists * side).replace("\n", "\r\n") for side in (0, 1))
        self.assertEqual(self.apply({"A.java": old}), {"A.java": new})
        in_package = "package lib.time;\nclass A { void f() { %s } }\n"
        self.assertEqual(self.apply({"A.java": in_package % pause[0]}), {"A.java": in_package % pause[1]})

    def test_the_import_fits_the_spelling(self):
        self.learn([(f"same({n}, total);", f"equal(total, {n});") for n in (1, 2)],
                   ("import static one.Old.same;\n", "import static two.New.equal;\n"))
        self.check([("Old.same(3, name);", "equal(name, 3);")], imports="import one.Old;\n",
                   added="import static two.New.equal;\n")

    def test_python_and_kotlin_get_imports_in_their_own_words(self):
        python = '"""Text."""\n\n{0}\n\n\ndef f(a, b):\n    {1}\n\n\nimport late\n'
        kotlin = "package shop\n\n{0}\n\n/** Text. */\nfun f(a: Int, b: Int) {{\n    {1}\n}}\n"
        imports = "import json\nfrom new import check", "import lib.Box\nimport lib.check"
        calls = "check(json.loads({0}))", "check(Box.of({0}))"

        def files(imports, calls, *arguments):
            return {name: code.format(head, "\n    ".join(map(call.format, arguments)))
                    for name, code, head, call in zip(("a.py", "A.kt"), (python, kotlin), imports, calls)}

        old_imports, old_calls = ("from old import same", "import old.same"), ["same({0})"] * 2
        report = self.diff(files(old_imports, old_calls, "a", "b"), files(imports, calls, "a", "b"))
        support.run("rules", "-", "-o", self.tmp / "rules.yml", input=json.dumps(report))
        both = [f"{old}\n{new}" for old, new in zip(old_imports, imports)]
        self.assertEqual(self.apply(files(old_imports, old_calls, "1")), files(both, calls, "1"))
        self.assertEqual(self.apply(files(both, old_calls, "1")), files(both, calls, "1"))

    def test_a_receiver_must_have_the_class(self):
        self.learn([(f"items.get({index});", f"items.at({index});") for index in (1, 2)])
        self.check([("items.get(total);", "items.at(total);"),
                    ("List<Long> a = null, b = null; b.get(0);", "List<Long> a = null, b = null; b.at(0);")],
                   ["tags.get(0);", "load().get(0);", "Map<Long, Long> b = null; b.get(0);"])

    def test_a_negated_call_has_a_receiver_too(self):
        self.learn([(f"run(!items.contains({index}));", f"run(items.lacks({index}));") for index in (1, 2)])
        self.check([("run(!items.contains(3));", "run(items.lacks(3));")], ["run(!tags.contains(3));"])

    def test_a_file_that_imports_another_class_of_the_name_is_left_alone(self):
        edits = [("items.get(%d);", "items.at(%d);"), ("Math.abs(%d);", "Math.absExact(%d);")]
        self.learn([(old % n, new % n) for old, new in edits for n in (1, 2)])
        edits = [(old % 3, new % 3) for old, new in edits]
        self.check(edits, imports="import java.util.List;\n")
        self.check([], [old for old, _ in edits], "import java.awt.List;\nimport other.Math;\n")

    def test_a_receiver_may_come_from_a_method_that_returns_the_class(self):
        code = "import java.util.*; class A {{ List<A> all() {{ return null; }} void f() {{ {0} }} }}"
        report = self.diff(*({"A.java": code.format(f"all().{name}(1); all().{name}(2);")} for name in ("get", "at")))
        support.run("rules", "-", "-o", self.tmp / "rules.yml", input=json.dumps(report))
        own = "new Object() { List<Long> some() { return null; } void f() { some().%s(0); } };"
        self.check([("shop.all().get(0);", "shop.all().at(0);"), (own % "get", own % "at")],
                   ["shop.small().get(0);", "shop.some().get(0);", "start0().get(0);"])

    def test_a_static_call_is_found_with_its_class_or_without(self):
        self.learn(TO_TRUTH, (JUNIT, TRUTH))
        self.check([("Assert.assertEquals(1, total);", "assertThat(total).isEqualTo(1);"),
                    ("Assert.assertEquals(9, tags.size());", "assertThat(tags).hasSize(9);")],
                   ["assertEquals(1, total);", "Other.assertEquals(1, total);"], JUNIT_CLASS, ASSERT_THAT)

    def test_a_rule_takes_longer_lists_if_three_lengths_agree(self):
        lists = ["name", "total", "name, 1", "name, 1, tags"]
        self.learn([(f"same(list({each}), items);", f"has(items, {each});") for each in lists] +
                   [(f"save({each});", f"store({each});") for each in lists[:3]])
        self.check([(f"same(list({each}), tags);", f"has(tags, {each});") for each in ("1", "1, 2", "1, 2, 3, 4, 5")],
                   ["same(list(), tags);", "save(1, 2, 3);"])

    def test_no_result_needs_parentheses(self):
        self.learn([(f"run(same({name}, total));", f"run({name}.equals(total));") for name in ("name", "tags")] +
                   [(f"boolean b = absent({name});", f"boolean b = !present({name});") for name in ("name", "tags")])
        self.check([("run(same(items, 1 + 2));", "run(items.equals(1 + 2));"),
                    ("run(absent(items));", "run(!present(items));")],
                   ['run(same(name + "s", 1));', "run(same(null, name));", "absent(items).toString();",
                    "run(same(switch (total) { default -> name; }, 1));"])

    def test_a_class_body_is_never_lost(self):
        self.learn([(f"run(new Box({name}));", f"run(Box.of({name}));") for name in ("name", "tags")])
        self.check([("run(new Box(1));", "run(Box.of(1));")], ["run(new Box(1) { int size; });"])

    def test_a_message_moves_and_a_tolerance_stays(self):
        self.learn([(f'same("{word}", name, tags); same(total, name, 0.5);',
                     f'same(name, tags, "{word}"); same(total, name, 0.5);') for word in "abcde"])
        self.check([('same("at " + total, 1, 2);', 'same(1, 2, "at " + total);')],
                   ["same(1.0, total, 0.1);", "same(1.0, total, .1);"])

    def test_a_named_tolerance_stays_where_messages_are_no_literals(self):
        self.learn([(f"same({why}, name, tags); same(7, name, 0.5);", f"same(name, tags, {why}); same(7, name, 0.5);")
                    for why in ("items", "total", "why()", "items.toString()")])
        self.check([("same(why(), 1, total);", "same(1, total, why());")], ["same(1, total, MARGIN);"])

    def test_single_open_and_contradicted_rules_are_left_out(self):
        self.learn([("once(name);", "twice(name);"), ("put(name);", "put(name, total);"),
                    ("put(tags);", "put(tags, name);")] +
                   [(f"save({name});", f"{verb}({name});") for name in ("name", "tags") for verb in ("store", "keep")])
        self.check([], ["once(name);", "put(name);", "save(name);"])

    def test_code_that_is_no_pattern_does_not_spoil_the_file(self):
        code = "class A {{ A(int a) {{ {0} }} A(long a) {{ {0} }} }}"
        old = "super(a); one(new int[] {a, 1}); two((int) (a)); six(kind() == Kind.ONE); log(a);"
        new = "super(a, 1); one(new long[] {a, 1}); two(narrow(a)); six(isOne()); note(a);"
        report = self.diff({"A.java": code.format(old)}, {"A.java": code.format(new)})
        support.run("rules", "-", "-o", self.tmp / "rules.yml", input=json.dumps(report))
        self.check([("log(1);", "note(1);")])

    def test_a_file_holds_the_best_rules_that_ast_grep_can_load(self):
        self.learn([(f"items.old{i}(name); " * 2, f"name.new{i}(items); " * 2) for i in range(100, 601)])
        self.assertEqual((self.tmp / "rules.yml").read_text().count("as the file is full"), 1)
        self.check([('items.old100("a");', '"a".new100(items);')], ['items.old600("a");'])

    def test_odd_constants_and_literal_rules(self):
        edit = ("log(name);", 'log(name, "#: \'é\\\\ \\"");')
        self.learn([edit, edit])
        self.check([("log(1);", edit[1].replace("name", "1"))])
        self.learn([edit, edit, *[("cost($A);", "price($A);")] * 2], templates=False)
        self.check([edit], ["log(1);", "cost(1);"])

    def test_a_rule_applies_only_to_its_own_language(self):
        python = "from {0} import {1}\n\n\ndef f(a, b):\n    {2}\n    {3}\n"
        kotlin = "import {0}.{1}\n\nfun f(a: Int, b: Int) {{\n    {2}\n    {3}\n}}\n"
        old, new = ("old", "same", "same(a, b)", "same(b, 2)"), ("new", "check", "check(b).equals(a)", "check(2).equals(b)")
        report = self.diff(*({"a.py": python.format(*side), "A.kt": kotlin.format(*side)} for side in (old, new)))
        rules = support.run_json("rules", "-", input=json.dumps(report))["rules"]
        self.assertEqual(sorted((rule["language"], rule["instances"]) for rule in rules), [("kotlin", 2), ("python", 2)])
        support.run("rules", "-", "-o", self.tmp / "rules.yml", input=json.dumps(report))

        def files(call, python_import="same", kotlin_import="same"):
            return {"b.py": python.format("old", python_import, call, "same(a, b=1)"),
                    "c.py": python.format("other", "same", "same(1, a)", ""),
                    "B.kt": kotlin.format("old", kotlin_import, call, ""),
                    "B.java": "import static old.same; class B { void f() { same(1, a); } }"}

        self.assertEqual(self.apply(files("same(1, a)")),
                         files("check(a).equals(1)", "same\nfrom new import check", "same\nimport new.check"))
