"""The examples of docs/ci.md are valid, and their shell steps do what the page says."""

import json
import os
import re
import shutil
import subprocess
import time
import unittest

import support

PAGE = (support.ROOT / "docs" / "ci.md").read_text()
GITHUB_WEEKLY, GITLAB_WEEKLY = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
(WEEKLY_SCRIPT,) = re.findall(r"```sh\n(#!.*?)```", PAGE, re.DOTALL)
DAY = 86400


def source(method, calls):
    body = "".join(f"        cart.{method}(item{number});\n" for number in range(calls))
    return {"Shop.java": f"class Shop {{\n    void fill(Cart cart) {{\n{body}    }}\n}}\n"}


def steps(example):
    """Each shell step but the one that installs refminer."""
    blocks = re.findall(r"(?:run: \||  (?:after_)?script:)\n((?: {10}.*\n| {4}- .*\n)+)", example)
    return [re.sub(r"(?m)^ +(- )?", "", block) for block in blocks if "make install" not in block]


class CiExamplesTest(support.TestCase):
    def setUp(self):
        super().setUp()
        self.summary, self.runs = self.tmp / "summary.md", 0

    def run_job(self, example, folder, **variables):
        """The result of the main step. Those after it run in any case, and their output is added to its own."""
        self.runs += 1
        tools = self.folder("tools", {"date": f"#!/bin/sh\necho {self.runs:04}\n"})
        (tools / "date").chmod(0o755)
        self.summary.write_text("")
        path = os.pathsep.join([str(tools), os.path.dirname(support.REFMINER), os.environ["PATH"]])
        env = {**support.ENVIRONMENT, "PATH": path, "GITHUB_STEP_SUMMARY": str(self.summary), **variables}
        main, *later = (subprocess.run(["sh", "-ec", step], cwd=folder, env=env, capture_output=True, text=True) for step in steps(example))
        for result in later:
            self.assertEqual(result.returncode, 0, result.stderr)
            main.stdout += result.stdout
        return main

    def checkout(self, repo, revision, depth):
        """As the services make it: one revision is fetched into an empty repository, and HEAD is detached."""
        clone = self.repo(f"checkout{self.runs}")
        clone.git("remote", "add", "origin", repo.as_uri())
        clone.git("fetch", "-q", *([f"--depth={depth}"] if depth else []), "origin", revision)
        clone.git("checkout", "-q", "--detach", "FETCH_HEAD")
        return clone.path

    @unittest.skipUnless(shutil.which("actionlint"), "actionlint is not installed")
    def test_actionlint_accepts_the_github_example(self):
        result = subprocess.run(["actionlint", "-"], input=GITHUB_WEEKLY, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def weekly_job(self, example):
        shop, bank, job, remote = self.repo("shop"), self.repo("bank"), self.repo("job"), self.tmp / "job.git"
        shop.time = bank.time = int(time.time()) - 30 * DAY
        bank.commit({"README": "a"})
        shop.commit(source("add", 60))
        shop.git("checkout", "-q", "-b", "topic")
        migration = shop.commit(source("put", 60), "Put, and never add")
        shop.git("checkout", "-q", "main")
        for number in range(6):
            shop.commit({"README": str(number)})
        shop.time += 27 * DAY
        recent = shop.commit({"NEWS": "a"})
        # So few commits are then more than the first clone has.
        script = WEEKLY_SCRIPT.replace("depth=20", "depth=2")
        job.commit({"weekly.sh": script, "projects.txt": f"shop {shop.path.as_uri()}\n\nbank {bank.path.as_uri()}"})
        job.git("clone", "-q", "--bare", job, remote)

        def week(status):
            clone = self.checkout(remote, "main", 1)
            result = self.run_job(example, clone, GITHUB_REF_NAME="main", CI_COMMIT_BRANCH="main")
            self.assertEqual(result.returncode, status, result.stderr)
            return clone, self.summary.read_text() + result.stdout

        week(0)
        merge = shop.merge("topic")
        _, summary = week(1)
        self.assertIn(f"- `{migration[:12]}` adds 60: Put, and never add", summary)
        self.assertIn("- 60 of `$A.add($B)` → `$A.put($B)`", summary)
        clone, summary = week(0)
        self.assertIn("| shop | Invocation mappings | ▁▁█▁ | 0, 0, 60, 0 |", summary)
        lines = [json.loads(line) for path in sorted(clone.glob("reports/shop/*")) for line in path.read_text().splitlines()]
        self.assertEqual([line["sha1"] for line in lines if "sha1" in line], [recent, migration, merge])
        self.assertEqual(json.loads((clone / "tables" / "rules.json").read_text())["rules"][0]["instances"], 60)

    def test_the_weekly_job_at_github(self):
        self.weekly_job(GITHUB_WEEKLY)

    def test_the_weekly_job_at_gitlab(self):
        self.weekly_job(GITLAB_WEEKLY)
