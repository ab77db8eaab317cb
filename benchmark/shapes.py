"""Generated changes of any size, each with the refactorings that are in it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    before: dict[str, str]
    after: dict[str, str]
    expected: list[str]


SHAPES: dict[str, Callable[[int], Change]] = {}


def shape(make: Callable[[int], Change]) -> Callable[[int], Change]:
    SHAPES[make.__name__.replace("_", "-")] = make
    return make


def java(name: str, members: Iterable[str], heading: str = "") -> dict[str, str]:
    package, _, simple = name.rpartition(".")
    body = "".join(f"    {member}\n" for member in members)
    return {f"{name.replace('.', '/')}.java": f"package {package};\n\nclass {simple}{heading} {{\n{body}}}\n"}


def tree(classes: Iterable[dict[str, str]]) -> dict[str, str]:
    return {path: text for files in classes for path, text in files.items()}


def method(name: str, number: int) -> str:
    return f'long {name}(long a) {{ long b = a * {number} + base; Audit.record("sum", b); return b - limit; }}'


def signature(name: str) -> str:
    return f"package {name}(a long) : long"


PATTERN = ["private int count;", "void run() { count++; Log.step(count); }", "boolean done() { return count > 0; }"]


@shape
def renamed_classes(size: int) -> Change:
    before, after = (tree(java(name.format(i), [*PATTERN, f"int id() {{ return {i}; }}"]) for i in range(size))
                     for name in ("p.Op{}Action", "q.Op{}Handler"))
    moves = (f"Move And Rename Class p.Op{i}Action moved and renamed to q.Op{i}Handler" for i in range(size))
    return Change(before, after, ["Rename Package p to q", *moves])


@shape
def renamed_equal_classes(size: int) -> Change:
    before, after = (tree(java(name.format(i), PATTERN) for i in range(size))
                     for name in ("p.Op{}Action", "q.Op{}Handler"))
    return Change(before, after, renamed_classes(size).expected)


@shape
def moved_namesakes(size: int) -> Change:
    before, after = (tree(java(f"{root}.m{i}.Module", PATTERN) for i in range(size)) for root in "pq")
    return Change(before, after, ["Rename Package p to q",
                                  *(f"Move Class p.m{i}.Module moved to q.m{i}.Module" for i in range(size))])


def method_renames(size: int, owner: str = "p.Big") -> list[str]:
    return [f"Rename Method {signature(f'calc{i}')} renamed to {signature(f'compute{i}')} in class {owner}"
            for i in range(size)]


@shape
def renamed_methods(size: int) -> Change:
    before = java("p.Big", (method(f"calc{i}", i) for i in range(size)))
    after = java("p.Big", (method(f"compute{i}", i) for i in reversed(range(size))))
    return Change(before, after, method_renames(size))


@shape
def renamed_equal_methods(size: int) -> Change:
    before, after = (java("p.Big", (method(f"{verb}{i}", 2) for i in range(size))) for verb in ("calc", "compute"))
    return Change(before, after, method_renames(size))


@shape
def native_declarations(size: int) -> Change:
    before, after = (java("p.Big", (f"native void call{i}({kind} handle);" for i in range(size)))
                     for kind in ("int", "long"))
    return Change(before, after, [f"Change Parameter Type handle : int to handle : long in method package "
                                  f"call{i}(handle long) : void from class p.Big" for i in range(size)])


@shape
def arrays(size: int) -> Change:
    """Methods of 200 statements, each of which renames its array and changes every tenth of its 100 elements."""
    def table(name: str, i: int, step: int) -> str:
        return f"int[] {name}{i} = {{{', '.join(str(i * 100 + k + step * (k % 10 == 0)) for k in range(100))}}};"

    def methods(name: str, step: int) -> Iterable[str]:
        for first in range(0, size, 200):
            tables = (f"{table(name, i, step)} use({name}{i});\n" for i in range(first, min(size, first + 200)))
            yield f"void fill{first // 200}() {{\n{''.join(tables)}}}"

    return Change(java("p.Big", methods("row", 0)), java("p.Big", methods("line", 1)),
                  [f"Rename Variable row{i} : int[] to line{i} : int[] in method package fill{i // 200}() : void "
                   "from class p.Big" for i in range(size)])


@shape
def moved_namesake_methods(size: int) -> Change:
    def classes(holder: str) -> dict[str, str]:
        return tree(java(f"p.{role}{i}", [f"int {role.lower()}{i};", *[method("price", i)] * (role == holder)])
                    for i in range(size) for role in ("Order", "Tariff"))

    return Change(classes("Order"), classes("Tariff"),
                  [f"Move Method {signature('price')} from class p.Order{i} to {signature('price')} from class "
                   f"p.Tariff{i}" for i in range(size)])


@shape
def pushed_down(size: int) -> Change:
    members = ["long base;", method("price", 2)]

    def classes(above: list[str], below: list[str]) -> dict[str, str]:
        return java("p.Base", above) | tree(java(f"p.Kind{i}", below, " extends Base") for i in range(size))

    return Change(classes(members, []), classes([], members),
                  [f"Push Down {kind} {member} from class p.Base to {member} from class p.Kind{i}" for i in range(size)
                   for kind, member in [("Method", signature("price")), ("Attribute", "package base : long")]])


@shape
def renamed_fields(size: int) -> Change:
    before = java("p.Big", (f'String oldKey{i} = "key";' for i in range(size)))
    after = java("p.Big", [*(f"void added{i}() {{}}" for i in range(size)),
                           *(f'String newKey{i} = "key";' for i in range(size))])
    return Change(before, after, [f"Rename Attribute oldKey{i} : String to newKey{i} : String in class p.Big"
                                  for i in range(size)])


@shape
def lombok_fields(size: int) -> Change:
    """Only the calls of getters that nobody wrote tell which field became which."""
    def bean(name: str) -> dict[str, str]:
        return java("p.Big", (f"@lombok.Getter int {name}{i}; void use{i}() {{ Log.step(get{name.title()}{i}()); }}"
                              for i in range(size)))

    return Change(bean("low"), bean("top"),
                  [f"Rename Attribute low{i} : int to top{i} : int in class p.Big" for i in range(size)])


def step(i: int) -> str:
    return f'Parser.open{i}("rule {i}", state); Parser.close{i}(state, {i});'


@shape
def extracted_methods(size: int) -> Change:
    """Methods that are each cut into 100 helpers."""
    parts = [range(first, min(size, first + 100)) for first in range(0, size, 100)]
    before = java("p.Big", (f"void run{n}() {{ {' '.join(map(step, part))} }}" for n, part in enumerate(parts)))
    after = java("p.Big", [*(f"void run{n}() {{ {' '.join(f'step{i}();' for i in part)} }}"
                             for n, part in enumerate(parts)),
                           *(f"void step{i}() {{ {step(i)} }}" for i in range(size))])
    return Change(before, after, [f"Extract Method package step{i}() : void extracted from package run{i // 100}() : "
                                  "void in class p.Big" for i in range(size)])


@shape
def split_among_renames(size: int) -> Change:
    renames = renamed_methods(size)
    halves = [f"{step(1)} {step(2)}", f"{step(3)} {step(4)}"]

    def with_members(files: dict[str, str], members: str) -> dict[str, str]:
        return {path: f"{text.rstrip()[:-1]}{members}}}\n" for path, text in files.items()}

    return Change(with_members(renames.before, f"void parse() {{ {' '.join(halves)} }}"),
                  with_members(renames.after, f"void head() {{ {halves[0]} }} void tail() {{ {halves[1]} }}"),
                  [*renames.expected, "Split Method package parse() : void to [package head() : void, package "
                                      "tail() : void] in class p.Big"])


@shape
def shifted_statements(size: int) -> Change:
    """Every statement changes, and as many new ones come before them."""
    def run(name: str, added: int) -> dict[str, str]:
        lines = [*(f"assert ready{i};" for i in range(added)),
                 *(f'int {name}{i} = Table.read{i}("column {i}");' for i in range(size))]
        return java("p.Big", ["void run() {", *lines, "}"])

    return Change(run("cell", 0), run("value", size),
                  [f"Rename Variable cell{i} : int to value{i} : int in method package run() : void from class p.Big"
                   for i in range(size)])


@shape
def long_chains(size: int) -> Change:
    """Chains of 250 calls that each gain one in the middle. Only they tell which field became which."""
    def chains(first: str, last: str, added: str) -> Iterable[str]:
        for n in range(0, size, 250):
            calls = [f".add{k % 7}({n + k})" for k in range(250)]
            yield from (f"int {name}{n};" for name in sorted([first, last]))
            yield (f"void fill{n}() {{ of({first}{n}){''.join(calls[:125])}{added}{''.join(calls[125:])}"
                   f".end({last}{n}); }}")

    return Change(java("p.Big", chains("high", "low", "")), java("p.Big", chains("top", "edge", ".skip()")),
                  [f"Rename Attribute {old}{n} : int to {new}{n} : int in class p.Big" for n in range(0, size, 250)
                   for old, new in [("low", "edge"), ("high", "top")]])


@shape
def long_conditions(size: int) -> Change:
    """Conditions of 50 tests, each split after the 40th."""
    def guards(joint: str) -> Iterable[str]:
        for n in range(0, size, 50):
            tests = [f"has{k}({n})" for k in range(50)]
            yield f"void run{n}() {{ if ({' && '.join(tests[:40])}{joint}{' && '.join(tests[40:])}) go({n}); }}"

    def tests(n: int, numbers: range) -> str:
        return f"if({' && '.join(f'has{k}({n})' for k in numbers)})"

    return Change(java("p.Big", guards(" && ")), java("p.Big", guards(") if (")),
                  [f"Split Conditional {tests(n, range(50))} to [{tests(n, range(40))}, {tests(n, range(40, 50))}] in "
                   f"method package run{n}() : void from class p.Big" for n in range(0, size, 50)])


@shape
def nested_extractions(size: int) -> Change:
    """Methods that are each cut into ten helpers, of which each calls the next."""
    starts = range(0, size, 10)
    before = java("p.Big", (f"void run{n}() {{ {' '.join(map(step, range(n, n + 10)))} }}" for n in starts))
    after = java("p.Big", [*(f"void run{n}() {{ step{n}(); }}" for n in starts),
                           *(f"void step{i}() {{ {step(i)} {f'step{i + 1}();' * (i % 10 < 9)} }}"
                             for i in range(size))])
    return Change(before, after, [f"Extract Method package step{i}() : void extracted from package run{i - i % 10}() : "
                                  "void in class p.Big" for i in range(size)])


@shape
def split_classes(size: int) -> Change:
    """Classes of ten methods. Two of the five in each part have names that all the classes share."""
    def names(i: int, part: str) -> list[str]:
        return [f"{part.lower()}{suffix}" for suffix in ("First", "Last", f"A{i}", f"B{i}", f"C{i}")]

    def holder(name: str, i: int, *parts: str) -> dict[str, str]:
        return java(f"p.{name}{i}", (method(each, i) for part in parts for each in names(i, part)))

    numbers, parts = range(size // 10), ("Read", "Write")
    return Change(tree(holder("Store", i, *parts) for i in numbers),
                  tree(holder(part, i, part) for i in numbers for part in parts),
                  [*(f"Split Class p.Store{i} split to [p.Read{i}, p.Write{i}]" for i in numbers),
                   *(f"Move Method {signature(name)} from class p.Store{i} to {signature(name)} from class p.{part}{i}"
                     for i in numbers for part in parts for name in names(i, part))])


@shape
def class_renamed_with_methods(size: int) -> Change:
    before, after = (java(name, (method(f"{verb}{i}", i) for i in range(size)))
                     for name, verb in [("p.Big", "calc"), ("q.BigSums", "compute")])
    return Change(before, after, ["Rename Package p to q", "Move And Rename Class p.Big moved and renamed to q.BigSums",
                                  *method_renames(size, "q.BigSums")])


@shape
def long_statement(size: int) -> Change:
    """Only a statement that is too large to align as a whole tells which field became which."""
    def table(fields: list[str], first: str, last: str) -> dict[str, str]:
        elements = ", ".join([first, *map(str, range(size)), last])
        return java("p.Big", [*(f"int {name};" for name in fields),
                              f"int[] table() {{ return new int[] {{{elements}}}; }}"])

    return Change(table(["low", "high"], "low", "high"), table(["top", "edge"], "edge", "top"),
                  [f"Rename Attribute {old} : int to {new} : int in class p.Big"
                   for old, new in [("low", "edge"), ("high", "top")]])


def named_values(size: int, value: str, start: str = "") -> Change:
    before, after = (java("p.Big", ["void run(int x) {", start, *(line.format(i=i) for i in range(size)), "}"])
                     for line in (f"use{{i}}({value});", f"int copy{{i}} = {value}; use{{i}}(copy{{i}});"))
    return Change(before, after, [f"Extract Variable copy{i} : int in method package run(x int) : void from class p.Big"
                                  for i in range(size)])


@shape
def copied_variable(size: int) -> Change:
    """One method copies a variable, which is assigned again, before each of its uses."""
    return named_values(size, "x", "x++;")


@shape
def extracted_variables(size: int) -> Change:
    return named_values(size, "price(x, {i})")
