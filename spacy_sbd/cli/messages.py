"""Errors and warnings, each as one line on standard error."""

import re
import shutil
import sys
from contextlib import suppress

PROGRAM = "spacy-sbd"


def describe(error: Exception) -> str:
    """What went wrong, without Python's `[Errno 2]`."""
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, shutil.Error) and isinstance(error.args[0], list):
        return re.sub(r"\[\w+ \d+\] ", "", error.args[0][0][-1])  # (source, target, reason) a file
    if isinstance(error, OSError) and error.strerror:
        return error.strerror if error.filename is None else f"{error.filename}: {error.strerror}"
    return str(error)


def report(kind: str, message: str) -> None:
    """Print an "error" or a "warning"."""
    line = re.sub(r"\s*[\r\n]\s*", " ", message.strip())
    with suppress(OSError):  # standard error may be on the disk that is full
        print(f"{PROGRAM}: {kind}: {line}", file=sys.stderr)
