"""What the two systems share: checked settings, the files of a language, and structure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from .. import bundled
from ..core.schema.candidates import Kind
from ..engine.detection import Scored
from ..errors import ModelError
from ..lexicon.lexicon import Lexicon
from ..model import ABBREVIATIONS, LANGUAGE, LEXICON, MANIFEST, WORDS, Model

_T = TypeVar("_T")


def checked(kind: type[_T], values: Mapping[str, Any]) -> _T:
    """A dataclass of settings. A name that it lacks is an error that lists those it has."""
    names = [field.name for field in fields(kind)]  # type: ignore[arg-type]
    for name in values.keys() - set(names):
        raise ValueError(f"this system has no setting {name!r}; it has {', '.join(names)}")
    return kind(**values)


def stored(kind: type[_T], model: Model) -> _T:
    """The settings in a model's manifest."""
    try:
        return checked(kind, model.config)
    except ValueError as error:
        raise ModelError(f"{model.source}: the config in {MANIFEST} is wrong: {error}") from None


def language_files(lang: str, lexicon: Lexicon) -> dict[str, bytes]:
    """The lexicon, with the package's settings and word lists for a language."""
    folder = bundled.DATA / bundled.resolve(lang)
    paths = (folder / name for name in (LANGUAGE, ABBREVIATIONS, WORDS))
    return {LEXICON: lexicon.to_bytes(), **{p.name: p.read_bytes() for p in paths if p.exists()}}


def newlines(line_breaks: str) -> int:
    """How many line breaks in a row end a sentence, for the option `line_breaks`."""
    return 1 if line_breaks == "always" else 2


def scored(offsets: list[int], kinds: Sequence[int], scores: Iterable[float]) -> Scored:
    """Candidates with the scores of those that are not structure."""
    rest = iter(scores)
    return Scored(
        offsets, [1.0 if kind == Kind.AT_STRUCTURE else next(rest) for kind in kinds], list(kinds)
    )
