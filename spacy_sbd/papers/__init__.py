"""The systems of Palmer & Hearst (1994) and Stevenson & Gaizauskas (2000), as published.

A model of either is an ordinary model folder: `Splitter.load` and the component run it.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..engine.detection import Detector
from ..errors import ModelError
from ..lexicon.lexicon import Lexicon
from ..model import Model
from ..options import Options

if TYPE_CHECKING:
    from ..training.corpus.document import Document

SYSTEMS = PALMER_HEARST, STEVENSON_GAIZAUSKAS = "palmer-hearst", "stevenson-gaizauskas"

#: For each system, the mode that it is for and the options that it can honour. Any other option
#: must have its default.
_COMMON = ("t0", "t1", "line_breaks", "max_length")
_HONOURED = {
    PALMER_HEARST: ("punctuated", (*_COMMON, "abbreviations")),
    STEVENSON_GAIZAUSKAS: ("unpunctuated", _COMMON),
}


def _part(system: str, name: str) -> ModuleType:
    return import_module(f"{__name__}.{system.replace('-', '_')}.{name}")


def detector_factory(model: Model, options: Options) -> Callable[[], Detector]:
    """A function that gives a new detector for each text."""
    if model.system not in SYSTEMS:
        raise ModelError(
            f"{model.source} is of the system {model.system!r}, which this release of spacy-sbd "
            f"does not have. It has 'default', {' and '.join(map(repr, SYSTEMS))}."
        )
    (mode, free), defaults = _HONOURED[model.system], vars(Options())
    for name, value in vars(options).items():
        if name not in free and value != defaults[name] and (name, value) != ("mode", mode):
            option = name if name == "abbreviations" else f"{name}={value!r}"
            raise ValueError(
                f"the {model.system} system runs as it was published, and cannot honour "
                f"{option}: leave the option out, or use a default model"
            )
    return _part(model.system, "detector").detector_factory(model, options)


def train(system: str, documents: Iterable["Document"], lexicon: Lexicon, **settings: Any) -> Model:
    """Train one of SYSTEMS. The settings are `lang` and the fields of that system's `Settings`."""
    name = system.strip().lower() if isinstance(system, str) else system
    if name not in SYSTEMS:
        raise ValueError(f"system must be {' or '.join(map(repr, SYSTEMS))}, not {system!r}")
    return _part(name, "training").train(documents, lexicon, **settings)
