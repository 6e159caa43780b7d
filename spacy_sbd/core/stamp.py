"""The record of a whole build. `setup.py` writes it last; without it the core is interpreted."""

import json
import os
import warnings
import zlib
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

CORE = Path(__file__).parent
#: Each version of Python has its own build.
NAME = f"built{EXTENSION_SUFFIXES[0]}.stamp"


def _checksum(core: Path, name: str) -> int | None:
    try:
        with open(os.path.join(core, name), "rb", buffering=0) as source:
            return zlib.crc32(source.read())
    except OSError:
        return None


def describe_build(sources: Sequence[Path], extensions: Sequence[str]) -> str:
    """The stamp for extensions that are built from these files. All are under the core's folder."""
    names = [source.resolve().relative_to(CORE.resolve()).as_posix() for source in sources]
    checksums = {name: _checksum(CORE, name) for name in names}
    return json.dumps({"extensions": extensions, "sources": checksums}, indent=1)


def is_built(core: Path = CORE) -> bool:
    """Whether every extension is there and, in a checkout, was built from the present sources."""
    try:
        stamp = json.loads((core / NAME).read_bytes())
    except (OSError, ValueError):
        return False
    stale = [name for name in stamp["extensions"] if not os.path.isfile(os.path.join(core, name))]
    if (core.parents[1] / "setup.py").is_file():
        stale += [name for name, then in stamp["sources"].items() if _checksum(core, name) != then]
    if stale:
        warnings.warn(
            f"{core / stale[0]} has changed since spacy-sbd was built, so its core is interpreted, "
            "which is far slower. Install it again, or in a checkout run "
            "`python setup.py build_ext --inplace`.",
            stacklevel=2,
        )
    return not stale
