"""A result as one text, and its tokens: the whole words, between which a sentence may end."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from .pauses import Timing
from .words import Word, is_unspaced

_TOKEN = re.compile(r"\S+")
#: In letters: about what a digit, or a character of Chinese or Japanese, takes to say.
_DIGIT, _SYLLABLE = 4, 2.5


class Tokens(NamedTuple):
    """A text, the offset of each token's end, and the tokens' times."""

    text: str
    ends: list[int]
    timing: Timing
    channels: np.ndarray  #: numbers; -1 for none


def _size(token: str) -> float:
    if token.isascii() and token.isalpha():
        return len(token)
    return sum(
        _DIGIT if char.isdigit() else _SYLLABLE if char > "\u3040" else 1
        for char in token
        if char.isalnum()
    )


def _goes_on(text: str, at: int) -> bool:
    """Whether what starts here belongs to the token before it."""
    if not at or text[at - 1].isspace():
        return False
    apart = is_unspaced(text[at]) or is_unspaced(text[at - 1])
    return not (apart and text[at].isalnum() and unicodedata.category(text[at - 1]) != "Ps")


def tokens_of(words: Sequence[Word]) -> Tokens:
    """Pieces of a word are joined. Of a segment's words only the outer two have a time."""
    text = "".join(word.text for word in words)
    offsets = accumulate((len(word.text) for word in words), initial=0)
    numbers: dict[object, int] = {None: -1, (None, None): -1}
    ends: list[int] = []
    rows: list[list[float | None]] = []
    for word, offset in zip(words, offsets, strict=False):
        start = word.start
        labels = [numbers.setdefault(label, len(numbers)) for label in (word.labels, word.channel)]
        found = list(_TOKEN.finditer(text, offset, offset + len(word.text)))
        for token in found:
            end, size = word.end if token is found[-1] else None, _size(token[0])
            if not rows or not _goes_on(text, token.start()):
                rows.append([start, end, size, *labels])
                ends.append(token.end())
            else:
                ends[-1] = token.end()
                rows[-1][2] += size  # type: ignore[operator]
                if size or end is not None:  # a mark may have no time
                    rows[-1][1] = end
            start = None
    table = np.array(rows, float).reshape(-1, 5)
    table[:, :2] = table[:, :2].clip(-1e12, 1e12)
    return Tokens(text, ends, Timing(*table.T[:4]), table[:, 4])
