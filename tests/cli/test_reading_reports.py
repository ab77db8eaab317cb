"""What holds for every command that totals reports."""

import csv
import io
import json
import resource
import unittest

import sample_reports
from sample_reports import RENAME_CALL, adaptation, as_lines, commit, invocation, pair, refactoring, report, type_change
from support import SANITIZER, run

COMMANDS = ("types", "mappings", "compare")


def sample(text="plain"):
    change = type_change(pair(text, "long"), mappings=[adaptation(RENAME_CALL, text, text)])
    call = {**invocation(RENAME_CALL, ("a",), ("b",)), "before": text}
    return report(text, [commit(1, [refactoring(text)], [change], [call]), commit(2)])


class ReadingTest(sample_reports.TestCase):
    def test_files_as_people_save_them_read_the_same(self):
        whole = sample("café")
        forms = [
            as_lines(whole),
            "\ufeff" + as_lines(whole).replace("\n", "\r\n").rstrip(),
            "\ufeff" + json.dumps(whole, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n"),
        ]
        for command in COMMANDS:
            expected = run(command, self.save(whole)).stdout
            self.assertEqual(run(command, "-", input=as_lines(whole)).stdout, expected)
            for form in forms:
                (self.tmp / "saved").write_bytes(form.encode())
                self.assertEqual(run(command, self.tmp / "saved").stdout, expected)

    def test_a_bad_file_is_refused_by_name_and_the_old_output_stays(self):
        good, out = self.save(sample()), self.tmp / "out.json"
        out.write_text("old")
        lines = as_lines(sample())
        folder = self.folder(
            "bad",
            {
                "cut.json": json.dumps(sample())[:-30],
                "cut.jsonl": lines[: lines.rindex("\n", 0, -1) + 1],
                "newer.json": json.dumps({**sample(), "schema": 2}),
                "pom.xml": "<project/>",
                "sub/file": "",
            },
        )
        causes = {
            "cut.json": "is cut short",
            "cut.jsonl": "is cut short",
            "newer.json": "has schema 2",
            "pom.xml": "is not a report",
            "sub": "cannot be read",
            "absent": "cannot be read",
        }
        for command in COMMANDS:
            for name, cause in causes.items():
                with self.subTest(command=command, name=name):
                    result = run(command, good, folder / name, "-o", out, status=2)
                    self.assertIn(f"{folder / name} {cause}", result.stderr)
                    self.assertEqual(result.stderr.count("\n"), 1)
                    self.assertEqual(out.read_text(), "old")

    def test_the_output_never_replaces_a_report_that_is_read(self):
        path = self.save(sample())
        for command in COMMANDS:
            self.assertIn("would replace it", run(command, path, "-o", path, status=2).stderr)
        self.assertEqual(json.loads(path.read_text()), sample())

    def test_users_text_stays_text(self):
        hostile = "=cmd|`x`</script>\x1b[31m\n,\"y\""
        path = self.save(sample(hostile), "hostile.json")
        for command in COMMANDS:
            with self.subTest(command):
                self.assertNotIn("\x1b", run(command, path, "--format", "text").stdout)
                rows = list(csv.reader(io.StringIO(run(command, path, "--format", "csv").stdout)))
                self.assertEqual({len(row) for row in rows}, {len(rows[0])})
                self.assertEqual([cell for row in rows for cell in row if cell.startswith("=")], [])
                for table in run(command, path, "--format", "markdown").stdout.split("\n\n"):
                    bars = [line.replace("\\|", "").count("|") for line in table.splitlines()]
                    self.assertEqual(set(bars), {bars[1]})

    @unittest.skipIf(SANITIZER, "a sanitizer cannot run under a memory cap")
    def test_a_report_larger_than_the_memory_allowed_is_read(self):
        cap = 32 << 20
        big = commit(1, [refactoring("Move Class", "x" * (1 << 18))])
        path = self.save(report("shop", [big] * 200))
        self.assertGreater(path.stat().st_size, cap)
        result = run("compare", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (cap, cap)))
        self.assertEqual(json.loads(result.stdout)["projects"][0]["refactorings"], {"Move Class": 200})
