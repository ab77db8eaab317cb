"""The action, the GitLab job and the examples of docs/pull-requests.md, on clones like those of the services."""

import json
import os
import re
import shutil
import subprocess
import unittest

import support
import yaml

PAGE = (support.ROOT / "docs" / "pull-requests.md").read_text()
WORKFLOW, GITLAB_USE, COUNT_STEP, UPLOAD_STEP = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
ACTION = yaml.safe_load((support.ROOT / "action.yml").read_text())
JOB = yaml.safe_load((support.ROOT / "gitlab-job.yml").read_text())["refminer"]
ODD_NAME = "$(touch${IFS}ran)`touch${IFS}ran`"


def shop(method, call="add", calls=1, parameter=""):
    body = "".join(f"cart.{call}(item{number});\n" for number in range(calls))
    return {f"{ODD_NAME}/Shop.java": f"class Shop {{ void {method}(Cart cart) {{\nint size = cart.size() * 2;\n{body}}}\n"
                                     f"public void open({parameter}) {{ int till = 1; }} }}\n"}


class Requests(support.TestCase):
    def request(self, before, after, length=1):
        """A fork's branch, which the target has only under refs/pull, and a main that has moved on since."""
        self.target = target = self.repo(f"target{len(list(self.tmp.iterdir()))}")
        target.commit({"README": "a"})
        self.fork_point = target.commit({**before, "Till.java": "class Till { int cash = 1; }"})
        target.git("checkout", "-q", "-b", ODD_NAME)
        for _ in range(length):
            self.tip = target.commit(after, ODD_NAME)
        self.fork = target.path.with_suffix(".fork")
        target.git("clone", "-q", "--bare", target, self.fork)
        target.git("checkout", "-q", "main")
        self.base = target.commit({"Till.java": "class Till { int cash = 2; }"})
        target.git("checkout", "-q", "--detach")
        self.merge = target.merge(ODD_NAME)
        target.git("update-ref", "refs/pull/1/merge", self.merge)
        target.git("checkout", "-q", "main")
        target.git("branch", "-D", ODD_NAME)

    def checkout(self, origin, revision, depth):
        self.clone = self.repo(f"clone{len(list(self.tmp.iterdir()))}")
        self.clone.git("remote", "add", "origin", origin.as_uri())
        self.clone.git("fetch", "-q", *([f"--depth={depth}"] if depth else []), "origin", revision)
        self.clone.git("checkout", "-q", "--detach", "FETCH_HEAD")

    def shell(self, script, variables):
        path = os.pathsep.join([str(self.tmp / "bin"), os.environ["PATH"]])
        if not (self.tmp / "bin").exists():
            (self.folder("bin", {}) / "refminer").symlink_to(support.REFMINER)
        result = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=self.clone.path, text=True, capture_output=True,
                                env={**support.ENVIRONMENT, "PATH": path, **variables})
        self.assertEqual(list(self.tmp.rglob("ran")), [])
        return result

    def github(self, status, steps=ACTION["runs"]["steps"], depth=1, **inputs):
        """Returns the job's summary."""
        self.checkout(self.target.path, "refs/pull/1/merge", depth)
        given = {**{name: each["default"] for name, each in ACTION["inputs"].items()},
                 **yaml.safe_load(WORKFLOW)["jobs"]["refminer"]["steps"][1]["with"], **inputs}
        context = {"github.event.pull_request.base.sha": self.base, "github.event.pull_request.head.sha": self.tip,
                   **{f"inputs.{name}": value for name, value in given.items()}}
        runner = self.folder("runner", {"summary": "", "output": ""})
        for step in steps:
            variables = {name: context[value.strip("${ }")] for name, value in step.get("env", {}).items()}
            self.result = self.shell(step["run"], {**variables, "GITHUB_ACTION_PATH": str(support.ROOT), "RUNNER_TEMP": str(runner),
                                                   "GITHUB_STEP_SUMMARY": str(runner / "summary"), "GITHUB_OUTPUT": str(runner / "output")})
            self.assertEqual(self.result.returncode, status if step is steps[-1] else 0, self.result.stderr)
        self.files = (runner / "output").read_text().strip().removeprefix("folder=")
        return (runner / "summary").read_text()

    def gitlab(self, status, merged=False, **variables):
        """A fork's own pipeline, or a merged results pipeline in the target. Returns the log's end."""
        self.checkout(*((self.target.path, "refs/pull/1/merge") if merged else (self.fork, self.tip)), 20 if merged else 1)
        variables = {**yaml.safe_load(GITLAB_USE)["refminer"]["variables"], **variables, "REFMINER_SOURCE": str(support.ROOT),
                     "CI_MERGE_REQUEST_DIFF_BASE_SHA": self.fork_point, "CI_COMMIT_SHA": self.merge if merged else self.tip,
                     "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA": self.tip if merged else ""}
        result = self.shell("\n".join(JOB["script"]), variables)
        self.assertEqual(result.returncode, status, result.stderr)
        self.files = self.clone.path / JOB["artifacts"]["paths"][0]
        return self.shell("\n".join(JOB["after_script"]), variables).stdout

    def results(self):
        files = support.read_files(self.files)
        self.assertEqual(list(files), ["check.sarif", "review.html", "summary.md"])
        return json.loads(files["check.sarif"])["runs"][0]["results"]

    def test_a_refactoring_passes_though_main_has_moved_on(self):
        self.request(shop("fill", parameter="int unused"), shop("load"), length=52)
        gate = {"REFMINER_FAIL_ON_UNEXPLAINED": "true"}
        for job in (lambda: self.github(0, **{"fail-on-unexplained": "true"}), lambda: self.gitlab(0, **gate), lambda: self.gitlab(0, True, **gate)):
            self.assertRegex(job(), r"(?s)\A### No unexplained changes in 1 changed.*1 allowed change.*Rename Method")
            self.assertEqual(self.results(), [])

    def test_an_unexplained_change_is_shown_and_fails_only_a_gate(self):
        self.request(shop("fill"), shop("fill", "put"))
        for status, gate in enumerate(["false", "true"]):
            for job in (lambda: self.github(status, **{"fail-on-unexplained": gate}), lambda: self.gitlab(status, REFMINER_FAIL_ON_UNEXPLAINED=gate)):
                self.assertIn("+ cart.put(item0);", job())
                self.assertEqual(len(self.results()), 1)

    def test_what_cannot_be_checked_fails(self):
        self.request(shop("fill"), shop("load"))
        self.assertEqual(self.github(2, options=f"--allow={ODD_NAME}"), "")
        self.assertIn(ODD_NAME, self.result.stderr)
        self.github(2, **{"fail-on-unexplained": "yes"})
        self.base = ""
        self.github(2)
        self.assertIn("must be commit ids", self.result.stderr)

    def test_the_gate_on_counts(self):
        for calls, depth, status in [(100, 0, 0), (101, 0, 1), (1, 2, 2)]:
            self.request(shop("fill", "add", calls), shop("fill", "put", calls))
            summary = self.github(status, yaml.safe_load(COUNT_STEP), depth)
            self.assertEqual(f"| Invocation mappings | {calls} |" in summary, status < 2)

    def test_no_script_has_an_expression_in_it_and_nothing_needs_a_secret(self):
        for step in ACTION["runs"]["steps"] + yaml.safe_load(COUNT_STEP):
            self.assertNotIn("${{", step["run"])
        self.assertNotRegex(WORKFLOW + COUNT_STEP + UPLOAD_STEP + json.dumps(ACTION), r"\b(vars|secrets)\.")

    @unittest.skipUnless(shutil.which("actionlint"), "actionlint is not installed")
    def test_actionlint_accepts_them(self):
        """It reads only the inputs and outputs of an action, so its steps are also given as a workflow's."""
        inputs = {name: {**each, "type": "string"} for name, each in ACTION["inputs"].items()}
        gitlab_steps = [{"run": "\n".join(JOB[part])} for part in ("before_script", "script", "after_script")]
        steps = {"on": {"workflow_call": {"inputs": inputs}},
                 "jobs": {"steps": {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"] + gitlab_steps}}}
        project = self.repo()
        project.write({"action/action.yml": (support.ROOT / "action.yml").read_text(), ".github/workflows/steps.yml": yaml.safe_dump(steps),
                       ".github/workflows/page.yml": re.sub(r"OWNER/\S+", "./action", WORKFLOW) + COUNT_STEP + UPLOAD_STEP})
        result = subprocess.run(["actionlint"], cwd=project.path, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))
