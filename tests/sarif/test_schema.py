"""`check` writes SARIF that its schema accepts."""

import json
import subprocess
from pathlib import Path

import support
from check_cases import CART, UNEXPLAINED, files


def violations(log):
    validator = ["node", Path(__file__).with_name("validate.js")]
    return json.loads(subprocess.run(validator, input=json.dumps(log), text=True, stdout=subprocess.PIPE).stdout)


class Schema(support.TestCase):
    def log(self, name, before, after, *arguments):
        sides = self.folder(f"{name}/old", files(before)), self.folder(f"{name}/new", files(after))
        return json.loads(support.run("check", *sides, "--format", "sarif", *arguments, status=None).stdout)

    def test_a_log_with_no_results(self):
        self.assertEqual(violations(self.log("same", "", "")), [])

    def test_every_kind_of_result(self):
        logs = [self.log(name, before, after) for name, (before, after, _) in UNEXPLAINED.items()]
        odd = {"a b/ü:[x]\x1b#?.java": CART}
        logs += [self.log("odd", {}, odd, *limit) for limit in ([], ["--max-file-size", 9])]
        logs.append(self.log("no place", "int a = 1;", "int a = 2;", "--max-work", 1))
        logs.append(self.log("other language", {"A.scala": "a"}, {"A.scala": "b", **odd}))
        runs = [log["runs"][0] for log in logs]
        self.assertEqual({result["ruleId"] for run in runs for result in run["results"]},
                         {rule["id"] for rule in runs[0]["tool"]["driver"]["rules"]})
        self.assertEqual(violations({**logs[0], "runs": runs}), [])

    def test_the_validator_notices_a_fault(self):
        log = self.log("field", "int a;", "long a;")
        log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"] = 0
        self.assertEqual(len(violations(log)), 1)
