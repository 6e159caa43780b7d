"""What a file's name says about its format."""

import os
from pathlib import Path


def is_packed(name: str | os.PathLike[str]) -> bool:
    """Whether the file is packed with gzip."""
    return os.fspath(name).lower().endswith(".gz")


def extension(name: str | os.PathLike[str]) -> str:
    """The extension that names the format: in lower case, and ignoring `.gz`."""
    return Path(os.fspath(name).lower().removesuffix(".gz")).suffix
