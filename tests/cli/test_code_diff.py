"""`show --code` and `diff --code` as text and JSON. tests/site opens the page in a browser."""

import fcntl
import os
import pty
import re
import shlex
import struct
import subprocess
import termios
import unicodedata
from collections import Counter

import support
from support import ENVIRONMENT, REFMINER, each_or_some, fixtures, read_files, run, run_json

CART = """\
class Cart {
    int total(int net) {
        int rate = 19;
        int tax = net * rate / 100;
        log("tax", tax);
        log("net", net);
        return net + tax;
    }

    String label() {
        return "cart of " + size;
    }
}
"""
EXTRACTED = """\
class Cart {
    int total(int net) {
        int tax = taxOn(net);
        return net + tax;
    }

    String label() {
        return "cart of " + size;
    }

    private int taxOn(int net) {
        int rate = 19;
        int tax = net * rate / 100;
        log("tax", tax);
        log("net", net);
        return tax;
    }
}
"""
UNIFIED_LINE = re.compile(r"^(?P<flag>[! ]) (?P<old>[ \d]{3}) (?P<new>[ \d]{3}) (?P<sign>[-+<> ]) (?P<code>.*)")
ESCAPE = re.compile(r"\x1b\[[\d;]*m")


def code_lines(text):
    """The numbered lines of a unified diff."""
    found = map(UNIFIED_LINE.match, text.splitlines())
    return [line for line in found if line and (line["old"] + line["new"]).strip()]


def signed(text, flag=None):
    changed = (line for line in code_lines(text) if line["sign"] != " " and flag in (None, line["flag"]))
    return [f"{line['sign']} {line['code'].strip()}" for line in changed]


def columns(line):
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in line)


class CodeDiffCase(support.TestCase):
    def sides(self, before, after):
        self.count = getattr(self, "count", 0) + 1
        named = ({"Cart.java": side} if isinstance(side, (str, bytes)) else side for side in (before, after))
        return [self.folder(f"{self.count}/{name}", files) for name, files in zip(("old", "new"), named)]

    def text(self, before, after, *options):
        return run("diff", *self.sides(before, after), "--layout", "unified", *options).stdout


class Reading(CodeDiffCase):
    def test_an_edit_within_extracted_code_is_all_that_stands_out(self):
        text = self.text(CART, EXTRACTED.replace("19", "16"))
        self.assertEqual(signed(text, "!"), ["- int rate = 19;", "+ int rate = 16;"])
        self.assertIn("Extract Method total → taxOn", text)
        self.assertIn('> log("net", net);', signed(text))
        added, carets = re.search(r"(.*rate = 16.*)\n(.*)", text).groups()
        self.assertEqual((carets.index("^"), carets.count("^")), (added.index("16"), 2))

    def test_a_call_is_not_dimmed_if_its_argument_ends_up_in_unexplained_code(self):
        after = EXTRACTED.replace("taxOn(net)", "taxOn(net, true)").replace("int net) {\n        int rate", "int net, boolean loud) {\n        int rate")
        text = self.text(CART, after.replace("return tax;", "if (loud) ring();\n        return tax;"))
        self.assertIn("+ int tax = taxOn(net, true);", signed(text))

    def test_only_unexplained_leaves_out_the_rest(self):
        text = self.text(CART, "// Sums.\n" + EXTRACTED.replace("cart of", "box of"), "--only-unexplained", "-U", "0")
        self.assertEqual(signed(text), ['- return "cart of " + size;', '+ return "box of " + size;'])
        self.assertEqual(code_lines(self.text(CART, EXTRACTED, "--only-unexplained")), [])

    def test_a_method_is_followed_into_another_file(self):
        method = "    static int fee(int n) {\n" + "".join(f"        n = step{i}(n, {i});\n" for i in range(20))
        method += "        return n;\n    }\n"
        old = {"A.java": f"class A {{\n{method}}}\n", "B.java": "class B {\n}\n"}
        new = {"A.java": "class A {\n}\n", "B.java": f"class B {{\n{method.replace('n, 15', 'n, 51')}}}\n"}
        text = self.text(old, new)
        self.assertIn("lines 2-24 moved to B.java:2", text)
        self.assertIn("Move Method A.fee → B.fee · moved from A.java:2", text)
        self.assertEqual(signed(text, "!"), ["- n = step15(n, 15);", "+ n = step15(n, 51);"])
        self.assertNotIn("step8", text)

    def test_a_call_that_a_rename_missed_stands_out_in_its_untouched_file(self):
        user = {"User.java": "class User {\n    int f(Cart c) {\n        return c.total(1);\n    }\n}\n"}
        sides = {"Cart.java": CART, **user}, {"Cart.java": CART.replace("total", "sum"), **user}
        page = run("diff", *self.sides(*sides), "--format", "html").stdout
        self.assertRegex(page, r'<tr class="same doubted">.*c\.total')
        text = self.text(*sides)
        self.assertIn("User.java  untouched  1 unexplained", text)
        self.assertEqual(signed(text, "!"), [])
        self.assertRegex(text, r"\n!   3   3 +return c.total")

    def test_the_lines_around_an_edit_outside_classes_do_not_stand_out(self):
        module = "module m {\n    requires a;\n    requires b;\n}\n"
        text = self.text({"module-info.java": module}, {"module-info.java": module.replace("    requires a;\n", "")})
        self.assertEqual([line["code"].strip() for line in code_lines(text) if line["flag"] == "!"], ["requires a;"])

    def test_a_line_that_left_its_block_shows_both_indentations(self):
        source = "def f(a):\n    if a:\n        g()\n{}h()\n".format
        text = self.text({"p.py": source(" " * 8)}, {"p.py": source(" " * 4)})
        self.assertEqual([line["sign"] + line["code"] for line in code_lines(text) if line["flag"] == "!"], ["-        h()", "+    h()"])

    def test_a_line_that_was_broken_comes_before_its_parts(self):
        text = self.text(CART, CART.replace("net * rate", "round(\n            net * rate").replace("100;", "100);"))
        self.assertEqual(signed(text), ["- int tax = net * rate / 100;", "+ int tax = round(", "+ net * rate / 100);"])

    def test_a_further_line_that_begins_like_the_next_leaves_that_one_alone(self):
        source = "class Cart {{\n{} @Override\n void f() {{\n  of()\n   .add(a)\n{}   .add(b);\n }}\n}}\n".format
        sides = source("", ""), source(" @Audited\n", "   .add(c)\n")
        self.assertEqual(signed(self.text(*sides)), ["+ @Audited", "+ .add(c)"])
        self.assertEqual(signed(self.text(*reversed(sides))), ["- @Audited", "- .add(c)"])

    def test_in_a_long_literal_the_changed_word_is_marked(self):
        old = CART.replace("cart of", "the cart cannot be paid, since it holds more than")
        for words, marked in ("less than", "less"), ("more  than", "more"):
            added, carets = re.search(r"(.*\+ .*the cart.*)\n(.*)", self.text(old, old.replace("more than", words))).groups()
            self.assertEqual(added[carets.index("^"):len(carets)], marked)

    def test_a_superclass_is_not_said_to_come_from_a_sibling(self):
        fee = "    int fee(int n) {\n        return n * rate() / 100;\n    }\n"
        old = {f"{name}.java": f"class {name} {{\n{fee}}}\n" for name in "AB"}
        new = {f"{name}.java": f"class {name} extends Base {{\n}}\n" for name in "AB"}
        text = self.text(old, {**new, "Base.java": f"class Base {{\n{fee}}}\n"})
        self.assertEqual(re.findall(r"Extract Superclass (\w+)", text), ["Base"] * 3)

    def test_a_file_that_became_a_link_is_shown_once(self):
        old, new = self.sides(CART, {"Other.java": "class Other {}"})
        (new / "Cart.java").symlink_to("Other.java")
        self.assertEqual(run("diff", old, new, "--layout", "unified").stdout.count("int rate"), 1)

    def test_a_broken_build_file_is_no_more_unexplained_than_in_check(self):
        (commit,) = self.diff({"pom.xml": "<a/>"}, {"pom.xml": "<a"}, "--code", status=None)["commits"]
        self.assertEqual((commit["status"], commit["unexplained"]), ("partial", []))

    def test_a_refactoring_that_may_alter_behaviour_stands_out_until_it_is_allowed(self):
        wider = CART.replace("int rate", "long rate")
        self.assertIn("--allow 'Change Variable Type' accepts it", self.text(CART, wider))
        allowed = self.text(CART, wider, "--allow", "Change Variable Type")
        self.assertEqual(signed(allowed), ["< int rate = 19;", "> long rate = 19;"])

    def test_comments_and_imports_are_shown_undimmed_and_layout_is_counted(self):
        old = "import a.List;\n// One two three.\n" + CART
        new = "import a.Set;\n// One two four.\n" + CART.replace("        return \"", "\treturn \"")
        text = self.text(old, new)
        self.assertEqual(signed(text, " "), ["- import a.List;", "+ import a.Set;", "- // One two three.", "+ // One two four."])
        self.assertIn("1 more line that differs only in layout", text)
        self.assertIn("with 1 line changed only in layout", self.text(CART, CART.replace("= 19", "=  19")))
        self.assertIn("only in its line endings", self.text(CART, CART.replace("\n", "\r\n")))

    def test_other_files_are_listed_if_they_differ(self):
        old = {"Cart.java": CART, "same.txt": "a", "notes.txt": "a", "gone.png": b"\0", "pom.xml": "<a/>"}
        new = {"Cart.java": CART, "same.txt": "a", "notes.txt": "b", "pom.xml": "<b/>"}
        self.assertEqual(self.text(old, new).split("not compared\n")[1].split(),
                         ["removed", "gone.png", "modified", "notes.txt", "modified", "pom.xml"])
        self.assertEqual(self.diff(old, new, "--code")["commits"][0]["otherFiles"][0], {"path": "gone.png", "status": "removed"})

    def test_what_could_not_be_judged_is_not_dimmed(self):
        for after, options in [(EXTRACTED, ["--max-work", "1"]), (CART.replace("19;", "19 +;"), [])]:
            text = self.text(CART, after, *options)
            self.assertTrue(signed(text, "!"))
            self.assertEqual([line for line in signed(text) if line[0] in "<>"], [])

    def test_a_root_commit_shows_its_files(self):
        repo = self.repo()
        repo.commit({"Cart.java": CART})
        self.assertIn("+ int rate = 19;", signed(run("show", repo, "--layout", "unified").stdout))

    def test_json_has_each_statement_of_each_changed_member(self):
        (commit,) = self.diff({"Cart.java": CART}, {"Cart.java": EXTRACTED.replace("19", "16")}, "--code")["commits"]
        lines = {tuple(pair[side] and pair[side]["startLine"] for side in ("before", "after")) for pair in commit["statements"]}
        self.assertEqual(lines, {(3, 12), (4, 13), (5, 14), (6, 15), (7, 4), (None, 3), (None, 16)})
        self.assertEqual([entry["after"]["startLine"] for entry in commit["unexplained"]], [12])

    def test_a_condition_that_became_a_call_stays_one_statement(self):
        source = "class Cart {{\n void f() {{\n  if ({})\n   stop();\n }}\n{}}}\n".format
        test = "this.pool == null || this.pool.isClosed()"
        helper = f" private boolean idle() {{\n  return {test};\n }}\n"
        (commit,) = self.diff({"Cart.java": source(test, "")}, {"Cart.java": source("idle()", helper)}, "--code")["commits"]
        self.assertIn((3, 3), [(pair["before"]["startLine"], pair["after"]["startLine"]) for pair in commit["statements"]])

    def test_statements_pair_by_their_content_place_and_variables(self):
        """Each case is the lines of two members, and the pairs of those lines, counted from 1."""
        cases = {
            "Renamed": (  # the uses of two renamed variables swap places
                "void f() {|int a = width();|long b = height();|log(a);|log(b);|resize(a, 1);|shift(b, 2);|}",
                "void f() {|int x = width();|long y = height();|log(y);|log(x);|resize(x, 1);|shift(y, 2);|}",
                {(2, 2), (3, 3), (4, 5), (5, 4), (6, 6), (7, 7)},
            ),
            "Repeated": (  # each call replaces the copy in its place, and its first equal in the helper
                "void f() {|sort(left);|System.gc();|sort(right);|System.gc();|}",
                "void f() {|sort(left);|rest();|sort(right);|rest();|}|void rest() {|System.gc();|System.gc();|pause();|}",
                {(2, 2), (3, 8), (4, 4), (5, 8)},
            ),
            "Caught": (  # an equal header does not outweigh what it holds
                "void f() {|try { send(); }|catch (IOException e) {|warn(\"not sent\", e);|try { close(); }|"
                "catch (IOException late) {|warn(\"not closed\", late);|}}}",
                "void f() {|try { send(); }|catch (Exception e) {|warn(\"not sent\", e);|try { close(); }|"
                "catch (IOException e) {|warn(\"not closed\", e);|}}}",
                {(2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7)},
            ),
            "Alone": (  # a rewritten call is the only change between its neighbours
                "void f() {|fill(rules);|Collections.sort(rules, byCost);|run(rules);|}",
                "void f() {|fill(rules);|rules.sort(Comparator.comparingInt(Rule::cost));|run(rules);|}",
                {(2, 2), (3, 3), (4, 4)},
            ),
            "Value": (  # the declaration lives on, and only its value went to the helper
                "void f() {|List<Flag> flags = Flags.builder().add(pic).add(platform).build();|run(flags);|}",
                "void f() {|List<Flag> flags = flags(pic, platform);|run(flags);|}|List<Flag> flags(Flag pic, Flag platform) {|"
                "return Flags.builder().add(pic).add(platform).build();|}",
                {(2, 2), (3, 3)},
            ),
        }
        sides = [{f"{name}.java": f"class {name} {{ {case[side]} }}".replace("|", "\n") for name, case in cases.items()}
                 for side in (0, 1)]
        (commit,) = self.diff(*sides, "--code")["commits"]
        for name, (_, _, expected) in cases.items():
            pairs = [(pair["before"], pair["after"]) for pair in commit["statements"] if pair["before"] and pair["after"]]
            found = {(old["startLine"], new["startLine"]) for old, new in pairs if old["filePath"] == f"{name}.java"}
            self.assertEqual(found, expected, name)

    def test_formats_without_code_are_refused(self):
        self.assertIn("not csv", run("diff", *self.sides(CART, CART), "--code", "--format", "csv", status=2).stderr)


class EveryFixture(CodeDiffCase):
    def test_no_changed_line_is_hidden_and_the_marks_are_the_verdict_of_check(self):
        def words(folder):
            texts = (text.decode(errors="replace") for name, text in read_files(folder).items() if name.endswith(".java"))
            return Counter(word for text in texts for word in re.findall(r"\w+", text))

        for fixture in each_or_some(fixtures()[::3]):
            with self.subTest(fixture.name):
                sides = fixture / "before", fixture / "after"
                text = run("diff", *sides, "--layout", "unified", "-U", "0").stdout
                shown = {word for line in code_lines(text) for word in re.findall(r"\w+", line["code"])}
                old, new = map(words, sides)
                self.assertEqual((old.keys() ^ new.keys()) - shown, set())
                entries = run_json("check", *sides, status=None)["unexplained"]
                self.assertEqual(any(line.startswith("!") for line in text.splitlines()), bool(entries))


class Terminal(CodeDiffCase):
    def on_a_terminal(self, command, width=150, **variables):
        master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 40, width, 0, 0))
        unset = ("NO_COLOR", "LESS", "PAGER", "COLUMNS")
        env = {**{k: v for k, v in ENVIRONMENT.items() if k not in unset}, "TERM": "xterm", "PAGER": "cat", **variables}
        with subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=slave, stderr=slave, env=env,
                              cwd=self.tmp) as process:
            os.close(slave)
            output = b""
            try:
                while chunk := os.read(master, 1 << 16):
                    output += chunk
            except OSError:  # how Linux ends a terminal
                pass
        os.close(master)
        self.assertEqual(process.returncode, 0, output)
        return output.decode().replace("\r\n", "\n")

    def test_the_width_chooses_the_layout_and_no_color_is_honoured(self):
        command = [REFMINER, "diff", "--code", *self.sides(CART, CART.replace("19", "16"))]
        wide = self.on_a_terminal(command)
        self.assertIn("\033[1;7;32m16\033[m", wide)
        self.assertRegex(ESCAPE.sub("", wide), r"rate = 19; +│.*rate = 16;")
        narrow = self.on_a_terminal(command, width=80, NO_COLOR="1")
        self.assertNotRegex(narrow, "[│\033]")

    def test_columns_stay_straight_and_long_lines_lose_nothing(self):
        literal = "日本語e\u0301\t" * 12 + "end"
        old = CART.replace("    ", "\t").replace("cart of ", literal)
        text = run("diff", *self.sides(old, old.replace("size", "count")), "--layout", "side-by-side", "--width", "71").stdout
        rows = [line for line in text.splitlines() if "│" in line]
        self.assertEqual(len({columns(line.split("│")[0]) for line in rows}), 1)
        self.assertLessEqual(max(map(columns, rows)), 71)
        self.assertIn(literal.replace("\t", r"\t"), "".join("".join(line.split("│")[1][8:].split()) for line in rows))

    def test_labels_and_notes_are_wrapped_too(self):
        text = self.text(CART, CART.replace("int rate", "long rate"), "--width", "40")
        hunk = text[text.index("──"):]
        self.assertLessEqual(max(map(columns, hunk.splitlines())), 40)
        self.assertIn("--allow 'Change Variable Type' accepts it.", " ".join(hunk.replace("!", "").split()))

    def test_users_text_cannot_steer_the_terminal(self):
        hostile = CART.replace("cart of", "\x1b[2J\u202e").encode().replace(b"tax\"", b"\xff\"")
        text = self.text({"\x1b[1m.java": CART}, {"\x1b[1m.java": hostile})
        self.assertNotRegex(text, "[\x1b\u202e]")
        self.assertIn("\\x1b[2J\\u202e", text)

    def test_literals_that_differ_never_look_alike(self):
        for name, code in (("A.java", b'class A {\n\tString f() {\n\t\treturn "a%bb";\n\t}\n}'),
                           ("a.py", b'def f():\n\treturn "a%bb"\n')):
            for odd, shown in ((b"\t", r"\t"), (b"\xc2\xa0", r"\u00a0"), (b" \xe2\x80\x8b", r" \u200b"), (b"\xe9", r"\xe9")):
                sides = self.sides({name: code % b" "}, {name: code % odd})
                text = run("diff", *sides, "--layout", "unified").stdout
                added, carets = re.search(r"(.* \+ .*)\n(.*)", text).groups()
                self.assertEqual(added[carets.index("^"):len(carets)], f'"a{shown}b"')
                self.assertIn(f'"a{shown}b"', run("check", *sides, "--format", "text", status=1).stdout)
        self.assertIn(r"a\xe9b", run("diff", *sides, "--format", "html").stdout)

    def test_an_entry_shows_an_edit_that_its_lines_would_hide(self):
        for old, new, shown in (("  b", "    b", r'now: return """a\n    b"""'), ("\n" * 30 + "x", "\n" * 30 + "y", r"\ny")):
            sides = self.sides(*({"a.py": f'def f():\n    return """a\n{text}"""\n'} for text in (old, new)))
            self.assertIn(shown, run("check", *sides, "--format", "text", status=1).stdout)

    def test_the_pager_is_the_one_that_git_would_use(self):
        command = [REFMINER, "diff", "--code", *self.sides(CART, EXTRACTED)]
        config = self.folder("home", {"config": "[core]\npager = sed s/^/core:/\n"}) / "config"
        for variables, first in [
            ({"PAGER": "echo $LESS; cat"}, "FRX"),
            ({"PAGER": "false", "GIT_CONFIG_GLOBAL": str(config)}, "core:Java"),
            ({"GIT_PAGER": "sleep 0.1; sed s/^/own:/", "GIT_CONFIG_GLOBAL": str(config)}, "own:Java"),
            ({"PAGER": "no-such-pager"}, "Java"),
        ]:
            self.assertEqual(self.on_a_terminal(command, **variables).split()[0], first)
        self.assertEqual(self.on_a_terminal([*command, "--no-pager"], PAGER="false").split()[0], "Java")

    def changed_repo(self):
        repo = self.repo()
        repo.commit({"src/Cart.java": CART, "README.md": "It's {", "src/Old.java": "class Old {\n}\n"})
        repo.write({"src/Cart.java": EXTRACTED.replace("19", "16"), "README.md": "It's }", "src/Old.java": None})
        return repo, f"{shlex.quote(REFMINER)} diff --code"

    def test_git_runs_it_as_a_difftool_and_as_its_diff(self):
        repo, tool = self.changed_repo()
        for name, output in {
            "files": repo.git("difftool", "-y", "-x", tool),
            "configured": repo.git("-c", f'difftool.r.cmd={tool} "$LOCAL" "$REMOTE"', "difftool", "-y", "-t", "r"),
            "folders": repo.git("-c", f'difftool.r.cmd={tool} "$LOCAL" "$REMOTE"', "difftool", "-d", "-t", "r"),
            "external": repo.git("-c", f"diff.external={tool}", "diff"),
        }.items():
            with self.subTest(name):
                self.assertEqual(signed(output, "!"), ["- int rate = 19;", "+ int rate = 16;", "- class Old {", "- }"])
                self.assertRegex(output, r"Old.java  removed")
                self.assertRegex(output, r"modified +README.md")

    def test_as_gits_diff_it_goes_on_past_an_unmerged_path(self):
        repo, tool = self.changed_repo()
        repo.git("add", "-A")
        blob = repo.git("rev-parse", "HEAD:README.md")
        repo.git("update-index", "--index-info", input=f"100644 {blob} 2\tA.java\n100644 {blob} 3\tA.java\n")
        self.assertIn("int rate = 16", repo.git("-c", f"diff.external={tool}", "diff", "--cached"))

    def test_in_gits_pager_it_has_colour_and_the_terminals_width(self):
        repo, tool = self.changed_repo()
        output = self.on_a_terminal(["git", "-C", repo, "-c", f"diff.external={tool}", "diff"], PAGER="sed s/^/p:/")
        self.assertRegex(output, "\np:[^p]*│.*\033")
