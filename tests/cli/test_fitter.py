"""benchmark/fit and benchmark/sample, on a few made-up commits."""

import configparser
import json
import subprocess
import unittest

from support import ENVIRONMENT, REFMINER, ROOT, SANITIZER, TestCase

HAS_NUMPY = subprocess.run([ROOT / "scripts" / "require", "fit"], capture_output=True).returncode == 0
RENAME = "Rename Class Cart renamed to Basket"


def java(name):
    return f"class {name} {{ int size; int total() {{ return size * 3; }} }}\n"


class Fitter(TestCase):
    def script(self, name, *arguments, **environment):
        environment = {**ENVIRONMENT, "PYTHONDONTWRITEBYTECODE": "1", **environment}
        command = [ROOT / "benchmark" / name, *arguments]
        return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout

    @unittest.skipUnless(HAS_NUMPY, "the fitter needs Debian's python3-numpy")
    @unittest.skipIf(SANITIZER, "it tests a script, and starts many processes")
    def test_a_fold_learns_only_from_other_projects_and_the_table_only_from_the_labels(self):
        repo, cases = self.repo(), []
        for project, true in ("yes", [RENAME]), ("no", ["Rename Class Other renamed to Another"]):
            for name in (f"b2-{project}-{number}" for number in range(4)):
                repo.commit({"Cart.java": java("Cart")})
                repo.git("tag", name, repo.commit({"Cart.java": java("Basket")}, name))
                cases.append({"case": name, "repository": project, "sha1": "", "true": true, "false": [], "peer": None})
        labels = self.folder("labels", {"all": "".join(json.dumps(case) + "\n" for case in cases), "bad": "nonsense"})
        data = "--data", repo, labels / "all"
        printed = self.script("fit", REFMINER, *data, "--by-type", "--output", self.tmp / "one.ini")
        # The projects contradict each other, so each fold gets the other's commits wrong.
        self.assertRegex(printed, r"Rename Class +0 +4 +8 ")
        self.script("fit", REFMINER, *data, "--output", self.tmp / "two.ini", REFMINER_WEIGHTS=str(labels / "bad"))
        self.assertEqual((self.tmp / "one.ini").read_text(), (self.tmp / "two.ini").read_text())
        table = configparser.ConfigParser()
        table.read(self.tmp / "one.ini")
        self.assertGreaterEqual(table.getint("CLASS_PAIR", "LIKE_WORDS"), 0)

    @unittest.skipUnless(HAS_NUMPY, "the fitter needs Debian's python3-numpy")
    def test_rounding_keeps_the_sum_of_clues_that_hold_together(self):
        code = """if True:
            import numpy as np
            from regression import Choices, Prior, rounded
            weights = np.full(10, 0.04)
            choices = Choices(np.ones((99, 10)), np.arange(99), np.ones(99), np.ones(99))
            print(*np.rint(10 * rounded(weights, choices, Prior(weights, np.eye(10), np.ones(10)), 0.1)))
        """
        command = ["/usr/bin/python3", "-B", "-c", code]
        printed = subprocess.run(command, cwd=ROOT / "benchmark", stdout=subprocess.PIPE, check=True).stdout
        self.assertEqual(sum(map(float, printed.split())), 4)

    def test_a_sample_shows_the_diff_and_hides_the_confidence(self):
        repo = self.repo()
        repo.commit({"Cart.java": java("Cart")})
        repo.commit({"Cart.java": java("Basket")})
        self.script("sample", "draw", REFMINER, self.tmp / "sample", repo)
        self.assertEqual(
            (self.tmp / "sample" / "items" / "001.txt").read_text(),
            f"1. Did the author really do this?\n{RENAME}\n\n--- Cart.java\n+++ Cart.java\n-{java('Cart')}+{java('Basket')}",
        )
        (self.tmp / "sample" / "verdicts.tsv").write_text("1\tfalse\n")
        self.assertRegex(self.script("sample", "score", self.tmp / "sample"), r"renames +0 +1 +0 +0\.000 ")
