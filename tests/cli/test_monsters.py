"""Code far larger or deeper than people write costs only itself, within a memory cap."""

import resource

import support

MEMORY_CAP = 2 << 30
RENAME = "Rename Method package total(a long) : long renamed to package subtotal(a long) : long in class Big"


def cap_memory():
    if not support.SANITIZER:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def big_class(method, monster):
    body = 'long b = a * 2; Audit.record("total", b); return b + 1;'
    return f"class Big {{\n{monster}\nlong {method}(long a) {{ {body} }}\n}}\n"


class Monsters(support.TestCase):
    def check(self, monster, *options):
        """`monster(version)` is a member that differs between versions 0 and 1, so it has to be compared."""
        before, after = {"Big.java": big_class("total", monster(0))}, {"Big.java": big_class("subtotal", monster(1))}
        report = self.diff(before, after, *options, preexec_fn=cap_memory)
        self.assertIn(RENAME, support.descriptions(report))
        (commit,) = report["commits"]
        self.assertEqual(commit["status"], "partial" if commit["notes"] else "complete")
        for note in commit["notes"]:
            self.assertRegex(note["reason"], r"--max-\w+")
        if commit["notes"]:
            self.assertIn("Big.java", [note.get("path") for note in commit["notes"]])

    def test_a_concatenation_of_20000_terms(self):
        self.check(lambda v: "String text() { return " + " + ".join(f'"t{n + v}"' for n in range(20000)) + "; }")

    def test_20000_nested_parentheses(self):
        self.check(lambda v: f"int deep() {{ return {'(' * 20000}{v}{')' * 20000}; }}")

    def test_20000_nested_blocks(self):
        self.check(lambda v: f"void deep() {'{' * 20000}run({v});{'}' * 20000}")

    def test_a_chain_of_20000_calls(self):
        # Its mappings use up whatever work is allowed.
        self.check(lambda v: "void chain() { text" + "".join(f".add({n + v})" for n in range(20000)) + "; }", "--max-work=20M")

    def test_5000_nested_classes(self):
        self.check(lambda v: "".join(f"class C{n} {{" for n in range(5000)) + f"int x = {v};" + "}" * 5000)

    def test_an_array_of_50000_elements(self):
        self.check(lambda v: "static final int[] TABLE = {" + ", ".join(str(n * (v + 2)) for n in range(50000)) + "};")

    def test_a_generated_lexer(self):
        def lexer(v):
            states = "".join(
                f"case {n}: if (c >= {n % 90 + v} && c <= {n % 97 + 30}) {{ state = {(n * 7 + v) % 3000}; "
                f"consume(); }} else {{ kind = {(n + v) % 40}; }} break;\n" for n in range(3000))
            return f"int next(int c) {{ int kind = 0; switch (state) {{\n{states}}} return kind; }}"

        self.check(lexer)

    def test_types_nested_past_the_limit_get_a_note(self):
        before, after = ({"Deep.java": "class A { " * 40 + f"int {name};" + " }" * 40} for name in "ab")
        (commit,) = self.diff(before, after, "--max-depth", "30")["commits"]
        self.assertEqual([note["path"] for note in commit["notes"] if "--max-depth" in note["reason"]], ["Deep.java"])

    def test_each_note_of_the_work_limit_names_a_file(self):
        before, after = (
            {"Cart.java": f"import {package}.List; class Cart {{ {kind} n; void f() {{ add(n, {value}); }} }}"}
            for package, kind, value in [("java.util", "int", "1"), ("java.awt", "long", "2L")])
        notes = self.diff(before, after, "--max-work", "1")["commits"][0]["notes"]
        self.assertIn("the analysis of type changes stopped at the limit --max-work", [n["reason"] for n in notes])
        self.assertEqual({note.get("path") for note in notes}, {"Cart.java"})

    def test_a_syntax_error_gets_a_note_that_says_what_it_cost(self):
        before = {"Cart.java": "class Cart {\n    int f() { return 1; }\n}\n"}
        (within,) = self.diff(before, {"Cart.java": "class Cart {\n    int f() { return + ; }\n}\n"})["commits"]
        reason = "a syntax error in f kept changed code from being compared"
        self.assertEqual((within["status"], within["notes"]), ("partial", [{"reason": reason, "path": "Cart.java"}]))
        (outside,) = self.diff(before, {"Cart.java": "class Cart {\n    int f() { return 1; }\n"})["commits"]
        reason = "a syntax error may have hidden some of its classes or members"
        self.assertEqual((outside["status"], outside["notes"]), ("partial", [{"reason": reason, "path": "Cart.java"}]))

    def test_a_class_that_is_not_closed_ends_at_its_last_code(self):
        (commit,) = self.diff(*({"Cart.java": f"package {name};\nclass Cart {{\n    int size;\n\n"} for name in "ab"))["commits"]
        (place,) = commit["refactorings"][0]["leftSideLocations"]
        self.assertEqual((place["endLine"], place["endColumn"]), (3, 14))

    def test_a_huge_anonymous_class(self):
        def visitor(v):
            methods = "".join(f"void visit{n + v * 1500}(Node node) {{ enter(node, {n + v}); leave(node); }}\n"
                              for n in range(3000))
            return f"Visitor visitor() {{ return new Visitor() {{\n{methods}}}; }}"

        self.check(visitor)

    def test_a_60_mb_file_gets_a_note_and_its_neighbour_is_mined(self):
        huge = "class Huge {\n" + "    int field;\n" * 4_000_000
        before = {"Huge.java": huge + "}", "Big.java": big_class("total", "")}
        after = {"Huge.java": huge + "int more; }", "Big.java": big_class("subtotal", "")}
        report = self.diff(before, after, preexec_fn=cap_memory)
        self.assertEqual(support.descriptions(report), [RENAME])
        (commit,) = report["commits"]
        self.assertEqual(commit["status"], "partial")
        self.assertEqual({note["path"] for note in commit["notes"]}, {"Huge.java"})
        self.assertIn("--max-file-size", commit["notes"][0]["reason"])
