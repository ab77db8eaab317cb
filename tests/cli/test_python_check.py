"""What `check` passes in Python, and what it must not."""

import tempfile
from pathlib import Path

import support

CART = '''"""A cart."""
import math
import os

RATE = 5


def rounded(amount, places=2):
    """Rounds."""
    scale = 10 ** places
    return math.floor(amount * scale) / scale


class Cart:
    def __init__(self):
        self._items = []

    def add(self, item):
        if item.price > 0:
            self._items.append(item)
        print(f"added {item.name}", 'again')

    def _sum(self):
        total = 0
        for each in self._items:
            total += each.price
        return total

    def total(self):
        return rounded(self._sum() * RATE, places=1)


os.umask(0)
'''
TILL = '''from shop.cart import Cart, rounded


def ring(item):
    cart = Cart()
    cart.add(item)
    return rounded(cart.total())
'''
BASE = {"shop/__init__.py": "", "shop/cart.py": CART, "shop/till.py": TILL}


def edited(*pairs, only="", base=BASE):
    """Replaces each old text with its new one, in the files whose paths hold `only`."""
    files = dict(base)
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert any(old in text for text in files.values()), old
        files = {path: text.replace(old, new) if only in path else text for path, text in files.items()}
    return files


def beside(text, *pairs):
    """A third file that the edit leaves alone."""
    return {**BASE, "shop/other.py": text}, {**edited(*pairs), "shop/other.py": text}


def alone(before, after):
    return {"a.py": before}, {"a.py": after}


PASSING = {
    "comments and docstrings": edited('"""Rounds."""', "# Rounds down.", '"""A cart."""', '"""The cart."""'),
    "tabs": edited("    ", "\t"),
    "line breaks, commas and quotes": edited("(amount, places=2)", "(\n    amount,\n    places=2,\n)", "'again'", '"again"',
                                             "return total", "return (\n            total\n        )"),
    "line endings and a byte order mark": {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in BASE.items()},
    "a local": edited("scale", "factor"),
    "a parameter in an f-string": edited("item)", "thing)", "item.", "thing.", only="cart"),
    "a parameter and its keyword": edited("places", "digits"),
    "a function and its import": edited("rounded", "truncated"),
    "a method": edited("total(", "due("),
    "an attribute": edited("_items", "_things"),
    "a constant": edited("RATE", "TAX_RATE"),
    "a class": edited("Cart", "Basket"),
}

FAILING = {
    "a statement joins a block": (edited("        print(", "            print("), "added-statement removed-statement"),
    "a statement leaves a loop": (edited("        return total", "            return total"),
                                  "added-statement removed-statement"),
    "a top-level statement": (edited("umask(0)", "umask(1)"), "changed-statement"),
    "a constant's value": (edited("RATE = 5", "RATE = 6"), "changed-declaration"),
    "a default": (edited("places=2", "places=3"), "changed-declaration"),
    "another import": (edited("import math", "import cmath as math"), "changed-file changed-file"),
    "the order of imports": (edited("import math\nimport os", "import os\nimport math"), "reordered"),
    "an operator that matching takes for another": (alone("def f(a):\n    return a is None\n",
                                                          "def f(a):\n    return a == None\n"), "changed-statement"),
    "a tuple of one": (alone("def f(a):\n    return (a)\n", "def f(a):\n    return (a,)\n"), "changed-statement"),
    "an index that becomes a tuple": (alone("def f(a):\n    a[0]\n", "def f(a):\n    a[0,]\n"), "changed-statement"),
    "a decorator that is called": (alone("@g\ndef f():\n    pass\n", "@g()\ndef f():\n    pass\n"), "changed-declaration"),
    "a raw string": (alone("A = '\\n'\n", "A = r'\\n'\n"), "changed-declaration"),
    "an `else` of another statement": (alone("for a in b:\n    if a:\n        f()\n    else:\n        g()\n",
                                             "for a in b:\n    if a:\n        f()\nelse:\n    g()\n"), None),
    "a method becomes a function": (alone("class A:\n    a = 1\n    def f(self):\n        return g(self)\n",
                                          "class A:\n    a = 1\ndef f(self):\n    return g(self)\n"), None),
    "a definition passes a statement": (alone("f()\ndef f():\n    pass\n", "def f():\n    pass\nf()\n"), "reordered"),
    "a docstring that is data": (alone('"""-a"""\nf(__doc__)\n', '"""-b"""\nf(__doc__)\n'), "changed-file"),
    "a new module": ({**BASE, "shop/math.py": ""}, "changed-file"),
    "a local that hides an import": (edited("scale", "math"), None),
    "a hole that keeps the old name": (edited("add(self, item)", "add(self, thing)", "if item", "if thing",
                                              "append(item)", "append(thing)"), None),
    "a local that prints its name": (alone("def f(a):\n    b = a\n    return f'{b=}'\n",
                                           "def f(a):\n    c = a\n    return f'{b=}'\n"), "changed-statement"),
    "a local among locals()": (alone("def f(a):\n    b = a\n    return g(locals())\n",
                                     "def f(a):\n    c = a\n    return g(locals())\n"), "changed-statement"),
    "a default that sees outside": (alone("def f(a):\n    return lambda a=a: a\n", "def f(a):\n    return lambda b=b: b\n"),
                                    None),
    "a global of a top-level block": (alone("if g:\n    a = 1\ndef f():\n    return a\n",
                                            "if g:\n    b = 1\ndef f():\n    return a\n"), "changed-statement"),
    "a keyword that keeps the old name": (edited("places=2", "digits=2", "** places", "** digits"), "changed-meaning"),
    "an untouched import": (edited("rounded", "truncated", only="cart"), "changed-file changed-meaning"),
    "an untouched caller of unknown type": (beside("def f(cart):\n    return cart.total()\n", "total(", "due("),
                                            "changed-meaning"),
    "an untouched override": (beside("from shop.cart import Cart\nclass Big(Cart):\n    def _sum(self):\n        return 0\n",
                                     "_sum", "_add_up"), "changed-declaration"),
    "a name in a string": (beside("def f(cart):\n    return getattr(cart, 'total')\n", "total(", "due("), "changed-meaning"),
    "keywords in a dictionary": (beside("from shop import cart\ncart.rounded(**options)\n", "places", "digits"),
                                 "changed-meaning"),
    "a library's method": (alone("class A(Thread):\n    def run(self):\n        work(1, 2)\n",
                                 "class A(Thread):\n    def go(self):\n        work(1, 2)\n"), "changed-declaration"),
    "a special method": (alone("class A:\n    def __len__(self):\n        return work(1, 2)\n",
                               "class A:\n    def size(self):\n        return work(1, 2)\n"), "changed-declaration"),
    "a constructor becomes a method": (alone("class A:\n    def __init__(self):\n        work(1, 2)\n",
                                             "class A:\n    def start(self):\n        work(1, 2)\n"), "changed-declaration"),
    "an escape that grows": (alone("A = '\\1' '2'\n", "A = '\\12'\n"), "changed-declaration"),
    "braces that become a hole": (alone("A = '{a}'\n", "A = f'{a}'\n"), "changed-declaration"),
    "braces that are halved": (alone("A = '{{'\n", "A = f'{{'\n"), "changed-declaration"),
    "text that becomes bytes": (alone("A = ''\n", "A = b''\n"), "changed-declaration"),
    "a quote in a raw string": (alone("A = r'\\''\n", "A = r\"'\"\n"), "changed-declaration"),
    "a chain of comparisons": (alone("A = [a < b > c]\n", "A = [(a < b) > c]\n"), "changed-declaration"),
    "a syntax error": (edited("total = 0", "total = = 0"), "unparsed"),
}


class PythonCheck(support.TestCase):
    def kinds(self, before, after, *arguments):
        scratch = Path(tempfile.mkdtemp(dir=self.tmp))
        sides = support.write_files(scratch / "before", before), support.write_files(scratch / "after", after)
        verdict = support.run_json("check", *sides, *arguments, status=None)
        return " ".join(sorted(entry["kind"] for entry in verdict["unexplained"]))

    def test_layout_and_safe_renames_pass(self):
        for name, after in PASSING.items():
            with self.subTest(name):
                self.assertEqual(self.kinds(BASE, after), "")

    def test_what_a_formatter_respells_passes(self):
        pairs = [(r"'I\'m'", '"I\'m"'), ('"a " "b"', '"a b"'), ('f"{a} " "{b}"', 'f"{a} {{b}}"'), ('f"a"', '"a"'),
                 (r"'\\d'", r"r'\d'"), ("{1: a if b else c}", "{1: (a if (b) else c)}"), ("lambda: a", "lambda: (a)")]
        sides = [{"a.py": "".join(f"A{i} = {text}\n" for i, text in enumerate(texts))} for texts in zip(*pairs)]
        self.assertEqual(self.kinds(*sides), "")

    def test_a_clause_that_comes_or_goes_is_listed_itself(self):
        first, second, third, last = "if a:\n  f()\n", "elif b:\n  g()\n", "elif c:\n  h()\n", "else:\n  i()\n"
        attempt, catch, close = "try:\n  f()\n", "except E:\n  g()\n", "finally:\n  h()\n"
        cases = ((first, second, ""), (first, second, last), (first, second, third + last), (first + second, third, last),
                 (attempt, catch, close), (attempt + catch, close, ""),
                 ("match a:\n  case 1: f()\n", "  case 2: g()\n", "  case 3: h()\n"))
        for number, (head, clause, tail) in enumerate(cases):
            sides = [self.folder(f"{number}-{i}", {"a.py": head + text + tail}) for i, text in enumerate((clause, ""))]
            for side, kind, order in ("before", "removed-statement", 1), ("after", "added-statement", -1):
                with self.subTest(head + clause + tail, side=side):
                    found = support.run_json("check", *sides[::order], status=1)["unexplained"]
                    self.assertEqual({each["kind"] for each in found}, {kind})
                    self.assertEqual((found[0][side]["startLine"], found[-1][side]["endLine"]),
                                     (head.count("\n") + 1, (head + clause).count("\n")))

    def test_a_changed_condition_hides_no_later_branch(self):
        sides = alone("if a:\n  f()\nelse:\n  g()\n", "if b:\n  f()\nelse:\n  h()\n")
        self.assertEqual(self.kinds(*sides), "changed-statement changed-statement")

    def test_all_else_is_listed(self):
        for name, (change, kinds) in FAILING.items():
            with self.subTest(name):
                found = self.kinds(*(change if isinstance(change, tuple) else (BASE, change)))
                self.assertEqual(found, kinds) if kinds else self.assertTrue(found)

    def test_a_renamed_call_on_an_unknown_type_needs_allowing(self):
        before = {**BASE, "shop/other.py": "def f(cart):\n    return cart.total()\n"}
        after = edited("total(", "due(", base=before)
        self.assertEqual(self.kinds(before, after), "changed-statement")
        self.assertEqual(self.kinds(before, after, "--allow", "Rename Method"), "")
