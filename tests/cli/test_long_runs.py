"""--resume, --shard and merge, and the faults that cut a run short."""

import fcntl
import json
import os
import resource
import signal
import subprocess

from histories import PATH, TestCase, branched, java, line, long_line, start
from support import each_or_some, run


class Resume(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.ids = branched(self.source)
        self.report = self.tmp / "report.jsonl"

    def unbroken(self, *options):
        return run("mine", self.source, "--format", "jsonl", *options).stdout.encode()

    def resumed(self, content, *options):
        self.report.write_bytes(content)
        run("mine", self.source, "--resume", "-o", self.report, *options)
        return self.report.read_bytes()

    def test_a_report_cut_at_any_byte_becomes_the_unbroken_one(self):
        whole = self.unbroken()
        ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
        cuts = {*range(0, len(whole), 211), *(end + step for end in ends for step in (-1, 0, 1, 2))}
        for cut in each_or_some(sorted(cuts)):
            self.assertEqual(self.resumed(whole[:cut]), whole, cut)

    def test_a_missing_report_is_started(self):
        run("mine", self.source, "--resume", "-o", self.report)
        self.assertEqual(self.report.read_bytes(), self.unbroken())

    def test_a_newer_tip_costs_only_the_new_commits(self):
        def marked(report):  # a commit that was mined again would lose the mark
            return report.replace(b"renamed to", b"RENAMED TO")

        whole = self.unbroken().splitlines()
        for old_tip in ("merge", "side"):  # the second's commits are not the start of the new report
            old = self.unbroken(self.ids[old_tip])
            expected = [marked(row) if row in old.splitlines() else row for row in whole]
            self.assertNotEqual(expected, whole)
            self.assertEqual(self.resumed(marked(old)).splitlines(), expected)

    def test_jobs_skim_a_long_report_in_parts(self):
        def padded(report, size):  # no parser would take it, so it stays only if each line is skimmed
            return report.replace(b'"refactorings":[', b'"refactorings":[' + b"?" * size)

        old, whole = self.unbroken(self.ids["merge"]), self.unbroken()
        kept = b"".join(old.splitlines(keepends=True)[1:-1])
        for size, jobs in (700_000, 2), (700_001, 3), (2_500_000, 16):
            self.assertTrue(self.resumed(padded(old, size), "--jobs", jobs) == whole.replace(kept, padded(kept, size)))

    def retype(self, type):
        return self.source.commit({"src/Store.java": f"import org.acme.io.*;\nclass Store {{ {type} dir; }}"})

    def test_a_finished_reports_findings_are_not_parsed_again(self):
        def broken(report):
            return report.replace(b'"description":"Rename', b'"description"?"Rename', 1)

        for type in ("java.io.File", "org.acme.io.Folder", "String"):
            self.retype(type)
        for options in ([], ["--all"]):  # with the second, a new commit belongs before the stored ones
            old = self.unbroken(*options)
            self.assertIn(b'"remainingImports":{"org.acme":1}', old)
            self.source.git("switch", "-qc", f"a{len(options)}", "HEAD~2" if options else "HEAD")
            line(self.source, 1, start=len(options))
            stored = next(row for row in old.splitlines() if broken(row) != row)
            self.assertEqual(self.resumed(broken(old), *options), self.unbroken(*options).replace(stored, broken(stored)))

    def test_a_summary_that_the_commits_contradict_is_not_believed(self):
        self.retype("int")
        self.retype("long")
        rows = [json.loads(row) for row in self.unbroken().splitlines()]
        for key in ("refactorings", "typeChanges"):
            rows[-2][key] = []
            old = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
            summary = json.loads(self.resumed(old.encode()).splitlines()[-1])["summary"]
            self.assertEqual(summary["refactorings"], sum(len(row["refactorings"]) for row in rows[1:-1]))
            self.assertEqual("remainingUses" in summary, key == "refactorings")
            rows[-1]["summary"] = summary

    def test_prune_drops_the_commits_of_a_rewritten_branch(self):
        self.retype("int")
        self.retype("long")
        old = self.unbroken()
        self.source.git("reset", "-q", "--hard", "HEAD~2")
        line(self.source, 1)
        self.report.write_bytes(old)
        self.refused("mine", self.source, "--resume", "-o", self.report, naming="--prune")
        self.refused("mine", self.source, "--prune", "-o", self.report, naming="needs --resume")
        self.assertIn("dropped: 2", run("mine", self.source, "--resume", "--prune", "-o", self.report).stderr)
        self.assertEqual(self.report.read_bytes(), self.unbroken())

    def test_prune_never_drops_a_whole_report(self):
        old, other = self.unbroken(), self.repo("elsewhere/" + self.source.path.name)
        other.commit({PATH: java("other")}, "Another project")
        self.report.write_bytes(old)
        self.refused("mine", other, "--resume", "--prune", "-o", self.report, naming="none of its commits")
        self.assertEqual(self.report.read_bytes(), old)

    def test_a_kept_commit_no_longer_repeats_one_that_was_dropped(self):
        for branch in ("one", "two"):
            self.source.git("switch", "-qc", branch, "main")
            self.source.commit({PATH: java("picked")}, branch)
        old = self.unbroken("one", "two")
        self.assertIn(b"repeatOf", old)
        self.assertEqual(self.resumed(old, "two", "--prune"), self.unbroken("two"))

    def test_a_report_that_an_editor_saved(self):
        whole = self.unbroken()
        part = b"".join(whole.splitlines(keepends=True)[:4])
        for content in (part.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + part, part + b"\n\n", part.rstrip(),
                        part.replace(b"\n", b"\n\n"), part + b"\0" * 100):
            self.assertEqual(self.resumed(content), whole)

    def test_a_failed_commit_is_tried_again(self):
        blob = self.source.git("rev-parse", f"{self.ids['side']}:src/shop/Box.java")
        path = self.source.path / ".git" / "objects" / blob[:2] / blob[2:]
        path.rename(self.tmp / "blob")
        run("mine", self.source, "-o", self.report, status=3)
        (self.tmp / "blob").rename(path)
        self.assertEqual(self.resumed(self.report.read_bytes()), self.unbroken())

    def test_two_runs_do_not_write_one_report(self):
        with open(self.report, "w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.refused("mine", self.source, "--resume", "-o", self.report, naming="another run")

    def test_another_runs_report_is_refused_and_left_as_it_was(self):
        whole = self.unbroken()
        rows = whole.splitlines(keepends=True)
        for content, options, naming in (
            (whole, ["--exclude", "lib"], '"exclude":["lib"]'),
            (self.unbroken("--merges", "own"), [], '"merges":"own"'),
            (whole, ["--shard", "1/2"], "shard"),
            (whole, ["topic"], "not in this run's range"),
            (whole.replace(b'"version":"', b'"version":"0.'), [], "tool"),
            (rows[0] + b"junk\n" + rows[1], [], "line 2"),
            (b"My notes", [], "not the header"),
            (run("mine", self.source).stdout.encode(), [], "not the header"),
        ):
            self.report.write_bytes(content)
            self.refused("mine", self.source, "--resume", "-o", self.report, *options, naming=naming)
            self.assertEqual(self.report.read_bytes(), content)
        self.refused("mine", self.source, "--resume", naming="JSON Lines")


class Shards(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        branched(self.source)

    def shard(self, which, *options, extension="jsonl"):
        path = self.tmp / f"{len(list(self.tmp.iterdir()))}.{extension}"
        run("mine", self.source, "--shard", which, "-o", path, *options)
        return path

    def test_shards_in_any_order_give_the_bytes_of_one_run(self):
        for count in (1, 3, 7):  # the last has empty shards
            paths = [self.shard(f"{i}/{count}", "--merges", "own", extension=("json", "jsonl")[i % 2])
                     for i in range(count, 0, -1)]
            for format in ("json", "jsonl", "csv", "text", "markdown"):
                self.assertEqual(run("merge", *paths[1:], paths[0], "--format", format).stdout,
                                 run("mine", self.source, "--merges", "own", "--format", format).stdout)

    def test_a_shard_can_be_resumed(self):
        path = self.shard("2/2")
        whole = path.read_bytes()
        path.write_bytes(whole[:len(whole) // 2])
        self.refused("merge", self.shard("1/2"), path, "-o", self.tmp / "all.json", naming=["shard 2", "cut short"])
        self.assertFalse((self.tmp / "all.json").exists())
        run("mine", self.source, "--shard", "2/2", "--resume", "-o", path)
        self.assertEqual(path.read_bytes(), whole)

    def test_a_missing_repeated_or_foreign_shard_is_refused(self):
        one, two, three = (self.shard(f"{i}/3") for i in (1, 2, 3))
        self.refused("merge", one, three, naming="shard 2 of 3 is missing")
        self.refused("merge", two, naming="shards 1, 3 of 3 are missing")
        self.refused("merge", one, two, two, three, naming="shard 2 of 3 is repeated")
        self.refused("merge", one, two, self.shard("3/4"), naming="number of shards")
        self.refused("merge", one, two, self.shard("3/3", "--exclude", "lib"), naming="options")
        line(self.source, 1)
        self.refused("merge", one, two, self.shard("3/3"), naming="range of commits")
        run("mine", self.source, "-o", self.tmp / "all.json")
        self.refused("merge", self.tmp / "all.json", naming="not a shard")
        for text in ("0/2", "3/2", "1", "a/b", "1/2/3"):
            self.refused("mine", self.source, "--shard", text, naming="I/N")


class Faults(TestCase):
    def setUp(self):
        super().setUp()
        self.source = long_line(self.repo(), 200)
        self.out = self.folder("out", {})

    @staticmethod
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000))

    def test_a_full_disk_leaves_the_old_file_whole(self):
        for name in ("old.json", "old.jsonl"):
            (self.out / name).write_text("old")
            self.refused("mine", self.source, "-o", self.out / name, naming="cannot write", preexec_fn=self.small_disk)
            self.assertEqual((self.out / name).read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.out)), ["old.json", "old.jsonl"])
        self.refused("show", self.source, "-o", "/dev/full", naming="No space left")
        with open("/dev/full", "w") as full:
            self.assertIn("No space left", run("mine", self.source, stdout=full, status=2).stderr)

    def test_a_full_disk_leaves_new_json_lines_to_resume(self):
        path = self.out / "new.jsonl"
        self.refused("mine", self.source, "-o", path, naming="cannot write", preexec_fn=self.small_disk)
        self.assertEqual(path.stat().st_size, 50000)
        run("mine", self.source, "--resume", "-o", path)
        self.assertEqual(path.read_text(), run("mine", self.source, "--format", "jsonl").stdout)

    def test_a_closed_pipe_is_quiet_but_no_success(self):
        with start("mine", self.source, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.read(10)
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", -signal.SIGPIPE))

    def interrupt(self, path, number):
        """Signals a run that has written some commits. A blob that is a pipe keeps it from finishing."""
        self.source.git("checkout", "-q", "-f", "main")
        self.source.commit({PATH: java(f"after{number}{path.suffix[1:]}")})
        name = self.source.git("rev-parse", f"HEAD:{PATH}")
        blob = self.source.path / ".git" / "objects" / name[:2] / name[2:]
        blob.rename(self.tmp / "blob")
        os.mkfifo(blob)
        with start("mine", self.source, "-j1", "-o", path,
                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            while process.poll() is None and sum(file.stat().st_size for file in self.out.iterdir()) < 10000:
                os.sched_yield()
            process.send_signal(number)
        self.assertEqual(process.returncode, -number)
        (self.tmp / "blob").replace(blob)

    def test_a_signal_leaves_the_old_file_whole(self):
        path = self.out / "old.json"
        path.write_text("old")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            self.assertEqual(os.listdir(self.out), ["old.json"])
            self.interrupt(path, number)
            self.assertEqual(path.read_text(), "old")

    def test_a_signal_leaves_new_json_lines_to_resume(self):
        path = self.out / "new.jsonl"
        for number in (signal.SIGINT, signal.SIGKILL):
            self.interrupt(path, number)
            run("mine", self.source, "--resume", "-o", path)
            self.assertEqual(path.read_text(), run("mine", self.source, "--format", "jsonl").stdout)
            path.unlink()

    def test_links_devices_and_permissions_survive(self):
        real, link = self.out / "real.json", self.out / "link.json"
        link.symlink_to("real.json")
        run("show", self.source, "-o", link)
        real.chmod(0o600)
        run("show", self.source, "HEAD~1", "-o", link)
        self.assertEqual((link.is_symlink(), real.stat().st_mode & 0o777), (True, 0o600))
        self.assertEqual(json.loads(real.read_text())["commits"][0]["sha1"], self.source.git("rev-parse", "HEAD~1"))

        expected = run("show", self.source).stdout
        self.assertEqual(run("show", self.source, "-o", "/dev/stdout").stdout, expected)
        real.write_text("first\n")
        with open(real, "a") as appended:
            run("show", self.source, "-o", "/dev/stdout", stdout=appended)
        self.assertEqual(real.read_text(), "first\n" + expected)
