"""Errors and warnings, each as one line on standard error."""

import re
import sys

PROGRAM = "spacy-sbd"


def describe(error: Exception) -> str:
    """What went wrong, without Python's `[Errno 2]`."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror if error.filename is None else f"{error.filename}: {error.strerror}"
    return str(error)


def report(kind: str, message: str) -> None:
    """Print an "error" or a "warning"."""
    line = re.sub(r"\s*[\r\n]\s*", " ", message.strip())
    print(f"{PROGRAM}: {kind}: {line}", file=sys.stderr)
