"""The options that `Splitter`, the component and the command line share, and their checks."""

import unicodedata
from dataclasses import dataclass, fields
from typing import Any

from .files import StrPath
from .lexicon.abbreviation_lists import checked_pairs
from .model.folder import saved_settings

#: The modes that have a network of their own, which can be trained.
TRAINED_MODES = ("punctuated", "unpunctuated")
MODES = ("auto", *TRAINED_MODES)
LINE_BREAKS = ("auto", "always", "never")


@dataclass(frozen=True)
class Options:
    """Checked options. `Splitter` describes them."""

    mode: str = "auto"
    t0: float = 0.5
    t1: float = 0.5
    abbreviations: tuple[tuple[str, str], ...] = ()  #: (abbreviation, class)
    keep_quotes: bool = False
    keep_brackets: bool = False
    line_breaks: str = "auto"
    max_length: int | None = None
    marks: str = ""

    def __post_init__(self) -> None:
        checked = {
            "mode": one_of("mode", self.mode, MODES),
            "t0": _probability("t0", self.t0),
            "t1": _probability("t1", self.t1),
            "abbreviations": checked_pairs(self.abbreviations),
            "keep_quotes": true_or_false("keep_quotes", self.keep_quotes),
            "keep_brackets": true_or_false("keep_brackets", self.keep_brackets),
            "line_breaks": one_of("line_breaks", self.line_breaks, LINE_BREAKS),
            "max_length": self.max_length
            if self.max_length is None
            else whole_number("max_length", self.max_length),
            "marks": sentence_marks("marks", self.marks),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.t0 > self.t1 and Options.t0 in (self.t0, self.t1):  # the default gives way
            given = self.t1 if self.t0 == Options.t0 else self.t0
            object.__setattr__(self, "t0", given)
            object.__setattr__(self, "t1", given)
        if self.t0 > self.t1:
            raise ValueError(f"t0 ({self.t0}) must not exceed t1 ({self.t1}): 0 <= t0 <= t1 <= 1")


def saved_options(path: StrPath, **named: Any) -> dict[str, Any]:
    """The options of a saved pipeline, with the named ones in their place.

    A saved threshold gives way to a named one that is on its other side.
    """
    settings = saved_settings(path)
    saved = {
        field.name: settings[field.name] for field in fields(Options) if field.name in settings
    }
    options = saved | named
    if len(given := named.keys() & {"t0", "t1"}) == 1:
        t0, t1 = (_probability(name, options.get(name, Options.t0)) for name in ("t0", "t1"))
        if t0 > t1:
            options["t0"] = options["t1"] = named[given.pop()]
    return options


def one_of(name: str, value: Any, choices: tuple[str, ...]) -> str:
    """The value of an option that names one of a few things, in any letter case."""
    if not isinstance(value, str) or value.lower() not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value.lower()


def _probability(name: str, value: Any) -> float:
    try:
        number = float(value)  # some versions of spaCy pass a config's "0.7" on as a string
    except (TypeError, ValueError):
        number = -1.0
    if isinstance(value, bool) or not 0 <= number <= 1:
        raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}")
    return number


def true_or_false(name: str, value: Any) -> bool:
    """The value of an option that is on or off."""
    if value not in (True, False):
        raise ValueError(f"{name} must be true or false, not {value!r}")
    return bool(value)


def whole_number(name: str, value: Any, least: int = 1) -> int:
    """The value of an option that counts something."""
    if not str(value).isdecimal() or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def sentence_marks(name: str, value: Any) -> str:
    """The value of an option that lists punctuation: a string, or a list of single characters."""
    if isinstance(value, list | tuple | set) and all(isinstance(each, str) for each in value):
        if longer := [each for each in value if len(each) > 1]:
            raise ValueError(f"each of {name} must be one character, not {longer[0]!r}")
        value = "".join(value)
    if not isinstance(value, str | None):
        raise ValueError(f"{name} must be a string such as ';', not {value!r}")
    marks = sorted(set(value or "") - {" ", "\ufe0f"})
    for mark in marks:
        if unicodedata.category(mark)[0] not in "PS":
            advice = "; for line breaks, use line_breaks='always'" * (mark in "\r\n")
            raise ValueError(f"{name} must be punctuation or symbols, not {mark!r}{advice}")
    return "".join(marks)
