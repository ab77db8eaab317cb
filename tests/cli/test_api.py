"""`refminer api`: what is gone or changed between two releases, and what became of it."""

import json

import support
from support import run, run_json

MAIN = "src/main/java/"
SUM = "{ int sum = 0; for (int price : prices) { sum += price * 2; } System.out.println(sum); return sum; }"
LOG = '{ String line = "cart" + System.nanoTime(); System.err.println(line); System.err.flush(); }'
PRICES = "int[] prices = {1, 2};"


def source(name, members, head="public class", package="shop", tail="", imports=""):
    path = f"{MAIN}{package.replace('.', '/')}/{name}.java"
    return {path: f"package {package};\n{imports}\n{head} {name} {tail} {{\n{members}\n}}\n"}


def cart(total="total", name="Cart", **more):
    return source(name, f"{PRICES}\npublic int {total}() {SUM}\npublic void log() {LOG}", **more)


def gone(files):
    return dict.fromkeys(files)


def text(element):
    if not element:
        return None
    member = "." + element["name"] if "name" in element else ""
    parameters = f"({', '.join(element['parameters'])})" if "parameters" in element else ""
    return element["class"] + member + parameters


class ApiTest(support.TestCase):
    def setUp(self):
        super().setUp()
        self.shop = self.repo()

    def changes(self, old, new="HEAD", *arguments):
        found = run_json("api", self.shop, old, new, *arguments)["changes"]
        return [(each["kind"], text(each["before"]), text(each["after"]), each["commits"]) for each in found]


class Following(ApiTest):
    def test_a_chain_of_renames_is_one_change(self):
        old = self.shop.commit(cart())
        first = self.shop.commit(cart("sum"))
        self.shop.commit({"README": "text"})
        second = self.shop.commit(cart("price"))
        self.assertEqual(self.changes(old), [("renamed", "shop.Cart.total()", "shop.Cart.price()", [first, second])])
        self.assertEqual(
            self.changes("HEAD", old), [("renamed", "shop.Cart.price()", "shop.Cart.total()", [second, first])]
        )

    def test_an_accessor_follows_its_component(self):
        old, new = (self.shop.commit(source("Line", "", "public record", tail=f"(String {name}, int count)"))
                    for name in ("name", "itemName"))
        self.assertEqual(self.changes(old), [("renamed", "shop.Line.name()", "shop.Line.itemName()", [new])])

    def test_what_was_undone_is_not_told(self):
        old = self.shop.commit(cart())
        self.shop.commit(cart("sum"))
        self.shop.commit(cart())
        self.assertEqual(self.changes(old), [])
        self.shop.commit(gone(cart()))
        self.shop.commit(cart())
        last = self.shop.commit(cart("price"))
        self.assertEqual(self.changes(old), [("renamed", "shop.Cart.total()", "shop.Cart.price()", [last])])

    def test_a_successor_that_is_removed_is_none(self):
        old = self.shop.commit(cart())
        commits = [self.shop.commit(cart("sum")), self.shop.commit(source("Cart", f"public void log() {LOG}"))]
        self.assertEqual(self.changes(old), [("removed", "shop.Cart.total()", None, commits)])

    def test_a_moved_class_is_one_change(self):
        members = f"{PRICES} public int total() {SUM} public static class Line {{ public void add(Cart c) {LOG} }}"
        old = self.shop.commit(source("Cart", members))
        moved = self.shop.commit({**gone(cart()), **source("Cart", members, package="store")})
        self.assertEqual(self.changes(old), [("moved", "shop.Cart", "store.Cart", [moved])])

    def test_one_branch_renames_the_class_and_another_its_method(self):
        for first in "class", "method":
            with self.subTest(first):
                self.shop = self.repo(first)
                old = self.shop.commit(cart())
                edits = [{**gone(cart()), **cart(name="Basket")}, cart("sum")][:: 1 if first == "class" else -1]
                self.shop.commit(edits[0])
                self.shop.git("checkout", "-q", "-b", "side", old)
                self.shop.commit(edits[1])
                self.shop.git("checkout", "-q", "main")
                self.shop.git("merge", "-q", "-s", "ours", "--no-commit", "side")
                self.shop.commit({**(gone(cart()) if first == "method" else {}), **cart("sum", "Basket")})
                self.assertEqual(
                    [change[:3] for change in self.changes(old)],
                    [("renamed", "shop.Cart", "shop.Basket"), ("renamed", "shop.Cart.total()", "shop.Basket.sum()")],
                )

    def test_a_branchs_commit_is_named_and_not_its_merge(self):
        old = self.shop.commit(cart())
        self.shop.git("checkout", "-q", "-b", "side")
        renamed = self.shop.commit(cart("sum"))
        self.shop.git("checkout", "-q", "main")
        self.shop.commit({path: "// Prices are in cents.\n" + code for path, code in cart().items()})
        self.shop.merge("side")
        self.assertEqual(self.changes(old), [("renamed", "shop.Cart.total()", "shop.Cart.sum()", [renamed])])

    def test_a_rename_that_a_merge_discards_is_not_followed(self):
        old = self.shop.commit(cart())
        self.shop.commit(cart("sum"))
        self.shop.git("checkout", "-q", "-b", "side", old)
        kept = self.shop.commit(cart("price"))
        self.shop.git("checkout", "-q", "main")
        self.shop.git("merge", "-q", "--no-edit", "-X", "theirs", "side")
        self.assertEqual(self.changes(old), [("renamed", "shop.Cart.total()", "shop.Cart.price()", [kept])])

    def test_a_deprecated_method_is_succeeded_by_what_it_called(self):
        new = f"{PRICES} public int sum(boolean net) {SUM}"
        old = self.shop.commit(source("Cart", new + " @Deprecated public int total() { return sum(false); }"))
        removal = self.shop.commit(source("Cart", new))
        self.assertEqual(self.changes(old), [("renamed", "shop.Cart.total()", "shop.Cart.sum(boolean)", [removal])])

    def test_neither_a_generic_tool_nor_the_build_is_followed(self):
        tool = source("Classes", "public static <T> T make(String name) { return null; }")
        old = self.shop.commit({**tool, ".mvn/wrapper/Fetch.java": "public class Fetch {}",
                                **source("Cart", '@Deprecated public static Cart of() { return Classes.make("Cart"); }')})
        removal = self.shop.commit({".mvn/wrapper/Fetch.java": None, **source("Cart", "")})
        self.assertEqual(self.changes(old), [("removed", "shop.Cart.of()", None, [removal])])

    def test_a_class_that_is_copied_and_later_removed(self):
        old = self.shop.commit(cart())
        self.shop.commit(cart(package="store"))
        removal = self.shop.commit(gone(cart()))
        self.assertEqual(self.changes(old), [("moved", "shop.Cart", "store.Cart", [removal])])

    def test_a_later_member_that_is_only_alike_is_no_successor(self):
        old = self.shop.commit(cart())
        removal = self.shop.commit(source("Cart", f"{PRICES} public void log() {LOG}"))
        added = self.shop.commit(cart("tax"))
        self.assertEqual(
            self.changes(old), [("removed", "shop.Cart.total()", None, [removal]), ("added", None, "shop.Cart.tax()", [added])]
        )

    def test_an_addition_names_its_commit(self):
        old = self.shop.commit(cart())
        added = self.shop.commit(source("Till", "public void open() {}"))
        self.shop.commit(source("Till", "public void open() { open(); }"))
        self.assertEqual(self.changes(old), [("added", None, "shop.Till", [added])])

    def test_any_number_of_jobs_gives_the_same_bytes(self):
        old = self.shop.commit(cart())
        for name in "abcdef":
            self.shop.commit(cart(name))
        outputs = {run("api", self.shop, old, "HEAD", "--jobs", jobs).stdout for jobs in (1, 4)}
        self.assertEqual(len(outputs), 1)


# Each case is a class of its own: its members before and after, then the kind, whether it breaks, and the details.
MEMBER_CASES = [
    ("public void f() {}", "private void f() {}", "removed", True, ["is no longer visible"]),
    ("public void f() {}", "protected void f() {}", "changed", True, ["is no longer public"]),
    ("protected void f() {}", "public void f() {}", "changed", True, ["is now public"]),
    ("protected final void f() {}", "public final void f() {}", "changed", False, ["is now public"]),
    ("public void f() {}", "public final void f() {}", "changed", True, ["is now final"]),
    ("public void f() {}", "public static void f() {}", "changed", True, ["is now static"]),
    ("public void f(int a, int b) {}", "public void f(int b, int a) {}", "changed", False, ["takes b where it took a"]),
    ("public void f(int a, int b) {}", "public void f(int b, int c) {}", None),
    ("public int f;", "public long f;", "changed", True, ["has the type long, not int"]),
    ("public void f() {}", "public void f() throws Exception {}", "changed", True, ["now throws java.lang.Exception"]),
    (
        "public void f() throws Exception, InterruptedException {}",
        "public void f() throws Exception {}",
        "changed",
        False,
        ["no longer throws java.lang.InterruptedException"],
    ),
    ("", 'public final String toString() { return ""; }', "added", True, ["is now final"]),
    ("public void f(int... a) {}", "public void f(int[] a) {}", "changed", True, ["takes int[], not int..."]),
    (
        "public final void f(Class<Number> a) {}",
        "public final void f(Class<? extends Number> a) {}",
        "changed",
        False,
        ["takes java.lang.Class<? extends java.lang.Number>, not java.lang.Class<java.lang.Number>"],
    ),
    (
        "public Class<Long> f;",
        "public Class<Byte> f;",
        "changed",
        True,
        ["has the type java.lang.Class<java.lang.Byte>, not java.lang.Class<java.lang.Long>"],
    ),
    ("public <T> void f(T a) {}", "public <T extends Number> void f(T a) {}", "changed", True, ["needs a java.lang.Number for T"]),
    ("public <T> void f() {}", "public <T, U> void f() {}", "changed", True, ["has 2 type parameters, not 1"]),
    ("public final <T> void f() {}", "public final void f() {}", "changed", False, ["has 0 type parameters, not 1"]),
    ("", "private SELF() {}", "removed", True, []),
    ('public String toString() { return ""; }', "", "changed", False, ["is now inherited"]),
    ("public void f(String a) {}", "public void f(final java.lang.String b) {}", None),
    ("public <T> T f(T a) { return a; }", "public <U> U f(U a) { return a; }", None),
    ("public void f() {}", "public synchronized void f() throws IllegalStateException {}", None),
    ("", "public SELF() {}", None),
    ("void f() {} private int g;", "void h() {}", None),
    ("private static class In { public void f() {} }", "", None),
]

# A generic class's member before and after, and whether a call that compiled may now fail.
GENERIC_CASES = [
    ("K f();", "V f();", True),
    ("K f();", "Object f();", True),
    ("Object f();", "K f();", False),
    ("void f(K a);", "void f(Object a);", False),
    ("void f(Object a);", "void f(K a);", True),
    ("List<K> f();", "List<String> f();", True),
    ("List f();", "List<K> f();", False),
    ("List<K> f();", "List<? extends K> f();", True),
    ("List<?> f();", "List<K> f();", False),
    ("void f(List<K> a);", "void f(List<? extends K> a);", False),
    ("void f(List<? extends K> a);", "void f(List<K> a);", True),
    ("void f(List<? extends K> a);", "void f(List<? super K> a);", True),
    ("void f(List<?> a);", "void f(List<String> a);", True),
    ("void f(List<?> a);", "<T> void f(List<T> a);", False),
    ("<T> void f(List<T> a);", "void f(List<?> a);", False),
    ("<T> void f(List<T> a);", "<T extends Number> void f(List<T> a);", True),
]

# The class `C` before and after, a user's code that compiled, and whether javac then rejects it.
USER_CASES = [
    ("abstract class C {}", "abstract class C { abstract void f(); }", "class U extends C {}", True),
    ("abstract class C { void f() {} }", "abstract class C { abstract void f(); }", "class U extends C {}", True),
    ("abstract class C { abstract void f(); }", "abstract class C { abstract void f(); public abstract void g(); }", "", False),
    ("class C { private C() {} public void f() {} }", "final class C { private C() {} public final void f() {} }", "", False),
    ("class C { C() {} protected void f() {} }", "class C { C() {} }", "", False),
    ("class C { C() {} public void f() {} public static class D extends C {} }",
     "class C { C() {} public final void f() {} public static class D extends C {} }",
     "class U extends C.D { public void f() {} }", True),
    ("sealed interface C { non-sealed interface D extends C {} }",
     "sealed interface C { void f(); non-sealed interface D extends C {} }", "class U implements C.D {}", True),
    ("final class C {}", "abstract class C {}", "class U { Object o = new C(); }", True),
    ("class C { protected C() {} }", "abstract class C { protected C() {} }", "class U extends C { Object o = new C() {}; }", False),
    ("class C<T extends Number> {}", "class C<T extends Number & Runnable> {}", "class U { C<Long> c; }", True),
    ("class C<T extends Comparable<? extends T>> {}", "class C<T extends Comparable<? extends T> & Runnable> {}",
     "class U { C<Long> c; }", True),
    ("class C<T extends Number & Runnable, S> {}", "class C<T extends Number, S> {}", "", False),
    ("class C<T extends Runnable & Cloneable> {}", "class C<T extends Cloneable & Runnable> {}", "", False),
    ("class C<T, S> {}", "class C<T, S extends T> {}", "class U { C<Long, String> c; }", True),
    ("class C<T, S extends T> {}", "class C<A, B extends A> {}", "", False),
    ("class C { public <T extends Number> void f(T a) {} }",
     'class C { @SuppressWarnings({"all"}) public <T extends Number> void f(T a) {} }', "", False),
    ("interface C { <T extends Number> void f(); }", "interface C { <T> void f(); }",
     "class U implements C { public <T extends Number> void f() {} }", True),
    ("interface C { <T> void f(); }", "interface C { void f(); }", "class U implements C { public <T> void f() {} }", True),
    ("interface C { void f(); }", "interface C { <T> void f(); }", "class U implements C { public void f() {} }", False),
    ("interface C { void f(); }", "interface C { default void f() {} }", "class U { C c = () -> {}; }", True),
    ("interface C { void f(); void g(); }", "interface C { default void f() {} void g(); }", "", False),
    ("class C { protected void f() {} }", "class C { public void f() {} }", "class U extends C { protected void f() {} }", True),
    ("class C { public Object f() { return 1; } public static class D extends C {} }",
     "class C { public Object f() { return 1; } public static class D extends C { public Long f() { return 1L; } } }",
     "class U extends C.D { public Object f() { return 2; } }", True),
    ("interface C { void f(Class<Long> a); }", "interface C { void f(Class<? extends Long> a); }",
     "class U implements C { public void f(Class<Long> a) {} }", True),
    ("interface C { void f(Class[] a); }", "interface C { void f(Class<?>[] a); }",
     "class U implements C { public void f(Class[] a) {} }", False),
    ("interface C { void f(Class<? extends Object> a); }", "interface C { void f(Class<?> a); }",
     "class U implements C { public void f(Class<? extends Object> a) {} }", False),
    ("interface C { Class<?> f(); }", "interface C { Class<Long> f(); }", "abstract class U implements C { public abstract Class<?> f(); }", True),
    ("interface C { Class f(); }", "interface C { Class<Long> f(); }", "abstract class U implements C { public abstract Class f(); }", False),
    ("interface C { Object f(Object a); }", "interface C<T> { T f(T a); }",
     "class U implements C { public Object f(Object a) { return a; } }", False),
]


class Deciding(ApiTest):
    def decided(self, before, after):
        old = self.shop.commit(before)
        self.shop.commit(after)
        return run_json("api", self.shop, old, "HEAD")["changes"]

    def brief(self, before, after):
        found = self.decided(before, after)
        return [(each["kind"], text(each["before"] or each["after"]), each["breaking"]) for each in found]

    def test_members(self):
        sides = [{}, {}]
        for number, case in enumerate(MEMBER_CASES):
            for side, members in zip(sides, case):
                side.update(source(f"C{number}", members.replace("SELF", f"C{number}")))
        found = self.decided(*sides)
        for number, case in enumerate(MEMBER_CASES):
            with self.subTest(case):
                own = [each for each in found if (each["before"] or each["after"])["class"] == f"shop.C{number}"]
                told = [(each["kind"], each["breaking"], each["details"]) for each in own]
                self.assertEqual(told, [case[2:]] if case[2] else [])

    def test_what_lombok_writes_counts_as_written(self):
        get, put = "public List<String> getAll() { return all; }", "public void setAll(List<String> all) {}"
        field, final = "private List<String> all;", "private final int size; private final int most = 1;"
        for number, (before, after, broken) in enumerate((
            (("", field + get + put), ("@Data", field), []),
            (("@Getter @Setter", field), ("", field + get + put), []),
            (("", "boolean isOn; public boolean isOn() { return isOn; } public void setOn(boolean on) {}"),
             ("@Data", "boolean isOn;"), []),
            (("", final + "public C(int size) {}"), ("@RequiredArgsConstructor", final), []),
            (("", field + "private C() {} public static C of(List<String> all) { return null; }"),
             ('@AllArgsConstructor(staticName = "of")', field), []),
            (("", field + "public C all(List<String> all) { return this; }"),
             ("@Setter @lombok.experimental.Accessors(fluent = true)", field), []),
            (("", "int mSize, mode; public int getSize() { return 1; } public int getMode() { return 1; }"),
             ('@Getter @lombok.experimental.Accessors(prefix = {"_", "m"})', "int mSize, mode;"), ["C.getMode()"]),
            (("", "public static class D { int a; public int a() { return a; } }"),
             ("@lombok.experimental.Accessors(fluent = true)", "@Getter public static class D { int a; }"), []),
            (("@Getter", "static int a; @Getter(AccessLevel.NONE) int b;"), ("", ""), []),
            (("@Data", "int age;"), ("@Data", "int years;"), ["C.getAge()", "C.setAge(int)"]),
            (("@Data", "int age;"), ("@Value", "int age;"), ["C()", "C.setAge(int)"]),
            (("@Getter", "int age;"), ("@Getter", "long age;"), ["C.getAge()"]),
            (("@Getter", "int age;"), ("@Getter(AccessLevel.PROTECTED)", "int age;"), ["C.getAge()"]),
            (("@Getter", "int age;"), ("@Getter", "int age; private int getAge() { return 1; }"), ["C.getAge()"]),
            (("@AllArgsConstructor", "int a;"), ("@AllArgsConstructor", "int a, b;"), ["C(int)"]),
            (("", "int a;"), ("@Builder", "int a;"), ["C()"]),
        )):
            with self.subTest(before=before, after=after):
                sides = (source("C", members, head + " public class", f"p{number}", imports="import java.util.*; import lombok.*;")
                         for head, members in (before, after))
                found = [name.partition(".")[2].replace("C.C(", "C(") for _, name, breaks in self.brief(*sides) if breaks]
                self.assertEqual(sorted(found), broken)

    def test_a_getter_by_lombok_is_inherited_and_another_library_s_annotation_writes_none(self):
        def classes(base, cart, imports="import lombok.Getter;"):
            return {**source("Base", base, imports=imports), **source("Cart", cart, tail="extends Base", imports=imports)}

        field = "@Getter int size;"
        self.assertEqual([each for each in self.brief(classes("", field), classes(field, "")) if each[2]], [])
        self.assertIn(("removed", "shop.Base.getSize()", True),
                      self.brief(classes(field, ""), classes(field, "", "import lombok.*; import other.Getter;")))

    def test_type_variables_and_wildcards(self):
        sides = [{}, {}]
        for number, case in enumerate(GENERIC_CASES):
            for side, member in zip(sides, case):
                side.update(source(f"C{number}", f"public native {member}", "public final class", tail="<K, V>", imports="import java.util.*;"))
        told = {each["before"]["class"]: each["breaking"] for each in self.decided(*sides)}
        self.assertEqual([(*case[:2], told[f"shop.C{number}"]) for number, case in enumerate(GENERIC_CASES)], GENERIC_CASES)

    def test_a_change_breaks_if_a_users_code_stops_compiling(self):
        found = self.decided(*({f"{MAIN}p{number}/C.java": f"package p{number}; public {case[side]}"
                                for number, case in enumerate(USER_CASES)} for side in (0, 1)))
        broken = {(each["before"] or each["after"])["class"].split(".")[0] for each in found if each["breaking"]}
        self.assertEqual([case for number, case in enumerate(USER_CASES) if (f"p{number}" in broken) != case[3]], [])

    def test_the_type_arguments_of_a_supertype(self):
        tails = {"A": ("<String>", "<Long>"), "B": ("", "<Long>"), "C": ("<String>", "<java.lang.String>")}
        sides = [{}, {}]
        for name, both in tails.items():
            for side, arguments in zip(sides, both):
                side.update(source(name, "", tail=f"extends ThreadLocal{arguments}"))
        self.assertEqual([(each["details"], each["breaking"]) for each in self.decided(*sides)], [
            (["is a java.lang.ThreadLocal<java.lang.Long>, not a java.lang.ThreadLocal<java.lang.String>"], True)])

    def test_a_new_supertype_breaks_by_the_methods_that_it_leaves_open(self):
        base = source("Base", "void go(T t); default void stop() {} int hashCode();", "public interface", tail="<T>")
        sides = [dict(base), dict(base)]
        for name, head, word, members in [
            ("A", "public interface", "extends", ""),
            ("B", "public abstract class", "implements", ""),
            ("C", "public interface", "extends", "void go(String s);"),
            ("D", "public abstract class", "implements", "private D() {}"),
        ]:
            sides[0].update(source(name, members, head))
            sides[1].update(source(name, members, head, tail=f"{word} Base<String>"))
        details = ["inherits shop.Base.go(java.lang.Object), which must be implemented"]
        self.assertEqual([(text(each["before"]), each["details"], each["breaking"]) for each in self.decided(*sides)],
                         [("shop.A", details, True), ("shop.B", details, True)])

    def test_an_interface_of_the_platform_leaves_its_method_open(self):
        sides = [{}, {}]
        for name, old, new, members in [
            ("A", "", "java.io.Closeable", ""),
            ("B", "extends AutoCloseable", "java.io.Closeable", ""),
            ("C", "", "Runnable", "void run();"),
            ("D", "", "java.io.Serializable", ""),
        ]:
            sides[0].update(source(name, members, "public interface", tail=old))
            sides[1].update(source(name, members, "public interface", tail=f"extends {new}"))
        self.assertEqual([(each["details"], each["breaking"]) for each in self.decided(*sides)],
                         [(["inherits java.io.Closeable.close, which must be implemented"], True)])

    def test_a_new_override_is_listed_if_it_binds_users(self):
        base = source("Base", "public void a() {} public void b() {} public void c() throws Exception {} public void d() {}")
        overrides = "public final void a() {} public abstract void b(); public void c() {} public void d() {}"
        sides = ({**base, **source("Cart", members, "public abstract class", tail="extends Base")} for members in ("", overrides))
        self.assertEqual([(each["after"]["name"], each["details"], each["breaking"]) for each in self.decided(*sides)], [
            ("a", ["is now final"], True), ("b", ["is now abstract"], True),
            ("c", ["no longer throws java.lang.Exception"], True)])

    def test_only_heirs_call_the_constructor_of_an_abstract_class(self):
        sides = (source("Base", f"{access} Base() {{}}", "public abstract class") for access in ("public", "protected"))
        self.assertEqual(self.brief(*sides), [("changed", "shop.Base.Base()", False)])

    def test_an_import_changes_what_a_signature_means(self):
        members = "public void f(Date when) {}"
        (change,) = self.decided(*(source("Cart", members, imports=f"import java.{p}.Date;") for p in ("util", "sql")))
        self.assertEqual(
            (text(change["before"]), text(change["after"]), len(change["commits"])),
            ("shop.Cart.f(java.util.Date)", "shop.Cart.f(java.sql.Date)", 1),
        )

    def test_a_method_that_is_pulled_up_breaks_nothing(self):
        log = f"public void log() {LOG}"
        before = {**source("Base", ""), **source("Cart", log, tail="extends Base")}
        after = {**source("Base", log), **source("Cart", "", tail="extends Base")}
        self.assertEqual(self.brief(before, after), [("moved", "shop.Cart.log()", False)])

    def test_a_hidden_class_lends_its_members(self):
        before = {**source("Base", "public void log() {}", head="class"), **source("Cart", "", tail="extends Base")}
        self.assertEqual(self.brief(before, source("Base", "", head="class")), [("removed", "shop.Cart.log()", True)])

    def test_a_new_form_with_varargs_succeeds_the_method_whose_calls_it_takes(self):
        found = self.decided(source("Cart", f"public void put(String item) {LOG} public void clear() {{}}"), source(
            "Cart", f"public void put(java.util.List<String> item) {LOG} public void put(String... all) {{}} "
                    "public void clear(int... rows) { rows[0] = 1; }"))
        self.assertEqual(
            [(text(each["after"]), each["breaking"], each["details"][-1]) for each in found if each["before"]],
            [(f"shop.Cart.{name}", True, "calls only need compiling again") for name in ("put(java.lang.String...)", "clear(int...)")])

    def test_a_member_that_was_hidden_is_told_from_a_new_one(self):
        found = self.decided(source("Cart", "private int size;"), source("Cart", "public int size, count;"))
        self.assertEqual([(each["kind"], each["details"]) for each in found], [("added", ["is now visible"]), ("added", [])])

    def test_a_lost_supertype_breaks(self):
        (change,) = self.decided(source("Cart", "", tail="implements Cloneable"), source("Cart", ""))
        self.assertEqual((change["details"], change["breaking"]), (["is no longer a subtype of java.lang.Cloneable"], True))

    def test_what_a_new_supertype_out_of_sight_may_supply_only_may_break(self):
        run_it, may = f"public void run() {LOG}", "is no longer declared, but may be inherited from "
        cases = [  # the head, the old members, the old and the new supertypes, and what is told
            ("class", run_it, "implements Runnable", "extends lib.Task",
             [("changed", "?", ["is a subtype of java.lang.Runnable only if lib.Task is one"]), ("changed", "?", [may + "lib.Task"])]),
            ("class", "public int size;", "", "implements lib.Sized", [("changed", "?", [may + "lib.Sized"])]),
            ("class", run_it, "", "extends Thread", [("changed", "?", [may + "java.lang.Thread"])]),
            ("interface", "void close();", "", "extends AutoCloseable", [("changed", "?", [may + "java.lang.AutoCloseable"])]),
            ("class", run_it, "", "implements java.io.Serializable, Comparable<String>", [("removed", "!", [])]),
            ("class", run_it, "extends lib.Task", "extends lib.Task", [("removed", "!", [])]),
            ("class", "public SELF(int size) {} public SELF copy() { return this; } public void put(SELF[] all) {}",
             "", "extends lib.Task", [("removed", "!", [])] * 3),
        ]
        sides = [{}, {}]
        for number, (head, members, old, new, _) in enumerate(cases):
            sides[0].update(source(f"C{number}", members.replace("SELF", f"C{number}"), "public " + head, tail=old))
            sides[1].update(source(f"C{number}", "", "public " + head, tail=new))
        found = self.decided(*sides)
        for number, case in enumerate(cases):
            own = [each for each in found if each["before"] and each["before"]["class"] == f"shop.C{number}"]
            told = [(each["kind"], "!" * each["breaking"] + "?" * each["mayBreak"], each["details"]) for each in own]
            self.assertEqual(told, case[-1], case)

    def test_a_narrower_result_of_an_override_breaks_only_heirs(self):
        def version(result):
            member = f"public {result} copy() {{ return null; }}"
            return {**source("Base", "public Base copy() { return null; }"), **source("Line", "", tail="extends Base"),
                    **source("Open", member, tail="extends Base"), **source("Own", member, "public final class"),
                    **source("Shut", member, "public final class", tail="extends Base")}

        self.assertEqual(
            self.brief(version("Base"), version("Line")),
            [("changed", f"shop.{name}.copy()", name != "Shut") for name in ("Open", "Own", "Shut")],
        )

    def test_a_concrete_class_inherits_no_abstract_method(self):
        def version(parameters, taken, binding, size):
            return {**source("Base", f"public abstract void put({taken} item);", "public abstract class", tail=parameters),
                    **source("Cart", f"public void put({binding or taken} item) {LOG}",
                             tail=f"extends Base<{binding}>" if binding else "extends Base"),
                    **source("Sized", "int size();", "public interface"),
                    **source("Lines", size, tail="extends java.util.ArrayList<String> implements Sized")}

        found = self.decided(version("", "Number", "", "public int size() { return 0; }"),
                             version("<E extends Number>", "E", "Long", ""))
        told = {text(each["before"]): (text(each["after"]), each["breaking"]) for each in found}
        self.assertEqual(told["shop.Cart.put(java.lang.Number)"], ("shop.Cart.put(java.lang.Long)", True))
        self.assertEqual(told["shop.Lines.size()"], ("shop.Sized.size()", False))

    def test_a_bound_breaks_unless_it_admits_the_old_one(self):
        bounds = {"A": ("", "Number"), "B": ("Number", "Integer"), "C": ("Integer", "Number"), "D": ("Number", "")}
        sides = [{}, {}]
        for name, both in bounds.items():
            for side, bound in zip(sides, both):
                side.update(source(name, "", tail=f"<T{bound and ' extends ' + bound}>"))
        self.assertEqual([(each["details"], each["breaking"]) for each in self.decided(*sides)], [
            (["needs a java.lang.Number for T"], True), (["needs a java.lang.Integer for T"], True),
            (["needs a java.lang.Number for T"], False)])

    def test_only_an_abstract_addition_breaks(self):
        sides = (source("Till", members, head="public interface") for members in ("", "void a(); default void b() {}"))
        self.assertEqual(self.brief(*sides), [("added", "shop.Till.a()", True), ("added", "shop.Till.b()", False)])

    def test_enums_and_records_have_implied_members(self):
        before = {**source("Size", "S, M", "public enum"), **source("Point", "", "public record", tail="(int x, int y)")}
        after = {**source("Size", "S", "public enum"), **source("Point", "public Point {}", "public record", tail="(int x)")}
        self.assertEqual(
            [change[:2] for change in self.brief(before, after)],
            [
                ("removed", "shop.Point.y()"),
                ("removed", "shop.Point.Point(int, int)"),
                ("added", "shop.Point.Point(int)"),
                ("removed", "shop.Size.M"),
            ],
        )

    def test_tests_and_a_move_between_modules_are_no_change(self):
        test = "src/test/java/shop/Helper.java"
        before = {**cart(), test: "package shop; public class Helper {}"}
        after = {**gone(before), **{"core/" + path: code for path, code in cart().items()}}
        self.assertEqual(self.brief(before, after), [])


class OtherLanguages(ApiTest):
    def assert_breaks(self, file, head, cases):
        """Each case has the old code, the new, and whether that breaks."""
        old, new = (self.shop.commit({f"src/p{i}/{file}": f"{head.format(i)}{case[side]}\n" for i, case in enumerate(cases)})
                    for side in (0, 1))
        broken = {(each["before"] or each["after"])["class"].split(".")[0]
                  for each in run_json("api", self.shop, old, new)["changes"] if each["breaking"]}
        self.assertEqual([case for i, case in enumerate(cases) if (f"p{i}" in broken) != case[2]], [])

    def test_a_static_method_that_is_converted_needs_jvm_static(self):
        java = source("Cart", "public static void log() {}", "public final class")
        old = self.shop.commit(java)
        for mark, status in ("", 1), ("@JvmStatic", 0):
            self.shop.git("checkout", "-q", old)
            self.shop.commit({**gone(java), MAIN + "shop/Cart.kt": f"package shop\nclass Cart {{ companion object {{ {mark} fun log() {{}} }} }}"})
            run("api", self.shop, old, "HEAD", "--fail-on-break", status=status)

    def test_what_breaks_in_python(self):
        guarded = "Z = 1\ntry:\n  import fast\nexcept ImportError:\n  {}".format
        attribute = "class A:\n  def __init__(self): self.x = 1"
        getter = "class A:\n  def __init__(self): pass\n  @{}\n  def x(self): return 1".format
        setter = "\n  @x.setter\n  def x(self, value): pass"
        self.assert_breaks("m.py", "", [
            ("def f(a): pass", "def g(a): pass\nf = g", False),
            ("def f(a): pass", "def g(a, b): pass\nf = g", True),
            ("def g(a): pass\nf = g", "def g(a): pass", True),
            ("class A:\n  def n(self): pass", "class _B:\n  def n(self): pass\nA = _B", False),
            ("class A:\n  def n(self): pass", "class B: pass\nA = B", True),
            ("class A:\n  def n(self): pass", "class A:\n  def m(self): pass\n  n = m", False),
            ("class A:\n  def n(self): pass", "class A:\n  @staticmethod\n  def n(): pass", False),
            ("def f(a): pass", guarded("def f(a): pass"), False),
            (guarded("def f(a): pass"), "Z = 1\ndef f(a): pass", False),
            (guarded("def f(a): pass"), guarded("def f(a, b): pass"), True),
            (guarded("def f(a): pass"), guarded("def f(a, b=1): pass"), False),
            (guarded("class A: pass"), "Z = 1", True),
            ("X = 1", guarded("X = 2"), False),
            ("X, Y = 1, 2", "X = 1", True),
            ("Z = 1\nif TYPE_CHECKING:\n  X = 1\nfor a in b:\n  c = a\nif __name__ == '__main__':\n  d = 1", "Z = 1", False),
            ("Z = 1\ntry:\n  import ssl\nexcept ImportError:\n  ssl = None", "Z = 1", False),
            ("def _f(): pass\nclass A: pass", "class A: pass", False),
            ("def f(): pass\nclass A: pass", "class A: pass", True),
            ("def f(a): pass", "def f(a, /): pass", True),
            ("def f(a, /): pass", "def f(a): pass", False),
            ("def f(a, /, b): pass", "def f(c, /, b): pass", False),
            ("def f(a, /, b): pass", "def f(a, /, c): pass", True),
            ("def f(a=1, /): pass", "def f(b, /): pass", True),
            ("class A:\n  def __lt__(self, a): pass", "class A:\n  def __lt__(self, b): pass", False),
            ("class A:\n  def __call__(self, a): pass", "class A:\n  def __call__(self, b): pass", True),
            ("def f(a, *, b=1): pass", "def f(*args, **kwargs): pass", False),
            ("def f(a, b): pass", "def f(a, *args, **kwargs): pass", False),
            ("def f(a): pass", "def f(*args): pass", True),
            ("def f(a): pass", "def f(**kwargs): pass", True),
            ("def f(a): pass", "def f(*args, b, **kwargs): pass", True),
            ("def f(*, a=1, **kwargs): pass", "def f(**kwargs): pass", True),
            ("import os\nZ = 1\nf = os.f", "from os import f\nZ = 1", False),
            ("import os\nZ = 1\nf = os.f", "from os import g\nZ = 1", True),
            ("import os\nZ = 1\nf = os.f", "Z = 1\nif TYPE_CHECKING:\n  from os import f", True),
            ("import os\nZ = 1\nf = os.f", "Z = 1\ndef g():\n  from os import f", True),
            ("import os\nf = os.f", "def f(a): pass", False),
            ("def f(a): pass", "f = 1", True),
            ("Z = 1\nif NEW:\n  f = os.f\nelse:\n  def f(a): pass", "from os import f\nZ = 1", False),
            (attribute, getter("property"), True),
            (attribute, getter("functools.cached_property"), False),
            (attribute, getter("property") + setter, False),
            (getter("property") + setter, getter("property"), True),
            (getter("property"), attribute, False),
        ])

    def test_what_breaks_in_kotlin(self):
        base = "open class A { protected open fun f() {} }\n"
        both = "val String.a: Int get() = 1\nval Long.a: Int get() = 2"
        self.assert_breaks("A.kt", "package p{}\n", [
            ("fun interface I { fun f() }", "interface I { fun f() }", True),
            ("val String.a: Int get() = 1", "val Int.a: Int get() = 1", True),
            (both, both.splitlines()[0], True),
            (both, "\n".join(reversed(both.splitlines())), False),
            ("fun f(a: Int) {}", "fun Int.f() {}", True),
            ("fun f() {}", '@Deprecated("", level = DeprecationLevel.HIDDEN) fun f() {}', True),
            ("fun f() {}", '@Deprecated("") fun f() {}', False),
            ("open class A { open val g = 1 }", "open class A { val g = 1 }", True),
            ("interface I { val a: Int }", "interface I { var a: Int }", True),
            ("class A { val a: Int = 1 }", "class A { var a: Int = 1 }", False),
            ("fun f(): List<String> = x", "fun f(): List<String?> = x", True),
            ("fun f(a: List<String>) {}", "fun f(a: List<String?>) {}", False),
            (base + "open class B : A() { override fun f() {} }", base + "open class B : A()", False),
            (base + "open class B : A()", base + "open class B : A() { override fun f() {} }", False),
            (base + "class B : A() { public override fun f() {} }", base + "class B : A()", True),
            ("@Throws(java.io.IOException::class) fun f() {}", "fun f() {}", True),
            ("annotation class A(val a: Int)", "annotation class A(val a: Int, val b: Int = 1)", False),
            ("annotation class A(val a: Int)", "annotation class A(val a: Int, val b: Int)", True),
            ("annotation class A(val a: Int)", 'annotation class A(val b: String = "", val a: Int)', True),
            ("annotation class A(val a: Int = 1)", "annotation class A(val a: Int, val b: Int = 1)", True),
            ("annotation class A", "annotation class A(val a: Int = 1)", False),
            ("annotation class A", "annotation class A(val a: Int)", True),
            ("sealed class S", "sealed class S(a: Int)", False),
            ("enum class E(a: Int) { A(1) }", "enum class E(a: Int, b: Int) { A(1, 2) }", False),
        ])

    def test_a_kotlin_file_counts_only_by_its_public_declarations(self):
        def files(**texts):
            return {f"shop/{name}.kt": text and f"package shop\n{text}\n" for name, text in texts.items()}
        old = self.shop.commit(files(Cart="class Cart\nprivate const val TAG = 1", Help="internal fun help() = 2",
                                     Old="fun count(a: Int) = a * a", Shy="fun shy() = 3"))
        new = self.shop.commit(files(Cart="class Cart", Help=None, Old=None, Shy="private fun shy() = 3",
                                     New="val title: String = name()", Own="private fun own() {}"))
        self.assertEqual(self.changes(old), [
            ("added", None, "shop.New.module.title", [new]),
            ("removed", "shop.Old.module.count(int)", None, [new]),
            ("removed", "shop.Shy.module.shy()", None, [new])])

    def test_a_python_package_that_moves_under_src_has_not_changed(self):
        files = {"shop/__init__.py": "from .cart import Cart\n", "shop/cart.py": "RATE = 2\nclass Cart: pass\n"}
        old = self.shop.commit(files)
        self.shop.commit({**gone(files), **{f"src/{path}": text for path, text in files.items()}})
        self.assertEqual(self.changes(old), [])

    def test_a_package_passes_on_what_is_defined_under_a_try(self):
        old = self.shop.commit({"shop/__init__.py": "from ._fast import READY\n", "shop/_fast.py": "READY = False\n"})
        new = self.shop.commit({"shop/_fast.py": "try:\n    READY = load()\nexcept OSError:\n    READY = False\n"})
        self.assertEqual(self.changes(old), [])
        self.shop.commit({"shop/__init__.py": "VERSION = 2\n"})
        run("api", self.shop, new, "HEAD", "--fail-on-break", status=1)

    def test_a_python_function_lives_on_in_a_variable_that_names_it(self):
        old = self.shop.commit({"shop/cart.py": "def total(a): pass\n"})
        for parameters, status in ("a", 0), ("a, b", 1):
            self.shop.commit({"shop/cart.py": "from . import _sums\ntotal = _sums.total\n",
                              "shop/_sums.py": f"def total({parameters}): pass\n"})
            run("api", self.shop, old, "HEAD", "--fail-on-break", status=status)

    def test_a_python_module_is_not_called_a_class(self):
        old = self.shop.commit({"shop/cart.py": "def total(): pass\n", "shop/till.py": "RATE = 2\n"})
        self.shop.commit({"shop/till.py": None})
        self.assertIn("shop.till\n  ! removed  the module", run("api", self.shop, old, "HEAD", "--format", "text").stdout)


class Command(ApiTest):
    def test_the_gate(self):
        old = self.shop.commit(cart())
        self.shop.commit(source("Till", ""))
        run("api", self.shop, old, "HEAD", "--fail-on-break")
        self.shop.commit(cart("sum"))
        run("api", self.shop, old, "HEAD")
        self.assertEqual(len(json.loads(run("api", self.shop, old, "HEAD", "--fail-on-break", status=1).stdout)["changes"]), 2)
        run("api", self.shop, old, "HEAD", "--fail-on-break", "--exclude", "Cart.java")

    def test_the_gate_passes_nothing_unread(self):
        old = self.shop.commit({**cart(), MAIN + "shop/Old.scala": "class Old"})
        for files in source("Cart", "public int total( {"), {MAIN + "shop/Old.scala": None}:
            with self.subTest(files):
                self.shop.git("checkout", "-q", old)
                self.shop.commit(files)
                refused = run("api", self.shop, old, "HEAD", "--fail-on-break", status=2)
                self.assertEqual(refused.stdout, "")
                self.assertIn(*files, refused.stderr)
                guide = run_json("api", self.shop, old, "HEAD")
                self.assertEqual(([note["path"] for note in guide["unread"]], guide["changes"]), (list(files), []))

    def test_wildcard_imports_that_hide_a_package_break_nothing(self):
        old, new = (self.shop.commit(source("Cart", "public Item put(Item item) throws Fault { return item; }",
                                            tail="extends Item", imports=imports))
                    for imports in ("import lib.Item; import io.Fault;", "import lib.*; import io.*;"))
        run("api", self.shop, old, new, "--fail-on-break")
        run("api", self.shop, new, old, "--fail-on-break")

    def test_the_gate_ignores_what_is_not_shipped(self):
        def unshipped(name):
            return {"buildSrc/src/main/groovy/Plugin.groovy": f"class {name} {{}}",
                    "build-logic/Step.java": f"public class Step {{ public void {name}() {{}} }}",
                    ".mvn/Wrapper.java": f"public class Wrapper {{ public int {name}( {{ }}",
                    "starter/src/main/resources/App.java": f"package ${{package}};\npublic class {name} {{}}"}
        old = self.shop.commit({**cart(), **unshipped("Old")})
        self.shop.commit(unshipped("New"))
        guide = run_json("api", self.shop, old, "HEAD", "--fail-on-break")
        self.assertEqual((guide["unread"], guide["changes"]), ([], []))

    def test_the_gate_cannot_tell_what_a_library_supplies(self):
        old = self.shop.commit(source("Cart", f"public void log() {LOG}"))
        self.shop.commit(source("Cart", "", tail="extends lib.Base"))
        result = run("api", self.shop, old, "HEAD", "--fail-on-break", "--format", "text", status=2)
        self.assertIn("  ? changed  log(): is no longer declared, but may be inherited from lib.Base", result.stdout)
        self.assertIn("0 of them breaking, and 1 that may be (?).", result.stdout)
        self.assertIn("cannot tell", result.stderr)
        self.shop.commit(source("Cart", "", "public final class", tail="extends lib.Base"))
        run("api", self.shop, old, "HEAD", "--fail-on-break", status=1)

    def test_bad_operands(self):
        old = self.shop.commit(cart())
        self.assertIn("v9", run("api", self.shop, old, "v9", status=2).stderr)
        self.assertIn("--include", run("api", self.shop, old, old, "--include", "nothing", status=2).stderr)

    def test_a_shallow_clone_warns_and_still_decides(self):
        self.shop.commit(cart())
        self.shop.git("tag", "v1")
        self.shop.commit(cart("sum"))
        self.shop.commit({"README": "text"})
        self.shop.git("clone", "-q", "--depth=1", f"file://{self.shop}", self.tmp / "clone")
        self.shop.git("-C", self.tmp / "clone", "fetch", "-q", "--depth=1", "origin", "tag", "v1")
        result = run("api", self.tmp / "clone", "v1", "HEAD", "--format", "text")
        self.assertIn("! renamed  total() -> sum()\n", result.stdout)
        self.assertIn("shallow", result.stderr)

    def test_text_and_markdown(self):
        self.shop.git("remote", "add", "origin", "https://github.com/acme/shop.git")
        self.shop.commit(cart())
        self.shop.git("tag", "<v1>")
        sha = self.shop.commit(cart("sum"))
        self.assertEqual(
            run("api", self.shop, "<v1>", "main", "--format", "text").stdout,
            f"shop.Cart\n  ! renamed  total() -> sum()  [{sha[:8]}]\n\n1 change (1 renamed), 1 of them breaking (!).\n",
        )
        run("api", self.shop, "<v1>", "main", "-o", self.tmp / "guide.md")
        guide = (self.tmp / "guide.md").read_text()
        self.assertIn(f"| `total()` | **renamed** | `sum()` | [{sha[:8]}](https://github.com/acme/shop/commit/{sha}) |", guide)
        self.assertNotIn("<v1>", guide)
