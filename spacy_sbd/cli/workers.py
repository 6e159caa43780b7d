"""Runs a Formatter's methods in several processes, and passes the results on in order."""

import multiprocessing
import os
import pickle
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from .formats import Formatter, Result

_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS")
_formatter: Formatter  # in a worker


class Workers:
    """At most two jobs a process are under way, so memory is bounded whatever the input's size."""

    def __init__(self, pool: ProcessPoolExecutor, count: int) -> None:
        self._pool, self._limit = pool, 2 * count
        self._jobs: deque[tuple[Future[Result], Callable[[Result], None]]] = deque()

    def submit(
        self, then: Callable[[Result], None], method: Callable[..., Result], *arguments: Any
    ) -> None:
        """Start a job whose result goes to `then`, and pass on the results that are due."""
        with _interrupts_deferred():
            self._jobs.append((self._pool.submit(_call, method, *arguments), then))
        while self._jobs and (len(self._jobs) > self._limit or self._jobs[0][0].done()):
            self._pass_on()

    def drain(self) -> None:
        """Wait for every job, and pass on its result."""
        while self._jobs:
            self._pass_on()

    def _pass_on(self) -> None:
        job, then = self._jobs.popleft()
        then(job.result())


@contextmanager
def start(formatter: Formatter, count: int) -> Iterator[Workers]:
    """Up to `count` processes, each started when first needed. All have ended afterwards."""
    added = [name for name in _THREAD_SETTINGS if name not in os.environ]
    os.environ.update(dict.fromkeys(added, "1"))  # or each process would start a thread a core
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _set_up, (pickle.dumps(formatter),))
    try:
        workers = Workers(pool, count)
        yield workers
        workers.drain()
    except BrokenProcessPool:
        raise ValueError("a worker process was ended, perhaps for lack of memory") from None
    finally:
        with _interrupts_deferred():
            pool.shutdown(cancel_futures=True)
        for name in added:
            del os.environ[name]


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A process that starts meanwhile inherits this, so Ctrl-C cannot break into its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _set_up(formatter: bytes) -> None:
    global _formatter
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    warnings.simplefilter("ignore")  # the parent has given them
    _formatter = pickle.loads(formatter)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(method: Callable[..., Result], *arguments: Any) -> Result:
    return method(_formatter, *arguments)
