"""diff's operands: folders, files, revisions, the work tree and patches."""

import re
import subprocess

from histories import PATH, RENAME, TestCase, java, renamed
from support import descriptions, read_files, run, run_json


class Operands(TestCase):
    def test_two_folders(self):
        before = {PATH: java(), "Gone.java": "enum Gone { A }", "notes.txt": "a", ".git/Hidden.java": java()}
        after = {PATH: java("sum"), "a/b/New.java": "interface New { void go(); }", "notes.txt": "b"}
        report = self.diff(before, after)
        self.assertEqual(descriptions(report), [RENAME])
        self.assertEqual(report["commits"][0]["files"], {"added": 1, "removed": 1, "renamed": 0, "modified": 1})

    def test_two_files_whatever_they_are_called(self):
        self.folder(".", {"Cart.java.orig": java(), "Cart.java": java("sum"), "Old.java": java()})
        for old in ("Cart.java.orig", "Old.java"):
            self.assertEqual(descriptions(run_json("diff", self.tmp / old, self.tmp / "Cart.java")), [RENAME])
        report = run_json("diff", "/dev/stdin", self.tmp / "Cart.java", input=java())
        self.assertEqual(descriptions(report), [RENAME])

    def test_classes_without_members_are_paired_by_the_rest_of_their_files(self):
        def files(prefix, endings):
            return {
                f"shop/{prefix}{ending}.java": f"package shop;\nimport {imported}.*;\npublic class {prefix}{ending} {{}}"
                for ending, imported in zip(endings, ("java.io", "static java.lang.Math"))
            }

        report = self.diff(files("OldWildcardImportSample", "12"), files("WildcardImportSample", ("One", "Two")))
        self.assertEqual(descriptions(report), [
            "Rename Class shop.OldWildcardImportSample1 renamed to shop.WildcardImportSampleOne",
            "Rename Class shop.OldWildcardImportSample2 renamed to shop.WildcardImportSampleTwo",
        ])

    def test_two_revisions(self):
        repo = self.repo()
        first, _, last = (repo.commit({PATH: java(name)}) for name in ("total", "between", "sum"))
        report = run_json("diff", "--repo", repo, "HEAD~2", "main")
        self.assertEqual(descriptions(report), [RENAME])
        self.assertEqual((report["commits"][0]["parent"], report["commits"][0]["sha1"]), (first, last))

    def test_the_work_tree_has_staged_unstaged_and_untracked_files_but_not_ignored_ones(self):
        repo = self.repo()
        box = "src/shop/Box.java"
        repo.commit({PATH: java(), box: java(name="Box"), "Gone.java": "enum Gone { A }", ".gitignore": "out/\n"})
        repo.write({box: java("weight", "Box")})
        repo.git("add", box)
        repo.write({PATH: java("sum"), "Gone.java": None, "new/New.java": "class New {}", "out/Made.java": java()})
        before = read_files(repo.path)
        report = run_json("diff", "--repo", repo, "HEAD")
        self.assertEqual(descriptions(report), [RENAME, renamed("total", "weight", "Box")])
        self.assertEqual(report["commits"][0]["files"], {"added": 1, "removed": 1, "renamed": 0, "modified": 2})
        self.assertEqual(read_files(repo.path), before)

    def test_files_outside_a_sparse_checkout_are_not_removed(self):
        repo = self.repo()
        repo.commit({PATH: java(), "lib/Box.java": java(name="Box")})
        repo.git("sparse-checkout", "set", "src")
        self.assertEqual(run_json("diff", "--repo", repo)["commits"][0]["files"]["removed"], 0)

    def test_operands_that_do_not_go_together(self):
        folder = self.folder("a", {"A.java": ""})
        bare = self.repo("bare", "--bare")
        bare.git("update-ref", "HEAD", bare.git("commit-tree", "-m", "Root", bare.git("mktree", input="")))
        self.refused("diff", folder, naming="two folders")
        self.refused("diff", folder, folder / "A.java", naming="is a file")
        self.refused("diff", folder / "A.java", folder / "A.java", "-o", folder / "A.java", naming="is an input")
        self.refused("diff", folder, folder / "absent", naming="No such file")
        self.refused("diff", "main", "topic", naming="--repo", cwd=self.tmp)
        self.refused("diff", "--repo", bare, "HEAD", naming="no work tree")
        self.refused("diff", "--repo", bare, "HEAD", "HEAD", "--patch", "a.patch", naming="--patch")


class Patches(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.base = self.source.commit({PATH: java(), "src/a b/Bö x.java": java(name="Box"), "notes.txt": "a",
                                        "Gone.java": "enum Gone { A }\n"})
        self.patch = self.tmp / "change.patch"

    def arguments(self, text):
        self.patch.write_bytes(text if isinstance(text, bytes) else text.encode())
        return "diff", "--repo", self.source, self.base, "--patch", self.patch

    def mail(self, files, message="Change"):
        self.source.commit(files, message)
        return self.source.git("format-patch", "--stdout", self.base) + "\n"

    def assert_same_as_head(self, text):
        (patched,) = run_json(*self.arguments(text))["commits"]
        (committed,) = run_json("diff", "--repo", self.source, self.base, "HEAD")["commits"]
        self.assertTrue(committed["refactorings"])
        self.assertEqual((patched["files"], patched["refactorings"]), (committed["files"], committed["refactorings"]))

    def test_every_kind_of_diff_gives_what_the_commits_give(self):
        (self.source.path / "Link.java").symlink_to(PATH)
        self.source.commit({PATH: java("between"), "logo.png": b"\0\1", "Empty.java": "", "Gone.java": None})
        series = self.mail({PATH: java("sum").rstrip(), "src/a b/Bö x.java": None, "notes.txt": "b", "logo.png": b"\0",
                            "lib/Box.java": java("weight", "Box")}, "Rename\n\n--- not a diff\n+ nor this")
        forms = {"mails": series, "crlf": series.replace("\n", "\r\n"), "trimmed": series.replace("\n \n", "\n\n")}
        for options in ("-M", "--no-prefix", "--no-renames", "-U0", "--binary", "-C -C"):
            forms[options] = self.source.git("diff", *options.split(), self.base, "HEAD") + "\n"
        forms["padded"] = series.replace("\n", " \n")
        forms["bom, no final newline"] = "\ufeff" + forms["-M"].rstrip("\n")
        for name, text in forms.items():
            with self.subTest(name):
                self.assert_same_as_head(text)

    def test_a_file_is_moved_or_copied_as_it_was_before_its_commit(self):
        def large(name, word, first="size"):
            methods = "".join(f"  int {word}{i}(int {word}) {{ return {word} * {i}; }}\n" for i in range(30))
            return f"class {name} {{\n  int first(int {first}) {{ return {first}; }}\n{methods}}}\n"

        a, b = large("A", "apples"), large("B", "b")
        edited = large("A", "apples", "count")
        for name, files in {
            "swap": {"A.java": b, "B.java": edited},
            "chain": {"A.java": None, "B.java": edited, "C.java": b},
            "overwrite": {"A.java": None, "B.java": edited},
            "copy": {"A.java": edited, "C.java": a},
        }.items():
            (self.source.path / "C.java").unlink(missing_ok=True)
            self.base = self.source.commit({"A.java": a, "B.java": b})
            self.source.commit(files)
            with self.subTest(name):
                self.assert_same_as_head(self.source.git("diff", "-B", "-C", self.base, "HEAD") + "\n")
        self.source.commit({"D.java": edited})
        self.assert_same_as_head(self.source.git("format-patch", "--stdout", "-C", "-C", self.base) + "\n")

    def test_a_plain_diff_applies_to_a_folder_and_comes_from_standard_input(self):
        self.folder("old", {PATH: java(), "Gone.java": "enum Gone { A }\n"})
        self.folder("new", {PATH: java("sum"), "New.java": "class New {}\n"})
        text = subprocess.run(["diff", "-ruN", "old", "new"], cwd=self.tmp, capture_output=True, text=True).stdout
        report = run_json("diff", self.tmp / "old", "--patch", "-", input=text)
        self.assertEqual(report["commits"], run_json("diff", self.tmp / "old", self.tmp / "new")["commits"])

    def test_the_folders_that_diff_was_given_are_dropped(self):
        names = "Cart.java", f"shop/{PATH}", PATH  # so that a shorter or a longer end of a path would apply too
        old = self.folder("work/a/shop", {**dict.fromkeys(names, java()), "Gone.java": "enum Gone { A }\n"})
        new = self.folder("shop", {**dict.fromkeys(names, java()), PATH: java("sum"), "lib/New.java": "class New {}\n"})
        expected = run_json("diff", old, new)["commits"]

        def patch(*operands, cwd=self.tmp):
            return subprocess.run(["diff", *operands], cwd=cwd, capture_output=True, text=True).stdout

        for text in (patch("-ruN", old, new), patch("-ruN", "work/a/shop", "shop"), patch("-ruN", ".", "../../../shop", cwd=old),
                     patch("-ruN", "../work/a/shop", ".", cwd=new)):
            self.assertEqual(run_json("diff", old, "--patch", "-", input=text)["commits"], expected)
        edited = self.folder("drafts", {"edited.txt": java("sum")}) / "edited.txt"
        self.assertEqual(descriptions(run_json("diff", old / "src", "--patch", "-", input=patch("-u", old / PATH, edited))), [RENAME])

        for side in old, new:
            (side / "shop" / PATH).unlink()
        self.patch.write_text(patch("-ru", old, new))
        self.refused("diff", old, "--patch", self.patch, "--include", "Gone.java", naming="names Gone.java but lacks")
        run("diff", old, "--patch", self.patch, "--exclude", "Gone.java", "--exclude", "lib")
        self.patch.write_text(patch("-u", old / PATH, new / PATH))
        self.refused("diff", self.folder("other", {"B.java": ""}), "--patch", self.patch, naming="no end of it is in the old")

    def test_a_hunk_is_found_where_the_file_has_shifted_or_has_crlf(self):
        mail = self.mail({PATH: java("sum")})
        self.base = self.source.commit({PATH: ("// One\n// Two\n" + java()).replace("\n", "\r\n")})
        self.assertEqual(descriptions(run_json(*self.arguments(mail))), [RENAME])

    def test_space_at_the_ends_of_lines_may_come_and_go(self):
        old = self.folder("old", {PATH: java().replace("\n", " \t\n")})
        self.folder("new", {PATH: java("sum").replace("\n", " \t\n")})
        text = subprocess.run(["diff", "-ru", "old", "new"], cwd=self.tmp, capture_output=True, text=True).stdout
        lost = re.sub(r"(?m)[ \t]+$", "", text)
        undated = re.sub(r"\t.*", "", lost)
        for form in lost, lost.expandtabs(), (undated + "\nThanks\n").replace("\n", "  \n"):
            self.assertEqual(descriptions(run_json("diff", old, "--patch", "-", input=form)), [RENAME])

    def test_an_added_line_keeps_the_space_at_its_end(self):
        old = self.folder("old", {"a.py": 'TEXT = """\nword\n"""\n'})
        run("check", old, "--patch", "-", input="--- a/a.py\n+++ b/a.py\n@@ -2 +2 @@\n-word\n+word \n", status=1)

    def test_a_patch_that_does_not_apply_is_refused_with_the_file_and_line(self):
        mail = self.mail({PATH: java("sum")})
        number = mail.splitlines().index("-    public int total() {") + 1
        self.base = "HEAD"
        self.refused(*self.arguments(mail), naming=[f"change.patch:{number}:", f"{PATH} at line 3"])
        self.refused(*self.arguments(mail.replace("shop/", "shed/")), naming="src/shed/Cart.java is not in the old")

    def test_a_patch_wrapped_at_any_space_is_refused_or_read_rightly(self):
        mail = self.mail({PATH: java("sum") + "class Extra { int count; }\n"})
        expected = run(*self.arguments(mail)).stdout
        start, end = mail.index("diff --git"), mail.index("\n-- \n")
        places = [at for at in range(start, end) if mail[at] == " " and mail[at + 1] not in " \n"]
        refusals = 0
        for at in places:
            result = run(*self.arguments(f"{mail[:at]}\n{mail[at + 1:]}"), status=None)
            if result.returncode == 0:
                self.assertEqual(result.stdout, expected)
            else:
                self.assertRegex(result.stderr, r"change\.patch:\d+: .*mail program")
                refusals += 1
        self.assertGreater(refusals, len(places) * 0.9)

    def test_other_unusable_patches(self):
        mail = self.mail({PATH: java("sum")})
        plain = "diff -ru old/Gone.java new/Gone.java\n--- old/Gone.java\n+++ new/Gone.java\n@@ -1 +1 @@\n-a\n+b\n"
        for text, naming in (
            ("Hello\n", "no unified diff"),
            ("", "no unified diff"),
            ('diff -rc "old/a b/A b.java" "new/a b/A b.java"\n*** x\n', "a b/A b.java but lacks"),
            ("diff --git a/old/A.java b/new/A.java\nindex 1..2\n--- a/old/A.java\n+++ b/new/A.java\n", "--no-index"),
            (mail[:mail.index("+    public")], "cut short"),
            (mail.replace("\n", "\r"), "line breaks"),
            *((plain.replace("\n", end), "line breaks") for end in ("\r", " ", "\\n")),
            ("Content-Transfer-Encoding: quoted-printable\n" + mail, "git mailinfo"),
            ("--- /dev/null\n+++ b/../A.java\n@@ -0,0 +1 @@\n+class A {}\n", "path"),
            ("--- /dev/null\n+++ b/Gone.java\n@@ -0,0 +1 @@\n+class A {}\n", "already"),
        ):
            with self.subTest(naming):
                self.refused(*self.arguments(text), naming=naming)
