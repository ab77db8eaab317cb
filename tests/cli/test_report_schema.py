"""Real reports fit docs/report.schema.json, and it names every field that they have."""

import json
import subprocess

from histories import PATH, TestCase, branched, java
from support import FIXTURES, ROOT, read_files, run, run_json

POM = """<project><dependencies>
<dependency><groupId>org.example</groupId><artifactId>kept</artifactId><version>%s</version></dependency>
<dependency><groupId>org.example</groupId><artifactId>%s</artifactId></dependency>
</dependencies></project>"""


def closed(schema):
    """The schema, with no room for fields that it does not name."""
    if not isinstance(schema, dict):
        return schema
    return {key: closed(value) for key, value in schema.items()} | (
        {"additionalProperties": False} if "properties" in schema else {})


class Schema(TestCase):
    def validate(self, *reports):
        schema = closed(json.loads((ROOT / "docs" / "report.schema.json").read_text()))
        self.folder(".", {"schema.json": json.dumps(schema)} | {str(n): json.dumps(r) for n, r in enumerate(reports)})
        command = ["jsonschema", "-F", "{error.json_path}: {error.message:.200}\n", "schema.json"]
        return subprocess.run([*command, *(f"-i{n}" for n in range(len(reports)))], cwd=self.tmp, text=True,
                              capture_output=True)

    def assert_valid(self, *reports):
        result = self.validate(*reports)
        self.assertEqual(result.returncode, 0, result.stderr[:3000])

    def test_the_report_of_every_fixture(self):
        repo = self.repo()
        for side in ("before", "after"):
            repo.commit({f"{n}/{path}": content for n, folder in enumerate(sorted(FIXTURES.glob(f"*/{side}")))
                         for path, content in read_files(folder).items()}
                        | {"pom.xml": POM % (len(side), side)})
        report = run_json("mine", repo)
        for key in ("refactorings", "typeChanges", "invocationMappings", "dependencies"):
            self.assertTrue(report["commits"][1][key], key)
        self.assert_valid(report)

    def test_every_command_status_and_option(self):
        repo = self.repo()
        branched(repo)
        repo.commit({"src/shop/Bag.java": java("amount", "Bag")})
        repo.commit({PATH: None})
        limits = "--max-file-size 9 --max-member-size 9 --max-depth 9 --max-work 9 --encoding latin1".split()
        header, *commits, closing = map(json.loads, run("mine", repo, "--format", "jsonl").stdout.splitlines())
        reports = [
            {**header, "commits": commits, **closing},
            run_json("mine", repo, "--merges", "own", "--include", "src", "--exclude", "a", "--type", "Move Class"),
            run_json("mine", repo, *limits),
            run_json("mine", repo, "--shard", "1/2", "--across"),
            run_json("mine", repo, "--across"),
            run_json("show", repo, "main~4"),
            run_json("diff", "--repo", repo, "main~5"),
            self.diff({PATH: java()}, {PATH: java("sum")}),
            self.diff({PATH: java()}, {PATH: java("sum")}, "--explain", "--min-confidence", "0.1"),
            self.diff({PATH: java()}, {PATH: java("sum"), "B.java": java("amount", "Bag"), "README": ""}, "--code"),
        ]
        root = repo.git("rev-parse", "topic^")
        (repo.path / ".git" / "objects" / root[:2] / root[2:]).unlink()
        self.assert_valid(*reports, run_json("mine", repo, status=3))

    def test_the_stored_report(self):
        self.assert_valid(json.loads((ROOT / "fixtures" / "reports" / "version-1.json").read_text()))

    def test_a_wrong_report_does_not_fit(self):
        report = self.diff({PATH: java()}, {PATH: java("sum")})
        report["commits"][0]["refactorings"][0]["leftSideLocations"][0]["startLine"] = "6"
        self.assertIn("startLine", self.validate(report).stderr)
