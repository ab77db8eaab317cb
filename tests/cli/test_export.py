"""refminer export, and the people in a report."""

import csv
import io
import json
import os
import resource
import sqlite3
import subprocess
from contextlib import closing

from histories import PATH, TestCase, branched, java, line, shas, start
from support import ROOT, read_files, run, run_json

TABLES = ("commits", "refactorings", "locations", "type-changes", "mappings")
MESSAGE = """=SUM(A1) "quoted", café'); DROP TABLE commits; -- ask first@example.invalid

Why, at length.

Signed-off-by: Second Person <second@example.invalid>
* Co-Authored-By: Fourth Person
Patch by: Fifth Person
Contributor: Sixth Person
Reviewed by: Third Person"""


def store(kind, call):
    return f"""package shop;
import java.io.File;
import java.nio.file.Path;
/** @author writer@example.invalid */
class Store {{
    {kind} dir;
    Object parent() {{ return dir.{call}(); }} // by writer@example.invalid
}}
"""


class WithReport(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.source.commit({PATH: java(), "src/test/shop/Store.java": store("File", "getParentFile")})
        self.source.commit({PATH: java("sum"), "src/test/shop/Store.java": store("Path", "getParent")}, MESSAGE)
        self.path = self.tmp / "report.json"
        run("mine", self.source, "-o", self.path)
        self.report = json.loads(self.path.read_text(encoding="utf-8"))

    def rows(self, table, *arguments):
        return run_json("export", "--table", table, *(arguments or [self.path]))


class Export(WithReport):
    def database(self, *arguments):
        run("export", *(arguments or [self.path]), "-o", self.tmp / "all.sqlite")
        connection = self.enterContext(closing(sqlite3.connect(self.tmp / "all.sqlite")))
        connection.row_factory = sqlite3.Row
        return connection

    def test_the_rows_are_the_reports(self):
        commit = self.report["commits"][1]
        self.assertEqual([row["sha1"] for row in self.rows("commits")], shas(self.report))
        for table, key, fields in (("refactorings", "refactorings", ("type", "description", "scope")),
                                   ("type-changes", "typeChanges", ("from", "to", "scope", "pairs", "mappings")),
                                   ("mappings", "invocationMappings", ("category", "before", "after", "scope"))):
            self.assertTrue(commit[key])
            self.assertEqual(
                [[row[name] for name in ("project", "sha1", *fields)] for row in self.rows(table)],
                [["repo", commit["sha1"], *(found[name] for name in fields)] for found in commit[key]])
        self.assertEqual(
            [(row["refactoringId"], row["side"], row["filePath"], row["endColumn"]) for row in self.rows("locations")],
            [(number, side, place["filePath"], place["endColumn"])
             for number, found in enumerate(commit["refactorings"], 1)
             for side, key in (("before", "leftSideLocations"), ("after", "rightSideLocations")) for place in found[key]])

    def test_no_field_of_a_finding_is_left_behind(self):
        commit = self.report["commits"][1]
        for table, key, flattened in (("refactorings", "refactorings", {"before", "after"}),
                                      ("type-changes", "typeChanges", set()), ("mappings", "invocationMappings", set())):
            fields = {name for found in commit[key] for name in found if "SideLocation" not in name}
            self.assertEqual(fields - flattened - set(self.rows(table)[0]), set())

    def test_every_format_holds_the_same_cells(self):
        def in_csv(value):
            if isinstance(value, str):
                return "'" + value if value.startswith(tuple("=+-@")) else value
            return "" if value is None else json.dumps(value, separators=(",", ":"), ensure_ascii=False)

        def in_sqlite(value):
            return in_csv(value) if isinstance(value, (list, dict)) else value

        database = self.database()
        for table in TABLES:
            rows = self.rows(table)
            lines = run("export", self.path, "--table", table, "--format", "jsonl").stdout.splitlines()
            self.assertEqual([json.loads(text) for text in lines], rows)
            text = run("export", self.path, "--table", table, "--format", "csv").stdout
            self.assertEqual(list(csv.DictReader(io.StringIO(text))),
                             [{name: in_csv(value) for name, value in row.items()} for row in rows])
            self.assertEqual([dict(row) for row in database.execute(f"SELECT * FROM {table.replace('-', '_')}")],
                             [{name: in_sqlite(value) for name, value in row.items()} for row in rows])
        self.assertEqual(self.rows("commits")[1]["body"], MESSAGE)

    def test_the_docs_name_every_column(self):
        page = (ROOT / "docs" / "export.md").read_text(encoding="utf-8")
        self.assertEqual([name for table in TABLES for name in self.rows(table)[0] if f"`{name}`" not in page], [])

    def test_the_database_has_keys_and_indexes(self):
        other = self.tmp / "other.jsonl"
        run("mine", self.source, "--project", "other", "-o", other)
        database = self.database(self.path, other)
        self.assertEqual(database.execute("PRAGMA integrity_check").fetchone()[0], "ok")
        self.assertEqual(database.execute("PRAGMA foreign_key_check").fetchall(), [])
        self.assertEqual({row["table"] for row in database.execute("PRAGMA foreign_key_list(locations)")},
                         {"commits", "refactorings"})
        plan = database.execute("EXPLAIN QUERY PLAN SELECT * FROM mappings WHERE sha1 = 'x'").fetchone()
        self.assertIn("INDEX", plan["detail"])
        joined = "SELECT DISTINCT c.project FROM locations l JOIN commits c USING (commitId, project, sha1) ORDER BY 1"
        self.assertEqual([row[0] for row in database.execute(joined)], ["other", "repo"])

    def test_a_database_may_hold_some_tables(self):
        database = self.database(self.path, "--table", "mappings", "--table", "commits")
        self.assertEqual([row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")],
                         ["commits", "mappings"])

    def test_a_commit_in_two_reports_has_one_row(self):
        self.assertEqual(self.rows("mappings", self.path, self.path), self.rows("mappings"))

    def test_a_scope_selects_rows(self):
        for scope in ("main", "test"):
            expected = [row["description"] for row in self.rows("refactorings") if row["scope"] == scope]
            self.assertTrue(expected)
            self.assertEqual([row["description"] for row in self.rows("refactorings", self.path, "--scope", scope)],
                             expected)

    def test_older_reports_and_refactoringminers_have_the_same_columns(self):
        peer = self.tmp / "peer.json"
        run("-a", self.source, "-json", peer)
        for path in (peer, *(ROOT / "fixtures" / "reports").glob("*.json*")):
            for table in ("commits", "locations"):
                self.assertEqual(list(self.rows(table, path)[0]), list(self.rows(table)[0]))

    def test_what_cannot_be_written_is_refused(self):
        self.refused("export", self.path, naming="--table")
        self.refused("export", self.path, "--table=commits", "--table=mappings", naming="one --table")
        self.refused("export", self.path, "--format", "sqlite", naming="ordinary")
        self.refused("export", self.path, "-o", self.tmp / "all.sqlite.gz", naming="uncompressed")
        self.refused("export", self.path, "--table=commits", "-o", self.path, naming="is an input")

    def test_a_failure_leaves_the_old_file(self):
        out = self.folder("out", {"all.sqlite": "old", "rows.csv": "old"})
        cut = self.tmp / "cut.json"
        cut.write_bytes(self.path.read_bytes()[:-20])
        for name in ("all.sqlite", "rows.csv"):
            self.refused("export", cut, "--table=commits", "-o", out / name, naming="cut short")
            self.refused("export", self.path, "--table=commits", "-o", out / name, naming="cannot write",
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual(read_files(out), {"all.sqlite": b"old", "rows.csv": b"old"})

    def test_a_database_in_use_is_not_replaced(self):
        database = self.database()
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE mine (x)")
        self.refused("export", self.path, "-o", self.tmp / "all.sqlite", naming="has it open")

    def test_rows_leave_before_the_report_has_ended(self):
        header, _, commit, _ = run("mine", self.source, "--format", "jsonl").stdout.encode().splitlines(keepends=True)
        with start("export", "-", "--table=commits", "--format=jsonl", stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                   stderr=subprocess.DEVNULL) as process:
            sha = shas(self.report)[1].encode()
            process.stdin.write(header + b"".join(commit.replace(sha, b"%040d" % number) for number in range(50)))
            process.stdin.flush()
            self.assertTrue(os.read(process.stdout.fileno(), 100).startswith(b'{"commitId":1,'))
            process.kill()


class People(WithReport):
    def test_a_commit_has_its_author_and_whole_message(self):
        commit = self.report["commits"][1]
        self.assertEqual(commit["author"], {"name": "test", "email": "test@example.invalid"})
        self.assertEqual((commit["message"], commit["body"]), (MESSAGE.splitlines()[0], MESSAGE))
        row = self.rows("commits")[1]
        self.assertEqual((row["authorName"], row["authorEmail"]), ("test", "test@example.invalid"))

    def test_the_commits_encoding_applies_to_them(self):
        text = (f"tree {self.source.git('rev-parse', 'HEAD^{tree}')}\nauthor Z\xe9 <z@example.invalid> 1 +0000\n"
                "committer c <c@example.invalid> 1 +0000\nencoding ISO-8859-1\n\nOne\n\ncaf\xe9\n")
        (self.tmp / "commit").write_bytes(text.encode("latin-1"))
        sha = self.source.git("hash-object", "-w", "-t", "commit", self.tmp / "commit")
        commit = run_json("show", self.source, sha)["commits"][0]
        self.assertEqual((commit["author"]["name"], commit["body"]), ("Zé", "One\n\ncafé"))

    def test_no_authors_leaves_people_out(self):
        body = MESSAGE.splitlines()[0].replace("first@example.invalid", "(e-mail)") + "\n\nWhy, at length."
        for command in (["mine", self.source], ["show", self.source], ["diff", "--repo", self.source, "HEAD~", "HEAD"],
                        ["export", self.path, "--table=commits"]):
            text = run(*command, "--no-authors").stdout
            self.assertNotRegex(text, "example.invalid|Person|\"author")
            self.assertIn(json.dumps(body, ensure_ascii=False), text)

    def test_an_address_without_a_domain_is_one_between_brackets(self):
        sha = self.source.commit(message="Ask <pat@laptop> about List<@Valid> and pat@laptop")
        (commit,) = run_json("show", self.source, sha, "--no-authors")["commits"]
        self.assertEqual(commit["message"], "Ask <(e-mail)> about List<@Valid> and pat@laptop")

    def test_a_merge_does_not_name_the_owner_of_a_fork(self):
        for message, left in {
            "Merge pull request #7 from pat/fix\n\nFix it": "Merge pull request #7\n\nFix it",
            "Merge branch 'fix' of https://host.example/pat/shop into main": "Merge branch 'fix' into main",
            "Merge totals from two carts": "Merge totals from two carts",
        }.items():
            (commit,) = run_json("show", self.source, self.source.commit(message=message), "--no-authors")["commits"]
            self.assertEqual((commit["message"], commit["body"]), (left.splitlines()[0], left))

    def test_a_report_with_authors_is_not_resumed_without(self):
        run("mine", self.source, "-o", self.tmp / "r.jsonl")
        self.refused("mine", self.source, "--no-authors", "--resume", "-o", self.tmp / "r.jsonl", naming="noAuthors")

    def test_no_page_and_no_markdown_shows_an_address(self):
        run("site", self.path, "--repo", self.source, "-o", self.tmp / "site")
        pages = b"".join(read_files(self.tmp / "site").values()).decode()
        markdown = run("mine", self.source, "--format", "markdown").stdout
        for text in (pages, markdown):
            self.assertIn("ask (e-mail)", text)
            self.assertNotIn("example.invalid", text)

    def test_an_address_is_hidden_in_code_even_where_a_part_of_it_changed(self):
        text = 'class Mail {\n  // by %s@example.invalid\n  String to() { return "%s@example.invalid"; }\n}\n'
        self.source.commit({"Mail.java": text % ("one.a", "one.b")})
        self.source.commit({"Mail.java": text % ("one.c", "one.d")}, MESSAGE)
        for command in (["show", self.source, "--code", "--format=html"],
                        ["check", "--repo", self.source, "HEAD~", "HEAD", "--format=markdown"]):
            shown = run(*command, status=None).stdout
            self.assertIn("(e-mail)", shown)
            self.assertNotRegex(shown, r"example\.invalid|one\.[a-d]")

    def test_what_only_looks_like_an_address_stays(self):
        message = "this@Cart.total git@host.example:shop.git @Test a@b v1@2.0"
        self.source.commit({PATH: java("other")}, message + " <a.b+c@mail.example.invalid>.")
        self.assertEqual(run_json("show", self.source, "--no-authors")["commits"][0]["body"], message + " <(e-mail)>.")


class ListsOfCommits(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo()
        self.ids = branched(self.source)

    def mined(self, *arguments, **options):
        names = {sha: name for name, sha in self.ids.items()}
        return [names[sha] for sha in shas(run_json("mine", self.source, *arguments, **options))]

    def test_no_walk_mines_each_named_commit_once_and_parents_first(self):
        self.assertEqual(self.mined("--no-walk", "HEAD", "topic", self.ids["last"]), ["side", "last"])
        self.assertEqual(self.mined("--no-walk"), ["last"])

    def test_a_range_is_walked_as_git_walks_it(self):
        self.assertEqual(self.mined("--no-walk", "HEAD~2..HEAD"), ["side", "merge", "last"])

    def test_revisions_come_from_standard_input(self):
        text = f"\ufeff{self.ids['last']}\r\n\r\n  {self.ids['main'][:10]} \n"
        self.assertEqual(self.mined("--stdin", "--no-walk", "topic", input=text), ["side", "main", "last"])
        self.assertEqual(self.mined("--stdin", "--no-walk", input=text.replace("\n", "\r")), ["main", "last"])
        self.assertEqual(self.mined("--stdin", input="topic"), ["root", "side"])

    def test_an_empty_list_is_not_taken_for_head(self):
        self.assertEqual(self.mined("--stdin", "--no-walk", input="\n"), [])

    def test_a_longer_list_resumes_a_shorter(self):
        ids = line(self.source, 4)
        path = self.tmp / "r.jsonl"
        for chosen in (ids[1:2], ids[::-2], ids):
            options = {"input": "\n".join(chosen)}
            run("mine", self.source, "--stdin", "--no-walk", "--resume", "-o", path, **options)
            whole = run("mine", self.source, "--stdin", "--no-walk", "--format=jsonl", **options).stdout
            self.assertEqual(path.read_text(), whole)

    def test_what_is_no_list_of_commits_is_refused(self):
        self.refused("mine", self.source, "--stdin", input="HEAD\nnonesuch\n", naming="nonesuch")
        self.refused("mine", self.source, "--stdin", input="HEAD\0junk\n", naming="line 1")
        self.refused("mine", self.source, "--no-walk", "--across", naming="--across")

    def test_the_list_is_not_replaced_by_its_report(self):
        path = self.folder("in", {"list.txt": "HEAD\n"}) / "list.txt"
        with path.open() as names:
            self.refused("mine", self.source, "--stdin", "-o", path, stdin=names, naming="is an input")


class Overlaps(TestCase):
    def test_a_commit_that_one_report_could_not_mine_counts_as_another_has_it(self):
        repo = self.repo()
        for name in "total", "sum", "price":
            repo.commit({"A.java": f"class A {{ int {name}(int a) {{ return a * 3 + 1; }} }}"})
        failed, whole = self.tmp / "failed.jsonl", self.tmp / "whole.jsonl"
        run("mine", repo, "HEAD~", "--max-memory", "1", "-o", failed, status=3)
        run("mine", repo, "-o", whole)
        commits = run_json("export", failed, whole, "--table", "commits")
        self.assertEqual([(each["status"], each["refactorings"]) for each in commits],
                         [("complete", 0), ("complete", 1), ("complete", 1)])
        piped = run_json("export", failed, "-", "--table", "refactorings", input=whole.read_text())
        self.assertEqual(len(piped), 2)
