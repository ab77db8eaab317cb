"""Changes for `check` that move code or reshape it, each with look-alikes. Sides are as in check_cases.py."""

from check_cases import edited, files

GUARD = 'if (sealed) throw new IllegalStateException("It is sealed.  Use another.");'
AREA = "int area(Box b, int n) { Log.info(b.wide); return b.wide * b.high + n; }"
BOX = "package shop;\nclass Box {{\n int wide;\n int high;\n {}\n}}\n"
PARSE = "int parse(String s) { String t = s.trim(); if (t.isEmpty()) { return 0; } return Numbers.of(t) + 1; }"
SHOW = 'public String toString() { Log.info(size); return "size " + size * 2; }'
SCORE = "public int score(int n) { Log.info(size); return size * n + 1; }"


def shop(body, **classes):
    return {**files(body), **{f"shop/{name}.java": f"package shop;\n{text}\n" for name, text in classes.items()}}


def boxed(body, members=""):
    return {**files(body), "shop/Box.java": BOX.format(members)}


def pulled_up(method, sibling="", base="abstract class Base { int size; %s }"):
    return (shop("", Base=base % "", Left=f"class Left extends Base {{ {method} }} {sibling}"),
            shop("", Base=base % method, Left=f"class Left extends Base {{ }} {sibling}"))


def moved(before, after):
    return (shop(f"{before} int f() {{ return parse(\"a\"); }}", Till="class Till { int g() { return 1; } }"),
            shop('int f() { return Till.parse("a"); }', Till=f"class Till {{ int g() {{ return 1; }} {after} }}"))


CUSTOMER = """private String street; private int floor = 1;
    Shop(String street) { this.street = street; }
    void move(String to) { street = to; floor = floor + 2; }
    String label() { Log.info(street); return street + floor; }"""
SPLIT_CUSTOMER = shop("""private final Address address;
    Shop(String street) { address = new Address(street); }
    void move(String to) { address.setStreet(to); address.setFloor(address.getFloor() + 2); }
    String label() { Log.info(address.getStreet()); return address.getStreet() + address.getFloor(); }""",
                      Address="""class Address { private String street; private int floor = 1;
    Address(String street) { this.street = street; }
    String getStreet() { return street; } void setStreet(String street) { this.street = street; }
    int getFloor() { return floor; } void setFloor(int floor) { this.floor = floor; } }""")
AS_RECEIVER = (boxed(f"static {AREA} int f(Box x) {{ return area(x, 2); }}"),
               boxed("int f(Box x) { return x.area(2); }",
                     "int area(int n) { Log.info(wide); return wide * high + n; }"))
LATE = ("void f(int a) { String s; s = name(a + 1); put(s); if (a > 2) { s = name(a); put(s); } }",
        "void f(int a) { put(name(a + 1)); if (a > 2) { put(name(a)); } }")
BRANCHES = ("int f(int a) { open(); int n; if (a > 9) { Log.warn(a); n = 9; } else { n = a + 1; } return n * n; }",
            "int f(int a) { open(); int n = limit(a); return n * n; } "
            "private int limit(int a) { if (a > 9) { Log.warn(a); return 9; } return a + 1; }")
NOTE = "void note(int n) { Log.info(n + 1); flush(n); }"
REUSED = (f"void f(int a) {{ open(); Log.info(a + 1); flush(a); }} {NOTE}", f"void f(int a) {{ open(); note(a); }} {NOTE}")
WIDENED = ('void f(int n, long at) { if (n > 0) { sleep(at + n); Log.info("for " + n); } }',
           'void f(int n, long at) { rest(n, at); } '
           'private void rest(long n, long at) { if (n > 0) { sleep(at + n); Log.info("for " + n); } }')
PATTERN = ('Object f(String s) { return java.util.regex.Pattern.compile("a").matcher(s); }',
           'static final java.util.regex.Pattern A = java.util.regex.Pattern.compile("a"); '
           'Object f(String s) { return A.matcher(s); }')
ITERABLE = ("class Bag implements Iterable<String> { List<String> all; "
            "public Iterator<String> iterator() { Log.info(all); return all.iterator(); } "
            "public int count() { Log.warn(all); return all.size() + 1; } }")

PURE = {
    "method of an Iterable renamed": edited(ITERABLE, "count(", "total("),
    "method made static": edited(f"private {PARSE} int f() {{ return parse(\"a\"); }}", "private", "private static"),
    "method made static where it moves": moved(f"private {PARSE}", f"static {PARSE}"),
    "parameter becomes the receiver": AS_RECEIVER,
    "moved method gets less access": moved(f"public static {PARSE}", f"static {PARSE}"),
    "annotated method inlined": (
        f"void f(int a) {{ open(); note(a); }} @SafeVarargs @javax.annotation.Nullable private {NOTE}",
        "void f(int a) { open(); Log.info(a + 1); flush(a); }"),
    "suppression follows extracted code": (
        '@SuppressWarnings("all") void f(int a) { open(); Log.info(a + 1); flush(a); }',
        f'void f(int a) {{ open(); note(a); }} @SuppressWarnings("all") private {NOTE}'),
    "local becomes the helper's parameter": (
        "void f(int a) { open(); final int n = next(a); Log.info(n + 1); flush(n); }",
        f"void f(int a) {{ open(); note(next(a)); }} private {NOTE}"),
    "variable assigned after its declaration": LATE,
    "toString pulled up into the only subclass's base": pulled_up(SHOW),
    "method pulled up past its interface": (
        shop("", Base="class Base { int size; }", Rated="interface Rated { int score(int n); }",
             Left=f"class Left extends Base implements Rated {{ {SCORE} }}"),
        shop("", Base=f"class Base {{ int size; {SCORE} }}", Rated="interface Rated { int score(int n); }",
             Left="class Left extends Base implements Rated { }")),
    "fields behind getters of an extracted class": (CUSTOMER, SPLIT_CUSTOMER),
    "helper with a return in each branch": BRANCHES,
    "helper whose guard was an if": (
        "void f(int a) { if (a > 1) { Log.info(a); flush(a + 2); } close(); }",
        "void f(int a) { note(a); close(); } private void note(int a) { if (a <= 1) return; Log.info(a); flush(a + 2); }"),
    "helper whose returns were a ternary": (
        "void f(int a, int b) { put(a == 0 ? b - 1 : a - 2); }",
        "void f(int a, int b) { put(at(a, b)); } private int at(int a, int b) { if (a == 0) return b - 1; return a - 2; }"),
    "int passed as a long that it became anyway": WIDENED,
    "pattern compiled once": PATTERN,
    "existing helper reused": REUSED,
    "existing constant reused": edited('static final String ID = "id"; void f() { put("id", 1); }', 'put("id"', "put(ID"),
    "prefix of a string named": ('void f() { put("a.b", 1); }', 'static final String A = "a"; void f() { put(A + ".b", 1); }'),
    "constructor that only calls another inlined": (
        "private Shop(int a) { this(a, 2); } Shop(int a, int b) { put(a - b); } static Shop of(int a) { return new Shop(a); }",
        "Shop(int a, int b) { put(a - b); } static Shop of(int a) { return new Shop(a, 2); }"),
}


def miss(sides, *replacements, side=1):
    """The change, with an edit on one side."""
    sides = [files(each) for each in sides]
    sides[side] = edited(sides[side], *replacements)[1]
    return tuple(sides)


def both(sides, *replacements):
    return miss(miss(sides, *replacements), *replacements, side=0)


NEAR_MISSES = {
    "iterator renamed": edited(ITERABLE, "> iterator(", "> each("),
    "locked method made static": edited(f"synchronized {PARSE}", "synchronized", "static synchronized"),
    "overridden method made static": edited(
        f"{PARSE} static class Sub extends Shop {{ int parse(String s) {{ return 7; }} }}", "int parse", "static int parse"),
    "test made static": edited(f"@Test {PARSE}", "@Test", "@Test static"),
    "parameter that may be null becomes the receiver": miss(
        miss(AS_RECEIVER, "Log.info(b.wide);", "Log.info(b.wide); put(b == null);", side=0),
        "Log.info(wide);", "Log.info(wide); put(this == null);"),
    "another object becomes the receiver": miss(AS_RECEIVER, "x.area", "new Box().area"),
    "moved handler gets less access": moved(f"@Subscribe public static {PARSE}", f"@Subscribe static {PARSE}"),
    "transactional method inlined": miss(PURE["annotated method inlined"], "@SafeVarargs", "@Transactional", side=0),
    "telling annotation goes with extracted code": both(
        PURE["suppression follows extracted code"], "SuppressWarnings", "Retry"),
    "local becomes a wider parameter": miss(PURE["local becomes the helper's parameter"], "note(int", "note(long"),
    "late assignment is read after its branch": miss(
        miss(LATE, "put(s); } }", "} put(s); }", side=0), "{ put(name(a)); }", "{ } put(name(a));"),
    "late assignment is read on the next round": (
        "void f(int a) { String s = null; s = name(1); while (go()) { put(s); s = name(a); } }",
        "void f(int a) { String s = name(1); while (go()) { put(s); String t = name(a); } }"),
    "toString pulled up for a sibling too": pulled_up(SHOW, "class Right extends Base { }"),
    "toString pulled up for an anonymous sibling": pulled_up(SHOW, "class Right { Base b = new Base() { }; }"),
    "toString pulled up into a class that is made": pulled_up(
        SHOW, "class Right { Base b = new Base(); }", "class Base { int size; %s }"),
    "extracted class is shared": miss((CUSTOMER, SPLIT_CUSTOMER), "private final", "private static"),
    "extracted class has two objects": miss(
        (CUSTOMER, SPLIT_CUSTOMER), "Address address;", "Address address; private final Address other;",
        "(street); }\n    void move(String to) { address.", "(street); other = new Address(street); }\n"
        "    void move(String to) { other."),
    "getter of an extracted class does more": miss((CUSTOMER, SPLIT_CUSTOMER), "return street;", "return street.trim();"),
    "extracted class is used before it is made": miss(
        miss((CUSTOMER, SPLIT_CUSTOMER), "{ this.street = street; }", "{ label(); this.street = street; }", side=0),
        "{ address = new", "{ label(); address = new"),
    "helper returns from a loop": miss(BRANCHES, "if (a > 9) { Log.warn(a);", "while (a > 9) { Log.warn(a); if (--a < 12)"),
    "helper's guard lets NaN through": both(PURE["helper whose guard was an if"], "int a", "double a"),
    "ternary converts what the helper returned": (
        "void f(int a, double b) { put(a == 0 ? b : a); }",
        "void f(int a, double b) { put(at(a, b)); } private Object at(int a, double b) { if (a == 0) return b; return a; }"),
    "int passed as a long no longer overflows": both(WIDENED, "at + n", "n * n + at"),
    "another library's pattern compiled once": both(PATTERN, "java.util.regex", "org.lib"),
    "reused helper is overridden": both(REUSED, NOTE, NOTE + " static class Sub extends Shop { void note(int n) { } }"),
    "reused helper is overridden anonymously": both(REUSED, NOTE, NOTE + " Shop s = new Shop() { void note(int n) { } };"),
    "reused constant is not final": both(PURE["existing constant reused"], "static final", "static"),
    "joined strings make another escape": (
        r'void f() { put("\12"); }', r'static final String A = "\1"; void f() { put(A + "2"); }'),
}

# Backwards, the first is paired otherwise, and the second widens access.
ONE_WAY = {"fields behind getters of an extracted class", "moved handler gets less access"}

COMPARE = "public int compare(Line x, Line y) { return x.cost() < y.cost() ? limit - 1 : 1; }"
ANONYMOUS = f"void f(List<Line> all, int limit) {{ all.sort(new Comparator<Line>() {{ {COMPARE} }}); }}"
LOOP = ("List<Long> f(List<Line> all) { List<Long> out = new ArrayList<>(); "
        "for (Line x : all) { if (x.cost() > 5) { out.add(x.cost() * 2); } } return out; }")
PIPELINE = ("List<Long> f(List<Line> all) { return all.stream().filter(x -> x.cost() > 5).map(x -> x.cost() * 2)"
            ".collect(Collectors.toList()); }")
NESTED = "void f(int a, int b) { if (a > 1) { if (b < 2) { pack(a + b); ship(); } } }"
JOINED = "void f(int a, int b) { if (a > 1 && b < 2) { pack(a + b); ship(); } }"
APART = "void open() { lights(1 + n); sign(2); door(3); } void fill() { till(n * 4); count(5); ring(6); }"
TOGETHER = "void start() { lights(1 + n); sign(2); door(3); till(n * 4); count(5); ring(6); }"
PARTS = "void f(String street, String city) { begin(1); stop(street, city, n + 2); end(3); }"
WHOLE = "void f(Address address) { begin(1); stop(address, n + 2); end(3); }"
LOCAL = "void f() { int rank = n + 3; open(1); put(rank * 2); put(rank); }"
FIELD = "private int rank; void f() { rank = n + 3; open(1); put(rank * 2); put(rank); }"


def unprovable(name, *sides):
    """A rewrite that passes by itself, unless a variable whose annotation may act stands in the way of a proof."""
    return name, *(side.replace("{", "{ @Cleanup Lamp lamp = on();", 1) for side in sides)


# Changes that pass only if the type is allowed. Every mutant of the new side must fail whatever is allowed.
REWRITES = [
    ("Replace Anonymous With Class", ANONYMOUS,
     "void f(List<Line> all, int limit) { all.sort(new ByCost(limit)); } "
     f"static class ByCost<T> implements Comparator<Line> {{ int limit; ByCost(int limit) {{ this.limit = limit; }} {COMPARE} }}"),
    ("Replace Anonymous With Lambda", ANONYMOUS,
     "void f(List<Line> all, int limit) { all.sort((a, b) -> a.cost() < b.cost() ? limit - 1 : 1); }"),
    ("Replace Loop With Pipeline", LOOP, PIPELINE),
    ("Replace Pipeline With Loop", PIPELINE, LOOP),
    unprovable("Merge Conditional", NESTED, JOINED),
    unprovable("Split Conditional", JOINED, NESTED),
    unprovable("Merge Conditional", "int f(int a, int b) { if (a > 1) return 7; if (b < 2) return 7; return a + b; }",
               "int f(int a, int b) { if (a > 1 || b < 2) return 7; return a + b; }"),
    unprovable("Invert Condition", "void f(int a, int b) { if (a > 1 && b != 2) { pack(a + b); ship(); } }",
               "void f(int a, int b) { if (a <= 1 || b == 2) { return; } pack(a + b); ship(); }"),
    unprovable("Replace Conditional With Ternary", "void f(int a) { if (a > 1) { n = a * 3; } else { n = a - 4; } }",
               "void f(int a) { n = a > 1 ? a * 3 : a - 4; }"),
    unprovable("Merge Catch", "void f() { try { put(1); } catch (A e) { fail(e, n + 2); } catch (B e) { fail(e, n + 2); } }",
               "void f() { try { put(1); } catch (A | B e) { fail(e, n + 2); } }"),
    ("Try With Resources", "int f() { In in = open(n + 1); try { return in.read() * 2; } finally { in.close(); } }",
     "int f() { try (In in = open(n + 1)) { return in.read() * 2; } }"),
    ("Merge Method", APART, TOGETHER),
    ("Split Method", TOGETHER, APART),
    ("Merge Parameter", PARTS, WHOLE),
    ("Split Parameter", WHOLE, PARTS),
    ("Replace Variable With Attribute", LOCAL, FIELD),
    ("Replace Attribute With Variable", FIELD, LOCAL),
    ("Extract Attribute", 'boolean f(String s) { return Pattern.compile("a", 1 + 2).matcher(s).find(); }',
     'static final Pattern A = Pattern.compile("a", 1 + 2); boolean f(String s) { return A.matcher(s).find(); }'),
    ("Extract Method", "void f() { Log.info(next(1) + 1); flush(next(1)); }", f"void f() {{ note(next(1)); }} private {NOTE}"),
    ("Extract And Move Method", shop("void f() { Log.info(next(1) + 1); flush(next(1)); }", Till="class Till { int a; }"),
     shop("void f() { Till.note(next(1)); }", Till=f"class Till {{ int a; static {NOTE} }}")),
    ("Inline Variable", "int f() { int v = next(1); put(v + 2); return v; }", "int f() { put(next(1) + 2); return next(1); }"),
    ("Assert Throws", "@Test(expected = Bad.class) public void t() { open(1); put(n + 2); }",
     "@Test public void t() { open(1); assertThrows(Bad.class, () -> put(n + 2)); }"),
    ("Replace Conditional With Assumption", "@Test public void t() { if (!(n > 1)) { return; } put(2); }",
     "@Test public void t() { assumeTrue(n > 1); put(2); }"),
    ("Replace Assertion With Assumption", *edited("@Test public void t() { assertTrue(n > 1); put(2); }", "assert", "assume")),
]

MINUS = "int minus(int a, int b) { return a - b; } int f() { return minus(1, 2); }"
SWAPPED = ("int a, int b", "int b, int a", "(1, 2)", "(2, 1)")
FORGETFUL_REWRITES = {
    "method reference keeps its order": edited(MINUS + " Operator g() { return this::minus; }", *SWAPPED),
    "call keeps its order": edited(MINUS + " int g() { return minus(3, 4); }", *SWAPPED),
    "ternary unboxes": ("Integer f(boolean b, Integer v) { if (b) { return 0; } else { return v; } }",
                        "Integer f(boolean b, Integer v) { return b ? 0 : v; }"),
    "return ends only the lambda": ("void f(List<A> l) { for (A a : l) { if (a.done()) return; put(a); } }",
                                    "void f(List<A> l) { l.forEach(a -> { if (a.done()) return; put(a); }); }"),
}
