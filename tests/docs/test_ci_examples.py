"""The examples of docs/ci.md are valid, and their refminer commands do what the page says."""

import os
import re
import shutil
import subprocess
import unittest

import support

GITHUB, GITLAB = re.findall(r"```yaml\n(.*?)```", (support.ROOT / "docs" / "ci.md").read_text(), re.DOTALL)


def source(method, calls):
    body = "".join(f"        cart.{method}(item{number});\n" for number in range(calls))
    return {"Shop.java": f"class Shop {{\n    void fill(Cart cart) {{\n{body}    }}\n}}\n"}


class CiExamplesTest(support.TestCase):
    def run_commands(self, example, folder, **variables):
        commands = re.findall(r"^[ -]+(refminer .*)$", example, re.MULTILINE)
        path = os.path.dirname(support.REFMINER) + os.pathsep + os.environ["PATH"]
        env = {**support.ENVIRONMENT, "PATH": path, **variables}
        return subprocess.run(["sh", "-ec", "\n".join(commands)], cwd=folder, env=env, capture_output=True, text=True)

    @unittest.skipUnless(shutil.which("actionlint"), "actionlint is not installed")
    def test_actionlint_accepts_the_github_example(self):
        result = subprocess.run(["actionlint", "-"], input=GITHUB, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_the_github_example_fails_above_100_mappings(self):
        for calls, status in [(100, 0), (101, 1)]:
            repo, summary = self.repo(f"repo{calls}"), self.tmp / f"summary{calls}.md"
            base, tip = repo.commit(source("add", calls)), repo.commit(source("put", calls))
            result = self.run_commands(GITHUB, repo, BASE=base, TIP=tip, GITHUB_STEP_SUMMARY=str(summary))
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertIn(f"| Invocation mappings | {calls} |", summary.read_text())
            self.assertTrue((repo.path / "refminer-site" / "commits" / f"{tip}.html").exists())

    def test_the_github_example_fails_on_a_shallow_clone(self):
        repo = self.repo()
        repo.commit(source("add", 1))
        base = repo.commit(source("put", 1))
        repo.git("checkout", "-q", "-b", "topic", "HEAD~")
        tip = repo.commit(source("offer", 1))
        repo.git("clone", "-q", "--depth", "1", "--no-single-branch", repo.path.as_uri(), self.tmp / "shallow")
        result = self.run_commands(GITHUB, self.tmp / "shallow", BASE=base, TIP=tip, GITHUB_STEP_SUMMARY=os.devnull)
        self.assertEqual(result.returncode, 2)
        self.assertIn("git fetch --unshallow", result.stderr)

    def test_the_gitlab_example_fails_on_a_rise_of_more_than_a_fifth(self):
        repo = self.repo()
        shas = [repo.commit({"A.java": f"class A {{ int get{n}() {{ return size() + 1; }} }}"}) for n in range(8)]
        for tip, status in [(7, 1), (6, 0)]:
            repo.git("checkout", "-q", shas[tip])
            result = self.run_commands(GITLAB, repo, CI_MERGE_REQUEST_DIFF_BASE_SHA=shas[5])
            self.assertEqual(result.returncode, status, result.stderr)
