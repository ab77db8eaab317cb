"""mine and show: which commits, what is said of each, and in which formats."""

import csv
import io
import json
import os
import pty
import unittest

from histories import PATH, RENAME, TestCase, branched, java, line, long_line, renamed, shas, start
from support import descriptions, run, run_json


class Ranges(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.ids = branched(self.source)

    def mined(self, *arguments):
        names = {sha: name for name, sha in self.ids.items()}
        return [names[sha] for sha in shas(run_json("mine", self.source, *arguments))]

    def test_parents_come_first_and_a_first_parent_before_a_second(self):
        self.assertEqual(self.mined(), ["root", "main", "side", "merge", "last"])

    def test_ranges_are_those_of_git_log(self):
        self.source.git("tag", "-a", "-m", "One", "v1", self.ids["main"])
        self.source.git("tag", "v2", self.ids["side"])
        for words in ("topic", "topic..", "..topic", "v1..v2", "v2..v1", "v1...v2", "main ^topic", "^v1 v2 main~2",
                      "HEAD~1^2", "HEAD^^!", "HEAD^^@", "HEAD^^-", "v1^{commit}", "@", "v1^0", "main@{1}",
                      self.ids["side"][:8], "--first-parent", "-n2", "--all ^v1"):
            with self.subTest(words):
                listed = self.source.git("log", "--format=%H", *words.split()).split()
                self.assertCountEqual(shas(run_json("mine", self.source, *words.split())), listed)

    def test_all_takes_every_reference_that_names_a_commit(self):
        self.source.git("switch", "-q", "topic")
        self.ids["extra"] = self.source.commit()
        self.source.git("switch", "-q", "main")
        self.source.git("tag", "blob", self.source.git("hash-object", "-w", "--stdin", input="text"))
        self.assertEqual(self.mined("--all"), ["root", "main", "side", "merge", "last", "extra"])

    def test_since_and_until_include_their_moment(self):
        for options, expected in (
            (["--since", "2024-01-01T02:00:00Z", "--until", "2024-01-01 03:00"], ["main", "merge"]),
            (["--since", "2024-01-01 05:00:00 +0100"], ["last"]),
            (["--until", "@1704070800"], ["root", "side"]),
            (["--since", "2024-01-01", "--until", "2024-01-01"], ["root", "main", "side", "merge", "last"]),
            (["--until", "200 years ago"], []),
        ):
            self.assertEqual(self.mined(*options), expected)
        self.refused("mine", self.source, "--since", "01/02/2024", naming="01/02/2024")
        self.refused("mine", self.source, "--since", "2024-02-30", naming="2024-02-30")

    def test_every_commit_is_accounted_for(self):
        report = run_json("mine", self.source)
        root, main, _, merge, _ = report["commits"]
        self.assertEqual((report["schema"], report["project"], report["options"]), (1, "repo", {}))
        self.assertEqual((root["status"], root["parent"], root["refactorings"]), ("complete", None, []))
        self.assertEqual(root["files"], {"added": 2, "removed": 0, "renamed": 0, "modified": 0})
        self.assertEqual((main["parent"], main["time"]), (self.ids["root"], "2024-01-01T02:00:00Z"))
        self.assertEqual((merge["status"], merge["message"]), ("skipped", "Merge"))
        totals = {"commits": 5, "complete": 4, "partial": 0, "skipped": 1, "failed": 0, "refactorings": 3}
        self.assertEqual({key: report["summary"][key] for key in totals}, totals)
        run("mine", self.source, "--strict")


class Selection(TestCase):
    def test_include_and_exclude(self):
        paths = {"Top.java": "Top", "src/main/A.java": "A", "src/test/BTest.java": "BTest", "lib/test/C.java": "C"}
        repo = self.repo()
        repo.commit({path: java(name=name) for path, name in paths.items()})
        repo.commit({path: java("sum", name) for path, name in paths.items()})
        for options, names in (
            ("--include src", "A BTest"),
            ("--include ./src/main/", "A"),
            ("--include *Test.java --include Top.java", "BTest Top"),
            ("--exclude test", "A Top"),
            ("--exclude **/test/**", "A Top"),
            ("--include src/**/main/*.java", "A"),
            ("--include **/*.java --exclude src/test", "A C Top"),
        ):
            with self.subTest(options):
                found = descriptions(run_json("show", repo, "HEAD", *options.split()))
                self.assertEqual(found, [renamed("total", "sum", name) for name in names.split()])

    def test_type_keeps_those_types_and_is_recorded(self):
        repo = self.repo()
        repo.commit({PATH: java()})
        repo.commit({PATH: java("sum").replace("prices", "amounts")})
        self.assertEqual(len(descriptions(run_json("mine", repo))), 2)
        report = run_json("mine", repo, "--type", "rename method", "--project", "shop", "--jobs", "3")
        self.assertEqual(descriptions(report), [RENAME])
        self.assertEqual((report["project"], report["options"]), ("shop", {"types": ["Rename Method"]}))

    def test_a_limit_makes_the_commit_partial_and_strict_makes_that_status_3(self):
        repo = self.repo()
        line(repo, 2)
        result = run("mine", repo, "--max-file-size", "100")
        commit = json.loads(result.stdout)["commits"][1]
        self.assertEqual((commit["status"], commit["notes"][0]["path"]), ("partial", PATH))
        self.assertIn("--max-file-size", commit["notes"][0]["reason"])
        self.assertIn("1 partial", result.stderr)
        run("mine", repo, "--max-file-size", "100", "--strict", status=3)
        run("mine", repo, "--max-file-size", "1K", "--strict")


class Formats(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.source.commit({PATH: java()})
        self.sha = self.source.commit({PATH: java("sum")}, "Say sum\n\nIt is shorter.")

    def test_text_gives_counts_groups_and_lines(self):
        self.assertEqual(run("show", self.source, "HEAD", "--format", "text").stdout, f"""\
{self.sha[:10]} 2024-01-01 Say sum
Java files: 0 added, 0 removed, 0 renamed, 1 modified

Rename Method (1)
  {RENAME.removeprefix("Rename Method ")}
    {PATH}:6-12 -> 6-12
""")

    def test_json_lines_has_the_same_as_json(self):
        header, *commits, closing = map(json.loads, run("mine", self.source, "--format", "jsonl").stdout.splitlines())
        self.assertEqual({**header, "commits": commits, **closing}, run_json("mine", self.source))

    def test_csv_has_a_row_a_refactoring(self):
        (row,) = csv.DictReader(io.StringIO(run("mine", self.source, "--format", "csv").stdout))
        expected = {"sha1": self.sha, "description": RENAME, "beforePath": PATH, "afterStartLine": "6",
                    "beforeName": "total", "afterName": "sum", "afterClass": "shop.Cart"}
        self.assertEqual({key: row[key] for key in expected}, expected)

    def test_the_extension_chooses_the_format(self):
        for name, format in (("a.txt", "text"), ("a.JSON", "json"), ("a.jsonl", "jsonl"), ("a.csv", "csv"),
                             ("a.md", "markdown"), ("a", "json")):
            self.assertEqual(run("mine", self.source, "-o", self.tmp / name).stdout, "")
            self.assertEqual((self.tmp / name).read_text(), run("mine", self.source, "--format", format).stdout)

    def on_a_terminal(self, **env):
        ours, theirs = pty.openpty()
        run("show", self.source, stdout=theirs, env={"TERM": "xterm", "NO_COLOR": "", **env})
        text = os.read(ours, 4096).decode()
        os.close(ours)
        os.close(theirs)
        return text

    def test_a_terminal_gets_text_in_colour_unless_that_is_unwanted(self):
        self.assertIn("\033[1mRename Method", self.on_a_terminal())
        self.assertIn("\nRename Method (1)", self.on_a_terminal(NO_COLOR="1"))

    def test_the_summary_and_stats_go_to_standard_error(self):
        self.assertEqual(run("mine", self.source).stderr, "refminer: 2 commits, 1 refactoring\n")
        self.assertEqual(run("mine", self.source, "--quiet").stderr, "")
        result = run("mine", self.source, "--stats")
        self.assertEqual(result.stdout, run("mine", self.source).stdout)
        for text in ("parse members", "cache hits", "MB parsed", self.sha):
            self.assertIn(text, result.stderr)

    def test_links_come_from_the_origin_and_its_credentials_never_show(self):
        self.source.git("remote", "add", "origin", "-")
        for address, shown, page in (
            ("https://me:secret@github.com/acme/shop.git", "https://github.com/acme/shop.git",
             "https://github.com/acme/shop/commit/"),
            ("https://secret@gitlab.com/a/b/shop/", "https://gitlab.com/a/b/shop/",
             "https://gitlab.com/a/b/shop/-/commit/"),
            ("https://bitbucket.org/acme/shop", "https://bitbucket.org/acme/shop",
             "https://bitbucket.org/acme/shop/commits/"),
            ("https://me:a@/secret@example.invalid/shop?token=secret", "https://example.invalid/shop", None),
            ("git@example.invalid:shop.git", "git@example.invalid:shop.git", None),
        ):
            self.source.git("config", "remote.origin.url", address)
            report = run_json("show", self.source)
            (commit,) = report["commits"]
            self.assertEqual((report["project"], commit["repository"]), ("shop", shown))
            self.assertEqual(commit["url"], page + self.sha if page else "")
            self.assertNotIn("secret", run("-c", self.source, "HEAD").stdout)

    def test_users_text_stays_text(self):
        path = '=cmd|"<script>\033[2J`,\n.java'
        self.source.commit({path: java(name="Odd")})
        self.source.commit({path: java("sum", "Odd")}, "<b>[x](y) \033]0;title\007 \u202e")
        text, table, page = (run("show", self.source, "--format", name).stdout for name in ("text", "csv", "markdown"))
        for output in (text, table, page):
            self.assertNotRegex(output, "[\033\007\u202e]")
        self.assertIn("\\x1b]0;title\\x07 \\u202e", text)
        (row,) = csv.DictReader(io.StringIO(table))
        self.assertEqual(row["beforePath"], "'=cmd|\"<script>\\x1b[2J`, .java")
        self.assertIn("&lt;b&gt;\\[x\\](y)", page)
        self.assertIn('`` =cmd|"<script>\\x1b[2J`, .java:6-12 ``', page)
        (found,) = run_json("show", self.source)["commits"][0]["refactorings"]
        self.assertEqual(found["leftSideLocations"][0]["filePath"], path)


class Threads(TestCase):
    @unittest.skipUnless(hasattr(os, "sched_setaffinity"), "this system has no CPU affinity")
    def test_the_default_number_of_jobs_follows_the_affinity(self):
        repo = long_line(self.repo("pinned"), 5)
        one = {min(os.sched_getaffinity(0))}
        self.assertIn("threads: 1\n", run("mine", repo, "--stats", preexec_fn=lambda: os.sched_setaffinity(0, one)).stderr)

    def test_any_number_of_jobs_writes_the_same_bytes(self):
        repo = long_line(self.repo(), 700)
        expected = run("mine", repo, "--jobs", "1").stdout
        self.assertEqual(len(descriptions(json.loads(expected))), 699)
        for jobs in (2, 8):
            self.assertEqual(run("mine", repo, "--jobs", jobs).stdout, expected)

    def test_a_terminal_shows_progress_and_then_clears_it(self):
        repo = long_line(self.repo(), 300)
        ours, theirs = pty.openpty()
        with start("mine", repo, stdout=-1, stderr=theirs, more_env={"TERM": "xterm"}) as process:
            os.close(theirs)
            shown = os.read(ours, 4096)  # the first bar comes before the first commit
            process.communicate()
        while b"refminer:" not in shown:
            shown += os.read(ours, 4096)
        os.close(ours)
        self.assertRegex(shown.decode(), r"(?s)\r\[[#.]+\] \d+/300 commits.*\r\033\[Krefminer: ")


class WrongUsage(TestCase):
    def test_each_mistake_gets_one_line_that_names_it(self):
        repo = self.repo()
        line(repo, 2)
        plain = self.folder("plain", {})
        for arguments, naming in (
            (["mine", plain], "not a git repository"),
            (["mine", self.tmp / "absent"], "no such folder"),
            (["mine", repo, "nowhere"], "unknown revision 'nowhere'"),
            (["mine", repo, "HEAD..nowhere"], "unknown revision 'nowhere'"),
            (["mine", repo, ""], "unknown revision"),
            (["show", repo, "0" * 40], "unknown revision"),
            (["show", repo, "HEAD~...HEAD"], "is a range"),
            (["similar", repo, "--work-tree", "--revision", "HEAD"], "leave out --revision"),
            (["show", repo, "HEAD~5"], "no such parent"),
            (["show", repo, "HEAD^{tree}"], "not a commit"),
            (["mine", repo, "-o", self.tmp / "absent" / "a.json"], "No such file or directory"),
            (["mine", repo, "-o", plain], "Is a directory"),
            (["mine", repo, "--jobs", "0"], "--jobs"),
            (["mine", repo, "--jobs"], "--jobs needs a value"),
            (["mine", repo, "--format", "xml"], "'xml'"),
            (["mine", repo, "--type", "Rename Everything"], "list-types"),
            (["mine", repo, "--encoding", "none-such"], "unknown encoding"),
            (["mine", repo, "--colour"], "unknown option '--colour'"),
            (["mine"], "usage: refminer mine"),
            (["dig"], "unknown command 'dig'"),
            ([], "--help"),
        ):
            with self.subTest(arguments):
                self.refused(*arguments, naming=naming)

    def test_help_has_examples(self):
        for command in ("mine", "show", "diff", "merge"):
            self.assertIn(f"\n  {command} ", run("--help").stdout)
            self.assertIn(f"Examples:\n  refminer {command} ", run(command, "--help").stdout)
        self.assertRegex(run("--version").stdout, r"^refminer \d+\.\d+\.\d+\n$")
