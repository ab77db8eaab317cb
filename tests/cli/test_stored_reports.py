"""Every command that reads reports still opens those of format version 1. Never regenerate these files."""

import json
import sqlite3
from contextlib import closing

import support
from support import run, run_json

STORED = support.ROOT / "fixtures" / "reports"
REPORTS = STORED / "version-1.json", STORED / "version-1.jsonl"


class Version1(support.TestCase):
    def test_types(self):
        for report in REPORTS:
            (pair,) = run_json("types", report)["pairs"]
            self.assertEqual((pair["from"], pair["to"], pair["instances"]), ("java.io.File", "java.nio.file.Path", 1))

    def test_mappings(self):
        for report in REPORTS:
            self.assertCountEqual([mapping["after"] for mapping in run_json("mappings", report)["mappings"]],
                                  ["basket.add(item, 1)", "folder.getParent()"])

    def test_compare(self):
        for report in REPORTS:
            (project,) = run_json("compare", report)["projects"]
            self.assertEqual((project["name"], project["commits"]), ("shop", 5))
            self.assertEqual(project["refactorings"], {"Change Attribute Type": 1, "Rename Method": 1})

    def test_rules(self):
        for report in REPORTS:
            self.assertCountEqual([rule["after"] for rule in run_json("rules", report)["rules"]],
                                  ["basket.add(item, 1)", "folder.getParent()"])

    def test_export(self):
        rows = {"commits": 5, "refactorings": 2, "locations": 4, "type_changes": 1, "mappings": 2}
        for report in REPORTS:
            path = self.tmp / f"{report.name}.sqlite"
            run("export", report, "-o", path)
            with closing(sqlite3.connect(path)) as tables:
                self.assertEqual({name: len(tables.execute(f"SELECT * FROM {name}").fetchall()) for name in rows}, rows)

    def test_site(self):
        for report in REPORTS:
            run("site", report, "-o", self.tmp / report.name)
            pages = b"".join(support.read_files(self.tmp / report.name).values())
            for text in (b"Rename total, and copy tax", b"java.nio.file.Path", b"Taxes"):
                self.assertIn(text, pages)

    def test_merge(self):
        merged, whole = run_json("merge", *STORED.glob("version-1-shard-*.jsonl")), json.loads(REPORTS[0].read_text())
        self.assertEqual(merged["commits"], whole["commits"])
        self.assertEqual(merged["summary"]["remainingUses"], {"java.io.File": 0})
        self.assertEqual([found["type"] for found in merged["acrossCommits"]], ["Move Method"])
