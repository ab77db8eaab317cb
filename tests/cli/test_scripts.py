"""The project's own scripts, on small inputs. What they measure is not judged here."""

import json
import shlex
import subprocess

import support


class Scripts(support.TestCase):
    def script(self, path, *arguments, status=0, **variables):
        command = [support.ROOT / path, *map(str, arguments)]
        result = subprocess.run(command, env={**support.ENVIRONMENT, **variables}, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def example(self):
        self.script("scripts/example-history", self.tmp / "example")
        return self.tmp / "example"

    def test_each_commit_of_the_example_history_gives_its_fixture(self):
        commits = support.run_json("mine", self.example())["commits"][1:]
        self.assertEqual(len(commits), 10)
        for commit in commits:
            fixture = support.FIXTURES / commit["message"].removeprefix("Show ")
            self.assertEqual(support.descriptions({"commits": [commit]}), support.expected(fixture))

    def test_missing_packages_are_named_and_not_installed(self):
        mocks = self.folder("bin", {"pkg-config": '#!/bin/sh\n[ "$2" != jansson ] && [ "$2" != libgit2 ]\n'})
        (mocks / "pkg-config").chmod(0o755)
        result = self.script("scripts/require", "build", status=1, PATH=f"{mocks}:{support.ENVIRONMENT['PATH']}")
        self.assertTrue(result.stderr.endswith("apt-get install libgit2-dev libjansson-dev\n"), result.stderr)

    def test_score_counts_right_wrong_and_missed(self):
        repo, fixture = self.repo(), support.FIXTURES / "extract-class"
        for side in "before", "after":
            repo.commit(support.read_files(fixture / side))
        repo.git("tag", "b1-shop-1")
        found = support.expected(fixture)
        case = {"case": "b1-shop-1", "true": [*found[:2], "Rename Class a.B renamed to a.C"], "false": [found[2]]}
        labels = self.folder("labels", {"plain": json.dumps({**case, "peer": None})})

        def counts(name, *options, status=0):
            rows = self.script("benchmark/score", shlex.quote(support.REFMINER), repo, labels / name, *options,
                               status=status).stdout.splitlines()
            return rows[1].split()[-5:]

        self.assertEqual(counts("plain"), ["2", "2", "1", "0.500", "0.667"])
        counts("plain", "--require=b1:0.6:0.6", status=1)
        with_peer = self.script("benchmark/add-peer", shlex.quote(support.REFMINER), repo, labels / "plain")
        (labels / "peer").write_text(with_peer.stdout)
        self.assertEqual(counts("peer", "--require=b1:0.6:0.6"), ["2", "1", "1", "0.667", "0.667"])

    def test_review_prints_the_ratio_and_both_times(self):
        printed = self.script("benchmark/review", support.REFMINER, self.example(), "--commits", 3).stdout
        self.assertRegex(printed, r", 3 commits\n  ratio: median \d+\.\d\d, .*\n  show: median \d+ ms.*\n  show --code: ")

    def test_speed_prints_each_ratio(self):
        options = "--runs", 1, "--length", 2, "--width", 3, "--peer", shlex.quote(support.REFMINER)
        printed = self.script("benchmark/speed", support.REFMINER, self.example(), *options).stdout
        for label in "to git's", "to one's", "its wall time, to refminer's", "its CPU time, to refminer's on 2 threads":
            self.assertRegex(printed, rf"{label} +\d+\.\d\d times")
        self.assertIn("11 complete", printed)
        self.assertIn("20 refactorings, 0 commits not complete", printed)
        self.assertIn("60 refactorings, 0 commits not complete", printed)
