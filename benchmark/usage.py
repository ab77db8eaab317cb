"""The time and memory of one run of a command."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

CommandLine = Sequence[str | Path]
MAXRSS_PER_MB = 1 << (20 if sys.platform == "darwin" else 10)


@dataclass(frozen=True, order=True)
class Usage:
    wall: float
    cpu: float
    megabytes: float
    finished: bool
    errors: str  # what it wrote to standard error

    def __str__(self) -> str:
        return f"{self.wall:8.3f} s wall {self.cpu:8.3f} s CPU {self.megabytes:6.0f} MB"


def measure(command: CommandLine, seconds: float | None = None) -> Usage:
    """Stops the command after `seconds`. Linux counts this script's own 20 MB or so as the least peak."""
    if sys.platform == "linux":  # a child inherits our peak, which reading a large report raises
        Path("/proc/self/clear_refs").write_text("5")
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        timer = threading.Timer(seconds, os.kill, [process.pid, signal.SIGKILL]) if seconds else None
        if timer:
            timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            if timer:
                timer.cancel()
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        stopped = seconds is not None and wall >= seconds
        errors.seek(0)
        said = errors.read().decode(errors="replace")
    if process.returncode not in (0, 3) and not stopped:  # with 3, the report counts the failed commits
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{said}")
    return Usage(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MB, not stopped, said)
