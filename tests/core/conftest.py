"""The core's source, beside the compiled core."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location

import pytest

from spacy_sbd import core

_COPY = "spacy_sbd.interpreted_core"


@pytest.fixture(scope="session")
def interpreted():
    """Imports a module of a second core, which is interpreted and so hides nothing from Python."""
    spec = spec_from_file_location(_COPY, core.__file__)
    sys.modules[_COPY] = module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPACY_SBD_INTERPRETED", "1")
        spec.loader.exec_module(sys.modules[_COPY])
    return lambda name: import_module(f"{_COPY}.{name}")
