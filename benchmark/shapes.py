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
def long_statement(size: int) -> Change:
    """Only a statement that is too large to align as a whole tells which field became which."""
    def table(fields: list[str], first: str, last: str) -> dict[str, str]:
        elements = ", ".join([first, *map(str, range(size)), last])
        return java("p.Big", [*(f"int {name};" for name in fields),
                              f"int[] table() {{ return new int[] {{{elements}}}; }}"])

    return Change(table(["low", "high"], "low", "high"), table(["top", "edge"], "edge", "top"),
                  [f"Rename Attribute {old} : int to {new} : int in class p.Big"
                   for old, new in [("low", "edge"), ("high", "top")]])
