"""Changes for `check`. A side is the body of the class Shop, or {path: text}."""

import json
import tempfile
from pathlib import Path

import support

HEAD = "package shop;\n\nimport java.util.*;\n\nclass Shop {\n"


def files(side):
    return {"shop/Shop.java": f"{HEAD}{side}\n}}\n"} if isinstance(side, str) else side


def edited(side, *replacements):
    """Both sides, given the old one and pairs of old and new text."""
    def edit(text):
        for old, new in zip(replacements[::2], replacements[1::2]):
            text = text.replace(old, new)
        return text

    after = {edit(path): edit(text) for path, text in files(side).items()}
    assert after != files(side)
    return files(side), after


class CheckCase(support.TestCase):
    def sides(self, before, after):
        scratch = Path(tempfile.mkdtemp(dir=self.tmp))
        return support.write_files(scratch / "old", files(before)), support.write_files(scratch / "new", files(after))

    def listed(self, *arguments):
        result = support.run("check", *arguments, "--format", "json", status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        changes = json.loads(result.stdout)["unexplained"]
        self.assertEqual(result.returncode, int(bool(changes)))
        return changes

    def check(self, before, after, *arguments):
        return self.listed(*self.sides(before, after), *arguments)


CART = """package shop;
public class Cart {
    private long cents;
    public long total() { long tax = cents / 5; Audit.record("total", tax); return cents + tax; }
}
"""
TILL = "package shop;\nclass Till {\n    long charge(Cart cart) { return cart.total() + 1; }\n}\n"
LINES = "package shop;\nimport java.util.List;\nclass Lines {\n" \
        "    void show(List<Cart> all) { all.forEach(each -> Log.info(each.total())); }\n}\n"
BIG_CART = "package shop;\nclass BigCart extends Cart {\n    public long total() { return Rates.flat() * 2; }\n}\n"
SUM = "long sum = 0; for (int i = 0; i < n; i++) { sum += price(i) * 2; } Log.info(sum);"
STAMP = "package shop;\nimport java.util.Date;\nclass Stamp {\n    Object now() { return new Date(5); }\n}\n"
LOCKED = "static synchronized void save(int n) { Store.open(); Store.write(n + 1); Store.close(); }"
ONE = "package a;\npublic class B { public static int one() { return 1; } }\n"
CHECKS = 'if (code.isEmpty()) { Log.warn("empty"); return; } Log.info(code); store.add(code);'

EXPLAINED = {
    "layout and comments": ("int f(int a) { if (a > 0) return a + 1; return 0; }",
                            "/** Doc. */ int f( int a )\n{\n if (a > 0) { // why\n return (a + 1); }\n return 0; }"),
    "members in another order": ("int a = 1; int b = 2; void f() { g(a); } void g(int c) { f(); }",
                                 "void g(int c) { f(); } int b = 2; void f() { g(a); } int a = 1;"),
    "wildcard spelled out": edited("List<String> all = new ArrayList<>(4);", "import java.util.*;",
                                   "import java.util.ArrayList;\nimport java.util.List;"),
    "library wildcard spelled out": edited(
        {"A.java": "import org.lib.*;\nclass A { Widget w = new Widget(1); }"}, "lib.*", "lib.Widget"),
    "unused import dropped": edited("int f() { return 1; }", "import java.util.*;", ""),
    "static import": edited("int f(int a) { return Math.abs(a - 1); }", "Math.abs", "abs",
                            "import java.util.*;", "import static java.lang.Math.abs;"),
    "qualified name shortened": edited("Object f() { return java.util.Collections.nCopies(2, 3); }",
                                       "java.util.Collections", "Collections"),
    "type variable renamed": edited("<T> T first(List<T> all) { return all.get(0); }", "<T>", "<E>", " T ", " E "),
    "rename in every file": edited(
        {"shop/Cart.java": CART, "shop/Till.java": TILL, "shop/Lines.java": LINES, "shop/BigCart.java": BIG_CART},
        "total(", "subtotal("),
    "field renamed to a parameter's name": (
        "private int n; void set(int size) { n = size + 1; } int get() { return n * 2; }",
        "private int size; void set(int size) { this.size = size + 1; } int get() { return size * 2; }"),
    "one overload renamed": (
        'void put(int a) { Log.info(a + 1); } void put(String s) { Log.warn(s); } void f() { put(1); put("a"); }',
        'void add(int a) { Log.info(a + 1); } void put(String s) { Log.warn(s); } void f() { add(1); put("a"); }'),
    "lambda parameter renamed": edited("void f(List<Integer> all) { all.forEach(x -> Log.info(x + 1)); }",
                                       "x ->", "y ->", "(x +", "(y +"),
    "helper that returns its variable": (
        f"long f(int n) {{ open(); {SUM} return sum - 1; }}",
        f"long f(int n) {{ open(); long all = sum(n); return all - 1; }} "
        f"private long sum(int n) {{ {SUM} return sum; }}"),
    "helper that updates its argument": (
        "int f(int a) { open(); if (a > 9) { a = 9; } a += Rates.step(); return a * 2; }",
        "int f(int a) { open(); a = limit(a); return a * 2; } "
        "private int limit(int v) { if (v > 9) { v = 9; } v += Rates.step(); return v; }"),
    "helper for a condition": (
        "void f(int a, String s) { if (s != null && a % 2 == 0 && a > 10) { run(s); } }",
        "void f(int a, String s) { if (s != null && a % 2 == 0 && big(a)) { run(s); } } "
        "private boolean big(int n) { return n > 10; }"),
    "helper with early returns, called last": (
        f"void f(String code) {{ open(); {CHECKS} }}",
        f"void f(String code) {{ open(); keep(code); }} private void keep(String code) {{ {CHECKS} }}"),
    "helper called twice with other arguments": (
        'void f() { Log.info("a"); store.put("a", 1 + 2); Log.info("b"); store.put("b", 5 + 2); }',
        'void f() { keep("a", 1); keep("b", 5); } '
        "private void keep(String key, int n) { Log.info(key); store.put(key, n + 2); }"),
    "helper within a helper": (
        "void f(int a) { open(); Log.info(a + 1); Log.warn(a * 2); flush(a); close(); }",
        "void f(int a) { open(); both(a); close(); } private void both(int b) { Log.info(b + 1); last(b); } "
        "private void last(int c) { Log.warn(c * 2); flush(c); }"),
    "lambda's body extracted": (
        "void f(List<String> all) { all.forEach(s -> { Log.info(s); store.put(s, 1); }); }",
        "void f(List<String> all) { all.forEach(this::keep); } "
        "private void keep(String key) { Log.info(key); store.put(key, 1); }"),
    "arguments named in order": ("void f() { send(read(1), write(2)); }",
                                 "void f() { Data in = read(1); Data out = write(2); send(in, out); }"),
    "repeated arithmetic named": ("int f(int a, int b) { Log.info(a * b); return a * b + 1; }",
                                  "int f(int a, int b) { final int area = a * b; Log.info(area); return area + 1; }"),
    "variable and helper at once": (
        "int f(int a) { open(); Log.info(a); flush(a); return (a + 1) * 3; }",
        "int f(int a) { open(); note(a); int next = a + 1; return next * 3; } "
        "private void note(int n) { Log.info(n); flush(n); }"),
    "argument named, on a field that only a constructor sets": (
        "private Out out; Shop(Out o) { this.out = o; } void f(int a) { out.print(format(a + 1)); }",
        "private Out out; Shop(Out o) { this.out = o; } void f(int a) { String s = format(a + 1); out.print(s); }"),
    "repeated import dropped": (
        {"A.java": "import static a.B.one;\nimport static a.B.one;\nclass A { int n = one(); }", "a/B.java": ONE},
        {"A.java": "import static a.B.one;\nclass A { int n = one(); }", "a/B.java": ONE}),
    "constant named": ('String f(int a) { return "id-" + a * 60; } int g() { return 60; }',
                       'static final String ID = "id-"; static final int MINUTE = 60; '
                       "String f(int a) { return ID + a * MINUTE; } int g() { return MINUTE; }"),
    "nested class made top-level": (
        "static class Box { int size; int twice() { return size * 2; } } Box box;",
        {**files("Box box;"),
         "shop/Box.java": "package shop;\nclass Box { int size; int twice() { return size * 2; } }"}),
}

# Each with the kinds that must be listed, in order.
UNEXPLAINED = {
    "statements reordered": (*edited("void f() { open(); write(1); close(); }", "open(); write(1);",
                                     "write(1); open();"), "reordered"),
    "statement moved into a branch": (
        "void f(int a) { if (a > 0) { open(); } close(); }", "void f(int a) { if (a > 0) { open(); close(); } }",
        "reordered"),
    "branches exchanged": ("void f(int a) { if (a > 0) open(); else close(); }",
                           "void f(int a) { if (a > 0) close(); else open(); }",
                           "changed-statement changed-statement"),
    "wrapped in a condition": ("void f(int a) { open(); close(); }",
                               "void f(int a) { if (a > 0) { open(); close(); } }",
                               "added-statement"),
    "parentheses that matter": (*edited("int f(int a) { return a - (a - 1); }", "(a - 1)", "a - 1"),
                                "changed-statement"),
    "this dropped before a shadowed field": (*edited("int n; void f(int n) { this.n = n; }", "this.", ""),
                                             "changed-meaning"),
    "rename that captures a field": (*edited("int n; int f() { int q = read(); write(q); return q + n; }", "q", "n"),
                                     "changed-meaning"),
    "two variables' uses exchanged": (*edited("int f(int a, int b) { return a - b; }", "a - b", "b - a"),
                                      "changed-statement"),
    "caller in an untouched file left behind": (
        {"shop/Cart.java": CART, "shop/Till.java": TILL},
        {"shop/Cart.java": CART.replace("total(", "sum("), "shop/Till.java": TILL}, "changed-meaning"),
    "caller of unknown type left behind": (
        {"shop/Cart.java": CART, "shop/Lines.java": LINES},
        {"shop/Cart.java": CART.replace("total(", "sum("), "shop/Lines.java": LINES}, "changed-meaning"),
    "override left behind": (
        {"shop/Cart.java": CART, "shop/BigCart.java": BIG_CART},
        {"shop/Cart.java": CART.replace("total(", "sum("), "shop/BigCart.java": BIG_CART}, "changed-override"),
    "class's user left behind": (
        {"shop/Cart.java": CART, "shop/Till.java": TILL},
        {"shop/Bag.java": CART.replace("Cart", "Bag"), "shop/Till.java": TILL}, "changed-meaning changed-meaning"),
    "toString renamed": (*edited('int n; public String toString() { Log.info(n); return "n" + n; }', "toString",
                                 "describe"), "changed-override"),
    "import changes a field's type, and so its uses": (*edited(
        {"A.java": "import a.B;\nclass A {\n B b;\n int f() { return b.one(); }\n}",
         "a/B.java": ONE, "c/B.java": ONE.replace("package a", "package c")}, "import a", "import c"),
        "changed-meaning changed-meaning"),
    "import changes an untouched member": (*edited({"Stamp.java": STAMP}, "java.util", "java.sql"), "changed-meaning"),
    "wildcard changes an untouched member": (*edited("Object f() { return new Date(5); }", "java.util", "java.sql"),
                                             "changed-meaning"),
    "static import changes a call": (*edited(
        {"A.java": "import static a.Checks.verify;\nclass A { void f() { verify(1); } }"}, "a.Checks", "b.Checks"),
        "changed-meaning"),
    "synchronized dropped": (*edited("synchronized void f() { g(); }", "synchronized ", ""), "changed-declaration"),
    "annotation's value": (*edited("@Retry(times = 2) void f() { g(); }", "2", "3"), "changed-declaration"),
    "type argument": (*edited("List<String> all;", "String", "Object"), "changed-declaration"),
    "varargs": (*edited("void f(int[] a) { g(a); }", "[]", "..."), "changed-declaration"),
    "field's initializer": (*edited("int limit = 5;", "5", "6"), "changed-declaration"),
    "supertype": (*edited("int a;", "class Shop", "class Shop extends Base"), "changed-declaration"),
    "enum constants reordered": (*edited("enum Size { S, M, L }", "S, M, L", "L, S, M"), "reordered"),
    "initializers reordered": ("int a = next(); int b = next();", "int b = next(); int a = next();", "reordered"),
    "lock changed by a move": (
        f"{LOCKED} static class Other {{ int a; }}", f"static class Other {{ int a; {LOCKED} }}", "unsafe-move"),
    "call removed": (*edited("void f() { open(); close(); }", "open(); ", ""), "removed-statement"),
    "call removed beside a rename": ("void f(A a, B b) { need(a); need(b); }", "void f(A a, B c) { need(c); }",
                                     "removed-statement"),
    "constant that only a new statement uses": (
        "void f(int n) { open(); close(); }",
        "static final double MOST = 2.5; void f(int n) { open(); if (n > 1) { put(n * MOST); } close(); }",
        "added-member added-statement"),
    "member added": ("int a;", "int a; void f() { g(); }", "added-member"),
    "member removed": ("int a; int b;", "int a;", "removed-member"),
    "class added": ("int a;", {**files("int a;"), "shop/Cart.java": CART}, "added-class"),
    "class removed": ({**files("int a;"), "shop/Cart.java": CART}, "int a;", "removed-class"),
    "edit in an anonymous class": (*edited(
        "Runnable f() { return new Runnable() { public void run() { open(); write(1); } }; }", "(1)", "(2)"),
        "changed-statement"),
    "module's exports": (*edited({"module-info.java": "module shop { exports a; }"}, "exports a", "exports b"),
                         "changed-file"),
    "code hidden in a comment": (*edited("void f() { // note\n}", "note", "\\u000a g();"), "changed-file"),
    "member with a syntax error": (*edited("void f() { g(1 +); }", "1 +", "2 +"), "unparsed"),
    "edit in extracted code": (
        f"long f(int n) {{ open(); {SUM} return sum; }}",
        f"long f(int n) {{ open(); return sum(n); }} "
        f"private long sum(int n) {{ {SUM.replace('<', '<=')} return sum; }}",
        "changed-statement"),
}


def leaving_package(members):
    """A subclass goes to another package than its superclass."""
    base = ("package a; public class Base { void hook() { put(1); } "
            "static void show(String s) { put(2); } public static void show(Object o) { put(3); } }")
    return ({"a/Base.java": base, "a/Sub.java": f"package a; class Sub extends Base {{ {members} }}"},
            {"a/Base.java": base, "b/Sub.java": f"package b; class Sub extends a.Base {{ {members} }}"})


# Changes that look like exact refactorings, but change what runs, or when. What is listed for them is not fixed.
UNSAFE = {
    "override leaves the package": leaving_package("void hook() { put(4); put(5); }"),
    "caller leaves the package of its overload": leaving_package('void f() { show("a"); put(5); }'),
    "call shared by two uses": ("int f() { return next() + next(); }", "int f() { int n = next(); return n + n; }"),
    "call hoisted out of a loop": ("void f(int n) { while (n-- > 0) { put(next()); } }",
                                   "void f(int n) { int v = next(); while (n-- > 0) { put(v); } }"),
    "call hoisted over a guard": ("boolean f(String s) { return s != null && s.isEmpty(); }",
                                  "boolean f(String s) { boolean e = s.isEmpty(); return s != null && e; }"),
    "element hoisted over a return": ("int f(int[] a) { if (a == null) return 0; return a[0]; }",
                                      "int f(int[] a) { int first = a[0]; if (a == null) return 0; return first; }"),
    "call hoisted over another": ("void f() { send(read(), write()); }",
                                  "void f() { Data w = write(); send(read(), w); }"),
    "call hoisted out of a lambda": ("void f() { later(() -> put(next())); }",
                                     "void f() { int n = next(); later(() -> put(n)); }"),
    "field read before a call": ("int n; int f() { grow(); return n + 1; }",
                                 "int n; int f() { int m = n + 1; grow(); return m; }"),
    "call that sets a field hoisted over its use": (
        "private int n; int next() { return n++; } int f() { return n + next(); }",
        "private int n; int next() { return n++; } int f() { int m = next(); return n + m; }"),
    "input assigned in between": ("int f(int a) { a++; return a * 2; }",
                                  "int f(int a) { int b = a * 2; a++; return b; }"),
    "input assigned later in the loop": ("void f(int a) { while (a < 9) { put(a * 2); a++; } }",
                                         "void f(int a) { int b = a * 2; while (a < 9) { put(b); a++; } }"),
    "variable widens": ("double f(int a) { return (a + 1) / 2; }",
                        "double f(int a) { double b = a + 1; return b / 2; }"),
    "constant widens": ("double f(int a) { return a / 2; }",
                        "static final double TWO = 2; double f(int a) { return a / TWO; }"),
    "constant is not final": ("int f(int a) { return a / 2; }", "static int two = 2; int f(int a) { return a / two; }"),
    "object shared through a constant": (
        "List<String> f() { return new ArrayList<String>(); }",
        "static final List<String> ALL = new ArrayList<String>(); List<String> f() { return ALL; }"),
    "return now leaves only the helper": (
        f"void f(String code) {{ {CHECKS} close(); }}",
        f"void f(String code) {{ keep(code); close(); }} private void keep(String code) {{ {CHECKS} }}"),
    "assignment lost in the helper": (
        "int f(int a) { Log.info(a); a += 2; flush(a); return a; }",
        "int f(int a) { step(a); return a; } private void step(int a) { Log.info(a); a += 2; flush(a); }"),
    "arguments exchanged": (
        "void f(int a, int b) { Log.info(a - b); flush(a); }",
        "void f(int a, int b) { show(b, a); } private void show(int a, int b) { Log.info(a - b); flush(a); }"),
    "argument computed once": (
        "void f() { Log.info(next()); flush(next()); }",
        "void f() { show(next()); } private void show(int n) { Log.info(n); flush(n); }"),
    "this becomes the outer object": (
        "Runnable f() { return new Runnable() { public void run() { open(); add(this); close(); } }; }",
        "Runnable f() { return new Runnable() { public void run() { join(); close(); } }; } "
        "private void join() { open(); add(this); }"),
    "bodies exchanged": ("int low(int a) { return Math.min(a, 1); } int high(int a) { Log.info(a); return a * 9; }",
                         "int high(int a) { return Math.min(a, 1); } int low(int a) { Log.info(a); return a * 9; }"),
    "helper takes a lock": ("void f() { open(); write(1); close(); }",
                            "void f() { both(); close(); } synchronized void both() { open(); write(1); }"),
    "helper is overridden": (
        "void f() { open(); write(1); close(); } static class Sub extends Shop { void both() { } }",
        "void f() { both(); close(); } static class Sub extends Shop { void both() { } } "
        "void both() { open(); write(1); }"),
    "helper captures a call": (
        "void log(Object o) { } void f() { open(); write(1); close(); } void g(Shop s) { s.log(\"a\"); }",
        "void log(Object o) { } void f() { log(\"\"); close(); } void g(Shop s) { s.log(\"a\"); } "
        "void log(String s) { open(); write(1); }"),
}
