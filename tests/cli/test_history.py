"""`refminer history`: the commits that changed one method, field or class."""

import configparser
import csv

import support
from support import run, run_json

SUM = "int sum = 0;\nfor (int price : prices) {\nsum += price * 2;\n}\nSystem.out.println(sum);\n"
LOG = 'void log() {\nString line = "cart" + System.nanoTime();\nSystem.err.println(line);\n}'
CART = "shop/Cart.java"


def source(members, name="Cart", folder="shop", tail=""):
    return {f"{folder}/{name}.java": f"package shop;\n\nclass {name} {tail}{{\n{members}\n}}\n"}


def total(head="int total(int[] prices)", end="return sum;"):
    return f"{head} {{\n{SUM}{end}\n}}\n"


class HistoryTest(support.TestCase):
    def setUp(self):
        super().setUp()
        self.shop = self.repo()
        self.first = self.shop.commit(source(total() + LOG))

    def history(self, element, *arguments):
        return [(each["sha1"], each["kinds"]) for each in run_json("history", self.shop, element, *arguments)["changes"]]

    def test_it_follows_a_method_through_every_kind_of_change(self):
        end = "return sum + 1;"
        head = "@Deprecated static long price(int[] prices, int tax) throws Exception"
        last = total("/** Adds. */ " + head, "return  sum+1;")
        steps = [
            (source(total(end=end) + LOG), ["body change"]),
            (source(total(end=end) + LOG + "\nint other;"), None),
            (source(total("int price(int[] prices)", end) + LOG), ["rename"]),
            (source(total("long price(int[] prices, int tax)", end) + LOG), ["parameter change", "return type change"]),
            (source(total(head, end) + LOG), ["exception change", "modifier change", "annotation change"]),
            (source(total("/** Adds. */ " + head, end) + LOG), ["documentation change"]),
            (source(last + LOG), ["format change"]),
            ({CART: None, **source(last + LOG, "Basket")}, ["container change"]),
            ({"shop/Basket.java": None, **source(last + LOG, "Basket", "core/shop")}, ["container change"]),
            ({**source(LOG, "Basket", "core/shop"), **source(last, "Till")}, ["moved"]),
        ]
        wanted = [(self.first, ["introduced"])] + [(self.shop.commit(files), kinds) for files, kinds in steps]
        wanted = [each for each in reversed(wanted) if each[1]]
        for element in ("Till#price", "shop.Till#price(int[],int)", "shop.Till.price(int[], int)", "shop/Till.java:6"):
            self.assertEqual(self.history(element), wanted)
        self.assertEqual(self.history("Cart#total", "--revision", wanted[-2][0]), wanted[-2:])

    def test_a_constant_is_followed_into_an_enum(self):
        fields = "static final int PAY_CASH = 1;\nstatic final int PAY_CARD = 2;\nstatic final int NONE = 3;\n"
        added = self.shop.commit({**source(fields + LOG), "shop/Size.java": "class Size { static final Size BIG = new Size(); }"})
        recast = self.shop.commit({**source(LOG), "shop/Pay.java": "enum Pay { CASH, CARD }", "shop/Mood.java": "enum Mood { NONE }",
                                   "shop/Size.java": "enum Size { BIG }"})
        for element, is_moved in ("Pay#CARD", True), ("Size#BIG", False):
            history = self.history(element)
            self.assertEqual([sha for sha, _ in history], [recast, added])
            self.assertEqual("moved" in history[0][1], is_moved)
        self.assertEqual(self.history("Mood#NONE"), [(recast, ["introduced"])])

    def test_what_is_removed_and_put_back_is_followed_to_its_origin(self):
        whole = source("int size = 1;\n" + total(end="return 2;") + LOG)
        edited = self.shop.commit(whole)
        lost_members = self.shop.commit(source(LOG))
        self.shop.commit(source(LOG + "\nint other;"))
        got_members = self.shop.commit(whole)
        lost_file = self.shop.commit({CART: None})
        self.shop.commit({"README": "text"})
        got_file = self.shop.commit(whole)
        of_file = [(got_file, ["restored"]), (lost_file, ["removed"])]
        of_members = of_file + [(got_members, ["restored"]), (lost_members, ["removed"])]
        origin = self.first, ["introduced"]
        self.assertEqual(self.history("Cart#total"), [*of_members, (edited, ["body change"]), origin])
        self.assertEqual(self.history("Cart#size"), [*of_members, (edited, ["introduced"])])
        self.assertEqual(self.history("Cart#log"), [*of_file, origin])
        self.assertEqual(self.history("Cart")[:2], of_file)
        self.assertIn("    removed\n", run("history", self.shop, "Cart#total", "--code").stdout)

    def test_other_code_under_an_old_name_is_new_unless_it_reverts_the_removal(self):
        removed = self.shop.commit(source(LOG))
        other = source(total(end="return -sum;") + LOG)
        written = self.shop.commit(other)
        self.assertEqual(self.history("Cart#total"), [(written, ["introduced"])])
        self.shop.git("reset", "-q", "--hard", removed)
        reverted = self.shop.commit(other, f"Revert\n\nThis reverts commit {removed}.")
        self.assertEqual(self.history("Cart#total"), [
            (reverted, ["restored", "body change"]), (removed, ["removed"]), (self.first, ["introduced"])])

    def test_a_removal_is_found_on_a_branch_and_behind_a_renamed_class(self):
        self.shop.git("checkout", "-q", "-b", "side")
        removed = self.shop.commit(source(LOG))
        self.shop.git("checkout", "-q", "main")
        self.shop.commit({"README": "text"})
        self.shop.merge("side")
        self.shop.commit({CART: None, **source(LOG, "Basket")})
        restored = self.shop.commit(source(total() + LOG, "Basket"))
        self.assertEqual(self.history("Basket#total"), [
            (restored, ["restored", "container change"]), (removed, ["removed"]), (self.first, ["introduced"])])

    def test_a_method_of_an_anonymous_class_is_restored_with_its_member(self):
        task = "void open() {\nstart(%s);\n}\n"
        whole = source(task % "new Task() {\nvoid run() {\ngo();\n}\n}" + LOG)
        added, removed, restored = (self.shop.commit(files) for files in (whole, source(task % "null" + LOG), whole))
        self.assertEqual(self.history(CART + ":7"), [(restored, ["restored"]), (removed, ["removed"]), (added, ["introduced"])])

    def test_fields_and_classes(self):
        added = self.shop.commit(source("int a = 1, b = 2;\n" + total() + LOG))
        edited = self.shop.commit(source("int a = 3, b = 2;\n" + total() + LOG))
        retyped = self.shop.commit(source("long a = 3, b = 2;\n" + total() + LOG))
        renamed = self.shop.commit({CART: None, **source("long a = 3, b = 2;\n" + total() + LOG, "Bag", tail="extends B ")})
        self.assertEqual(self.history("Bag#a"), [(renamed, ["container change"]), (retyped, ["type change"]),
                                                 (edited, ["body change"]), (added, ["introduced"])])
        self.assertNotIn(edited, dict(self.history("Bag#b")))
        self.assertEqual(self.history("Bag"), [(renamed, ["rename", "supertype change"]), (retyped, ["body change"]),
                                               (edited, ["body change"]), (added, ["body change"]),
                                               (self.first, ["introduced"])])

    def test_overloads_that_differ_only_in_their_bounds(self):
        def overloads(bound):
            return source(f"<T extends A> void f(T t) {{ t.a(); }}\n<T extends {bound}> void f(T t) {{ t.b(1, 2); }}")
        added = self.shop.commit(overloads("B"))
        bounded = self.shop.commit(overloads("C"))
        self.assertEqual(self.history(CART + ":4"), [(added, ["introduced"])])
        self.assertEqual(self.history(CART + ":5"), [(bounded, ["signature change"]), (added, ["introduced"])])

    def test_a_method_of_an_anonymous_class(self):
        def task(first, inner):
            return source(f"void open() {{\n{first}\nstart(new Task() {{\nvoid run() {{\n{inner}\n}}\n}});\n}}")
        added = self.shop.commit(task("a();", "work(1);"))
        self.shop.commit(task("a(); b();", "work(1);"))
        edited = self.shop.commit(task("a(); b();", "work(2);"))
        self.assertEqual(self.history(CART + ":8"), [(edited, ["body change"]), (added, ["introduced"])])

    def test_an_extracted_method_names_its_origin(self):
        helper = f"int add(int[] prices) {{\n{SUM}return sum;\n}}\n"
        extracted = self.shop.commit(source("int total(int[] prices) {\nreturn add(prices);\n}\n" + helper + LOG))
        (change,) = run_json("history", self.shop, "Cart#add")["changes"]
        self.assertEqual(change["extractedFrom"], {"name": "shop.Cart#total(int[])", "filePath": CART, "line": 4})
        self.assertEqual(self.history("Cart#add", "--follow-origin"),
                         [(extracted, ["introduced"]), (self.first, ["introduced"])])

    def test_a_move_that_is_nearly_convincing_is_followed(self):
        self.shop.commit({**source(LOG), **source(total(end="return sum + 1;"), "Till")})
        weights = configparser.ConfigParser()
        weights.optionxform = str
        weights.read(support.ROOT / "src/match/clues/weights.ini")
        for points, kinds in (90, ["moved", "body change"]), (89, ["introduced"]):
            weights["MOVED_METHOD"] = {**dict.fromkeys(weights["MOVED_METHOD"], 0), "BASE": points}
            with open(self.tmp / "weights.ini", "w") as file:
                weights.write(file)
            env = {"REFMINER_WEIGHTS": str(self.tmp / "weights.ini")}
            self.assertEqual(support.descriptions(run_json("show", self.shop, "HEAD", env=env)), [])
            self.assertEqual(run_json("history", self.shop, "Till#total", env=env)["changes"][0]["kinds"], kinds)

    def test_both_sides_of_a_merge_are_followed_if_both_changed_it(self):
        self.shop.git("checkout", "-q", "-b", "side")
        side = self.shop.commit(source(total("int price(int[] prices)") + LOG))
        self.shop.git("checkout", "-q", "main")
        main = self.shop.commit(source(total(end="return -sum;") + LOG))
        self.shop.merge("side")
        self.assertEqual(self.history("Cart#price"),
                         [(main, ["body change"]), (side, ["rename"]), (self.first, ["introduced"])])
        self.assertEqual(self.history("Cart#log"), [(self.first, ["introduced"])])

    def test_formats_and_code(self):
        sha = self.shop.commit(source(total(end="return -sum;") + LOG.replace("cart", "bag")), "=1|\x1b[2J")
        text = run("history", self.shop, "Cart#total", "--code").stdout
        self.assertIn("return -sum;", text)
        self.assertNotIn('"bag"', text)
        self.assertNotIn("\x1b", text)
        rows = list(csv.DictReader(run("history", self.shop, "Cart#total", "--format", "csv").stdout.splitlines()))
        self.assertEqual([(row["sha1"], row["kinds"]) for row in rows], [(sha, "body change"), (self.first, "introduced")])
        self.assertTrue(rows[0]["subject"].startswith("'="))
        self.assertIn("`shop.Cart#total(int[])`", run("history", self.shop, "Cart#total", "--format", "markdown").stdout)
        self.assertNotIn("author", run_json("history", self.shop, "Cart#total", "--no-authors")["changes"][0])

    def test_the_code_has_the_lines_that_a_member_lost(self):
        self.shop.commit(source(total(end="audit(sum);\nreturn sum;") + LOG))
        self.shop.commit(source(total() + LOG))
        newest = run("history", self.shop, "Cart#total", "--code").stdout.split("\n\n")[1]
        self.assertRegex(newest, r"- +audit\(sum\);")

    def test_the_code_of_a_class_has_its_header(self):
        self.shop.commit(source(total() + LOG, tail="extends Base "))
        self.assertRegex(run("history", self.shop, "Cart", "--code").stdout, r"\+ class Cart extends Base")

    def test_a_python_class_changes_with_the_indentation_of_a_statement(self):
        till = "class Till:\n  def ring(self, a):\n    if a:\n      go()\n{}stop()\n".format
        for text in till("    "), till("      "), till("      ").replace("  ", "    "):
            self.shop.commit({"till.py": text})
        self.assertEqual([kinds for _, kinds in self.history("Till")], [["format change"], ["body change"], ["introduced"]])

    def test_python_is_named_as_it_is_imported(self):
        self.shop.commit({"store/main.py": "def main():\n    pass\nclass Till:\n    def ring(self):\n        pass\n"})
        for name, line in {"store.main.Till.ring": 4, "store.main.Till": 3, "store.main.main": 1, "main#main": 1,
                           "main": 1}.items():
            self.assertEqual(run_json("history", self.shop, name)["element"]["line"], line, name)

    def test_a_shallow_clone_claims_no_introduction(self):
        self.shop.commit(source(total(end="return 1;") + LOG))
        last = self.shop.commit(source(total(end="return 2;") + LOG))
        clone = self.shop.path.parent / "shallow"
        self.shop.git("clone", "-q", "--depth", "2", f"file://{self.shop}", clone)
        found = run_json("history", clone, "Cart#total")
        self.assertEqual([each["sha1"] for each in found["changes"]], [last])
        self.assertIn("git fetch --unshallow", found["gaps"][0])

    def test_what_cannot_be_found_is_explained(self):
        self.shop.commit({**source(total() + total("int total(long[] prices)")), "notes.txt": "x\n",
                          **source("", "Heir", tail="extends Cart ")})
        for element, message in {
            "Cart#total": "shop.Cart#total(long[])  shop/Cart.java:12",
            "Cart#gone": "declares no 'gone' in that revision\n",
            "Heir#total": "declares no 'total' in that revision; there is shop.Cart#total(int[]), shop.Cart#total(long[])\n",
            "art": "no class 'art'",
            CART + ":2": "line 2 of shop/Cart.java is in no method",
            CART + ":x": "not a line number",
            "Cart.java:4": "no file 'Cart.java'",
            "notes.txt:1": "not in a language",
        }.items():
            self.assertIn(message, run("history", self.shop, element, status=2).stderr)
