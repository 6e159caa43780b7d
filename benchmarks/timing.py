"""Measure the processor time of a call, and the time and memory of a whole process."""

from __future__ import annotations

import gc
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

# A process inherits its parent's peak memory, so a small one stands between us and the command.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


class Usage(NamedTuple):
    """What a process used."""

    seconds: float
    peak_megabytes: float


def seconds(work: Callable[[Any], object], argument: object) -> float:
    """Return the processor time of one call, in this thread: a peer's helper threads are free."""
    # The whole process's clock moves only in ticks while a limit on processor time is set.
    gc.collect()
    start = time.thread_time()
    work(argument)
    return time.thread_time() - start


def run_python(*arguments: str) -> Usage:
    """Run Python with these arguments, discarding its output. Needs Linux or macOS."""
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *arguments]
    spent, peak = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split()
    return Usage(float(spent), int(peak) / 1e6)
