"""Makes and installs refminer as its users get it, from a git URL and from a release, and runs what is installed."""

import os
import re
import shlex
import shutil
import subprocess
import tarfile

import support

MAKE = ["make", f"--jobs={os.cpu_count()}", "NVCC="]
# The outer make's variables must not reach these.
ENVIRONMENT = {name: value for name, value in support.ENVIRONMENT.items() if not name.startswith("MAKE")}

# The build under test has compiled the tracked sources already, so this stands in for the compiler. The grammars
# are not tracked, and listing their headers shows that they came whole.
COMPILER = f"""#!/bin/sh
for word; do [ "$previous" = -o ] && output=$word; previous=$word; done
case " $* " in
*" -c "*" grammars/"*) exec cc -M "$@" ;;
*" -c "*) test -f "$word" && : >"$output" ;;
*" -o "*) exec cp {shlex.quote(support.REFMINER)} "$output" ;;
*) exec cc "$@" ;;
esac
"""


class Package(support.TestCase):
    def call(self, *command, cwd=None, **variables):
        env = {**ENVIRONMENT, **variables}
        result = subprocess.run(command, cwd=cwd or self.tmp, env=env, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def path_with(self, scripts):
        """A PATH on which these scripts come first."""
        mocks = self.folder("bin", scripts)
        for mock in mocks.iterdir():
            mock.chmod(0o755)
        return f"{mocks}:{os.environ['PATH']}"

    def assert_mines(self, program):
        fixture = support.FIXTURES / "extract-method"
        repo = self.repo()
        for side in "before", "after":
            repo.commit(support.read_files(fixture / side))
        self.assertIn(support.expected(fixture)[0], self.call(program, "mine", repo, "--format", "json"))

    def assert_a_release_builds_a_debian_package_without_npm(self, make):
        quick_gzip = f'#!/bin/sh\nexec {shutil.which("gzip")} "$@" --fast\n'
        path = self.path_with({"npm": "#!/bin/sh\nexit 1\n", "gzip": quick_gzip})
        self.call(*MAKE, "dist", f"BUILD={self.tmp}", cwd=self.tmp / "clone", PATH=path)
        (archive,) = self.tmp.glob("refminer-*.tar.gz")
        with tarfile.open(archive) as release:
            release.extractall(self.tmp)
        source = self.tmp / archive.name.removesuffix(".tar.gz")
        tracked = self.call("git", "ls-files", "-z", cwd=self.tmp / "clone").split("\0")[:-1]
        self.assertEqual([name for name in tracked if not os.path.lexists(source / name)], [])

        (source / "grammars" / "package-lock.json").touch()
        self.call(*make, "deb", cwd=source, PATH=path, DPKG_DEB_COMPRESSOR_TYPE="none")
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
        path = self.path_with({"install": bsd_install, "compiler": COMPILER})
        make = *MAKE, f"CC={self.tmp}/bin/compiler"
        self.call(*make, "install", *place, cwd=clone, PATH=path)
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
        self.assertIn("\nExtract Method (1)\n", self.call(*make, "run", cwd=clone))
        shutil.rmtree(clone / "build")
        self.assert_mines(stage / "opt" / "tools" / "bin" / "refminer")
        self.call(*MAKE, "uninstall", *place, cwd=clone)
        self.assertEqual(support.read_files(stage), {})
        self.assert_a_release_builds_a_debian_package_without_npm(make)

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
