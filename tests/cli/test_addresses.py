"""Repositories that are named by an address. Every address here leads to a folder of the test's own."""

import json
import os
import shutil
import subprocess

from histories import PATH, RENAME, TestCase, branched, java, shas, start
from support import descriptions, read_files, run


class Addresses(TestCase):
    def setUp(self):
        super().setUp()
        self.source = self.repo("shop $(touch x); y")
        self.ids = branched(self.source)
        self.address = self.source.path.as_uri()
        self.cache = self.tmp / "cache"
        self.env = {"XDG_CACHE_HOME": str(self.cache), "GIT_ALLOW_PROTOCOL": "file"}

    def report(self, *arguments):
        return json.loads(run(*arguments, env=self.env, cwd=self.tmp).stdout)

    def mined(self, *arguments):
        names = {sha: name for name, sha in self.ids.items()}
        return [names[sha] for sha in shas(self.report(*arguments))]

    def mock_git(self, on_fetch):
        script = f'#!/bin/sh\ncase " $* " in *" fetch "*) {on_fetch} ;; esac\nexec {shutil.which("git")} "$@"\n'
        (self.folder("bin", {"git": script}) / "git").chmod(0o755)
        self.env["PATH"] = f"{self.tmp / 'bin'}:{os.environ['PATH']}"

    def propose(self, name, base, *commits):
        """Commits that only the reference `name` leads to."""
        self.source.git("switch", "-q", "--detach", base)
        for commit in commits:
            self.ids[commit] = self.source.commit({PATH: java(commit)})
        self.source.git("update-ref", name, "HEAD")
        self.source.git("switch", "-q", "main")

    def test_mine_and_show_give_what_a_clone_gives(self):
        self.source.git("tag", "v1", self.ids["main"])
        self.source.git("clone", "-q", "--bare", self.address, self.tmp / "clone")
        for command, *rest in (["mine"], ["mine", "topic"], ["mine", "v1..HEAD"], ["show", "v1"], ["-a"]):
            self.assertEqual(self.report(command, self.address, *rest), self.report(command, "clone", *rest))
        self.assertFalse((self.tmp / "x").exists())

    def test_each_run_follows_the_remote(self):
        self.assertEqual(self.mined("show", self.address), ["last"])
        self.source.git("reset", "-q", "--hard", self.ids["main"])
        self.source.git("branch", "-qD", "topic")
        self.assertEqual(self.mined("mine", self.address, "--all"), ["root", "main"])
        self.source.git("switch", "-qc", "next", self.ids["side"])
        self.assertEqual(self.mined("show", self.address), ["side"])
        self.assertEqual(len(list(self.cache.glob("refminer/*.git"))), 1)

    def test_gc_fetches_a_commit_once_even_if_no_branch_has_it(self):
        self.propose("refs/pull/1/head", "main", "proposed")
        self.assertEqual(descriptions(self.report("-GC", self.address, self.ids["main"][:8], 60)), [RENAME])
        self.assertEqual(self.mined("-gc", self.source.path.name, self.ids["proposed"], 0), ["proposed"])
        self.refused("-gc", self.address, "1" * 40, 60, naming=["cannot fetch", "1" * 40], env=self.env)
        shutil.rmtree(self.source.path)
        self.assertEqual(self.mined("-gc", self.address, self.ids["proposed"], 60), ["proposed"])
        self.refused("mine", self.address, naming="does not appear to be a git repository", env=self.env)

    def test_gp_takes_an_open_or_a_merged_request(self):
        self.propose("refs/pull/1/head", self.ids["main"], "one", "two")
        self.propose("refs/merge-requests/2/head", "main", "three")
        self.source.git("update-ref", "refs/pull/3/head", self.ids["side"])
        self.source.git("update-ref", "refs/pull/4/head", self.ids["main"])
        self.assertEqual(self.mined("-gp", self.address, 1, 60), ["one", "two"])
        self.assertEqual(self.mined("-gp", self.address, 2, 60), ["three"])
        self.assertEqual(self.mined("-gp", self.address, 3, 60), ["side"])
        self.refused("-gp", self.address, 4, 60, naming=["without a merge commit", "-bc"], env=self.env)
        self.refused("-gp", self.address, 5, 60, naming="no pull request 5", env=self.env)
        self.assertEqual(len(self.mined("mine", self.address, "--all")), 5)

    def test_gp_knows_the_target_from_the_trial_merge(self):
        self.propose("refs/heads/release", "main", "released")
        self.propose("refs/pull/1/head", "release", "fix")
        merge = self.source.git("commit-tree", "-m", "Try", "-p", "release", "-p", "pull/1/head", "pull/1/head^{tree}")
        self.source.git("update-ref", "refs/pull/1/merge", merge)
        self.assertEqual(self.mined("-gp", self.address, 1, 60), ["fix"])

    def test_credentials_are_not_kept_or_shown(self):
        secret = "https://alice7:p%40ss9@git.example.invalid/acme/shop.git?token=tok3n"
        self.source.git("config", "--file", self.tmp / "config", f"url.{self.address}.insteadOf", secret)
        self.source.git("config", "--file", self.tmp / "config", "core.logAllRefUpdates", "always")
        self.env["GIT_CONFIG_GLOBAL"] = str(self.tmp / "config")
        report = self.report("mine", secret)
        self.assertEqual(report["commits"][0]["repository"], "https://git.example.invalid/acme/shop.git")
        self.mock_git('echo "fatal: p@ss9 was refused: $*" >&2; exit 128')
        failure = self.refused("mine", secret, naming="was refused", env=self.env)
        self.assertNotRegex(f"{report} {failure.stderr} {read_files(self.cache)}", "alice7|ss9|tok3n")
        self.assertEqual((self.cache / "refminer").stat().st_mode & 0o077, 0)

    def test_an_address_is_never_an_option_or_a_command(self):
        for address in ("--upload-pack=touch x", "--upload-pack=touch x #:y", "ext::touch x", "git@-x:y", ""):
            with self.subTest(address):
                self.refused("-gc", "--", address, "HEAD", 60, naming=[], env=self.env, cwd=self.tmp)
                self.assertFalse((self.tmp / "x").exists())

    def test_the_timeout_stops_a_git_that_is_silent_but_not_one_that_is_slow(self):
        self.mock_git("exec sleep 200")
        self.refused("-gc", self.address, "HEAD", 1, naming="no progress for 1 s", env=self.env, timeout=100)
        self.mock_git("for i in $(seq 25); do echo 'Receiving objects: 1% (1/99)' >&2; sleep 0.1; done; exit 1")
        self.refused("-gc", self.address, "HEAD", 2, naming="git failed", env=self.env)

    def test_what_is_wrong_is_named(self):
        self.refused("-gc", self.address, "HEAD", "soon", naming="timeout", env=self.env)
        self.refused("-gp", self.address, "*", 60, naming="must be a number", env=self.env)
        self.refused("mine", self.address, naming="git is needed", env={**self.env, "PATH": str(self.tmp)})
        self.refused("mine", self.address, naming="XDG_CACHE_HOME", env={"XDG_CACHE_HOME": "/dev/null/cache"})

    def test_runs_at_once_and_in_a_hook_share_the_cache(self):
        before = read_files(self.source.path)
        hook = {"GIT_DIR": f"{self.source}/.git", "GIT_OBJECT_DIRECTORY": f"{self.source}/.git/objects"}
        runs = [start("show", self.address, more_env={**self.env, **hook}, stdout=subprocess.PIPE) for _ in range(3)]
        self.assertEqual([shas(json.loads(each.communicate()[0])) for each in runs], [[self.ids["last"]]] * 3)
        self.assertEqual(read_files(self.source.path), before)
