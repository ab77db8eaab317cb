"""`refminer blame`: git's answer, unless a line was only refactored or laid out anew."""

import random
import re

import support
from support import run

CART = "shop/Cart.java"
SUM = ["int sum = 0;", "for (int price : prices) {", "sum += price * 2;", "}", "System.out.println(sum);"]
LOG = ["void log() {", 'String line = "cart" + System.nanoTime();', "System.err.println(line);", "}"]


def source(lines, name="Cart"):
    return {f"shop/{name}.java": "\n".join(["package shop;", f"class {name} {{", *lines, "}", ""])}


def total(body=SUM):
    return ["void total(int[] prices) {", *body, "}"]


class BlameTest(support.TestCase):
    def setUp(self):
        super().setUp()
        self.shop = self.repo()
        self.commits = {}

    def commit(self, letter, files):
        self.commits[self.shop.commit(files)] = letter

    def letters(self, path=CART):
        text = run("blame", self.shop, path, "--porcelain").stdout
        return "".join(self.commits[sha] for sha in re.findall(r"^([0-9a-f]{40}) ", text, re.M))

    def write_cart(self):
        self.commit("a", source(total([line.replace("2", "3") for line in SUM])))
        self.commit("b", source(total()))
        self.commit("c", source(total() + LOG))
        self.assertEqual(self.letters(), "aa" "aaabaaa" "cccc" "a")

    def test_a_range_of_lines_is_written_as_git_writes_it(self):
        self.write_cart()
        for lines in ("5,7", "6,+5", "11", "12,", ",3", "13,99"):
            for options in ([], ["--porcelain"]):
                with self.subTest(lines=lines, options=options):
                    self.assertEqual(run("blame", self.shop, CART, "-L", lines, *options).stdout.strip(),
                                     self.shop.git("blame", "-L", lines, *options, CART))
        for lines in ("0,3", "7,5", "/total/", "1,2,3", "3,+", "15"):
            self.assertIn("only 14 lines" if lines == "15" else lines, run("blame", self.shop, CART, "-L", lines, status=2).stderr)
        self.assertIn("one range", run("blame", self.shop, CART, "-L1,2", "-L5,6", status=2).stderr)

    def test_it_looks_through_renames_and_layout(self):
        self.write_cart()
        lines = [line.replace("sum", "amount").replace("total", "add") for line in total() + LOG]
        self.commit("r", source(lines))
        self.commit("s", {CART: None, **source(lines, "Basket")})
        lines = ["    " + line.replace(" * ", "\n* ") for line in lines]
        self.commit("f", source(lines, "Basket"))
        self.commit("w", {path: text.replace("\n", "\r\n") for path, text in source(lines, "Basket").items()})
        self.assertEqual(self.letters("shop/Basket.java"), "aa" "aaabbaaa" "cccc" "a")

    def test_it_looks_through_moves(self):
        self.write_cart()
        self.commit("o", source(LOG + total()))
        self.assertEqual(self.letters(), "aa" "cccc" "aaabaaa" "a")
        self.commit("t", source(["int open;"], "Till"))
        self.commit("m", {**source(LOG), **source(["int open;"] + total(), "Till")})
        self.assertEqual(self.letters("shop/Till.java"), "ttt" "aaabaaa" "t")

    def test_an_extraction_wrote_only_the_call_and_the_header(self):
        self.write_cart()
        self.commit("x", source(total(["add(prices);"]) + LOG + ["private void add(int[] prices) {", *SUM, "}"]))
        self.assertEqual(self.letters(), "aa" "axa" "cccc" "xaabaax" "a")

    def test_an_edit_beside_a_refactoring_counts(self):
        self.write_cart()
        edited = [line.replace("sum", "amount").replace(" * 2", "").replace("= 0", "= 1") for line in total()]
        self.commit("e", source(edited + LOG))
        self.assertEqual(self.letters(), "aa" "aeaeaaa" "cccc" "a")

    def test_to_reorder_statements_is_a_change(self):
        self.commit("a", source(total(["open();", "read();", "print();", "close();"])))
        self.commit("o", source(total(["read();", "print();", "close();", "open();"])))
        self.assertEqual(self.letters(), "aa" "aaaaoa" "a")

    def test_in_python_a_line_that_changes_its_block_is_changed(self):
        head = "def total(prices):\n    for price in prices:\n        add(price)\n"
        self.commit("a", {"cart.py": head + "        log(price)\n    close()\n"})
        self.commit("d", {"cart.py": head + "    log(price)\n    close()\n"})
        self.assertEqual(self.letters("cart.py"), "aaada")
        self.commit("w", {"cart.py": head + "    log(price)\n    if prices:\n        close()\n"})
        self.assertEqual(self.letters("cart.py"), "aaadwa")
        self.commit("i", {"cart.py": (head + "        log(price)\n    if prices:\n        close()\n").replace("    ", "\t")})
        self.assertEqual(self.letters("cart.py"), "aaaiwa")

    def test_without_refactorings_it_writes_what_git_does(self):
        chance = random.Random(1)
        bodies = [[f"start{n}();"] for n in range(3)]

        def edit(step, body):
            at = chance.randrange(len(body))
            new = chance.choice([f"step{step}({step});", f"if (is{step}) {{\nstop{step}();\n}}", f"// note {step}\n"])
            body[at:at + (step % 4 == 0)] = [new]
            self.shop.commit(source([line for n, each in enumerate(bodies) for line in (f"void m{n}() {{", *each, "}")]))

        for step in range(12):
            edit(step, chance.choice(bodies))
        self.shop.git("checkout", "-q", "-b", "side")
        kept = list(bodies[0])
        edit(21, bodies[0])
        self.shop.git("checkout", "-q", "main")
        bodies[0] = kept
        edit(22, bodies[2])
        self.shop.merge("side")
        for options in ([], ["--porcelain"]):
            self.assertEqual(run("blame", self.shop, CART, *options).stdout, self.shop.git("blame", *options, CART) + "\n")

    def test_odd_input(self):
        self.commit("a", {**source(["// \x1b[2J"]), "Empty.java": "", "notes.txt": "x\n"})
        self.commit("b", {})
        self.assertNotIn("\x1b", run("blame", self.shop, CART).stdout)
        self.assertEqual(run("blame", self.shop, "Empty.java").stdout, "")
        self.assertIn("no file 'Cart.java'", run("blame", self.shop, "Cart.java", status=2).stderr)
        self.assertIn("not in a language", run("blame", self.shop, "notes.txt", status=2).stderr)
        clone = self.shop.path.parent / "shallow"
        self.shop.git("clone", "-q", "--depth", "1", f"file://{self.shop}", clone)
        self.assertIn("git fetch --unshallow", run("blame", clone, CART).stderr)
