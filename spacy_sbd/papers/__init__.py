"""The systems of Palmer & Hearst (1994) and Stevenson & Gaizauskas (2000), as published."""

from collections.abc import Callable

from ..detection import Detector
from ..errors import ModelError
from ..model import Model
from ..options import Options


def detector_factory(model: Model, options: Options) -> Callable[[], Detector]:
    """A function that gives a new detector for each text."""
    raise ModelError(f"{model.source} is of an unknown system, {model.system!r}")
