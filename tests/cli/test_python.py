"""Python, through each command that reads code."""

import json

import support

PRICES = '''import math
from typing import List


def rounded(amount, places=2):
    scale = 10 ** places
    return math.floor(amount * scale) / scale


class Cart:
    def __init__(self, owner):
        self.owner = owner
        self.prices: List[int] = []

    @staticmethod
    def describe(prices, unit):
        """One line for each price."""
        lines = []
        for price in sorted(prices):
            if price > 0:
                lines.append(f"{price} {unit}")
        lines.append("total: %d" % sum(prices))
        return "\\n".join(lines)

    def total(self):
        amount = sum(self.prices)
        return rounded(amount, places=1)
'''
RENAMED = PRICES.replace("amount = ", "due = ").replace("rounded(amount, places=1)", "rounded(due, places=1)")
RENAME = "Rename Variable amount to due in method public total() from class prices.Cart"


def statuses(report):
    return [(commit["status"], [note["reason"] for note in commit["notes"]]) for commit in report["commits"]]


class Reading(support.TestCase):
    def test_a_file_gives_the_same_however_it_was_saved(self):
        ways = {
            "crlf": lambda text: text.replace("\n", "\r\n"),
            "bom": lambda text: "\ufeff" + text,
            "tabs": lambda text: text.replace("    ", "\t"),
            "mixed": lambda text: text.replace("        ", "\t"),
            "feeds": lambda text: text.replace("\n\n\n", "\n\f\n").rstrip(),
            "latin": lambda text: ("# caf\xe9\n" + text).encode("latin-1"),
        }
        report = self.diff(*({f"shop/{name}.py": way(text) for name, way in ways.items()} for text in (PRICES, RENAMED)))
        self.assertEqual(support.descriptions(report), sorted(RENAME.replace("prices", name) for name in ways))
        self.assertEqual(statuses(report), [("complete", [])])

    def test_both_versions_of_the_language_are_read(self):
        lines = ['print "a", NAME', "print >>out, NAME,", "exec NAME in {}", "x = `a` <> 0777L + NAME",
                 "try: pass\n    except E, e: raise E, NAME", "async = await = type(NAME)", "g(lambda (a, b): NAME)",
                 "match NAME:\n        case [1, *rest] | {'k': P(x=_)} if rest: pass\n        case _:\n            pass",
                 "async with (a as b, c as d): await NAME", "type Pair[T] = tuple[T, T]\n    g(NAME)",
                 "try: g(NAME)\n    except* E as e: pass", 'g(f"{NAME!r:>{NAME}} {d["k"]}" rb"\\"" "x")',
                 "if (y := NAME) is not None: yield from y[1:, ::2]", "del a, NAME[0]; assert a @ \\\n b, 'c'"]
        sides = [{"a.py": "".join(f"def f{i}(NAME):\n    {line}\n" for i, line in enumerate(lines)).replace("NAME", name)}
                 for name in ("old", "new")]
        report = self.diff(*sides)
        self.assertEqual(statuses(report), [("complete", [])])
        self.assertEqual(support.descriptions(report), sorted(
            f"Rename Parameter old to new in method public f{i}(new) from class a.__module__" for i in range(len(lines))))

    def test_a_syntax_error_costs_only_its_function(self):
        for broken in "scale = (10 ** places", "scale = = 1", "scale = 'open":
            report = self.diff({"prices.py": PRICES}, {"prices.py": RENAMED.replace("scale = 10 ** places", broken)})
            self.assertEqual(support.descriptions(report), [RENAME], broken)
            self.assertEqual(report["commits"][0]["status"], "partial", broken)

    def test_code_past_a_limit_is_noted(self):
        deep = {
            "brackets": "def f():\n    return " + "[" * 40 + "X" + "]" * 40,
            "blocks": "def f():\n" + "".join(" " * i + "if a:\n" for i in range(1, 40)) + " " * 40 + "X",
            "branches": "def f():\n    if a: pass\n" + "    elif b: pass\n" * 40 + "    else: X",
            "classes": "".join(" " * i + "class A:\n" for i in range(40)) + " " * 40 + "a = X",
            "long": "def f():\n    return " + "a + " * 1000 + "X",
        }
        report = self.diff(*({f"{name}.py": text.replace("X", value) for name, text in deep.items()} for value in "12"),
                           "--max-depth", 30, "--max-member-size", 3000)
        notes = {note["path"]: note["reason"] for note in report["commits"][0]["notes"]}
        for name in deep:
            self.assertIn("--max-member-size" if name == "long" else "--max-depth", notes[f"{name}.py"])

    def test_a_package_may_import_a_module_that_it_lacks(self):
        cart = "from shop.native import Base\n\n\nclass Cart(Base):\n    def total(self, prices: %s):\n        return self.add(%s)\n"
        report = self.diff(*({"shop/__init__.py": "from shop import native\n", "shop/cart.py": cart % edit}
                             for edit in (("Base", "prices"), ("list", "prices, 1"))))
        self.assertEqual([change["from"] for change in report["commits"][0]["typeChanges"]], ["shop.native.Base"])

    def test_scopes_follow_the_customary_names(self):
        scopes = {"shop/prices.py": "main", "tests/support.py": "test", "shop/test_prices.py": "test",
                  "shop/tests.py": "test", "conftest.py": "test", "shop/prices_pb2.py": "generated"}
        (commit,) = self.diff(*(dict.fromkeys(scopes, text) for text in (PRICES, RENAMED)))["commits"]
        self.assertEqual({found["rightSideLocations"][0]["filePath"]: found["scope"] for found in commit["refactorings"]},
                         scopes)


class Commands(support.TestCase):
    def test_annotations_change_as_types_and_calls_are_mapped(self):
        after = PRICES.replace("List[int]", "set[int]").replace("math.floor(", "math.ceil(")
        (commit,) = self.diff({"prices.py": PRICES}, {"prices.py": after})["commits"]
        (change,) = commit["typeChanges"]
        self.assertEqual([change[key] for key in ("element", "from", "to", "transformation", "language")],
                         ["Field", "list[int]", "set[int]", "Update Container", "python"])
        (mapping,) = commit["invocationMappings"]
        self.assertEqual(mapping["template"]["after"], "math.ceil($A)")
        self.assertEqual(mapping["imports"], {"before": ["math"], "after": ["math"]})

    def test_a_type_has_one_form_however_it_is_written(self):
        same = [("List[int]", "list[int]"), ("Optional[str]", "None | str"), ("Union[str, Union[int, None]]", "int | str | None"),
                ("Mapping[str, Optional[int]]", "abc.Mapping[str, (int | None)]"), ("typing_extensions.Text", "str")]
        changed = {
            ("int", "Optional[int]"): ["Add Nullability", "int", "int|None"],
            ("Optional[List[int]]", "None | (\n list[str]\n)"): ["Update Type Parameters", "int", "str"],
            ("Union[str, bytes]", "str | int | None"): ["Update Union", "bytes|str", "int|str"],
            ("Optional[None]", "Annotated[int, f(a, b)]"): ["Replace Simple with Parameterized", "None", "typing.Annotated[int,f(a,b)]"],
        }
        cases = [*same, *changed]
        imports = "import typing_extensions\nfrom collections import abc\nfrom typing import Annotated, List, Mapping, Optional, Union\n"
        (commit,) = self.diff(*({"a.py": imports + "".join(f"def f{i}(v{i}: {case[side]}): pass\n" for i, case in enumerate(cases))}
                                for side in (0, 1)))["commits"]
        self.assertEqual([found.get("spellingOnly", False) for found in commit["refactorings"]], [case in same for case in cases])
        self.assertEqual([[change["transformation"], change["pairs"][0]["from"], change["pairs"][0]["to"]]
                          for change in commit["typeChanges"]], list(changed.values()))

    def test_a_template_spells_the_text_of_an_f_string(self):
        greet = "def greet(name):\n    show(%s)\n"
        (commit,) = self.diff({"a.py": greet % '"Hi {}!".format(name)'}, {"a.py": greet % 'f"Hi {name}!"'})["commits"]
        self.assertEqual([mapping["template"]["after"] for mapping in commit["invocationMappings"]], ['f"Hi {$B}!"'])

    def test_a_template_has_no_hole_for_a_comprehensions_own_variable(self):
        copy = "def copy(rows):\n    show(%s)\n"
        (commit,) = self.diff({"a.py": copy % "[row for row in rows.all()]"}, {"a.py": copy % "list(rows.all())"})["commits"]
        self.assertEqual([mapping["template"]["before"] for mapping in commit["invocationMappings"]], ["[row for row in $A]"])

    def test_an_alias_that_only_moved_changes_no_type(self):
        rate, cart = "Rate = Union[int, float]\n", "from shop.%s import Rate\n\n\ndef total(rate: Rate):\n    return rate\n"
        (commit,) = self.diff({"shop/tax.py": rate + "VAT = 20\n", "shop/cart.py": cart % "tax"},
                              {"shop/tax.py": "VAT = 20\n", "shop/kinds.py": rate, "shop/cart.py": cart % "kinds"})["commits"]
        self.assertEqual(([found["type"] for found in commit["refactorings"]], commit["typeChanges"]), (["Move Attribute"], []))

    def test_a_call_is_not_mapped_because_its_name_became_a_parameter(self):
        test = "def test_get(%s):\n    assert fetch(url_of('get')).ok\n"
        (commit,) = self.diff({"test_a.py": test % ""}, {"test_a.py": test % "url_of"})["commits"]
        self.assertEqual(commit["invocationMappings"], [])

    def test_an_alias_in_a_private_module_is_the_projects_own(self):
        cart = "from shop._types import Rate\n\n\ndef total(rate: %s):\n    return rate\n"
        (commit,) = self.diff(*({"shop/_types.py": "Rate = int\n", "shop/cart.py": cart % type_}
                                for type_ in ("int", "Rate")))["commits"]
        self.assertEqual(commit["typeChanges"][0]["pairs"][0]["namespaceTo"], "Internal")

    def test_a_stub_has_findings_of_its_own_and_stands_in_for_a_missing_source(self):
        cart = "from shop.native import Rate\n\n\ndef total(rate: None | Rate):\n    return rate.%s(1)\n"
        stub = "class Rate:\n    def of(self, cents: %s) -> int: ...\n    def per(self, cents: int) -> int: ...\n"
        (commit,) = self.diff(*({"shop/__init__.py": "", "shop/cart.py": cart % call, "shop/native.pyi": stub % type_}
                                for call, type_ in (("of", "int"), ("per", "float"))))["commits"]
        self.assertEqual([found["description"] for found in commit["refactorings"]], [
            "Change Parameter Type cents : int to cents : float in method public of(cents float) : int"
            " from class native-stub.Rate"])
        (mapping,) = commit["invocationMappings"]
        self.assertEqual(mapping["calls"]["after"][0]["class"], "native-stub.Rate")

    def test_a_history_sees_indentation_and_docstrings(self):
        repo = self.repo()
        indented = PRICES.replace('        lines.append("total', '            lines.append("total')
        for text in PRICES, indented, indented.replace("One line", "A line"):
            repo.commit({"shop/prices.py": text})
        changes = support.run_json("history", repo, "shop/prices.py:18")["changes"]
        self.assertEqual([change["kinds"] for change in changes], [["documentation change"], ["body change"], ["introduced"]])

    def test_the_api_is_what_users_import_and_call(self):
        cart = "class Cart:\n    def add(self, item): pass\n"
        point = "@dataclass\nclass Point:\n    x: int\n"
        cases = {  # a package's files before and after, and the kinds of the changes that break
            "dropped": ({"__init__": "from ._impl import Cart, pull\n", "_impl": cart + "def pull(): pass\n"},
                        {"__init__": "from ._impl import Cart\n", "_impl": cart}, ["removed"]),
            "starred": ({"__init__": "from ._impl import *\n", "_impl": cart},
                        {"__init__": "from ._impl import *\n", "_impl": cart.replace("item", "item, count")}, ["changed"]),
            "unlisted": ({"__init__": "from .core import Cart\nA = 1\n", "core": cart},
                         {"__init__": "A = 1\n", "core": cart}, ["moved"]),
            "rehoused": ({"__init__": cart + "def pull(): pass\n"},
                         {"__init__": "from ._core import Cart, pull\n", "_core": cart + "def pull(a=1): pass\n"}, []),
            "required": ({"a": point}, {"a": point + "    y: int = field(repr=False)\n"}, ["changed"]),
            "optional": ({"a": point}, {"a": point + "    y: int = 0\n    z: ClassVar[int]\n    w: int = field(init=False)\n"}, []),
            "named": ({"a": point}, {"a": point.replace("dataclass", "dataclass(kw_only=True)")}, ["changed"]),
            "awaited": ({"a": "def pull(a): pass\n"}, {"a": "async def pull(a): pass\n"}, ["changed"]),
            "package": ({"a": cart + "def pull(): pass\n"}, {"a/__init__": cart + "def pull(): pass\n"}, []),
        }
        repo = self.repo()
        old, new = ({f"src/{name}/{path}.py": text for name, case in cases.items() for path, text in case[side].items()}
                    for side in (0, 1))
        first = repo.commit(old)
        repo.commit({**dict.fromkeys(old), **new})
        changes = support.run_json("api", repo, first, "HEAD")["changes"]
        found = {name: [change for change in changes if (change["before"] or change["after"])["class"].startswith(name)]
                 for name in cases}
        self.assertEqual({name: [change["kind"] for change in found[name] if change["breaking"]] for name in cases},
                         {name: case[2] for name, case in cases.items()})
        self.assertEqual(found["package"], [])

    def test_what_moved_breaks_nothing_if_its_old_module_imports_it_back(self):
        code = "RATE = 2\ndef pull(a): return a * RATE\nclass Cart:\n    class Item: pass\n    def add(self, item): pass\n"
        back, heir = "from .b import RATE, pull, Cart\n", "from .a import Cart\nclass Big(Cart): pass\n"
        everything = dict.fromkeys(("RATE", "pull", "Cart"), "breaking")
        unsure = dict.fromkeys(everything, "mayBreak")
        cases = {  # the old module, the one that has its code now, and the verdicts that are not harmless
            "shim": (back, code, {}),
            "beside": (back + "def other(): pass\n", code, {}),
            "starred": ("from .b import *\n", code, {}),
            "renamed": ("from .b import RATE, _draw as pull, Bag as Cart\n", code.replace("pull", "_draw").replace("Cart", "Bag"), {}),
            "assigned": ("from . import b\nRATE = b.RATE\npull = b.pull\nCart = b.Cart\n", code, {}),
            "fallback": ("try:\n    from fast import RATE, pull, Cart\nexcept ImportError:\n    " + back, code, {}),
            "edited": (back, code.replace("(a)", "(a, b)").replace("item)", "item, n)"), {"pull": "breaking", "add": "breaking"}),
            "unlisted": ("from .b import *\n", '__all__ = ["RATE", "Cart"]\n' + code, {"pull": "breaking"}),
            "missing": (back, code.replace("def pull(a): return a * RATE\n", ""), {"pull": "breaking"}),
            "typing": ("if TYPE_CHECKING:\n    " + back, code, everything),
            "local": ("start()\ndef other():\n    " + back + "stop()\n", code, everything),
            "library": ("from lib import RATE, pull, Cart\n", "", {"pull": "mayBreak", "Cart": "mayBreak", "Item": "mayBreak"}),
            "lazy": ('def __getattr__(name):\n    if name in ("RATE", "pull", "Cart"): return _load(name)\n', code, unsure),
        }
        repo = self.repo()
        first = repo.commit({"src/shim/c.py": heir, **{f"src/{name}/a.py": code for name in cases}})
        repo.commit({f"src/{name}/{module}.py": case[i] for name, case in cases.items() for i, module in enumerate("ab")})
        found = {name: {} for name in cases}
        for change in support.run_json("api", repo, first, "HEAD")["changes"]:
            for verdict in filter(change.get, ("breaking", "mayBreak")):
                name, *_, last = change["before"]["class"].split(".")
                found[name][change["before"].get("name", last)] = verdict
        self.assertEqual(found, {name: case[2] for name, case in cases.items()})

    def test_only_a_signature_that_refuses_old_calls_breaks_the_api(self):
        repo = self.repo()
        first = repo.commit({"src/shop/prices.py": PRICES})
        repo.commit({"src/shop/prices.py": PRICES.replace("places=2", "places=2, *, up=False") + "\n\ndef _hidden(): pass\n"})
        support.run("api", repo, first, "HEAD", "--fail-on-break")
        repo.commit({"src/shop/prices.py": PRICES.replace("places", "digits")})
        (change,) = support.run_json("api", repo, first, "HEAD", "--fail-on-break", status=1)["changes"]
        self.assertEqual([change[side]["parameters"] for side in ("before", "after")],
                         [["amount", "places="], ["amount", "digits="]])

    def test_a_guide_names_things_as_users_import_them(self):
        code = "class Cart:\n    def __init__(self, size{0}):\n        self._size = size\n\n\ndef make(size{0}):\n    return size\n"
        repo = self.repo()
        first = repo.commit({"shop/__init__.py": "from ._impl import Cart, make\n", "shop/_impl.py": code.format(", tax=0")})
        last = repo.commit({"shop/_impl.py": code.format("")})[:8]
        self.assertEqual(support.run("api", repo, first, "HEAD", "--format", "text").stdout.splitlines()[:4], [
            "shop", f"  ! changed  make(size, tax=) -> make(size): has no parameter tax  [{last}]",
            "shop.Cart", f"  ! changed  new Cart(size, tax=) -> new Cart(size): has no parameter tax  [{last}]"])

    def test_a_copied_method_is_similar_and_is_followed_across_commits(self):
        method = PRICES[PRICES.index("    @staticmethod"):PRICES.index("    def total")]
        repo = self.repo()
        repo.commit({"shop/prices.py": PRICES, "shop/bills.py": "class Bill:\n    number = 0\n"})
        repo.commit({"shop/bills.py": "class Bill:\n    number = 0\n\n" + method})
        pairs = support.run("similar", repo.path / "shop", "--format", "jsonl").stdout.splitlines()
        self.assertEqual([json.loads(pair)["similarity"] for pair in pairs], [1])
        repo.commit({"shop/prices.py": PRICES.replace(method, "")})
        (found,) = support.run_json("mine", repo, "--across")["acrossCommits"]
        self.assertEqual((found["type"], found["language"], found["after"]["member"]),
                         ("Move Method", "python", "public describe(prices, unit)"))

    def test_the_code_diff_and_the_site_show_the_code(self):
        repo = self.repo()
        repo.commit({"shop/prices.py": PRICES})
        repo.commit({"shop/prices.py": RENAMED.replace("self.owner = owner", "self.owner = owner@np.eye(3)")})
        shown = support.run("show", repo, "HEAD", "--code", "--format", "text").stdout
        self.assertIn("Python files: 0 added, 0 removed, 0 renamed, 1 modified", shown)
        self.assertIn("Unexplained: 1 change", shown)
        support.run("mine", repo, "-o", self.tmp / "report.json")
        support.run("site", self.tmp / "report.json", "--repo", repo, "-o", self.tmp / "site")
        pages = b"".join(support.read_files(self.tmp / "site").values()).decode()
        self.assertIn("Python files changed", pages)
        self.assertNotIn("(e-mail)", pages)

    def test_a_recipe_leaves_python_out(self):
        report = self.diff({"prices.py": PRICES}, {"prices.py": PRICES.replace("Cart", "Basket")})
        self.assertEqual(len(report["commits"][0]["apiChanges"]), 1)
        self.assertIn("recipeList: []", support.run("mappings", "-", "--format", "openrewrite", input=json.dumps(report)).stdout)
