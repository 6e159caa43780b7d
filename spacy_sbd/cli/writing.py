"""Output: standard output, or a file that is replaced only when it is complete."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from .. import files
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
    try:
        with files.writing_text(name) as file:
            yield file
    except OSError as error:
        if error.errno == errno.ENOSPC and error.filename is None:
            error.filename = name
        raise
