"""A commit is complete only if nothing was left out, and every input has a limit."""

import resource

from histories import PATH, RENAME, TestCase, java
from support import SANITIZER, descriptions, run, run_json

POM = ("<project><dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId><version>{}</version>"
       "</dependency></dependencies></project>")


def greeter(word="café", comment="café", count=1):
    return {"Greeter.java": f"""class Greeter {{
        void greet() {{ // {comment}
            say("{word}");
            repeat({count});
        }}
    }}""".encode("latin-1")}


class Statuses(TestCase):
    def notes(self, before, after, *arguments):
        (commit,) = self.diff(before, after, *arguments)["commits"]
        self.assertEqual(commit["status"], "partial" if commit["notes"] else "complete")
        return "\n".join(f"{note.get('path')}: {note['reason']}" for note in commit["notes"])

    def test_a_changed_method_with_a_syntax_error(self):
        broken = java().replace("sum += price", "sum += = price")
        for sides in ((java(), broken), (broken, java())):
            self.assertRegex(self.notes(*({PATH: side} for side in sides)), f"^{PATH}: a syntax error in total")
        repo = self.repo()
        for text in (java(), broken):
            repo.commit({PATH: text})
        for command in (["mine", repo], ["show", repo], ["diff", "--repo", repo, "HEAD~"]):
            run(*command, "--strict", status=3)

    def test_a_header_with_a_syntax_error_has_lost_nothing(self):
        code = """@Z public class A implements B {
            @X public int n = 1;
            @Y public int f(int a, long b) throws E { return a; }
        }"""
        python = "@d\ndef f(a, b):\n    return a\n"
        whole = {"A.java": code, "a.py": python}
        broken = {"A.java": code.replace("B {", "B, {").replace("int n", "int<> n").replace("a,", "a,,"),
                  "a.py": python.replace("a,", "a,,")}
        for sides in ((whole, broken), (broken, whole)):
            (commit,) = self.diff(*sides)["commits"]
            self.assertEqual((commit["status"], commit["refactorings"], commit["apiChanges"]), ("partial", [], []))
        in_body = code.replace(", long b", "").replace("return a", "return a a")
        self.assertRegex(*descriptions(self.diff(whole, {**whole, "A.java": in_body})), "^Remove Parameter b")

    def test_a_broken_kotlin_header_has_lost_nothing(self):
        code = """@Z open class A<T>(val n: Map<Int, Long>) : B {
            @Y fun f(a: Int, @X b: List<Long> = x, c: suspend context(T) (Int) -> Unit): Int { return a }
        }"""
        edits = [("Int, @X", "Int @X"), ("x, c", "x c"), ("a: Int", "a Int"), ("Long> =", "Long ="), ("Unit): Int", "Unit):"),
                 ("Int, Long", "Int Long"), ("-> Unit", "->"), ("fun f", "fun"), ("f(a", "f((a"), ("open class", "open")]
        for old, new in edits:
            with self.subTest(new):
                (commit,) = self.diff({"A.kt": code}, {"A.kt": code.replace(old, new)})["commits"]
                found = [commit[key] for key in ("refactorings", "typeChanges", "apiChanges")]
                self.assertEqual((commit["status"], found), ("partial", [[], [], []]))
        renamed = code.replace("b: List", "d: List")
        self.assertEqual(self.notes({"A.kt": code}, {"A.kt": renamed}), "")
        in_body = code.replace("a: Int, ", "").replace("return a", "return a +")
        self.assertRegex(*descriptions(self.diff({"A.kt": code}, {"A.kt": in_body})), "^Remove Parameter a")

    def test_a_broken_class_header_moves_nothing(self):
        files = {
            "A.java": ("package p; @Z public class A {\n  public static class B extends C {\n    public int f() { return g(1); }\n"
                       "  }\n  public record D(@N int n) {\n    int h() { return n; }\n  }\n}\n",
                       [("A {", "A"), ("C {", "C"), ("public class", "public x class"), ("public class", "public; class"),
                        ("class B extends C", ""), ("class B ", "class "), ("@N ", "@N, "), ("@Z", "@Z#")]),
            "A.kt": ("@Z class A(val n: Int) {\n  class B : C() {\n    fun f() = g(1)\n  }\n  object D {\n    fun h() = 2\n  }\n}\n",
                     [("Int) {", "Int)"), ("C() {", "C()"), ("C() {", "C(){, {"), ("class B", "class x B"), ("n: Int", "n,: Int"),
                      ("@Z", "@Z;"), ("@Z", '@("z")')]),
            "a.py": ("@z(1)\nclass A:\n  class B(C):\n    def f(self):\n      return g(1)\n  def h(self):\n    return 2\n",
                     [("1)\nclass A:", ""), ("class B", "x class B"), ("class A", "class x A"), ("B(C):", "B(C)")]),
        }
        for path, (code, edits) in files.items():
            for old, new in edits:
                sides = [{path: code}, {path: code.replace(old, new)}]
                for before, after in (sides, sides[::-1]):
                    with self.subTest(path=path, new=new):
                        (commit,) = self.diff(before, after)["commits"]
                        self.assertEqual((commit["status"], commit["refactorings"], commit["apiChanges"]), ("partial", [], []))

    def test_a_change_within_a_class_counts_though_its_file_is_damaged(self):
        (commit,) = self.diff({PATH: java()}, {PATH: java("sum") + "}"})["commits"]
        self.assertEqual((commit["status"], [each["description"] for each in commit["refactorings"]]), ("partial", [RENAME]))

    def test_rare_kotlin_is_no_error(self):
        code = """class `-A`(val a: Array<out List<*>>?= null, vararg b: @X (Int)) : B<Int> by c {
            fun `f g`(a: Int): Int { return@`f g` this@`-A`.n }
            fun <T> f(a: T & Any, b: (suspend @X A?.(x: Int, out: Int,) -> Unit)?, c: Map<in T, *,>): T where T : A = a
            fun g(a: () -> () -> Unit, b: @A(1) @B suspend () -> Unit, c: context(A, B) C.() -> a.b.C<D>.E?): dynamic = 0
            fun h(out: out, context: context, a: @[X Y] Int, b: Int??) = a.map { (x: Int, y): P, z: Int -> x }
            fun i(a: List<@X Int>= q, b: @X Set<(A) -> B >= r, c: L<@X(n = "a") A & B>= s) = f(a<b, c>= d, a as L<Int>== b)
            var p: List<out @X Int> = q
                set(value: List<Int>) { for (a: Int in value) try {} catch (_: E) {} }
        }"""
        self.assertEqual(self.notes({"A.kt": code}, {"A.kt": code.replace("a: ", "a:  ").replace("p: ", "p:  ")}), "")

    def test_an_error_in_a_method_that_did_not_change_loses_nothing(self):
        sides = ({PATH: java(name).replace("return 0", "return 0 0")} for name in ("total", "sum"))
        self.assertEqual(self.notes(*sides), "")

    def test_an_annotated_receiver_is_no_parameter(self):
        for member, receiver in (("int f(@) { return 1; }", "@N A this"), ("int f(@int a) { return a; }", "@N(1) A<T> this, "),
                                 ("class B { B(@int a) {} }", "@N A<T> A.this, ")):
            with self.subTest(receiver):
                sides = ({"A.java": f"class A<T> {{ {member.replace('@', text)} }}"} for text in ("", receiver))
                (commit,) = self.diff(*sides)["commits"]
                self.assertEqual((commit["status"], commit["refactorings"]), ("complete", []))

    def test_a_changed_literal_that_is_not_utf8(self):
        self.assertRegex(self.notes(greeter(), greeter("thé")), "^Greeter.java: .* greet .*--encoding$")
        self.assertEqual(self.notes(greeter(), greeter("thé"), "--encoding", "latin1"), "")

    def test_a_changed_name_that_is_not_utf8(self):
        for code in ("class A { void N() {} }", "class A { int N; }", "class A { void f(int N) {} }",
                     "class A { void f() { N(1); } }", "class A { void f() { List<N> all; } }", "class N { int a; }"):
            with self.subTest(code):
                sides = [{"A.java": code.replace("N", name).encode("latin-1")} for name in ("größe", "höhe")]
                self.assertRegex(self.notes(*sides), "not UTF-8.*--encoding")
                self.assertEqual(self.notes(*sides, "--encoding", "latin1"), "")

    def test_such_bytes_make_no_difference_in_a_comment_or_an_unchanged_statement(self):
        self.assertEqual(self.notes(greeter(), greeter(comment="thé", count=2)), "")

    def test_a_syntax_error_that_an_encoding_causes_names_the_option(self):
        shift_jis = java().replace("a cart", "表").encode("cp932")  # its second byte is a backslash
        self.assertIn("--encoding", self.notes({PATH: java()}, {PATH: shift_jis}))

    def test_a_build_file_that_is_left_out(self):
        for naming, text in (("over the limit", POM.format(2) + " " * (4 << 20)), ("well-formed", POM[:-5]),
                             ("--encoding", POM.encode("utf-16"))):
            with self.subTest(naming):
                self.assertRegex(self.notes({"pom.xml": POM.format(1)}, {"pom.xml": text}), f"^pom.xml: .*{naming}")

    def test_a_pom_is_checked_within_its_plugins_too(self):
        for plugins, is_malformed in (("<plugin><a/></plugin><plugin><a/></plugin>", False),
                                      ("<!-- <plugin> --><plugin><a/></plugin>", False),
                                      ("<plugin><a><plugin>b</plugin></a></plugin>", False),
                                      ("<plugin><a></plugin>", True),
                                      ("<!-- <plugin><!-- b --></plugin> -->", True)):
            with self.subTest(plugins):
                text = POM.format(2).replace("<project>", f"<project><build><plugins>{plugins}</plugins></build>")
                self.assertEqual("well-formed" in self.notes({"pom.xml": POM.format(1)}, {"pom.xml": text}), is_malformed)

    def test_a_build_file_is_read_in_the_named_encoding(self):
        sides = {"pom.xml": POM.format(1)}, {"pom.xml": POM.format(2).encode("utf-16")}
        self.assertEqual(len(self.diff(*sides, "--encoding", "UTF-16")["commits"][0]["dependencies"]["updated"]), 1)

    def test_an_untouched_file_that_is_needed_and_cannot_be_read(self):
        base = {"shop/Base.java": "package shop; class Base { class Money {} }" + " " * 2000}
        sides = ({"shop/A.java": f"package shop; class A extends Base {{ {name} due; }}", **base}
                 for name in ("long", "Money"))
        self.assertRegex(self.notes(*sides, "--max-file-size", "1K"), "^shop/Base.java: .*--max-file-size")


def cap_memory():
    if not SANITIZER:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def cap_time():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


class Limits(TestCase):
    def setUp(self):
        super().setUp()
        self.old = self.folder("old", {PATH: java()})

    def sparse(self, name):
        with open(self.tmp / name, "wb") as file:
            file.truncate(600 << 20)
        return self.tmp / name

    def test_a_huge_patch_or_pipe(self):
        for command in ("diff", "check"):
            for patch in (self.sparse("huge.patch"), "/dev/zero"):
                self.refused(command, self.old, "--patch", patch, naming="over the limit", preexec_fn=cap_memory)
        self.refused("diff", self.old / PATH, "/dev/zero", naming="over the limit", preexec_fn=cap_memory)
        self.refused("diff", self.old, "--patch", "-", input="\n" * 3_000_001, naming="3000000 lines")
        self.refused("diff", self.old, "--patch", "-", input="--- a\n+++ a\n@@ -0,0 +0,0 @@\n" * 200_001,
                     naming="200000 files")

    def test_a_huge_java_file(self):
        huge = self.sparse("Cart.java")
        report = run_json("diff", self.old / PATH, huge, "--jobs", "1", preexec_fn=cap_memory)
        self.assertIn("--max-file-size", report["commits"][0]["notes"][0]["reason"])
        run("check", self.old / PATH, huge, status=1, preexec_fn=cap_memory)
        self.refused("similar", huge, naming="over the limit", preexec_fn=cap_memory)

    def test_a_patch_to_a_huge_file(self):
        self.sparse("old/data.txt")
        patch = "--- a/data.txt\n+++ b/data.txt\n@@ -1 +1 @@\n-a\n+b\n"
        self.refused("diff", self.old, "--patch", "-", input=patch, naming="over the limit", preexec_fn=cap_memory)

    def test_a_long_hunk_of_equal_lines_is_placed_in_one_pass(self):
        count = 130_000
        self.folder("old", {"data.txt": "a\n" * (3 * count) + "b\nc\n"})
        header = f"--- a/data.txt\n+++ b/data.txt\n@@ -1,{count + 2} +1,{count + 1} @@\n" + " a\n" * count
        arguments = "diff", self.old, "--patch", "-"
        self.refused(*arguments, input=header + "-x\n c\n", naming="does not apply", preexec_fn=cap_time)
        rename = f"--- a/{PATH}\n+++ b/{PATH}\n@@ -6 +6 @@\n-    public int total() {{\n+    public int sum() {{\n"
        report = run_json(*arguments, input=header + "-b\n c\n" + rename, preexec_fn=cap_time)
        self.assertEqual(descriptions(report), [RENAME])
