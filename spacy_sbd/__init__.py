"""A sentence splitter that decides from prior part-of-speech probabilities."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import ModelError

if TYPE_CHECKING:
    from .splitter import Boundary, Splitter, split
    from .stream import Sentence, Stream
    from .training.adapt import train

__all__ = ["Boundary", "ModelError", "Sentence", "Splitter", "Stream", "split", "train"]

#: Each name is imported on first use: `train` needs thinc, and the command line must be ready for
#: Ctrl-C before NumPy is loaded.
_HOMES = {
    **dict.fromkeys(["Boundary", "Splitter", "split"], ".splitter"),
    **dict.fromkeys(["Sentence", "Stream"], ".stream"),
    "train": ".training.adapt",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
        return globals()[name]
    if name == "__version__":  # the look-up takes longer than a split
        from importlib.metadata import version

        return version("spacy-sbd")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
