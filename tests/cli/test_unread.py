"""`check` passes nothing that it did not read."""

import json
import os
import subprocess
import unittest

from histories import PATH, RENAME, TestCase, java
from support import descriptions, run, run_json

CART = java()
RENAMED = java("sum")
BROKEN = CART.replace("sum += price", "sum -= price")
OTHER = {"lib/Box.java": java(name="Box")}


class GateCase(TestCase):
    def listed(self, *arguments, **options):
        """The kind and path of each entry. The status must go with them."""
        result = run("check", *arguments, "--format", "json", status=None, **options)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        entries = json.loads(result.stdout)["unexplained"]
        self.assertEqual(result.returncode, int(bool(entries)))
        return [(entry["kind"], (entry["after"] or entry["before"])["filePath"]) for entry in entries]

    def sides(self, before, after):
        return self.folder("old", before), self.folder("new", after)


class Selections(GateCase):
    def test_every_command_refuses_one_that_matches_nothing(self):
        repo = self.repo()
        repo.commit({PATH: CART, "docs/a.md": "a"})
        repo.commit({PATH: BROKEN})
        commands = (["check", "--repo", repo, "HEAD~"], ["diff", "--repo", repo, "HEAD~", "HEAD"], ["show", repo],
                    ["mine", repo], ["similar", repo], ["similar", repo.path / "src"])
        for command in commands:
            for selection in (["--include", "src/mian"], ["--include", "docs"], ["--exclude", "*.java"]):
                with self.subTest(command=command[0], selection=selection):
                    self.refused(*command, *selection, naming="no source file")

    def test_check_holds_each_glob_to_that(self):
        sides = self.sides({PATH: CART, "pom.xml": "", **OTHER}, {PATH: BROKEN, "pom.xml": "", **OTHER})
        self.refused("check", *sides, "--include", "lib", "--include", "scr", naming="'scr'")
        self.refused("check", *sides, "--include", "pom.xml", naming="'pom.xml'")
        self.assertEqual(self.listed(*sides, "--include", "lib"), [])

    def test_check_refuses_two_sides_without_code(self):
        self.refused("check", *self.sides({}, {"notes.txt": "a"}), naming="nothing to check")

    def test_a_history_may_have_the_files_only_for_a_while(self):
        repo = self.repo()
        for files in ({PATH: CART}, {PATH: RENAMED}, {PATH: None, **OTHER}, {"notes.txt": "a"}):
            repo.commit(files)
        self.assertEqual(descriptions(run_json("mine", repo, "--include", "src")), [RENAME])


class OtherLanguages(GateCase):
    def test_a_change_is_unread_unless_it_is_excluded(self):
        names = ["a/A.scala", "a/B.groovy", "a/C.scala"]
        sides = self.sides({PATH: CART, "Same.scala": "a", **dict.fromkeys(names[1:], "a")},
                           {PATH: CART, "Same.scala": "a", **dict.fromkeys(names[:2], "b")})
        self.assertEqual(self.listed(*sides), [("unread", name) for name in names])
        self.assertEqual(self.listed(*sides, "--exclude", "a"), [])
        self.assertIn("a/A.scala changed too", run("diff", *sides).stderr)
        self.assertIn("left out", run("similar", sides[1]).stderr)

    def test_two_named_scala_files_are_not_taken_for_java(self):
        old, new = self.sides({"A.scala": "// a"}, {"A.scala": "// b"})
        self.assertEqual(self.listed(old / "A.scala", new / "A.scala"), [("unread", "A.scala")])

    def test_an_untouched_file_that_may_use_a_renamed_method(self):
        users = {"Call.scala": "cart.getTotal()", "Property.groovy": "cart.total", "Unrelated.scala": "cart.size()"}
        sides = self.sides({PATH: java("getTotal"), **users}, {PATH: java("getSum"), **users})
        self.assertEqual(self.listed(*sides), [("unread", "Call.scala"), ("unread", "Property.groovy")])
        self.assertEqual(self.listed(*sides, "--include", "*.java"), [])

    def test_a_page_or_cython_may_use_a_renamed_function(self):
        users = {"a.jsp": "<%= cart.total() %>", "c.pyx": "from m import total"}
        sides = self.sides(*({PATH: java(name), "m.py": f"def {name}(x):\n    return x + 17 * x\n", **users}
                             for name in ("total", "add_up")))
        self.assertEqual(self.listed(*sides), [("unread", name) for name in users])


class FilesWithoutCode(GateCase):
    def assert_users(self, before, after, users, others=None):
        rest = {**users, **(others or {})}
        sides = self.sides({**before, **rest}, {**after, **rest})
        self.assertEqual(self.listed(*sides), [("unread", name) for name in sorted(users)])
        return sides

    def test_a_python_function(self):
        cell = {"cells": [{"source": "from shop import *\ntotal(3)"}]}
        users = {"pyproject.toml": '[project.scripts]\nshop = "shop.cli:total"\n', "docs/a.ipynb": json.dumps(cell),
                 "bin/shop": "#!/usr/bin/env python3\nimport shop.cli as c\nc.total(1)\n"}
        others = {"setup.cfg": "name = shop\ntotal = 3\n", "README.md": "shop.cli.total", "a.bin": "shop.cli.total\0",
                  "bin/other": "import till\ntill.total()\n",
                  **dict.fromkeys((".idea/workspace.xml", "javadoc/index.html", "shop/overview.html"), "shop.cli.total")}
        sides = self.assert_users(*({"shop/cli.py": f"def {name}(x):\n    return x + 17 * x\n"}
                                    for name in ("total", "add_up")), users, others)
        self.assertIn("pyproject.toml:2: ", run("check", *sides, "--format", "text", status=1).stdout)
        self.assertEqual(self.listed(*sides, "--exclude", "bin", "--exclude", "*.toml", "--exclude", "docs"), [])

    def test_a_keyword_argument(self):
        self.assert_users(*({"m.py": f"def total({name}):\n    return 17 * {name}\n"} for name in ("cents", "price")),
                          {"a": "from m import total\ntotal(cents=1)"}, {"b": "import m\ncents = 1"})

    def test_a_java_class(self):
        users = {"META-INF/services/shop.Cart": "a.B", "build.gradle": "mainClass = 'shop.Cart'",
                 "a.c": 'FindClass("shop/Cart$Line")', "a.fxml": "<?import shop.*?><Cart/>",
                 "AndroidManifest.xml": '<activity android:name=".Cart"/>', "a.properties": "log.shop.Cart=DEBUG",
                 **dict.fromkeys(("HistoryMapper.xml", "db/changelog.xml", "src/main/site/a.xml"), "shop.Cart")}
        others = {"b.xml": "<Cart a='till.Cart' b='shop.Carts'/>",
                  **dict.fromkeys(("src/changes/changes.xml", "NEWS", "CHANGES-1.2", "src/site/a.xml"), "shop.Cart")}
        self.assert_users({PATH: CART}, {"src/shop/Basket.java": CART.replace("Cart", "Basket")}, users, others)

    def test_an_import_of_another_class_does_not_reach_a_java_class(self):
        users = {"a.st": "import shop.*; Cart c;", "b.st": "import shop._\nCart", "c.st": "from shop import Cart",
                 "d.st": "import shop.Cart.Line;"}
        others = {"e.st": "import shop.Till; import till.Cart; Cart c;", "f.st": "import shop.Basket.Line; Line l;"}
        cart = CART.replace("class Cart {", "class Cart { static class Line { int size; }")
        self.assert_users({PATH: cart}, {"src/shop/Basket.java": cart.replace("Cart", "Basket")}, users, others)

    def test_a_java_method_and_its_property(self):
        self.assert_users({PATH: java("setTotal")}, {PATH: java("setSum")},
                          {"a.xml": "<bean class='shop.Cart'><property name='total'/>", "b.pro": "shop.Cart#setTotal"},
                          {"c.xml": "<bean class='shop.Till' init='setTotal'/>", "d.xml": "<bean class='shop.Cart'/>"})

    def test_a_file_that_changed_counts_only_if_it_kept_the_name(self):
        moved = {"src/com/shop/Cart.java": CART.replace("package shop", "package com.shop")}
        before = {PATH: CART, "a.xml": "shop.Cart"}
        for files, listed in (({"a.xml": "com.shop.Cart"}, []), ({"b.xml": "shop.Cart "}, [("unread", "b.xml")])):
            repo = self.repo(f"repo{len(listed)}")
            repo.commit(before)
            repo.commit({**dict.fromkeys(before), **moved, **files})
            self.assertEqual(self.listed("--repo", repo, "HEAD~", "HEAD"), listed)
        self.assertEqual(self.listed(*self.sides({PATH: CART}, {**moved, "saved.json": "Move Class shop.Cart"})), [])


class UntouchedJava(GateCase):
    USER = "package shop; class Till { int sum(Cart cart) { return cart.total(); } }"

    def test_one_that_cannot_be_searched_for_the_old_name(self):
        for name, content in (("utf16", self.USER.encode("utf-16")), ("large", self.USER + " " * 2000)):
            with self.subTest(name):
                sides = self.sides({PATH: CART, "Till.java": content}, {PATH: RENAMED, "Till.java": content})
                self.assertEqual(self.listed(*sides, "--max-file-size", "1K"), [("skipped", "Till.java")])

    def test_one_with_nul_bytes_and_without_the_name_does_not_count(self):
        other = "package shop; class Till { int size; }"
        for content in (other.encode("utf-16"), other + "//\0"):
            sides = self.sides({PATH: CART, "Till.java": content}, {PATH: RENAMED, "Till.java": content})
            self.assertEqual(self.listed(*sides), [])

    def test_it_is_searched_in_the_named_encoding(self):
        sides = self.sides(*({PATH: cart.encode("utf-16"), "Till.java": self.USER.encode("utf-16")}
                             for cart in (CART, RENAMED)))
        self.assertEqual(self.listed(*sides, "--encoding", "UTF-16"), [("changed-meaning", "Till.java")])


class Folders(GateCase):
    def linked(self, name, old_target, new_target, files=OTHER):
        sides = self.sides(files, files)
        for side, target in zip(sides, (old_target, new_target)):
            (side / name).symlink_to(target)
        return sides

    def test_a_link_to_a_folder_is_followed(self):
        self.folder(".", {"one/Cart.java": CART, "two/Cart.java": RENAMED.replace("return 0", "return 1")})
        sides = self.linked("src", "../one", self.tmp / "two")
        self.assertEqual(self.listed(*sides), [("changed-statement", "src/Cart.java")])
        self.assertEqual(descriptions(run_json("diff", *sides)), [RENAME])
        self.assertIn("src/Cart.java", run("similar", sides[0], "--min-tokens", "5").stdout)

    def test_an_excluded_link_is_not_entered(self):
        os.mkfifo(self.folder("outside", {}) / "A.java")
        self.assertEqual(self.listed(*self.linked("out", "../outside", "../outside"), "--exclude", "out"), [])

    def test_a_link_to_a_file_is_followed(self):
        self.folder(".", {"one.txt": CART, "two.txt": BROKEN})
        self.assertEqual(self.listed(*self.linked("Cart.java", "../one.txt", "../two.txt")),
                         [("changed-statement", "Cart.java")])

    def test_a_link_within_the_folder_that_leads_elsewhere_now(self):
        sides = self.linked("src", "v1", "v2", {"v1/Cart.java": CART, "v2/Cart.java": BROKEN})
        self.assertEqual(self.listed(*sides), [("unread", "src")])

    def test_no_code_counts_twice_and_circles_end(self):
        outside = self.folder("outside", OTHER)
        (outside / "again").symlink_to(".")
        sides = self.sides({PATH: CART}, {PATH: RENAMED})
        for side in sides:
            for name, target in dict(latest=side / "src", up="..", loop="loop", lost="none", a=outside, b=outside,
                                     **{"Link.java": PATH}).items():
                (side / name).symlink_to(target)
        self.assertEqual(self.listed(*sides), [])
        self.assertEqual(descriptions(run_json("diff", *sides)), [RENAME])

    def test_a_pipe_in_a_folder_is_refused(self):
        sides = self.sides(OTHER, OTHER)
        os.mkfifo(sides[1] / "A.java")
        self.refused("check", *sides, naming="not an ordinary file")


class Repositories(GateCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.source.commit({PATH: CART, "README.md": "a", "NEWS.md": "b", **OTHER})

    def check(self, *arguments, **options):
        return self.listed("--repo", self.source, *arguments, **options)

    def test_a_submodule_that_is_edited_moved_on_or_patched(self):
        inner = self.repo("repo/module")
        inner.commit({"Inner.java": java(name="Inner")})
        self.source.commit()
        self.assertEqual(self.check(), [])
        inner.write({"Inner.java": "class Inner {}"})
        self.assertEqual(self.check(), [("unread", "module")])
        inner.commit()
        self.assertEqual(self.check(), [("unread", "module")])
        self.source.commit()
        self.assertEqual(self.check("HEAD~", "HEAD"), [("unread", "module")])
        self.assertEqual(self.check("HEAD~", "HEAD", "--include", "*.java"), [("unread", "module")])
        for selection in (["--exclude", "module"], ["--exclude", "module/**"], ["--include", "src/shop"]):
            self.assertEqual(self.check("HEAD~", "HEAD", *selection), [])
        patch = self.source.git("diff", "HEAD~", "HEAD") + "\n"
        self.assertEqual(self.check("HEAD~", "--patch", "-", input=patch), [("unread", "module")])
        patch = self.source.git("diff", "--submodule=log", "HEAD~", "HEAD") + "\n"
        self.refused("check", "--repo", self.source, "HEAD~", "--patch", "-", input=patch, naming="--submodule")

    def test_an_untracked_repository(self):
        self.repo("repo/module").commit(OTHER)
        self.assertEqual(self.check(), [("unread", "module")])

    def test_a_new_link_is_unread_unless_it_leads_to_no_code(self):
        for name, target in {"Link.java": "README.md", "gen": "../elsewhere", "more": "lib", "READ": "NEWS.md"}.items():
            (self.source.path / name).symlink_to(target)
        unread = [("unread", name) for name in ("Link.java", "gen", "more")]
        self.assertEqual(self.check(), unread)
        self.source.commit()
        self.assertEqual(self.check("HEAD~", "HEAD"), unread)
        patch = self.source.git("diff", "HEAD~", "HEAD") + "\n"
        self.assertEqual(self.check("HEAD~", "--patch", "-", input=patch), unread)

    def test_a_change_of_mode_alone_passes(self):
        (self.source.path / PATH).chmod(0o755)
        self.assertEqual(self.check(), [])
        self.assertEqual(self.check("--patch", "-", input=self.source.git("diff") + "\n"), [])

    def test_what_is_staged_and_what_is_on_disk_must_both_pass(self):
        changed = [("changed-statement", PATH)]
        for staged, on_disk, listed in ((BROKEN, CART, changed), (BROKEN, RENAMED, changed), (RENAMED, BROKEN, changed),
                                        (RENAMED, CART, []), (RENAMED, java("amount"), [])):
            self.source.write({PATH: staged})
            self.source.git("add", PATH)
            self.source.write({PATH: on_disk})
            self.assertEqual(self.check("HEAD"), listed)
        self.assertIn("staged", run("diff", "--repo", self.source).stderr)

    def test_a_staged_file_that_is_gone_from_the_disk_and_a_staged_removal(self):
        self.source.write({"New.java": "class New {}"})
        self.source.git("add", "New.java")
        self.source.write({"New.java": None})
        self.source.git("rm", "-q", "--cached", "lib/Box.java")
        self.assertEqual(self.check(), [("added-class", "New.java"), ("removed-class", "lib/Box.java")])

    def test_a_move_with_intent_to_add_passes(self):
        self.source.write({PATH: None, "moved/Cart.java": CART})
        self.source.git("add", "-N", "moved")
        self.assertEqual(self.check(), [])

    def test_files_that_git_is_told_not_to_watch(self):
        self.source.write({PATH: BROKEN})
        for flag in ("assume-unchanged", "skip-worktree"):
            self.source.git("update-index", f"--{flag}", PATH)
            self.assertEqual(self.check(), [("changed-statement", PATH)])
            self.source.git("update-index", f"--no-{flag}", PATH)

    @unittest.skipIf(os.geteuid() == 0, "root can read everything")
    def test_a_folder_that_cannot_be_read(self):
        hidden = self.folder("repo/hidden", {"New.java": "class New {}"})
        hidden.chmod(0)
        self.addCleanup(hidden.chmod, 0o755)
        self.refused("check", "--repo", self.source, naming="hidden")
        self.refused("check", self.source, self.source, naming="hidden")
        self.assertEqual(self.check("--exclude", "hidden"), [])
        self.assertEqual(self.listed(self.source, self.source, "--exclude", "hidden"), [])


class Patches(GateCase):
    def patch_of(self, before, after):
        self.sides(before, after)
        return subprocess.run(["diff", "-ru", "old", "new"], cwd=self.tmp, capture_output=True, text=True,
                              env={**os.environ, "LC_ALL": "C"}).stdout

    def assert_refused(self, patch, naming):
        for command in ("check", "diff"):
            self.refused(command, self.tmp / "old", "--patch", "-", input=patch, naming=naming)

    def test_lines_that_name_code_without_showing_it(self):
        patch = self.patch_of({PATH: CART, **OTHER}, {PATH: RENAMED, **OTHER})
        for line, path in {
            "Only in new/src/shop: New.java": "src/shop/New.java",
            "Only in old/lib: Box.java": "lib/Box.java",
            "Only in new: com.shop.plugin": "com.shop.plugin",
            "Only in new/: 'a b'": "a b",
            "Binary files old/lib/Box.java and new/lib/Box.java differ": "lib/Box.java",
            "Files old/lib/Box.java and new/lib/Box.java differ": "lib/Box.java",
            "Common subdirectories: old/lib and new/lib": "lib",
            "File old/lib is a directory while file new/lib is a regular file": "lib",
            "Symbolic links old/gen and new/gen differ": "gen",
            "diff -r old/lib/Box.java new/lib/Box.java\n1d0\n< package shop;": "lib/Box.java",
        }.items():
            with self.subTest(line):
                self.assert_refused(f"{line}\n{patch}", f"names {path} but")
                self.assert_refused(f"{patch}{line}\n", f"names {path} but")
                self.assertEqual(self.listed(self.tmp / "old", "--patch", "-", "--exclude", path,
                                             input=f"{patch}{line}\n"), [])

    def test_such_lines_about_other_files_or_in_a_message_are_passed_over(self):
        patch = self.patch_of({PATH: CART, "logo.png": b"\0"}, {PATH: RENAMED, "logo.png": b"\0\1", "notes.txt": "a"})
        self.assertIn("Only in", patch)
        mail = f"Subject: Tidy\n\nOnly in rare cases: none\nSubmodule support stays.\n---\n{patch}"
        self.assertEqual(self.listed(self.tmp / "old", "--patch", "-", input=mail), [])

    def test_git_headers_that_hide_a_change(self):
        self.sides({PATH: CART, "notes.txt": "a\n"}, {})
        self.assert_refused(f"diff --git a/notes.txt b/notes.txt\n--- a/{PATH}\n+++ b/{PATH}\n@@ -1,0 +2 @@\n+x\n",
                            "two different files")
        new_file = "diff --git a/{0} b/{0}\nnew file mode 100644\nindex 0000000..1234567\n".format
        self.assert_refused(new_file("A.java"), "should start here")
        self.assertEqual(self.listed(self.tmp / "old", "--patch", "-", input=new_file("A.scala") + "GIT binary patch\n"),
                         [("unread", "A.scala")])

    def test_a_last_line_of_spaces_is_taken_but_hides_no_line(self):
        patch = self.patch_of({PATH: CART}, {PATH: RENAMED})
        report = run_json("diff", self.tmp / "old", "--patch", "-", input=patch + "   \n")
        self.assertEqual(descriptions(report), [RENAME])
        self.assert_refused(patch + " \n+int more;\n", "past the end")

    def test_a_coloured_diff_is_refused_as_that(self):
        repo = self.repo("old")
        repo.commit({PATH: CART})
        repo.write({PATH: RENAMED})
        self.assert_refused(repo.git("diff", "--color=always") + "\n", "--no-color")
