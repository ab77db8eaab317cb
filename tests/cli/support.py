"""What the command-line tests share: running the program, and making folders and git repositories."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures" / "refactorings"
REFMINER = os.path.abspath(os.environ.get("REFMINER", ROOT / "build" / "refminer"))
# "asan" or "tsan" when the program was built with one. Neither can run under a memory cap.
SANITIZER = os.environ.get("REFMINER_SANITIZER")
SANITIZER_STATUS = 99
FIRST_COMMIT_TIME = 1704067200  # 2024-01-01T00:00:00Z; each further commit is an hour later

ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
    **{f"{tool}_OPTIONS": f"{os.environ.get(f'{tool}_OPTIONS', '')}:exitcode={SANITIZER_STATUS}:handle_sigill=1"
       for tool in ("ASAN", "UBSAN", "TSAN")},
    "LSAN_OPTIONS": f"suppressions='{ROOT / 'tests/cli/leaks.supp'}':print_suppressions=0",
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    # Git would start a second process after each commit, to see whether the repository needs packing.
    "GIT_CONFIG_PARAMETERS": "'maintenance.auto=false'",
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
}


def run(*arguments, status=0, env=None, **options):
    """Runs refminer and returns the finished process, with text in `stdout` and `stderr`.

    Fails unless it exits with `status`; None allows any but a sanitizer's. `options` go to subprocess.run.
    """
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "timeout": 300, **options}
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    result = subprocess.run([REFMINER, *map(str, arguments)], env={**ENVIRONMENT, **(env or {})}, **options)
    if result.returncode == SANITIZER_STATUS or status not in (None, result.returncode):
        command = " ".join(map(str, arguments))
        raise AssertionError(f"refminer {command}: status {result.returncode}, not {status}\n{result.stderr}")
    return result


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--format", "json", **options).stdout)


def each_or_some(cases):
    """All of many like cases. A sanitizer slows each start, and sees the same code run in a fifth of them."""
    return list(cases)[:: 5 if SANITIZER else 1]


def descriptions(report):
    """The sorted descriptions of all the refactorings in a parsed report."""
    return sorted(found["description"] for commit in report["commits"] for found in commit["refactorings"])


def write_files(folder, files):
    """Writes {relative path: text or bytes} under `folder`, and returns `folder`. None removes a file."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        if content is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_files(folder):
    """The inverse of write_files, with bytes for contents."""
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def fixtures():
    """Every fixture's folder, near misses included. fixtures/README.md says what one holds."""
    return sorted(path.parent for path in FIXTURES.parent.rglob("expected"))


def expected(fixture):
    return sorted((fixture / "expected").read_text(encoding="utf-8").splitlines())


class Repo:
    """A new git repository on the branch `main`. Its commit ids are the same in every run.

    It can be given to `run` as an argument.
    """

    def __init__(self, path, *init_options):
        self.path = write_files(path, {})
        self.time = FIRST_COMMIT_TIME
        self.git("init", "-q", "-b", "main", *init_options)

    def __str__(self):
        return str(self.path)

    __fspath__ = __str__

    def git(self, *arguments, input=None):
        """Runs git here, and returns its output without the last newline."""
        date = f"{self.time} +0000"
        env = {**ENVIRONMENT, "GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
        command = ["git", "-C", str(self.path), *map(str, arguments)]
        result = subprocess.run(command, env=env, input=input, capture_output=True, encoding="utf-8")
        if result.returncode:
            raise AssertionError(f"{' '.join(command)}: {result.stdout}{result.stderr}")
        return result.stdout.removesuffix("\n")

    def write(self, files):
        write_files(self.path, files)

    def commit(self, files=None, message="Change"):
        """Writes `files` as write_files does, commits the whole work tree, and returns the commit's id."""
        self.write(files or {})
        self.git("add", "-A")
        return self._record("commit", "-q", "--allow-empty", "-m", message)

    def merge(self, branch, message="Merge"):
        return self._record("merge", "-q", "--no-ff", "-m", message, branch)

    def _record(self, *arguments):
        self.git(*arguments)
        self.time += 3600
        # The log's last line is "OLD NEW WHO WHEN\tWHY". To ask git would start a third process for each commit.
        return (self.path / ".git/logs/HEAD").read_bytes().rstrip(b"\n").rpartition(b"\n")[2].split()[1].decode()

    def commit_trees(self, trees):
        """Makes `main` a history with a commit for each {path: text or bytes}, much sooner than `commit` would."""
        stream = bytearray()
        for files in trees:
            committer = f"test <test@example.invalid> {self.time} +0000"
            stream += f"commit refs/heads/main\ncommitter {committer}\ndata 1\nm\ndeleteall\n".encode()
            for path, content in files.items():
                data = content.encode() if isinstance(content, str) else content
                stream += f"M 100644 inline {path}\ndata {len(data)}\n".encode() + data + b"\n"
            self.time += 3600
        subprocess.run(["git", "-C", self.path, "fast-import", "--quiet"], input=stream, env=ENVIRONMENT, check=True)


class TestCase(unittest.TestCase):
    """A test with a scratch folder, `self.tmp`, that is removed after it."""

    maxDiff = None

    def setUp(self):
        self.tmp = Path(tempfile.mkdtemp(prefix="refminer-test-"))
        self.addCleanup(shutil.rmtree, self.tmp)

    def repo(self, name="repo", *init_options):
        return Repo(self.tmp / name, *init_options)

    def folder(self, name, files):
        return write_files(self.tmp / name, files)

    def diff(self, before, after, *arguments, **options):
        """The parsed report of `refminer diff` on two sets of files."""
        scratch = Path(tempfile.mkdtemp(dir=self.tmp))
        sides = write_files(scratch / "before", before), write_files(scratch / "after", after)
        return run_json("diff", *sides, *arguments, **options)
