"""No command replaces what it reads, what another run is writing, or what it did not write itself."""

import fcntl
import os
import resource
import subprocess
import time
import unittest

import sample_reports
import support
from sample_reports import commit, report
from support import read_files, run, write_files

JAVA = "class A { int total() { return 1; } }\n"
FOOTER = "<footer>Made by refminer 0.1.0</footer>\n</body>\n</html>\n"


class Outputs(sample_reports.TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.source.commit({"src/A.java": JAVA, "pom.xml": "<project/>"})
        self.source.commit({"src/A.java": JAVA.replace("total", "sum")})
        write_files(self.tmp, {"old/A.java": JAVA, "new/A.java": JAVA, "query.txt": JAVA, "fix.patch": "\n",
                               "corpus.jsonl": '{"_id": 1, "text": "f()"}\n'})

    def refused(self, *arguments, **options):
        before = read_files(self.tmp)
        result = run(*arguments, cwd=self.tmp, status=2, **options)
        self.assertRegex(result.stderr, "would replace|would damage")
        self.assertEqual(read_files(self.tmp), before)

    def test_an_operand_that_is_a_word_names_no_input(self):
        for arguments in ["generate", "zsh"], ["show", self.source, "main"], ["diff", "--repo", self.source, "main~", "main"]:
            with (self.tmp / arguments[-1]).open("w") as output:
                run(*arguments, cwd=self.tmp, stdout=output)

    def test_a_named_input(self):
        self.save(report("shop", [commit(1)]))
        self.save(report("shop", [commit(1)]), "base.json")
        run("mine", self.source, "--shard", "1/1", "-o", self.tmp / "part.jsonl")
        for name, *command in (
            ("query.txt", "similar", "old", "--query", "query.txt"),
            ("corpus.jsonl", "similar", "corpus.jsonl"),
            ("part.jsonl", "merge", "part.jsonl"),
            ("fix.patch", "check", "old", "--patch", "fix.patch"),
            ("query.txt", "diff", "old/A.java", "query.txt"),
            ("base.json", "compare", "shop.json", "--baseline", "base.json"),
            ("shop.json", "mappings", "shop.json"),
        ):
            for link in None, os.symlink, os.link:
                with self.subTest(command=command, link=link):
                    output = name
                    if link:
                        output = f"{link.__name__}-{command[0]}-{name}"
                        link(self.tmp / name, self.tmp / output)
                    self.refused(*command, "-o", output)

    def test_a_source_file_in_a_folder_or_work_tree(self):
        for output, *command in (
            ("repo/src/A.java", "diff", "--repo", "repo", "-o"),
            ("repo/pom.xml", "check", "--repo", "repo", "-o"),
            ("new/A.java", "check", "old", "new", "-o"),
            ("old/A.java", "similar", "old", "-o"),
            ("repo/src/A.java", "mine", "repo", "-o"),
            ("repo/src/A.java", "-c", "repo", "HEAD", "-json"),
        ):
            with self.subTest(command=command):
                self.refused(*command, output)

    def test_a_source_file_under_another_name(self):
        os.symlink("new/A.java", self.tmp / "soft.json")
        os.link(self.tmp / "new/A.java", self.tmp / "hard.json")
        os.symlink("../query.txt", self.tmp / "new/B.java")
        for output in "soft.json", "hard.json", "query.txt":
            with self.subTest(output=output):
                self.refused("diff", "old", "new", "-o", output)

    def test_the_git_directory(self):
        self.source.git("worktree", "add", "-q", self.tmp / "linked")
        for output in ("repo/.git/HEAD", "repo/.git/config", "repo/.git/refs/heads/new", "linked/.git",
                       "repo/.git/worktrees/linked/index"):
            with self.subTest(output=output):
                self.refused("mine", "linked", "-o", output)
        self.refused("site", self.save(report("shop", [])), "-o", "repo/.git/refs/pages")

    def test_standard_input_and_output(self):
        shop = self.save(report("shop", [commit(1)]))
        with shop.open() as stream:
            self.refused("types", "-", "-o", shop, stdin=stream)
        with shop.open("a") as stream:
            self.refused("types", shop, stdout=stream)

    def test_what_is_not_read_may_be_replaced(self):
        for _ in range(2):
            run("mine", "repo", "-o", "repo/.git/report.json", cwd=self.tmp)
            run("diff", "old", "new", "-o", "new/report.json", cwd=self.tmp)
            run("show", "repo", "main", "-o", "main", cwd=self.tmp)
            run("diff", "--repo", "repo", "main", "-o", "main", cwd=self.tmp)

    def test_a_file_that_another_run_is_writing(self):
        path = self.tmp / "report.jsonl"
        run("mine", self.source, "-n", 1, "-o", path)
        before = path.read_bytes()
        with path.open("a") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            for command in ("mine", self.source), ("mine", self.source, "--resume"), ("similar", self.source):
                with self.subTest(command=command):
                    self.assertIn("another run is writing it", run(*command, "-o", path, status=2).stderr)
        self.assertEqual(path.read_bytes(), before)

    def test_a_file_that_another_run_begins_meanwhile(self):
        path = self.tmp / "out.jsonl"
        with subprocess.Popen([support.REFMINER, "similar", "-", "-o", path], stdin=subprocess.PIPE,
                              stderr=subprocess.PIPE, env=support.ENVIRONMENT) as slow:
            while slow.poll() is None and not list(self.tmp.glob(".refminer-*")):
                time.sleep(0.01)
            with path.open("w") as held:
                fcntl.flock(held, fcntl.LOCK_EX)
                self.assertIn(b"another run is writing it", slow.communicate()[1])
                self.assertTrue(os.path.samestat(os.fstat(held.fileno()), path.stat()))

    @unittest.skipIf(support.SANITIZER, "a sanitizer cannot run under a memory cap")
    def test_resume_leaves_a_file_that_it_cannot_read(self):
        path, size = self.tmp / "foreign.jsonl", 150 << 20
        with path.open("wb") as sparse:
            sparse.truncate(size)
        result = run("mine", self.source, "--resume", "-j", 1, "-o", path, status=2,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20)))
        self.assertIn("not enough memory", result.stderr)
        self.assertEqual(path.stat().st_size, size)


class Sites(sample_reports.TestCase):
    def setUp(self):
        super().setUp()
        self.site = self.tmp / "site"
        self.first = self.save(report("shop", [commit(1), commit(2)]), "first.json")
        self.second = self.save(report("shop", [commit(3)]), "second.json")

    def refused(self, name):
        before = read_files(self.site)
        self.assertIn(f"already has {name}", run("site", self.second, "-o", self.site, status=2).stderr)
        self.assertEqual(read_files(self.site), before)

    def test_a_marker_that_was_left_behind_claims_nothing(self):
        run("site", self.first, "-o", self.site)
        write_files(self.site, {name: None for name in read_files(self.site) if not name.startswith(".")})
        write_files(self.site, {"index.html": "mine", "types/x.ts": "mine"})
        self.refused("index.html")
        write_files(self.site, {"index.html": None})
        run("site", self.second, "-o", self.site)
        self.assertEqual((self.site / "types/x.ts").read_text(), "mine")

    def test_an_edited_file_is_neither_replaced_nor_removed(self):
        run("site", self.first, "-o", self.site)
        write_files(self.site, {"site.css": "mine", f"commits/{'01' * 20}.html": "mine"})
        self.refused("site.css")
        write_files(self.site, {"site.css": None})
        run("site", self.second, "-o", self.site)
        self.assertCountEqual([path.stem for path in self.site.glob("commits/*")], ["index", "01" * 20, "03" * 20])

    def test_a_report_inside_the_site_and_modes_are_kept(self):
        run("site", self.first, "-o", self.site)
        inside = self.second.rename(self.site / "commits/r.json")
        modes = {self.site / "commits": 0o700, self.site / "index.html": 0o600}
        for path, mode in modes.items():
            path.chmod(mode)
        run("site", inside, "-o", self.site)
        self.assertTrue(inside.exists())
        self.assertEqual({path: path.stat().st_mode & 0o777 for path in modes}, modes)

    def test_the_list_of_files_cannot_lead_out_of_the_folder(self):
        run("site", self.first, "-o", self.site)
        marker, outside = self.site / ".refminer-site", (self.site / "site.css").rename(self.tmp / "site.css")
        marker.write_text(marker.read_text().replace(" site.css", " ../site.css"))
        run("site", self.second, "-o", self.site)
        self.assertTrue(outside.exists())

    def test_a_site_of_the_first_release(self):
        write_files(self.site, {"index.html": FOOTER, "commits/old.html": FOOTER, "types/x.ts": "mine"})
        note = "`refminer site` wrote this folder's pages, and replaces them when it runs again.\n"
        write_files(self.site, {".refminer-site": note, "commits/edited.html": FOOTER})
        os.utime(self.site / "commits/edited.html", (time.time() + 60,) * 2)
        run("site", self.second, "-o", self.site)
        self.assertIn("shop", (self.site / "index.html").read_text())
        self.assertEqual([(self.site / name).exists() for name in ("commits/old.html", "commits/edited.html", "types/x.ts")],
                         [False, True, True])

    def test_a_folder_that_another_run_is_writing(self):
        held = os.open(self.folder("site", {}), os.O_RDONLY)
        self.addCleanup(os.close, held)
        fcntl.flock(held, fcntl.LOCK_EX)
        self.assertIn("another run", run("site", self.first, "-o", self.site, status=2).stderr)
