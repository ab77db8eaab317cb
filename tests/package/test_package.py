"""Builds refminer as its users get it, from a git URL and from a release, and runs what is installed."""

import os
import re
import shutil
import subprocess
import tarfile

import support

# Unoptimised builds keep this short, and lint finds any #include that the precompiled header hides.
# The outer make's variables must not reach these.
MAKE = ["make", f"--jobs={os.cpu_count()}", "CFLAGS=-O0", "LTO=0", "PRECOMPILE=1", "NVCC="]
ENVIRONMENT = {name: value for name, value in support.ENVIRONMENT.items() if not name.startswith("MAKE")}


class Package(support.TestCase):
    def call(self, *command, cwd=None, **variables):
        env = {**ENVIRONMENT, **variables}
        result = subprocess.run(command, cwd=cwd or self.tmp, env=env, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def assert_mines(self, program):
        fixture = support.FIXTURES / "extract-method"
        repo = self.repo()
        for side in "before", "after":
            repo.commit(support.read_files(fixture / side))
        self.assertIn(support.expected(fixture)[0], self.call(program, "mine", repo, "--format", "json"))

    def assert_a_release_builds_a_debian_package_without_npm(self, objects):
        self.call(*MAKE, "dist", f"BUILD={self.tmp}", cwd=self.tmp / "clone")
        (archive,) = self.tmp.glob("refminer-*.tar.gz")
        with tarfile.open(archive) as release:
            release.extractall(self.tmp)
        source = self.tmp / archive.name.removesuffix(".tar.gz")
        self.assertTrue((source / "fixtures/refactorings/extract-method/near-miss/before/shop").is_dir())

        mocks = self.folder("bin", {"npm": "#!/bin/sh\nexit 1\n"})
        (mocks / "npm").chmod(0o755)
        (source / "grammars" / "package-lock.json").touch()
        # A release has every tracked file, so only the grammars need compiling to show that it is whole.
        shutil.move(objects, source / "build")
        shutil.rmtree(source / "build" / "grammars")
        self.call(*MAKE, "deb", cwd=source, PATH=f"{mocks}:{os.environ['PATH']}")
        (package,) = source.glob("build/refminer_*.deb")
        self.assertIn("libgit2", self.call("dpkg-deb", "--field", package, "Depends"))
        self.call("dpkg-deb", "--extract", package, "root")
        shutil.rmtree(source)
        self.assertIn("Ayman Nadeem", (self.tmp / "root/usr/share/doc/refminer/copyright").read_text())
        self.assert_mines(self.tmp / "root" / "usr" / "bin" / "refminer")

    def test_a_clone_installs_and_uninstalls_and_makes_a_release(self):
        self.call("git", "clone", "-q", support.ROOT.as_uri(), "clone")
        clone, stage = self.tmp / "clone", self.tmp / "a stage"
        place = f"DESTDIR={stage}", "PREFIX=/opt/tools"
        # As on macOS, this install has no -D.
        bsd_install = f'#!/bin/sh\ncase " $* " in *" -D "*) exit 64 ;; esac\nexec {shutil.which("install")} "$@"\n'
        mocks = self.folder("bin", {"install": bsd_install})
        (mocks / "install").chmod(0o755)
        self.call(*MAKE, "install", *place, cwd=clone, PATH=f"{mocks}:{os.environ['PATH']}")
        self.assertEqual(self.call("git", "status", "--porcelain", cwd=clone), "")
        installed = set(support.read_files(stage / "opt" / "tools"))
        for name in (
            "share/man/man1/refminer.1",
            "share/bash-completion/completions/refminer",
            "share/zsh/site-functions/_refminer",
            "share/fish/vendor_completions.d/refminer.fish",
            "share/doc/refminer/LICENSE",
            "share/doc/refminer/NOTICE",
            "share/refminer/workflow/Snakefile",
        ):
            self.assertIn(name, installed)
        self.assertIn("\nExtract Method (1)\n", self.call(*MAKE, "run", cwd=clone))
        objects = (clone / "build").rename(self.tmp / "objects")
        self.assert_mines(stage / "opt" / "tools" / "bin" / "refminer")
        self.call(*MAKE, "uninstall", *place, cwd=clone)
        self.assertEqual(support.read_files(stage), {})
        self.assert_a_release_builds_a_debian_package_without_npm(objects)

    def planned_nvcc_command(self, script):
        """What make would run for the kernels with this mock of nvcc, or None if it leaves them out."""
        nvcc = self.folder("bin", {"nvcc": f"#!/bin/sh\n{script}\n"}) / "nvcc"
        nvcc.chmod(0o755)
        plan = self.call(*MAKE, "--dry-run", f"NVCC={nvcc}", f"BUILD={self.tmp}/build", cwd=support.ROOT)
        return next((line for line in plan.splitlines() if line.startswith(str(nvcc))), None)

    def test_the_kernels_are_built_for_what_nvcc_knows(self):
        command = self.planned_nvcc_command("echo sm_70 sm_75 sm_80 sm_86")
        self.assertEqual(re.findall(r"code=(\S+)", command), ["sm_75", "sm_80", "compute_80"])

    def test_an_nvcc_that_cannot_build_the_kernels_is_passed_over(self):
        self.assertIsNone(self.planned_nvcc_command('[ "$1" != --list-gpu-code ]'))
        self.assertIsNone(self.planned_nvcc_command('[ "$1" = --list-gpu-code ] && echo sm_80'))
