"""From text to judged candidates: one source in Cython's pure-Python mode, compiled or interpreted.

The text goes through `text`, `scan`, `describe` and `network`, in the terms of `schema`.
"""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader

from .stamp import is_built

#: Whether the compiled core is in use. Set SPACY_SBD_INTERPRETED=1 to do without it.
COMPILED = os.environ.get("SPACY_SBD_INTERPRETED", "0") in ("", "0") and is_built()


class _SourceFinder:
    """Passes over the core's extensions: a compiled module cannot call an interpreted one."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not path or not name.startswith(f"{__name__}."):
            return None
        return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)


if not COMPILED:
    sys.meta_path.insert(0, _SourceFinder)
