"""The scan, the word table and the integer networks: one source, compiled or interpreted.

`native` is whichever is in use. `source.py` names the modules that are compiled; use them only
through `native`. The other modules here are plain Python.
"""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

#: Whether the compiled core is in use. Set SPACY_SBD_INTERPRETED=1 to do without it.
COMPILED = os.environ.get("SPACY_SBD_INTERPRETED", "0") in ("", "0") and bool(
    find_spec(f"{__name__}._compiled")
)

if TYPE_CHECKING:
    from . import source as native
else:
    native = import_module(f"{__name__}.{'_compiled' if COMPILED else 'source'}")

__all__ = ["COMPILED", "native"]
