"""Output: standard output, or a file that is replaced only when it is complete."""

import gzip
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ..filenames import is_packed
from . import reading

STDOUT = "-"


def refuse_overwriting(output: str, inputs: Iterable[str]) -> None:
    """Raise if the output is one of the inputs, under any name."""
    try:
        target = os.fstat(sys.stdout.fileno()) if output == STDOUT else os.stat(output)
    except OSError:
        return
    if not stat.S_ISREG(target.st_mode):
        return
    for name in inputs:
        with suppress(OSError):  # reading it will say what is wrong
            if (source := reading.status(name)) and os.path.samestat(source, target):
                both = (
                    "standard input is also" if name == reading.STDIN else f"{name} is an input and"
                )
                raise ValueError(f"{both} the output: write to another file")


@contextmanager
def open_output(name: str) -> Iterator[TextIO]:
    """A UTF-8 stream, packed if the name ends in `.gz`. After an error, a file is as it was."""
    if name in (STDOUT, "/dev/stdout"):  # which may stand for a file that is being appended to
        yield sys.stdout
        return
    with ExitStack() as stack:
        file = stack.enter_context(_open_bytes(name))
        if is_packed(name):
            file = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        yield stack.enter_context(
            io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="\n")  # type: ignore[type-var]
        )


@contextmanager
def _open_bytes(name: str) -> Iterator[io.BufferedIOBase]:
    if os.path.exists(name) and not os.path.isfile(name):  # a device or a pipe
        with open(name, "wb") as file:
            yield file
        return
    path = Path(name).resolve()
    partial = path.with_name(f".{path.name[:40]}.{os.getpid()}.part")
    try:
        if path.exists():
            path.open("ab").close()  # a write-protected file is not replaced
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            yield file
        partial.replace(path)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = name
        raise
    finally:
        with suppress(OSError):
            partial.unlink()
