"""The oddities of real repositories and real files."""

import json
import os
import unittest

from histories import PATH, RENAME, TestCase, java, line, renamed, shas
from support import descriptions, run, run_json


def statuses(report):
    return [commit["status"] for commit in report["commits"]]


class Repositories(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.ids = line(self.source, 4)
        self.expected = descriptions(run_json("mine", self.source))

    def clone(self, *options):
        self.source.git("config", "uploadpack.allowFilter", "true")
        self.source.git("clone", "-q", *options, f"file://{self.source}", self.tmp / "clone")
        return self.tmp / "clone"

    def loose(self, revision):
        name = self.source.git("rev-parse", revision)
        path = self.source.path / ".git" / "objects" / name[:2] / name[2:]
        path.chmod(0o644)
        return path

    def test_bare_linked_borrowed_and_detached(self):
        self.assertEqual(len(self.expected), 3)
        self.source.git("worktree", "add", "-q", "--detach", self.tmp / "linked")
        self.source.git("clone", "-q", "--shared", ".", self.tmp / "borrowed")
        for path in (self.clone("--bare"), self.tmp / "linked", self.tmp / "borrowed", self.source.path / ".git"):
            self.assertEqual(descriptions(run_json("mine", path)), self.expected)
        self.source.git("switch", "-q", "--detach", "HEAD~2")
        self.assertEqual(shas(run_json("mine", self.source)), self.ids[:2])

    def test_only_the_current_folder_stands_for_the_repository_around_it(self):
        self.assertEqual(shas(run_json("mine", ".", cwd=self.source.path / "src")), self.ids)
        self.refused("mine", self.source.path / "src", naming="not a git repository")

    def test_a_shallow_clones_boundary_is_skipped_with_the_remedy(self):
        clone = self.clone("--depth", "2")
        self.source.git("-C", clone, "worktree", "add", "-q", "--detach", self.tmp / "linked")
        for path in (clone, self.tmp / "linked"):
            result = run("mine", path)
            report = json.loads(result.stdout)
            self.assertEqual((shas(report), statuses(report)), (self.ids[2:], ["skipped", "complete"]))
            self.assertIn("git fetch --unshallow", report["commits"][0]["notes"][0]["reason"])
            self.assertIn("1 skipped", result.stderr)
        run("mine", clone, "--strict", status=3)
        self.refused("show", clone, "HEAD~3", naming="git fetch --unshallow")

    def test_a_submodule_or_symlink_named_like_a_java_file(self):
        (self.source.path / "Link.java").symlink_to(PATH)
        self.source.git("add", "Link.java")
        self.source.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},Module.java")
        self.source.git("commit", "-qm", "Oddities")
        (commit,) = run_json("show", self.source)["commits"]
        self.assertEqual((commit["status"], sum(commit["files"].values())), ("complete", 0))

    def test_a_folder_named_like_a_java_file_takes_a_files_place(self):
        self.source.git("rm", "-q", PATH)
        self.source.commit({f"{PATH}/Cart.java": java("sum")})
        self.assertIn(renamed("total3", "sum"), descriptions(run_json("show", self.source)))

    def test_an_empty_repository_has_an_empty_report(self):
        empty = self.repo("empty")
        for options in ([], ["--all"]):
            report = run_json("mine", empty, *options)
            self.assertEqual((report["commits"], report["summary"]["commits"]), ([], 0))
        self.refused("show", empty, "HEAD", naming="no commits")

    def test_an_unborn_head_beside_other_branches_is_not_taken_for_an_empty_history(self):
        self.source.git("symbolic-ref", "HEAD", "refs/heads/unborn")
        self.refused("mine", self.source, naming="--all")
        self.assertEqual(shas(run_json("mine", self.source, "--all")), self.ids)

    def test_a_malformed_author_line_and_a_message_in_latin_1(self):
        self.source.commit({PATH: java("sum")})
        raw = self.folder(".", {"raw": (
            f"tree {self.source.git('rev-parse', 'HEAD^{tree}')}\nparent {self.ids[-1]}\nauthor nobody\n"
            "committer nobody 1704067200 +0000\nencoding ISO-8859-1\n\nCaf\xe9\n").encode("latin-1")}) / "raw"
        sha = self.source.git("hash-object", "-w", "-t", "commit", "--literally", raw)
        (self.source.path / ".git" / "refs" / "heads" / "main").write_text(sha + "\n")
        for revision in ("HEAD", "HEAD~1..HEAD", sha[:8]):
            last = run_json("mine", self.source, revision)["commits"][-1]
            self.assertEqual((last["message"], last["time"]), ("Café", "2024-01-01T00:00:00Z"))
            self.assertEqual(last["refactorings"][0]["description"], renamed("total3", "sum"))

    def test_a_blobless_clone_fails_the_commits_that_it_cannot_serve(self):
        self.source.commit({"notes.txt": "a"})
        report = run_json("mine", self.clone("--filter=blob:none", "--no-checkout"), status=3)
        self.assertEqual(statuses(report), ["complete", "failed", "failed", "failed", "complete"])
        self.assertRegex(report["commits"][1]["notes"][0]["reason"], "partial clone.*git fetch --refetch")

    def test_sha256_and_reftable_name_the_cause_and_the_remedy(self):
        self.refused("mine", self.repo("long", "--object-format=sha256"), naming=["SHA-256", "git fast-export"])
        self.source.git("config", "core.repositoryFormatVersion", "1")
        with open(self.source.path / ".git" / "config", "a") as config:
            config.write("[extensions]\n\trefStorage = reftable\n")
        self.refused("mine", self.source, naming=["reftable", "git refs migrate"])

    def test_a_split_or_sparse_index_names_a_remedy_that_works(self):
        for cause, remedy in (("update-index --split-index", "update-index --no-split-index"),
                              ("sparse-checkout set --sparse-index docs", "sparse-checkout reapply --no-sparse-index")):
            self.source.git(*cause.split())
            self.refused("diff", "--repo", self.source, "HEAD", naming=["git " + remedy])
            self.source.git(*remedy.split())
            self.assertEqual(descriptions(run_json("diff", "--repo", self.source, "HEAD")), [])

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a folder away")
    def test_a_foreign_owner_names_a_remedy_that_works(self):
        for path in (self.source.path, self.source.path / ".git"):
            os.chown(path, 12345, 12345)
        env = {"HOME": str(self.tmp), "GIT_CONFIG_GLOBAL": str(self.tmp / ".gitconfig")}
        for path in (self.source.path, "."):
            self.refused("mine", path, naming=["another user", f"safe.directory '{self.source}'"], env=env,
                         cwd=self.source.path / "src")
        self.folder(".", {".gitconfig": f"[safe]\n\tdirectory = {self.source}\n"})
        self.assertEqual(descriptions(run_json("mine", self.source, env=env)), self.expected)

    def test_a_damaged_object_costs_only_the_commits_that_need_it(self):
        for revision, expected in (
            (f"HEAD~3:{PATH}", ["complete", "failed", "complete", "complete"]),
            ("HEAD:src", ["complete", "complete", "complete", "failed"]),
            ("HEAD~2", ["failed", "failed", "complete"]),
        ):
            path = self.loose(revision)
            whole = path.read_bytes()
            flipped = whole[:-8] + bytes([whole[-8] ^ 1]) + whole[-7:]
            for damage in (b"", b"junk", whole[:len(whole) // 2], flipped):
                with self.subTest(revision, damage=damage[:4]):
                    path.write_bytes(damage)
                    result = run("mine", self.source, status=3, timeout=20)
                    self.assertEqual(statuses(json.loads(result.stdout)), expected)
                    self.assertRegex(result.stderr, "is damaged.*git fsck")
            path.write_bytes(whole)

    def test_an_object_cut_short_in_an_alternate(self):
        self.source.git("clone", "-q", "--shared", ".", self.tmp / "borrowed")
        os.truncate(self.loose("HEAD:src"), 20)
        self.assertIn("cut short", run("mine", self.tmp / "borrowed", status=3, timeout=20).stderr)

    def test_a_damaged_pack(self):
        self.source.git("repack", "-adq", "--window=0")
        (pack,) = (self.source.path / ".git" / "objects" / "pack").glob("*.pack")
        blob = self.source.git("rev-parse", f"HEAD:{PATH}")
        rows = [row.split() for row in self.source.git("verify-pack", "-v", pack).splitlines()]
        (offset,) = (int(row[4]) for row in rows if row[0] == blob)
        data = bytearray(pack.read_bytes())
        data[offset + 40] ^= 0xff
        pack.chmod(0o644)
        pack.write_bytes(data)
        report = run_json("mine", self.source, status=3)
        self.assertEqual(statuses(report), ["complete", "complete", "complete", "failed"])


class Files(TestCase):
    def shown(self, before, after, *options):
        repo = self.repo(f"repo{len(list(self.tmp.iterdir()))}")
        repo.commit(before)
        repo.commit(after)
        return run_json("show", repo, *options)

    def test_files_as_people_save_them_give_the_same_report(self):
        expected = self.shown({PATH: java()}, {PATH: java("sum")})["commits"][0]["refactorings"]
        for name, save, options in (
            ("crlf", lambda text: text.replace("\n", "\r\n"), []),
            ("lone cr", lambda text: text.replace(";\n", "; // note\n", 1).replace("\n", "\r"), []),
            ("bom", lambda text: "\ufeff" + text, []),
            ("latin-1", lambda text: text.replace("= 0;", "= 0; // caf\xe9").encode("latin-1"), []),
            ("ctrl-z", lambda text: text + "\x1a", []),
            ("no final newline", str.rstrip, []),
            ("utf-16", lambda text: text.encode("utf-16"), ["--encoding", "UTF-16"]),
            ("shift-jis", lambda text: text.replace("a cart", "表").encode("cp932"), ["--encoding", "CP932"]),
        ):
            for side, before in (("both", save(java())), ("after", java())):
                if side == "both" or not options:
                    with self.subTest(name, side=side):
                        (commit,) = self.shown({PATH: before}, {PATH: save(java("sum"))}, *options)["commits"]
                        if name in ("lone cr", "latin-1"):  # these add a comment, which is a clue
                            commit["refactorings"][0]["confidence"] = expected[0]["confidence"]
                        self.assertEqual((commit["status"], commit["refactorings"]), ("complete", expected))

    def test_a_nul_in_a_comment_or_a_literal_is_a_character_like_any_other(self):
        for path, code in (
            (PATH, "class Cart { /* @ */ String NAME(int a) { char c = '@'; return \"a@b\" + c + a; } } // @\n"),
            ("Cart.kt", "class Cart { /* @ */ fun NAME(a: Int): String { val c = '@'; return \"a@b\" + c + a } } // @\n"),
        ):
            with self.subTest(path):
                found = [self.shown(*({path: code.replace("NAME", name).replace("@", each)} for name in ("total", "sum")))
                         for each in "?\0"]
                clean, odd = ([each["commits"][0][key] for key in ("status", "lines", "refactorings")] for each in found)
                self.assertEqual((odd, len(odd[2])), (clean, 1))

    def test_a_binary_file_is_no_source(self):
        (commit,) = self.shown({PATH: java()}, {PATH: bytes(range(255, -1, -1)) * 4})["commits"]
        self.assertIn("binary", commit["notes"][0]["reason"])

    def test_no_encoding_is_guessed(self):
        (commit,) = self.shown({PATH: java().encode("utf-16")}, {PATH: java("sum").encode("utf-16")})["commits"]
        self.assertEqual((commit["status"], commit["refactorings"]), ("partial", []))
        self.assertIn("--encoding", commit["notes"][0]["reason"])

    def test_paths_with_spaces_and_outside_ascii(self):
        for path, shown in (("my src/Größe 表.java",) * 2, (os.fsdecode(b"caf\xe9/Cart.java"), "caf\ufffd/Cart.java")):
            (found,) = self.shown({path: java()}, {path: java("sum")})["commits"][0]["refactorings"]
            self.assertEqual((found["description"], found["rightSideLocations"][0]["filePath"]), (RENAME, shown))

    def test_java_from_1_4_to_25(self):
        for member in (
            "void old(java.util.Vector v) { java.util.Enumeration enum = v.elements(); assert enum != null; }",
            "<T extends Comparable<? super T>> void five(T... all) { for (T one : all) {} }",
            "void eight() { Runnable r = () -> java.util.stream.Stream.of(1).forEach(System.out::println); }",
            'sealed interface S permits R {} record R(int a) implements S {} String text = """\n  a { b\n  """;',
            "int match(Object o) { return switch (o) { case R(int a) when a > 0 -> a; case null, default -> 0; }; }",
            "Cart(int a) { if (a < 0) throw new Error(); var _ = a; this(); }",
        ):
            with self.subTest(member):
                before, after = (java(name).replace("    private", f"{member}\n private") for name in ("total", "sum"))
                report = self.shown({PATH: before}, {PATH: after.replace(member, member.replace(" ", "  ", 1))})
                self.assertEqual((statuses(report), descriptions(report)), (["complete"], [RENAME]))

    def test_module_info_and_package_info(self):
        module = "import a.B;\n@Deprecated open module shop { requires transitive java.sql; exports %s; }\n"
        report = self.shown(
            {"module-info.java": module % "a", "src/shop/package-info.java": "package shop;", PATH: java()},
            {"module-info.java": module % "b", "src/shop/package-info.java": "@A package shop;", PATH: java("sum")})
        self.assertEqual((statuses(report), descriptions(report)), (["complete"], [RENAME]))

    def test_a_syntax_error_or_conflict_markers_cost_only_their_member(self):
        for broken in (
            "return prices.length +* ;",
            "return size(prices.length;",
            "if (prices.length > 0) { return 1;",
            "\n<<<<<<< HEAD\n        return prices.length;\n=======\n        return 1;\n>>>>>>> topic\n",
        ):
            with self.subTest(broken):
                after = java("sum").replace("return prices.length;", broken)
                self.assertEqual(descriptions(self.shown({PATH: java()}, {PATH: after})), [RENAME])

    def test_the_same_class_in_two_source_folders(self):
        report = self.shown({f"a/{PATH}": java(), f"b/{PATH}": java()},
                            {f"a/{PATH}": java("sum"), f"b/{PATH}": java(other="count")})
        places = {found["description"]: [found[side][0]["filePath"][0] for side in found if "Locations" in side]
                  for found in report["commits"][0]["refactorings"]}
        self.assertEqual(places, {RENAME: ["a", "a"], renamed("size", "count"): ["b", "b"]})
