"""Writing a corpus: a small git repository that holds only the changed files of each labelled commit.

Each case gets a tag: a commit whose parent holds those files as they were.
The branch `all` chains every case, each after a commit that empties the tree.
"""

import subprocess
import sys
from collections.abc import Iterable
from typing import IO, NamedTuple

Files = dict[str, bytes]


class Change(NamedTuple):
    before: Files
    after: Files
    lasting_folders: set[str]  # in the real repository before and after, which tells a moved class from a new package


def write_commit(out: IO[bytes], message: str, files: Files) -> None:
    out.write(b"commit refs/heads/all\ncommitter corpus <corpus@example.org> 1500000000 +0000\n")
    out.write(f"data {len(message)}\n{message}\ndeleteall\n".encode())
    for path, content in files.items():
        out.write(f"M 100644 inline {path}\ndata {len(content)}\n".encode() + content + b"\n")


def write_case(out: IO[bytes], name: str, change: Change) -> None:
    unchanged = {f"{folder}/Unchanged.java": b"" for folder in change.lasting_folders}
    write_commit(out, "empty", {})
    write_commit(out, f"before {name}", change.before | unchanged)
    write_commit(out, name, change.after | unchanged)
    out.write(f"reset refs/tags/{name}\nfrom refs/heads/all\n\n".encode())


def write_corpus(repo: str, cases: Iterable[tuple[str, Change]]) -> None:
    subprocess.run(["git", "init", "-q", "--bare", "-b", "all", repo], check=True)
    with subprocess.Popen(["git", "-C", repo, "fast-import", "--quiet", "--force"], stdin=subprocess.PIPE) as importer:
        assert importer.stdin
        for name, change in cases:
            write_case(importer.stdin, name, change)
    if importer.returncode:
        sys.exit("git fast-import failed")
    subprocess.run(["git", "-C", repo, "repack", "-adfq"], check=True)
