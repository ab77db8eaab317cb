"""The Snakemake workflow, on local repositories."""

import json
import os
import subprocess
import sys

import support

WORKFLOW = support.ROOT / "workflow"
sys.path.insert(0, str(WORKFLOW))
from repositories import read_repositories  # noqa: E402


class Listing(support.TestCase):
    def read(self, text):
        return read_repositories(self.folder("in", {"list.txt": text}) / "list.txt")

    def test_names_come_from_the_address_or_the_second_word(self):
        lines = [
            "\ufeff# a comment",
            "https://git.example.invalid/acme/shop.git",
            "git@git.example.invalid:other/shop.git",
            "",
            "'/srv/my code/.git/'",
            "file:///srv/till.git  # bare",
            "../till old-till",
        ]
        found = self.read("\r\n".join(lines))
        self.assertEqual(list(found), ["acme-shop", "other-shop", "my_code", "till", "old-till"])
        self.assertEqual(found["my_code"], "/srv/my code/.git/")

    def test_a_bad_line_is_refused_by_number(self):
        for text, message in [
            ("/a/shop\n/b/shop", "list.txt:2: the name shop is taken"),
            ("/a/shop ../out", "list.txt:1: '../out' cannot name a report"),
            ("/srv/my old code", "list.txt:1: expected ADDRESS"),
            ("'/srv/shop", "list.txt:1: No closing quotation"),
            ("# nothing", "lists no repository"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(ValueError, message):
                self.read(text)


class Workflow(support.TestCase):
    def history(self, name, renames):
        repo = self.repo(name)
        for number in range(renames + 1):
            method = f"long total{number}(long a) {{ long b = a * 2; log(b); return b + 1; }}"
            repo.commit({"Cart.java": f"class Cart {{ {method} }}"})
        return repo

    def snakemake(self, *config, status=0, profile="local", **variables):
        command = ["snakemake", "--snakefile", WORKFLOW / "Snakefile", "--profile", WORKFLOW / "profiles" / profile]
        command += ["--config", "repositories=list.txt", f"refminer={support.REFMINER}", "commits_per_shard=3", *config]
        env = {**support.ENVIRONMENT, **variables}
        result = subprocess.run(command, cwd=self.tmp, env=env, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)

    def renames(self):
        projects = json.loads((self.tmp / "results" / "comparison.json").read_text())["projects"]
        return {project["name"]: project["refactorings"].get("Rename Method", 0) for project in projects}

    def test_a_failed_repository_stops_no_other_and_a_second_run_does_only_that_one(self):
        self.history("large", 7)
        self.history("small one; $(x)", 1)
        (self.tmp / "list.txt").write_text("late\nlarge\n'small one; $(x)' small\n")
        results = self.tmp / "results"

        self.snakemake(status=1)
        self.assertEqual((results / "failed.txt").read_text(), "late\n")
        self.assertIn("does not exist", (results / "logs" / "late" / "clone.log").read_text())
        self.assertEqual(self.renames(), {"large": 7, "small": 1})
        self.assertEqual(len(list(results.glob("logs/large/mine-?-of-3.log"))), 3)
        whole = support.run("mine", results / "clones" / "large.git", "--project", "large", "--format", "jsonl")
        self.assertEqual((results / "reports" / "large.jsonl").read_text(), whole.stdout)

        def times():
            done = [*results.glob("*/large*"), *results.glob("logs/large/*")]
            return {path: path.stat().st_mtime_ns for path in done if path.parent.name != "shards"}

        before = times()
        self.history("late", 2)
        self.snakemake()
        self.assertEqual(self.renames(), {"late": 2, "large": 7, "small": 1})
        self.assertEqual(times(), before)
        self.assertFalse((results / "failed.txt").exists())

    def test_other_options_redo_the_reports(self):
        self.history("shop", 1)
        (self.tmp / "list.txt").write_text("shop\n")
        self.snakemake("options=")
        self.assertEqual(self.renames(), {"shop": 1})
        self.snakemake("options=--type 'Extract Method'")
        self.assertEqual(self.renames(), {"shop": 0})

    def test_the_slurm_profile_submits_each_shard_and_merge(self):
        self.history("shop", 1)
        (self.tmp / "list.txt").write_text("shop\n")
        sbatch = '#!/bin/sh\necho "$*" >>submitted\nfor script; do :; done\n"$script" >&2 && echo $$\n'
        mocks = self.folder("bin", {"sbatch": sbatch, "squeue": "#!/bin/sh\necho COMPLETED\n"})
        for mock in mocks.iterdir():
            mock.chmod(0o755)
        # With CI set, Snakemake asks after its jobs every second, not every ten.
        self.snakemake(profile="slurm", PATH=f"{mocks}:{os.environ['PATH']}", CI="true")
        self.assertEqual(self.renames(), {"shop": 1})
        self.assertEqual(
            [line.split()[1:5] for line in (self.tmp / "submitted").read_text().splitlines()],
            [
                ["--job-name=refminer-mine", "--cpus-per-task=2", "--mem=2000", "--time=60"],
                ["--job-name=refminer-merge", "--cpus-per-task=1", "--mem=2000", "--time=60"],
            ],
        )


class SlurmStatus(support.TestCase):
    def test_states_of_a_job(self):
        forgotten = "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1"
        for squeue, sacct, wanted in [
            ("echo PENDING", "exit 1", "running"),
            ("echo COMPLETED", "exit 1", "success"),
            ("echo OUT_OF_MEMORY", "exit 1", "failed"),
            ("echo 'Socket timed out' >&2; exit 1", "exit 1", "running"),
            (forgotten, "echo COMPLETED", "success"),
            (forgotten, "echo 'CANCELLED by 0'", "failed"),
            (forgotten, "exit 1", "failed"),
        ]:
            mocks = self.folder("bin", {"squeue": f"#!/bin/sh\n{squeue}\n", "sacct": f"#!/bin/sh\n{sacct}\n"})
            for mock in mocks.iterdir():
                mock.chmod(0o755)
            command = [WORKFLOW / "profiles" / "slurm" / "job-status", "12;cluster"]
            with self.subTest(squeue=squeue, sacct=sacct):
                self.assertEqual(subprocess.check_output(command, env={"PATH": mocks}, text=True), wanted + "\n")
