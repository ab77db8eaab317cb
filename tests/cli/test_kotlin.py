"""Kotlin, through each command that reads code."""

import json

import support

CART = '''@file:JvmName("Carts")
package shop

typealias Cents = Long

class Cart(val owner: String, private val prices: List<Int>) : Entry(1) {
    typealias Line = String

    var note: String? = null
    val first = next()
    val second = next()

    /** One line for each price. */
    fun describe(unit: String, out: Printer): String {
        val lines = mutableListOf<String>()
        for (price in prices.sorted()) {
            if (price > 0) lines.add("$price $unit")
        }
        out.apply { note = "described" }
        return lines.joinToString("\\n")
    }

    fun total(): Int {
        val amount = prices.sum()
        log(amount)
        -amount
        return Math.round(amount, "of $amount")
    }
}
'''
PATH = "src/main/kotlin/shop/Cart.kt"
RENAMED = CART.replace("amount", "due")
RENAME = "Rename Variable amount : Inferred to due : Inferred in method public total() : Int from class shop.Cart"


def notes(report):
    return [note["reason"] for commit in report["commits"] for note in commit["notes"]]


class Reading(support.TestCase):
    def test_a_file_gives_the_same_however_it_was_saved(self):
        ways = {
            "Crlf": lambda text: text.replace("\n", "\r\n"),
            "Cr": lambda text: text.replace("\n", "\r"),
            "Bom": lambda text: "\ufeff" + text,
            "Tabs": lambda text: text.replace("    ", "\t").rstrip(),
            "Latin": lambda text: ("// caf\xe9\n" + text).encode("latin-1"),
        }
        sides = ({f"{name}.kt": way(text.replace("Cart", name)) for name, way in ways.items()} for text in (CART, RENAMED))
        report = self.diff(*sides)
        self.assertEqual(support.descriptions(report), sorted(RENAME.replace("Cart", name) for name in ways))
        self.assertEqual(notes(report), [])

    def test_rare_syntax_is_read(self):
        members = ["fun f(NAME: Int) = listOf(object : A(NAME), B { }, object : B, C { }, NAME)",
                   "fun f(NAME: Any) = listOf(NAME as a.Set<*> to 1, NAME as? Set<A> to 2, NAME is Set<*> or b)",
                   "fun <T> f(NAME: T)\n where T : A {\n val a = 1\n where?.let(NAME)\n val b = 2\n by.add(NAME)\n val c = 3\n set(c) { }\n}",
                   "fun @receiver:Color Int.f(NAME: Int) = red < NAME",
                   "val all: List<Int>\n    field = mutableListOf()\nfun f(NAME: Int) = all.add(NAME)",
                   "val all: List<Int>\n    field: MutableList<Int> = of()\nfun f(NAME: Int) = all.add(NAME)"]
        report = self.diff(*({f"C{i}.kt": f"class C{i} {{\n{member}\n}}".replace("NAME", name) for i, member in enumerate(members)}
                             for name in ("old", "new")))
        self.assertEqual(notes(report), [])
        self.assertEqual([found["type"] for found in report["commits"][0]["refactorings"]], ["Rename Parameter"] * len(members))

    def test_an_error_or_a_limit_costs_only_its_function(self):
        bodies = {
            "syntax error": "if (a) { b c",
            "--max-depth": "run {" * 30 + "}" * 30,
            "--max-member-size": "f()\n" * 300,
        }
        sides = ({f"{i}/Cart.kt": text.replace("out.apply", f"{body}\n        {name}.apply").replace("shop", f"p{i}")
                  for i, body in enumerate(bodies.values())} for text, name in ((CART, "a"), (RENAMED, "b")))
        report = self.diff(*sides, "--max-depth", "40", "--max-member-size", "1000")
        self.assertEqual(support.descriptions(report), [RENAME.replace("shop", f"p{i}") for i in range(len(bodies))])
        causes = [cause for note in notes(report) for cause in bodies if cause in note and "describe" in note]
        self.assertEqual(sorted(causes), sorted(bodies))

    def test_a_chain_too_long_for_the_grammar_is_noted(self):
        sides = ({"A.kt": f"fun f() = {name}" + ".g()" * 5000} for name in "ab")
        self.assertIn("--max-depth", notes(self.diff(*sides))[0])


class Commands(support.TestCase):
    def test_types_change_and_calls_are_mapped(self):
        before = CART.replace('"of $amount"', 'b = "of $amount"')
        after = before.replace("List<Int>", "Set<Int>").replace("Math.round(amount", "Math.rint(a = amount")
        (commit,) = self.diff({PATH: before}, {PATH: after})["commits"]
        (change,) = commit["typeChanges"]
        self.assertEqual([change[key] for key in ("element", "from", "to", "language")],
                         ["Field", "java.util.List<int>", "java.util.Set<int>", "kotlin"])
        (mapping,) = commit["invocationMappings"]
        self.assertEqual((mapping["receiverType"], mapping["template"]["after"]), ("java.lang.Math", "Math.rint(a = $A, b = $B)"))

    def test_nullable_function_and_unwritten_types(self):
        cases = [
            (": String", ": String?", ["Add Nullability", "java.lang.String", "java.lang.String?", "R_SUPER_T", None]),
            (": Int?", ": Int", ["Remove Nullability", "int?", "int", "T_SUPER_R", "Unboxing"]),
            (": List<Int>", ": List<Int?>", ["Update Type Parameters", "int", "int?", "R_SUPER_T", "Boxing"]),
            (": Int?", ": Long", ["Update Primitive", "int", "long", None, "Widening"]),
            (": (Cart.(a: Int) -> Unit)?", ": (Cart, Long) -> Unit", ["Update Type Parameters", "int", "long", None, "Widening"]),
            (": Int", "", None),
            (": List<Int>", ": List< Int, >", None),
        ]
        sides = ({PATH: "".join(f"val v{i}{case[side]} = f{i}()\n" for i, case in enumerate(cases))} for side in (0, 1))
        (commit,) = self.diff(*sides)["commits"]
        found = {change["nameAfter"]: [change["transformation"], *(pair[key] for pair in change["pairs"]
                                                                   for key in ("from", "to", "hierarchy", "primitive"))]
                 for change in commit["typeChanges"] if "byImport" not in change}
        self.assertEqual(found, {f"v{i}": case[2] for i, case in enumerate(cases) if case[2]})

    def test_an_alias_is_the_type_that_it_stands_for(self):
        aliases = {"shop/Names.kt": "package shop\nimport java.time.Instant as At\ntypealias Time = At\n"
                                    "typealias Index<K, V>= Map<K, List<V>>\ntypealias Loop<T> = Loop<Pair<T, T>>\n",
                   "money/Money.kt": "package money\ntypealias Cents = Long\ntypealias Price = Cents?\n",
                   "io/Io.kt": "package io\ntypealias Sink<T> = (T) -> Unit\nprivate typealias Own = Int\n"}
        cases = [("Long", "Cents", None), ("Price", "Long?", None), ("Index<Sink<Int>, Cents>", "Map<(Int) -> Unit, List<Long>>", None),
                 ("Cents", "Int", ["long", "int"]), ("Time", "Cents", ["java.time.Instant", "long"]),
                 ("Index<Int, Cents>", "Index<Int, String>", ["long", "java.lang.String"]),
                 ("Own", "Int", ["shop.Own", "int"]), ("List<Loop<Int>>", "List<Loop<Int>?>", ...)]
        sides = ({"shop/A.kt": "package shop\nimport money.Cents\nimport money.Price\nimport io.*\n" +
                  "".join(f"val v{i}: {case[side]} = f{i}()\n" for i, case in enumerate(cases)), **aliases} for side in (0, 1))
        (commit,) = self.diff(*sides)["commits"]
        found = {change["nameAfter"]: [pair[key] for pair in change["pairs"] for key in ("from", "to")]
                 for change in commit["typeChanges"]}
        self.assertIn("v7", found)
        self.assertEqual({**found, "v7": ...}, {f"v{i}": case[2] for i, case in enumerate(cases) if case[2]})
        self.assertEqual(sum(each.get("spellingOnly", False) for each in commit["refactorings"]), 3)

    def test_an_assertion_or_a_trailing_lambda_rewrites_no_call(self):
        after = CART.replace("prices.sorted()", "prices!!.sorted()").replace('apply { note = "described" }', 'apply({ note = "described" })')
        (commit,) = self.diff({PATH: CART}, {PATH: after})["commits"]
        self.assertEqual(commit["invocationMappings"], [])

    def test_a_conversion_gives_no_type_changes_or_mappings(self):
        fixture = support.FIXTURES.parent / "cases" / "kotlin-converted-from-java"
        (commit,) = support.run_json("diff", fixture / "before", fixture / "after")["commits"]
        self.assertEqual((commit["typeChanges"], commit["invocationMappings"]), ([], []))

    def test_a_history_goes_back_through_a_conversion(self):
        fixture = support.FIXTURES.parent / "cases" / "kotlin-converted-from-java"
        repo = self.repo()
        first = repo.commit(support.read_files(fixture / "before"))
        # As IDEs do it: the file is renamed first, with Java still in it.
        repo.commit({"shop/Cart.kt": (fixture / "before/shop/Cart.java").read_text(), "shop/Cart.java": None})
        repo.commit(support.read_files(fixture / "after"))
        changes = support.run_json("history", repo, "shop/Cart.kt:14")["changes"]
        self.assertIn("rename", changes[0]["kinds"])
        self.assertEqual((changes[-1]["sha1"], changes[-1]["kinds"]), (first, ["introduced"]))

    def test_a_history_is_asked_for_by_a_top_level_or_quoted_name(self):
        repo = self.repo()
        repo.commit({PATH: "fun empty() = Cart()\nclass CartTest {\n    fun `adds (or not) up`() {}\n}\n"})
        for name, line in ("empty", 1), ("CartTest#`adds (or not) up`", 3):
            self.assertEqual(support.run_json("history", repo, name), support.run_json("history", repo, f"{PATH}:{line}"))

    def test_what_is_internal_is_no_api(self):
        repo = self.repo()
        first = repo.commit({PATH: CART + "fun kept() {}\ninternal fun hidden() {}\nfun Cart.isEmpty() = false\n"})
        repo.commit({PATH: CART + "fun kept() {}\n"})
        (change,) = support.run_json("api", repo, first, "HEAD", "--fail-on-break", status=1)["changes"]
        self.assertEqual((change["before"]["name"], change["before"]["parameters"]), ("isEmpty", ["shop.Cart"]))

    def test_what_breaks_a_caller_in_kotlin_alone(self):
        cases = [  # The second breaks users of the first; the flag says whether the reverse does too.
            ("fun a(): Cart = x", "fun a(): Cart? = x", False),
            ("fun b(x: Cart?) {}", "fun b(x: Cart) {}", False),
            ("fun c(x: Int = 1) {}", "fun c(x: Int) {}", False),
            ("fun d(x: Int) {}", "fun d(y: Int) {}", True),
            ("fun e() {}", "suspend fun e() {}", True),
            ("var f = 1", "var f = 1\n    private set", False),
            ("data class G(val x: Int)", "class G(val x: Int)", False),
            ("operator fun Cart.get(x: Int) {}", "fun Cart.get(x: Int) {}", False),
            ("object I { @JvmStatic fun i() {} }", "object I { fun i() {} }", False),
            ("typealias Cents = Long", "internal typealias Cents = Long", False),
            ("typealias Index<K, V> = Map<K, V>", "typealias Index<K, V> = Map<V, K>", True),
            ("interface Source<A, out T>", "interface Source<A, T>", False),
            ("class Sink<in T>", "class Sink<out T>", True),
            ("fun j(x: Array<out Cart>) {}", "fun j(x: Array<Cart>) {}", False),
            ("class Box<T>\nfun k(): Box<Cart> = x", "class Box<T>\nfun k(): Box<in Cart> = x", False),
            ("fun l(x: (Class<Cart>) -> Unit) {}", "fun l(x: (Class<out Cart>) -> Unit) {}", False),
            ("interface M { fun m(x: MutableMap<Int, out Cart>) }", "interface M { fun m(x: MutableMap<Int, Cart>) }", True),
            ("fun n(x: () -> Unit) {}", "fun n(x: suspend () -> Unit) {}", True),
            ("fun o(x: Cart.() -> Unit) {}", "fun o(x: (Cart) -> Unit) {}", True),
            ("fun p() {}", '@JvmName("pay") fun p() {}', True),
            ("val q = 1", '@get:JvmName("q") val q = 1', True),
            ("var r = 1", 'var r = 1\n    @JvmName("put") set', True),
            ("fun s() {}", "@JvmSynthetic fun s() {}", False),
            ('fun t(x: List<Int>) {}\n@JvmName("u") fun t(x: List<Cart>) {}', "fun t(x: List<Int>) {}", False),
        ]
        repo = self.repo()
        commits = [repo.commit({f"p{i:02}/A.kt": f"package p{i:02}\n{case[side]}\n" for i, case in enumerate(cases)})
                   for side in (0, 1, 0)]
        for old, new, breaks in (*commits[:2], [True] * len(cases)), (*commits[1:], [case[2] for case in cases]):
            changes = support.run_json("api", repo, old, new)["changes"]
            self.assertEqual([change["breaking"] for change in changes], breaks)

    def test_another_spelling_of_the_same_api_is_no_change(self):
        overloads = "fun d(x: List<Int>) {}\n", '@JvmName("e") fun d(x: List<Cart>) {}\n'
        old = ("typealias Index<K> = Map<K, Long>\nprivate typealias Own = Int\nclass Box<out T>\n"
               "fun a(x: List<out Cart>, y: Box<out Cart>, z: Map<Int, out Cart>) {}\nfun b() {}\nvar isOpen = true\n"
               "fun c(x: suspend () -> Unit) {}\ntypealias Job = suspend () -> Unit\n" + "".join(overloads))
        new = ("typealias Index<T> = Map<T, Long>\nclass Box<out T>\nfun a(x: List<Cart>, y: Box<Cart>, z: Map<Int, Cart>) {}\n"
               '@JvmName(name = "b") fun b() {}\n@get:JvmName("isOpen") @set:JvmName("setOpen") var isOpen = true\n'
               "fun c(x: Job) {}\ntypealias Job = suspend () -> Unit\n" + "".join(reversed(overloads)))
        repo = self.repo()
        repo.commit_trees({"shop/A.kt": f"package shop\n{code}"} for code in (old, new))
        self.assertEqual(support.run_json("api", repo, "HEAD~", "HEAD")["changes"], [])

    def test_a_files_functions_are_in_the_class_that_it_compiles_to(self):
        def file(*names, facade=None):
            annotation = f'@file:JvmName("{facade}")\n@file:JvmMultifileClass\n' if facade else ""
            return annotation + "package shop\n" + "".join(f"fun {name}() = Cart().{name}()\n" for name in names)

        repo = self.repo()
        repo.commit_trees([{"Carts.kt": file("a", "b")},
                           {"Bags.kt": file("a", "b", facade="CartsKt")},
                           {"Bags.kt": file("a", facade="CartsKt"), "Bills.kt": file("b", facade="CartsKt")},
                           {"Bags.kt": file("a"), "Bills.kt": file("b", facade="CartsKt")}])
        for old, new in ("HEAD~3", "HEAD~2"), ("HEAD~2", "HEAD~"):
            self.assertEqual(support.run_json("api", repo, old, new)["changes"], [])
        (change,) = support.run_json("api", repo, "HEAD~", "HEAD", "--fail-on-break", status=1)["changes"]
        self.assertEqual(change["details"], ["is BagsKt on the JVM, not CartsKt"])

    def test_a_copied_function_is_similar_and_is_followed_across_commits(self):
        function = CART[CART.index("    fun describe"):CART.index("    fun total")]
        bill = PATH.replace("Cart", "Bill")
        repo = self.repo()
        repo.commit({PATH: CART, bill: "package shop\nclass Bill {\n}\n"})
        repo.commit({bill: "package shop\nclass Bill {\n" + function + "}\n"})
        pairs = support.run("similar", repo.path / "src", "--format", "jsonl").stdout.splitlines()
        self.assertEqual([json.loads(pair)["similarity"] for pair in pairs], [1])
        repo.commit({PATH: CART.replace(function, "")})
        (found,) = support.run_json("mine", repo, "--across")["acrossCommits"]
        self.assertEqual((found["type"], found["language"]), ("Move Method", "kotlin"))

    def test_a_hunk_in_a_top_level_function_has_its_name(self):
        sides = (self.folder(str(i), {"Carts.kt": f"fun total() = {i}\n"}) for i in (1, 2))
        self.assertIn("── total ─", support.run("diff", *sides, "--code", "--format", "text").stdout)

    def test_a_move_between_files_names_both(self):
        total, size = "fun total(a: List<Int>) = a.filter { it > 0 }.sum() * RATE\n", "fun size() = 1\n"
        sides = (self.folder("1", {"Carts.kt": total + size, "Bills.kt": "val a = 1\n"}),
                 self.folder("2", {"Carts.kt": size, "Bills.kt": "val a = 1\n" + total}))
        self.assertIn("Move Method Carts.module.total → Bills.module.total",
                      support.run("diff", *sides, "--code", "--format", "text").stdout)

    def test_the_statements_of_a_mapping_are_kept_apart(self):
        old, new = "val job = Job(a, b) { run() }", "val job = Job(a) { run() }\njob.limit(b)"
        (commit,) = self.diff(*({"A.kt": f"fun f(a: Int, b: Int) {{\n{code}\nstart(job)\n}}"} for code in (old, new)))["commits"]
        self.assertEqual([each["after"] for each in commit["invocationMappings"]], ["val job = Job(a) {...}; job.limit(b);"])

    def test_the_code_diff_and_the_site_show_the_code(self):
        repo = self.repo()
        repo.commit({PATH: CART})
        repo.commit({PATH: RENAMED.replace("val owner: String", "val owner: String = \"nobody\"")})
        shown = support.run("show", repo, "HEAD", "--code", "--format", "text").stdout
        self.assertEqual(shown.count("nobody"), 1)
        self.assertIn("Rename Variable amount → due", shown)
        support.run("mine", repo, "-o", self.tmp / "report.json")
        support.run("site", self.tmp / "report.json", "--repo", repo, "-o", self.tmp / "site")
        self.assertIn(b"nobody", b"".join(support.read_files(self.tmp / "site").values()))


SCRIPT = '''#!/usr/bin/env kotlin
@file:DependsOn("a:b:1")
import java.io.File

val target = File(args[0])
fun announce(text: String) = println(text)
class Step { fun go() = announce("step") }

val (first, second) = listOf<String>(args[1], args[2])
for (file in target.listFiles()) {
    val size = file.length()
    if (size > 0) announce("$file has $size") else announce(first)
}
announce(second); object : Thread() { }.start()
val done = true
target.delete()
'''


class Scripts(support.TestCase):
    def entries(self, before, after):
        sides = (self.folder(f"side{len(list(self.tmp.iterdir()))}", files) for files in (before, after))
        return support.run_json("check", *sides, status=None)["unexplained"]

    def test_renames_and_layout_pass(self):
        new = SCRIPT.replace("announce", "say").replace("size", "bytes").replace("; ", "\n")
        self.assertEqual(self.entries({"go.main.kts": SCRIPT}, {"go.main.kts": new}), [])

    def test_what_alters_a_run_is_listed(self):
        edits = [("env kotlin", "env kscript"), ("a:b:1", "a:b:2"), ("> 0", "> 1"), ("first, second", "second, first"),
                 ("val done = true\ntarget.delete()", "target.delete()\nval done = true"), ("target.delete()", "")]
        before = {f"s{i}.kts": SCRIPT for i in range(len(edits))}
        after = {f"s{i}.kts": SCRIPT.replace(*edit) for i, edit in enumerate(edits)}
        found = json.dumps(self.entries(before, after))
        self.assertEqual([name for name in before if name not in found], [])

    def test_a_script_is_run_by_its_path(self):
        for path in "run.kts", "bin/go.kts":
            self.assertTrue(self.entries({"go.kts": SCRIPT}, {path: SCRIPT}), path)

    def test_a_script_that_misses_a_rename_is_listed(self):
        user = {"go.kts": "import shop.total\nprintln(total())\n", "use.kts": '@file:Import("lib.kts")\nprintln(sum())\n'}
        for path, text in ("shop/A.kt", "package shop\nfun total() = 1 + 2\n"), ("lib.kts", "fun sum() = 1 + 2\n"):
            self.assertTrue(self.entries({**user, path: text}, {**user, path: text.replace("()", "Of()")}), path)

    def test_a_script_has_no_api_and_a_build_script_is_no_source(self):
        repo = self.repo()
        first = repo.commit({PATH: CART, "go.kts": SCRIPT, "build.gradle.kts": SCRIPT})
        repo.commit(dict.fromkeys(["go.kts", "build.gradle.kts"], SCRIPT.replace("announce", "say").replace("go()", "run()")))
        self.assertEqual(support.run_json("api", repo, first, "HEAD", "--fail-on-break")["changes"], [])
        found = support.run_json("show", repo)["commits"][0]["refactorings"]
        self.assertEqual([each["leftSideLocations"][0]["filePath"] for each in found], ["go.kts"] * 2)


class Check(support.TestCase):
    def unexplained_files(self, versions):
        """Each version is checked against CART in a package of its own, all in one run."""
        def files(texts):
            return {f"p{i}/Cart.kt": text.replace("shop", f"p{i}") for i, text in enumerate(texts)}

        sides = self.folder("before", files([CART] * len(versions))), self.folder("after", files(versions))
        return json.dumps(support.run_json("check", *sides, status=None)["unexplained"])

    def test_layout_and_a_renamed_local_pass(self):
        self.assertEqual(self.unexplained_files([RENAMED, CART.replace(".sorted()", " // up\n.sorted()")]), "[]")

    def entries(self, before, after):
        return support.run_json("check", self.folder("before", before), self.folder("after", after), status=1)["unexplained"]

    def test_a_new_import_is_one_entry(self):
        found = self.entries({"Cart.kt": CART}, {"Cart.kt": CART.replace("package shop\n", "package shop\nimport a.B\n")})
        self.assertEqual([each["detail"] for each in found], ["the import is new"])

    def test_each_part_of_a_when_counts(self):
        code = "fun f(a: Any) {\n when (a) {\n is A -> g()\n in b, 2 -> { h() }\n else -> i()\n }\n}\n"
        edits = [("is", "!is"), ("in b", "!in b"), (", 2", ""), ("else", "3"), ("(a)", "(b)"), ("{ h() }", "{ { h() } }"),
                 (" is A -> g()\n", ""), (" else -> i()\n", "")]
        found = self.entries(*({f"F{i}.kt": f"package p{i}\n" + (code.replace(*edit) if side else code)
                                for i, edit in enumerate(edits)} for side in (0, 1)))
        self.assertEqual(len({(each["before"] or each["after"])["filePath"] for each in found}), len(edits))

    def test_a_new_abstract_method_casts_no_doubt_on_its_namesakes_in_libraries(self):
        users = {"User.kt": "fun use(a: View) {\n a.apply { show() }\n}\n"}
        found = self.entries({**users, "Cart.kt": "interface Rule\nfun old() = 1 + 2\n"},
                             {**users, "Cart.kt": "interface Rule {\n fun apply()\n}\nfun fresh() = 1 + 2\n"})
        self.assertEqual({each["after"]["filePath"] for each in found}, {"Cart.kt"})

    def test_the_doubts_about_one_name_have_one_cause(self):
        users = {"User.kt": "fun use() {\n find().total()\n load().total()\n}\n"}
        found = self.entries(*({**users, "Cart.kt": f"class Cart {{\n fun {name}() = 1 + 2\n}}\n"} for name in ("total", "sum")))
        self.assertEqual([(each["group"], each["detail"]) for each in found],
                         [(1, "code named total has changed, and may be what is meant here")] * 2)

    def test_what_descriptions_leave_out_is_listed(self):
        edits = [("String?", "String"), ("var note", "val note"), ("Entry(1)", "Entry(2)"), ("= Long", "= Int"),
                 ("Line = String", "Line = Any"), ('"Carts"', '"Baskets"'), ("\n        -amount", " - amount"),
                 ("List<Int>", "List<out Int>"), ("fun total", "suspend fun total"), ("of $amount", "of $owner"),
                 ("prices.sum()", "prices?.sum()"), ("prices.sum()", "prices!!.sum()"),
                 ("val owner", "owner"), ("note", "remark"),
                 ("first = next()\n    val second", "second = next()\n    val first")]
        listed = self.unexplained_files([CART.replace(*edit) for edit in edits])
        self.assertEqual([edit for i, edit in enumerate(edits) if f"p{i}/Cart.kt" not in listed], [])
