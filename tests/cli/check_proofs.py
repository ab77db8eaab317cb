"""Changes that `check` passes only by running both sides, or amid other refactorings, each with look-alikes that it must list.

A case is its two sides, as in check_cases.py, and then for each look-alike the edits that make it. An edit is old and
new text, and is made on whichever sides have the old text.
"""

from check_cases import edited
from check_rewrites import shop

BOX = ("static class Box { private final int wide; int high; Box(int wide) { this.wide = wide; } "
       "int wide() { return wide; } int high() { return high; } int next() { return high++; } }")
GRADE = "if (a > 9) { Log.warn(a); %s 9; } else { %s a + 1; }"
NOTE = "Log.info(n + 1); flush(n);"
RANK = "public int rank(int n) { Log.info(size); return size * n + 1; }"
HALF = "int half(int n) { if (odd(n)) { Log.warn(n); return n; } return n / 2; }"
ODD = "boolean odd(int n) { return n % 2 =="
TILL = f"class Till {{ static {HALF} private static {ODD} 1; }} }}"
SHAPE = ("sealed interface Shape permits Shape.Dot { record Dot(int x, Hue h) implements Shape { enum Hue { RED } } "
         "default Map.@Nullable Entry<A, B> f() { return switch (this) { case Dot(int x, _) when x > 1 -> g(x); }; } }")

STEPS = "open(a); Log.info(a + 1); flush(a);"
TEST = "@Test void t() { Log.info(1); Log.warn(2); }"
FIXTURE = TEST.replace("@Test", "@BeforeEach")
OVERRIDERS = ("Base f() { return new Base() { int size() { return 4; } }; } "
              "void g() { class Own extends Base { int size() { return 5; } } } "
              "enum E { A { int size() { return 6; } }; int size() { flush(7); return 8; } }")
RENAMED = ("int old(int n) { Log.info(n); return n * 3; }", "int fresh(int n) { Log.info(n); return n * 3; }")


def beside_a_rename(before, after, *lookalikes):
    return f"{before} {RENAMED[0]}", f"{after} {RENAMED[1]}", ("fresh(", "old("), *lookalikes


def passed_on(declarations, *lookalikes):
    """The field `n` is read after a call on one side, and before it on the other."""
    return (f"{declarations} void f() {{ open(1); between(); put(n + 1); }}",
            f"{declarations} void f() {{ send(n); }} private void send(int m) {{ open(1); between(); put(m + 1); }}", *lookalikes)


CASES = {
    "else after a jump": (
        "int f(int a) { if (a > 1) { return g(a); } else if (a < 0) { throw bad(a); } else { put(a); } return h(a); }",
        "int f(int a) { if (a > 1) { return g(a); } if (a < 0) { throw bad(a); } put(a); return h(a); }",
        ("throw bad(a);", "bad(a);"), ("return g(a);", "if (go()) return g(a);")),
    "single exit": (
        "int f(int a) { int r = 7; if (a > 1) { put(a); r = g(a); } return r; }",
        "int f(int a) { if (a > 1) { put(a); return g(a); } return 7; }",
        ("r = g(a)", "r += g(a)"), ("int r = 7", "int r = 8"), ("put(a); r =", "put(r); r =")),
    "return moved into a try": (
        "Url f() { Url u = null; try { u = open(1); } catch (Bad e) { throw new Worse(e); } return u; }",
        "Url f() { try { return open(1); } catch (Bad e) { throw new Worse(e); } }",
        ("return u;", "return u.trim();", "return open(1);", "return open(1).trim();"),
        ("Url f", "int f", "Url u = null", "Integer u = null")),
    "default that a catch leaves": (
        "void f() { Url u = null; try { u = open(1); } catch (Bad e) { Log.warn(e); } put(u); put(u); }",
        "void f() { Url u = url(); put(u); put(u); } "
        "private Url url() { try { return open(1); } catch (Bad e) { Log.warn(e); } return null; }",
        ("u = open(1);", "u = open(1); use(u);", "return open(1);", "Url v = open(1); use(v); return v;")),
    "search extracted": (
        "void f(int[] all) { int at = -1; for (int x : all) { if (x > 5) { at = x; break; } } put(at); put(at); }",
        "void f(int[] all) { int at = find(all); put(at); put(at); } "
        "private int find(int[] all) { for (int x : all) { if (x > 5) { return x; } } return -1; }",
        (" break;", ""), ("-1", "next()"), ("if (x > 5)", "while (x > 5)")),
    "result of several returns used in an expression": (
        f"void f(int a) {{ int n; {GRADE % ('n =', 'n =')} put(n * 2); }}",
        f"void f(int a) {{ put(grade(a) * 2); }} private int grade(int a) {{ {GRADE % ('return', 'return')} }}",
        ("put(", "put(next(), ")),
    "condition extracted as guards": (
        "void f(String s) { if (s != null && s.length() > 2 && known(s)) { put(s); } }",
        "void f(String s) { if (fits(s)) { put(s); } } private boolean fits(String s) "
        "{ if (s == null) return false; if (s.length() <= 2) return false; return known(s); }",
        ("String s", "Vector2 s"), ("null) return false", "null) return true")),
    "condition split for a variable": (
        "void f(Node a) { if (a != null && (a.next == null || a.next == a)) { put(a); } flush(1); }",
        "void f(Node a) { if (a != null) { Node b = a.next; if (b == null || b == a) { put(a); } } flush(1); }",
        ("put(a); } } flush(1);", "put(a); } flush(1); }")),
    "declaration follows its code": (
        "void f(int a) { List<A> all = new ArrayList<>(); open(); fill(all, a + 1); show(all); }",
        "void f(int a) { open(); list(a); } "
        "private void list(int a) { List<A> all = new ArrayList<>(); fill(all, a + 1); show(all); }",
        ("new ArrayList<>()", "new Rows<>()"), ("new ArrayList<>()", "new ArrayList<>(rows)")),
    "variable that was used twice over": (
        f"void f() {{ int n = next(1); {NOTE} n = next(2); {NOTE} }}",
        f"void f() {{ note(next(1)); note(next(2)); }} private void note(int n) {{ {NOTE} }}",
        ("n = next(2)", "n += next(2)")),
    "getter of a final field called once": (
        f"{BOX} void f(Box b) {{ put(b.wide()); put(b.wide() + 1); }}",
        f"{BOX} void f(Box b) {{ int w = b.wide(); put(w); put(w + 1); }}",
        ("b.wide()", "b.high()"), ("int wide()", "synchronized int wide()"), ("{ put(b", "{ open(); put(b", "put(w);", "open(); put(w);"),
        ("void f(", "static class Big extends Box { int wide() { return next(); } } void f(")),
    "getter called once where nothing acts": (
        f"{BOX} int f(Box b) {{ return b.high() * b.high(); }}", f"{BOX} int f(Box b) {{ int h = b.high(); return h * h; }}",
        ("b.high()", "b.next()"), ("int high;", "volatile int high;")),
    "string's length taken once": (
        "void f(String s) { put(s.length()); put(s.length() - 1); }", "void f(String s) { int n = s.length(); put(n); put(n - 1); }",
        ("String s", "StringBuilder s"), ("s.length()", "s.toCharArray()")),
    "plain object made later": (
        f"{BOX} void f(int a) {{ Box b = new Box(a); put(next(1), b); }}", f"{BOX} void f(int a) {{ put(next(1), new Box(a)); }}",
        ("this.wide = wide;", "this.wide = wide; count++;"), ("int high;", "int high = tick();"), ("class Box", "class Box extends Lib")),
    "duration named": (
        "void f() { put(java.util.concurrent.TimeUnit.MINUTES.toNanos(5)); }",
        "static final long WAIT = java.util.concurrent.TimeUnit.MINUTES.toNanos(5); void f() { put(WAIT); }",
        ("java.util.concurrent", "org.lib")),
    "final comes with an extraction": (
        "int f(int a) { int b = 66; put(b, b); return (a + 1) * 3; }",
        "int f(final int a) { final int b = 66; put(b, b); int c = a + 1; return c * 3; }",
        ("put(b, b)", "put(go() ? 'x' : b)"), ("int f(final", "synchronized int f(final")),
    "suppression goes with a rename": (
        f'@SuppressWarnings("all") void old(int n) {{ {NOTE} }}', f"void note(int n) {{ {NOTE} }}", ("SuppressWarnings", "Retry")),
    "helper in the superclass": (
        shop("", Base="class Base { int a; }", Left="class Left extends Base { void f() { open(); put(getClass(), 1); flush(this); } }"),
        shop("", Base="class Base { int a; void note() { put(getClass(), 1); flush(this); } }",
             Left="class Left extends Base { void f() { open(); note(); } }"),
        ("class Base { int a;", "class Base { int a; public int hashCode() { return 1; }", "getClass()", "super.hashCode()")),
    "helper that passes an array on": (
        "void f(String... all) { open(); put(all, 1); flush(all); }",
        "void f(String... all) { open(); note(all); } private void note(String... all) { put(all, 1); flush(all); }",
        ("f(String... all", "f(String all"), ("f(String... all", "f(int[] all", "note(String", "note(Object")),
    "constructor extracted": (
        "int a; int b; Shop(int a) { this.a = a; this.b = 2; put(a); }",
        "int a; int b; Shop(int a) { this(a, 2); } private Shop(int a, int b) { this.a = a; this.b = b; put(a); }",
        ("this.a = a; this.b = 2;", "int b = next(); this.a = a; this.b = b;", "this(a, 2)", "this(a, next())", "int a; int b;",
         "int a = next(); int b;")),
    "initializer moved into the constructors": (
        "List<A> all = new ArrayList<>(); int n; Shop() { this(1); } Shop(int n) { this.n = n; }",
        "List<A> all; int n; Shop() { this(1); } Shop(int n) { this.n = n; all = new ArrayList<>(); }",
        ("this(1);", "n = 1;"), ("this.n = n;", "this.n = size();"), ("this.n = n;", "if (n > 0) return;"),
        ("int n;", "int n; Object first = all;"), ("new ArrayList<>()", "Rows.load()")),
    "interface extracted": (
        shop("", Left=f"class Left {{ int size; {RANK} }}"),
        shop("", Left=f"class Left implements Ranked {{ int size; @Override {RANK} }}", Ranked="interface Ranked { int rank(int n); }"),
        ("interface Ranked", "interface Ranked extends Remote"), ("interface Ranked", "@Remote interface Ranked"),
        ("{ int rank", "{ @Get int rank"), ("int rank(int n); ", "", "@Override", "")),
    "superclass extracted": (
        shop("", Top="class Top { int size; }", Left=f"class Left extends Top {{ {RANK} }}"),
        shop("", Top="class Top { int size; }", Left="class Left extends Base { }", Base=f"abstract class Base extends Top {{ {RANK} }}"),
        ("Base extends Top {", "Base extends Top { Base() { open(); }"), ("Base extends Top", "Base extends Top implements Cloneable")),
    "constant leaves an interface": (
        shop('interface Keys { String ID = "id"; void g(); } void f() { put(Keys.ID, 1); }'),
        shop('interface Keys { void g(); } static final String ID = "id"; void f() { put(ID, 1); }'),
        ("static final", "static")),
    "method opened for code that left": (
        shop("private static int rate(int n) { return n * 3; } static void note(int n) { Log.info(rate(n)); flush(n); }", Till="class Till { int a; }"),
        shop("static int rate(int n) { return n * 3; }", Till="class Till { int a; static void note(int n) { Log.info(Shop.rate(n)); flush(n); } }"),
        ("static int rate(int n)", "static int rate(long n) { return 1; } @Bean static int rate(int n)")),
    "copy gives way to a method with a helper of its own": (
        shop(f"void f(int a) {{ put(half(a)); }} private {HALF} private {ODD} 1; }}", Till=TILL),
        shop("void f(int a) { put(Till.half(a)); }", Till=TILL),
        ("== 1; }\n", "== 0; }\n")),
    "soft keywords and annotated types change their package": (
        *({f"{package}/Shape.java": f"package {package};\nimport java.util.Map;\nimport org.lib.A;\nimport org.lib.B;\nimport org.lib.Nullable;\n{SHAPE}"} for package in ("old", "neat")),
        ("package neat;\nimport java.util.Map", "package neat;\nimport org.lib.Map")),
    "method takes the name of others, and leaves its own to others": (
        *(f"void put(int n) {{ open(n); }} void add(long n) {{ shut(n); }} void {name}(Lib n) {{ {NOTE} }}" for name in ("put", "add")),
        ("add(Lib n) { Log.info", "add(Lib n) { Log.warn")),
    "moved class gets less access": (
        {"old/Left.java": "package old;\npublic class Left { public int f(int n) { return n + 1; } }"},
        {"neat/Left.java": "package neat;\nclass Left { public int f(int n) { return n + 1; } }"},
        ("public int", "@org.junit.Test public int")),
    "local becomes a parameter of a wider class": (
        f"void f() {{ ArrayList<A> n = next(1); {NOTE} }}", f"void f() {{ note(next(1)); }} private void note(List<A> n) {{ {NOTE} }}",
        ("ArrayList<A>", "char[]", "List<A>", "Object")),
    "argument's type goes out of sight": (
        "void put(Date d) { } void put(Random r) { } void f(Lib x) { Date d = x.date(); put(d); }",
        "void put(Date d) { } void put(Random r) { } void f(Lib x) { put(x.date()); }",
        ("Random r", "java.sql.Date r")),
    "helper tells its caller to return": (
        "void f(int a) { open(a); if (done(a)) return; flush(a); close(); }",
        "void f(int a) { if (early(a)) return; close(); } "
        "private boolean early(int a) { open(a); if (done(a)) return true; flush(a); return false; }",
        ("return false", "return true"), ("return; close(); } ", "close(); } ")),
    "helper gives null for nothing": (
        "void f(boolean on) { if (on) { Item i = find(1); if (i != null) { i.hold(); show(i); return; } } load(2); }",
        "void f(boolean on) { Item i = held(on); if (i != null) { show(i); return; } load(2); } "
        "private Item held(boolean on) { if (!on) return null; Item i = find(1); if (i != null) i.hold(); return i; }",
        ("if (i != null) i.hold();", "i.hold();"), ("if (!on) return null", "if (!on) return other")),
    "copies joined by a flag": (
        f"void f(int a) {{ {STEPS} }} void g(int a) {{ {STEPS} close(); }}",
        f"void f(int a) {{ run(a, false); }} void g(int a) {{ run(a, true); }} "
        f"private void run(int a, boolean last) {{ {STEPS} if (last) close(); }}",
        ("a, false", "a, a > 1")),
    "helper with statements in a loop's condition": (
        "void f() { while (true) { Item i = next(1); Log.info(i); if (!i.ok()) break; put(2); } }",
        "void f() { while (more()) put(2); } private boolean more() { Item i = next(1); Log.info(i); return i.ok(); }",
        ("while (more()) put(2);", "do put(2); while (more());")),
    "search that returns from within a try": (
        "void f(int[] all) { int at = -1; try { for (int i = 0; i < all.length; i++) { if (fits(all[i])) { at = i; break; } } } "
        "finally { close(); } if (at >= 0) put(at); }",
        "void f(int[] all) { int at = find(all); if (at >= 0) put(at); } private int find(int[] all) "
        "{ try { int i = 0; while (i < all.length) { if (fits(all[i])) return i; i += 1; } return -1; } finally { close(); } }",
        ("return -1; } finally { close(); } }", "} finally { } close(); return -1; }"), ("int i = 0; while", "long i = 0; while")),
    "switch extracted": (
        "void f(int k) { int n; switch (k) { case 1: open(); case 2: n = g(k); break; default: n = 0; } put(n); put(n); }",
        "void f(int k) { int n = of(k); put(n); put(n); } "
        "private int of(int k) { switch (k) { case 1: open(); case 2: return g(k); } return 0; }",
        ("case 2: return", "break; case 2: return")),
    "lock and resource in a helper": (
        "void f() { int n; synchronized (this) { try (In in = open(1)) { n = in.read(); } } put(n); put(n); }",
        "void f() { put2(); } private void put2() { int n = read(); put(n); put(n); } "
        "private int read() { synchronized (this) { try (In in = open(1)) { return in.read(); } } }",
        ("{ n = in.read(); } } put(n);", "{ n = in.read(); put(n); } }")),
    "guard within a lambda": (
        "void f(List<A> out) { each(x -> { if (x != null) { out.add(x); put(x); } }); }",
        "void f(List<A> out) { each(x -> keep(out, x)); } "
        "private void keep(List<A> out, A x) { if (null == x) return; out.add(x); put(x); }",
        ("each(x -> keep(out, x))", "List<A> own = new ArrayList<>(); each(x -> keep(own, x))", "out.add(x); put(x); } });",
         "new ArrayList<A>().add(x); put(x); } });")),
    "update and increment spelled out": (
        "int f(int[] a, int i) { a[i++] = g(1); i /= 2; return i; }", "int f(int[] a, int i) { a[i] = g(1); i++; return i / 2; }",
        ("a[i++]", "a[++i]")),
    "array named": (
        'void f() { put(new String[] {"a", g(1)}); }', 'void f() { String[] all = {"a", g(1)}; put(all); }',
        ("String[] all", "Object[] all")),
    "generic helper": (
        "void f() { List<A> all = new ArrayList<A>(); fill(all, 1); show(all); }",
        "void f() { this.<A>list(); } private <T> void list() { List<T> all = new ArrayList<T>(); fill(all, 1); show(all); }",
        ("new ArrayList<T>", "new LinkedList<T>")),
    "field passes what cannot write it": passed_on(
        "int n, k; void set(int v) { n = v; } List<A> all; private void open(int v) { k = v; } "
        "private void between() { all.clear(); System.out.println(k); }", ("k = v", "n = v"), ("all.clear()", "all.sort(null)")),
    "field that only a fixture sets": passed_on(
        "private int n; @Before public void start() { prepare(); } private void prepare() { n = 2; }",
        ("@Before ", ""), ("private int n", "@lombok.Setter private int n"), ("void start()", "void again() { prepare(); } void start()")),
    "field that only a constructor sets, in any file": tuple(
        shop(side, Till="class Till { int n; void g(Shop s) { n = s.n; } }") if isinstance(side, str) else side
        for side in passed_on("protected int n; Shop() { n = 2; }", ("n = s.n", "s.n = n"), ("protected", "public"))),
    "object was used before": (
        f"{BOX} void f(Box b) {{ b.draw(); put(b.wide()); }}", f"{BOX} void f(Box b) {{ b.draw(); int w = b.wide(); put(w); }}",
        ("b.draw(); put(b", "draw(); put(b", "b.draw(); int w = b.wide();", "int w = b.wide(); draw();")),
    "assignments change places": beside_a_rename(
        "int x, y; void f(int a) { x = a; y = a + 1; }", "int x, y; void f(int a) { y = a + 1; x = a; }", ("a + 1", "x + 1"), ("a + 1", "g(a)")),
    "declarations tidied": beside_a_rename(
        "void g(int a) throws Bad { put(a); } final int size = 3;", "@Deprecated private void g(final int a) { put(a); } static final int size = 3;",
        ("@Deprecated", "@NotNull"), ("= 3", "= next()")),
    "unused method removed": beside_a_rename(
        "private void spare() { put(1); }", "", ("private void", "@PostConstruct private void"), ("private void", "protected void")),
    "argument computed by the method instead": (
        "void f(A a) { show(a.name(), 2); } private void show(String s, int n) { Log.info(s); flush(n); }",
        "void f(A a) { show(a, 2); } private void show(A a, int n) { Log.info(a.name()); flush(n); }",
        ("private void", "public void"), ("{ Log.info(", "{ open(); Log.info(")),
    "moved method takes the field that it used": (
        shop("private final Table t = new Table(); void f() { stop(); } private void stop() { if (t.busy(1)) t.halt(2); }", Till="class Till { int a; }"),
        shop("private final Table t = new Table(); void f() { Till.stop(t); }",
             Till="class Till { int a; static void stop(Table t) { if (t.busy(1)) t.halt(2); } }"),
        ("Till.stop(t)", "Till.stop(null)")),
    "pulled-up method calls a new abstract one": (
        shop("", Base="abstract class Base { }", Left="class Left extends Base { int size() { return g(4); } void f() { put(size() + 1); } }"),
        shop("", Base="abstract class Base { abstract int size(); void f() { put(size() + 1); } }",
             Left="class Left extends Base { @Override int size() { return g(4); } }"),
        ("abstract int size();", "@Bean abstract int size();")),
    "method of a Future renamed": (
        "abstract class Job implements java.util.concurrent.Future<A> { public int stage() { Log.info(1); return 2; } }",
        "abstract class Job implements java.util.concurrent.Future<A> { public int phase() { Log.info(1); return 2; } }",
        ("stage", "state")),
    "namesake on a library's object": (
        "void close() { Log.info(1); flush(2); } void f(java.net.Socket s) { s.getOutputStream().close(); }",
        "void shut() { Log.info(1); flush(2); } void f(java.net.Socket s) { s.getOutputStream().close(); }",
        ("java.net.Socket s", "Optional<Shop> s", "getOutputStream", "get")),
    "overload chosen by what the JDK returns": (
        "boolean ok(java.io.File f) { String s = f.getName(); Log.info(s); return known(s); }",
        "boolean ok(java.io.File f) { return ok(f.getName()); } private boolean ok(String s) { Log.info(s); return known(s); }",
        ("getName", "getParentFile")),
    "constant of a wider type": (
        "boolean f(int c, long t) { Thread.sleep(60000); return c == 'e' && t * 5 > 9; }",
        "static final int E = 'e'; static final long N = 5, WAIT = 60 * 1000L; boolean f(int c, long t) { Thread.sleep(WAIT); return c == E && t * N > 9; }",
        ("long t", "int t"), ("Thread.sleep", "sleep")),
    "long literal for an int": (
        "long wait = java.util.concurrent.TimeUnit.MINUTES.toNanos(5);",
        "static final long WAIT = java.util.concurrent.TimeUnit.MINUTES.toNanos(5L); long wait = WAIT;", ("5L", "6L")),
    "empty array and fixed list named": (
        'void f() { put(new A[0], List.of("a")); }',
        'static final A[] NONE = new A[0]; static final List<String> ALL = List.of("a"); void f() { put(NONE, ALL); }',
        ("[0]", "[1]"), ("List.of", "Arrays.asList")),
    "field pulled up with a constant for its value": (
        shop("static final int ON = 1;", Base="class Base { }", Left="class Left extends Base { int state = Shop.ON; int f() { return state + 2; } }"),
        shop("static final int ON = 1;", Base="class Base { int state = Shop.ON; }", Left="class Left extends Base { int f() { return state + 2; } }"),
        ("static final", "static")),
    "class with a library's nested type changes its package": tuple(
        {f"{package}/Tab.java": f"package {package};\nimport org.lib.View;\nclass Tab extends View {{ void f(Listener l) {{ l.on(1); }} }}"}
        for package in ("a", "b")) + (("extends View", ""), ("Listener", "R")),
    "helper of a library's subclass takes the project's type": (
        f"static class Tab extends org.lib.View {{ public void f(Shop a) {{ begin(); {STEPS} }} }}",
        f"static class Tab extends org.lib.View {{ public void f(Shop a) {{ begin(); show(a); }} protected void show(Shop a) {{ {STEPS} }} }}",
        ("Shop a", "String a"), ("lib.View", "lib.View<Shop>")),
    "rename reaches anonymous and local classes and enum constants": (
        *edited(shop(OVERRIDERS, Base="class Base { int size() { Log.info(1); return 0; } }"), "size(", "count("),
        *((f"count() {{ return {n}", f"size() {{ return {n}") for n in (4, 5, 6)),
        *((f"size() {{ return {n}", f"count() {{ return {n}") for n in (4, 5, 6))),
    "helper in an enum whose constant has a body": (
        "enum E { A { int other(int a) { return 2; } }; int t(int b) { Log.info(b); return b * b + 1; } }",
        "enum E { A { int other(int a) { return 2; } }; int t(int b) { return w(b); } int w(int a) { Log.info(a); return a * a + 1; } }",
        ("other(", "w(")),
    "helper in a record or a Lombok class": (
        "record U(String n) { int f() { return n.trim().length(); } } @lombok.Data class V { String n; int f() { return n.trim().length(); } }",
        "record U(String n) { int f() { return bare().length(); } String bare() { return n.trim(); } } "
        "@lombok.Data class V { String n; int f() { return getBare().length(); } String getBare() { return n.trim(); } }",
        (" bare(", " n("), ("getBare", "getN")),
    "record's method renamed": (
        *edited("record P(int size) { public int padded() { return size + 8; } }", "padded", "wide"), ("wide", "size"), ("padded", "size")),
    "default method renamed, or used": (
        shop("interface S { default int old() { return 40 + 2; } default int t() { return 40 + 2; } }", X="record X(int x) implements Shop.S { }"),
        shop("interface S { default int w() { return 40 + 2; } default int t() { return w(); } }", X="record X(int x) implements Shop.S { }"),
        ("int x", "int old"), ("int x", "int w"), ("int x", "int w", "old", "w")),
    "method of records becomes a default": (
        shop("interface S { String name(); }", X='record X(String name) implements Shop.S { public String hi() { return "hi " + name(); } }'),
        shop('interface S { String name(); default String hi() { return "hi " + name(); } }', X="record X(String name) implements Shop.S { }")),
    "value named in front of a lock": (
        "int n; void f(int a) { synchronized (this) { put(a + 1); } }", "int n; void f(int a) { int b = a + 1; synchronized (this) { put(b); } }",
        ("a + 1", "n + 1")),
    "value named in front of a test": (
        "int n; boolean ready; void f() { if (ready) put(n + 1); }", "int n; boolean ready; void f() { int m = n + 1; if (ready) put(m); }",
        ("boolean ready", "volatile boolean ready")),
    "argument for a type variable": (
        "void f(List<String> l, String s) { open(); l.remove(s); }",
        "void f(List<String> l, String s) { drop(l, s); } private <T> void drop(List<T> l, T t) { open(); l.remove(t); }",
        ("String s", "int s"), ("String s", "char[] s")),
    "library's result named": (
        "void f(List<A> l) { l.remove(at(1)); }", "void f(List<A> l) { A a = at(1); l.remove(a); }", ("A a", "int a"),
        ("l.remove(at(1))", "put(at(1) == at(2))", "A a = at(1); l.remove(a)", "int a = at(1); int b = at(2); put(a == b)")),
    "switch named": (
        'Object f(int k) { return switch (k) { case 1 -> "a"; default -> "b"; }; }',
        'Object f(int k) { String r = switch (k) { case 1 -> "a"; default -> "b"; }; return r; }',
        ("String r", "var r", '"a"', "1", '"b"', "2.5"), ("String r", "double r", '"a"', "1", '"b"', "2")),
    "helper makes a variable": (
        "void f() { In r = open(1); r.skip(2); r.read(); }", "void f() { In r = in(); r.read(); } private In in() { In r = open(1); r.skip(2); return r; }",
        ("In r = open", "@Cleanup In r = open")),
    "fields change places or are pulled up": (
        shop("", Base="@MappedSuperclass class Base { }", U="@Entity class U extends Base { long id; String first; String last; }"),
        shop("", Base="@MappedSuperclass class Base { long id; }", U="@Entity class U extends Base { String last; String first; }"),
        ("@Entity", "@lombok.Data", "String last; String first", "String first; String last"), ("@Entity", "@lombok.Data", "long id;", "")),
    "test moved": (
        shop("", ATest=f"class ATest {{ int a; {TEST} }}", BTest="class BTest { int b; }"),
        shop("", ATest="class ATest { int a; }", BTest=f"class BTest {{ int b; {TEST} }}"),
        ("class BTest", "@Disabled class BTest"), ("int a;", "@BeforeEach void init() { open(); }")),
    "fixture pulled up": (
        shop("", Base="abstract class Base { }", ATest=f"class ATest extends Base {{ {FIXTURE} }} class Other {{ }}"),
        shop("", Base=f"abstract class Base {{ {FIXTURE} }}", ATest="class ATest extends Base { } class Other { }"),
        ("class Other", "class Other extends Base")),
    "test with a source renamed": (
        *edited('@MethodSource("all") void adds(int a) { put(a + 1); } static IntStream adds() { return of(1); }', "void adds", "void sums"),
        ('("all")', "")),
}

# Backwards, the method is new.
ONE_WAY = {"unused method removed"}
