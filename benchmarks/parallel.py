"""Two workers and two threads, by the clock on the wall. This needs two idle cores."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from spacy_sbd import Splitter

_LIBRARIES = ("OPENBLAS", "OMP", "MKL")
_WORKER = """
import pickle, sys, time
from spacy_sbd import Splitter
split, texts = Splitter().split, pickle.load(open(sys.argv[1], "rb"))
list(map(split, texts))
print(flush=True)
input()
start = time.perf_counter()
list(map(split, texts * 10))
print(time.perf_counter() - start)
"""


def two_workers(texts: list[str], one_thread: bool) -> float:
    """Return the seconds of the slower of two processes that split the texts at the same time."""
    env = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    env |= {f"{library}_NUM_THREADS": "1" for library in _LIBRARIES if one_thread}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "texts")
        path.write_bytes(pickle.dumps(texts))
        command, pipe = [sys.executable, "-c", _WORKER, str(path)], subprocess.PIPE
        workers = [subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env) for _ in range(2)]
        for worker in workers:  # wait until both are ready
            assert worker.stdout
            worker.stdout.readline()
        for worker in workers:
            assert worker.stdin
            worker.stdin.write(b"\n")
            worker.stdin.flush()
        return max(float(worker.communicate()[0]) for worker in workers)


def threads(text: str, count: int) -> float:
    """Return the seconds in which threads that share a `Splitter` split a long text 40 times."""
    split = Splitter().split
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(split, [text] * 4))
        start = time.perf_counter()
        sum(map(len, pool.map(split, [text] * 40)))
        return time.perf_counter() - start
