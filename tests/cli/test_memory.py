"""A commit that takes too much memory fails alone, and the run and --resume go on."""

import json
import re
import resource
import unittest

import support
from histories import PATH, java
from support import run, run_json


def tables(version, count, length):
    return {f"T{n}.java": f"class T{n} {{ int[] t = {{{f'{n}, {version}, ' * length}}}; }}" for n in range(count)}


def statuses(commits):
    return [commit["status"] for commit in commits]


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class Memory(support.TestCase):
    def history(self, before, after):
        repo = self.repo()
        repo.commit({PATH: java(), **before})
        self.huge = repo.commit(after)
        repo.commit({PATH: java("sum")})
        return repo

    def resume(self, repo, *arguments, **options):
        report = self.tmp / "report.jsonl"
        errors = run("mine", repo, "--resume", "-o", report, *arguments, **options).stderr
        return statuses(map(json.loads, report.read_text().splitlines()[1:-1])), errors

    def test_the_commit_is_named_and_resume_mines_it_once_it_may(self):
        repo = self.history(tables(0, 8, 500), tables(1, 8, 500))
        for _ in range(2):
            found, errors = self.resume(repo, "--max-memory", "1M", status=3)
            self.assertEqual(found, ["complete", "failed", "complete"])
            self.assertRegex(errors, rf"commit {self.huge} failed: .*1\.0.MiB of memory; raise --max-memory")
        self.assertEqual(self.resume(repo)[0], ["complete"] * 3)
        self.assertIn("--max-memory", run("check", "--repo", repo, "main~2", "main~1", "--max-memory", "1M", status=2).stderr)

    def test_jobs_and_caches_do_not_move_the_limit(self):
        repo = self.repo()
        for version in 0, 1, 0, 1:  # the last commit finds all its code in the cache
            repo.commit(tables(version, 24, 20))
        fails, passes = 1, 1 << 22
        while passes - fails > 1:
            middle = (fails + passes) // 2
            failed = run("show", repo, "main", "--format", "json", "--jobs", 1, "--max-memory", middle, status=None).returncode
            fails, passes = (middle, passes) if failed else (fails, middle)
        for limit, status, expected in (fails, 3, "failed"), (passes, 0, "complete"):
            for options in ["--jobs", 1], ["--jobs", 4], ["--jobs", 4, "-n", 1]:
                report = run_json("mine", repo, "--max-memory", limit, *options, status=status)
                self.assertEqual(report["commits"][-1]["status"], expected)

    def test_across_refuses_more_pairs_than_fit_and_keeps_the_commits(self):
        body = "".join(f"total += weigh(item{n}, {n});" for n in range(12))
        alike = "".join(f"void f{n}() {{ {body} }}" for n in range(300))
        repo = self.repo()
        repo.commit({"Alike.java": f"class Alike {{ {alike} }}"})
        report = self.tmp / "report.jsonl"
        errors = run("mine", repo, "--across", "-o", report, "--max-memory", "1M", status=2).stderr
        self.assertRegex(errors, "pairs of methods are alike.*--max-memory")
        self.assertEqual(len(report.read_text().splitlines()), 2)
        self.assertEqual(self.resume(repo, "--across")[0], ["complete"])

    def test_across_stops_when_its_methods_pass_the_limit_and_keeps_the_commits(self):
        def unlike(number):
            return {f"C{number}.java": f"class C{number} {{ void f() {{ {''.join(f'g{number}_{n}();' for n in range(2000))} }} }}"}

        repo = self.repo()
        for number in range(16):
            repo.commit(unlike(number))
        report = self.tmp / "report.jsonl"
        errors = run("mine", repo, "--across", "-o", report, "--max-memory", "1M", status=2).stderr
        self.assertRegex(errors, r"--across: the methods .* over 1\.0.MiB of memory; raise --max-memory")
        self.assertIn(len(report.read_text().splitlines()), range(8, 16))
        self.assertEqual(self.resume(repo, "--across")[0], ["complete"] * 16)
        self.assertEqual(report.read_text(), run("mine", repo, "--across", "--format", "jsonl").stdout)

    def test_across_tells_nothing_of_what_a_failed_commit_may_have_moved(self):
        body = "".join(f"total += weigh(item{n}, {n});" for n in range(12))
        repo = self.repo()
        repo.commit({"A.java": f"class A {{ void f() {{ {body} }} void old() {{ }} }}", **tables(0, 8, 500)})
        repo.commit({"A.java": f"class A {{ void f() {{ {body} }} void g() {{ {body} }} }}", **tables(1, 8, 500)})
        self.assertEqual(len(run_json("mine", repo, "--across")["acrossCommits"]), 1)
        self.assertEqual(run_json("mine", repo, "--across", "--max-memory", "1M", status=3)["acrossCommits"], [])

    @unittest.skipIf(support.SANITIZER, "a sanitizer cannot run under a memory cap")
    def test_across_refuses_a_crowd_of_like_methods_under_ulimit(self):
        alike = "".join(f"void f{n}() {{ total += a * b + c - weigh(item, 1, 2, 3) / weigh(other, 4, 5); }}" for n in range(40000))
        repo = self.repo()
        repo.commit({"Alike.java": f"class Alike {{ {alike} }}"})
        errors = run("mine", repo, "--across", "--jobs", 2, status=2, preexec_fn=cap).stderr
        self.assertRegex(errors, "pairs of methods are alike.*--max-memory")

    @unittest.skipIf(support.SANITIZER, "a sanitizer cannot run under a memory cap")
    def test_under_ulimit(self):
        repo = self.history(tables(0, 40, 25000), tables(1, 40, 25000))
        _, errors = self.resume(repo, "--jobs", 1, "--max-memory", "4G", status=None, preexec_fn=cap)
        self.assertEqual(re.findall(r"stopped in commit (\w+)", errors), [self.huge])
        found, _ = self.resume(repo, "--jobs", 1, status=3, preexec_fn=cap)
        self.assertEqual(found, ["complete", "failed", "complete"])
