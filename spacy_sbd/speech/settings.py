"""The settings of a speech stream, and their checks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..options import one_of, whole_number
from .signs import has_words

#: The kinds of block that are not read out.
UNSPOKEN = CODE, TABLE, MATH = "code", "table", "math"
MIN_LENGTH, MAX_LENGTH, FIRST_WORDS = 10, 300, 8
#: Seconds without a piece after which a source counts as quiet.
TIMEOUT = 0.3


class Settings(NamedTuple):
    """Checked settings. `Speech` describes them."""

    first_words: int | None
    min_length: int
    max_length: int
    announce: dict[str, str]
    keep_tags: bool


def check(first_words: Any, min_length: Any, max_length: Any, announce: Any, tags: Any) -> Settings:
    """The settings, or a ValueError that names the bad one."""
    if first_words is not None:
        first_words = whole_number("first_words", first_words)
    most = whole_number("max_length", max_length)
    least = min(MIN_LENGTH, most) if min_length is None else min_length
    least = whole_number("min_length", least, 0)
    if least > most:
        raise ValueError(f"min_length ({least}) must not exceed max_length ({most})")
    if not isinstance(announce, Mapping | None):
        raise ValueError(
            "announce must map kinds of block to what is said in their place, such as "
            f"{{'code': 'The code is on your screen.'}}, not {announce!r}"
        )
    phrases = {}
    for kind, phrase in (announce or {}).items():
        if not isinstance(phrase, str) or not has_words(phrase) or len(phrase) > most:
            raise ValueError(
                f"announce[{kind!r}] must be words of at most {most} characters, not {phrase!r}"
            )
        phrases[one_of("a key of announce", kind, UNSPOKEN)] = phrase.strip()
    return Settings(
        first_words, least, most, phrases, one_of("tags", tags, ("keep", "drop")) == "keep"
    )


def seconds(timeout: Any) -> float | None:
    """The value of a timeout, which may be None."""
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not timeout > 0:
        raise ValueError(f"timeout must be a positive number of seconds or None, not {timeout!r}")
    return float(timeout)
