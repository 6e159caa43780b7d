"""Sentences as a recogniser would spell them, with the marks that it leaves out as labels."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..corpus.document import CLOSERS

#: Two ways to write the same sentence: "u s 3 5 year on year", and "u.s 3.5 year-on-year".
PARTED = re.compile(r"([^\W_]+(?:['’][^\W_]+)*)([\W_]*)")
JOINED = re.compile(r"([^\W_](?:\S*[^\W_])?)([\W_]*)")
#: What follows a word. A BREAK is a colon, a dash or the like. From STOP on, a sentence ends.
NOTHING, COMMA, BREAK, STOP, QUESTION = range(5)

#: How much each output of the network counts: END, PAUSE, COMMA, QUESTION and CAPITAL.
WEIGHTS = np.array([1, 0.3, 0.4, 0.4, 0.35], np.float32)

_COMMA = re.compile(r",\S*\s")
_BREAK = re.compile(r"[;:]\S*\s|[—–(…]|--|\s-|\.\.\.")


class Spelt(NamedTuple):
    """Whole sentences, end to end."""

    words: np.ndarray  #: indexes of types
    marks: np.ndarray  #: what follows each word


@lru_cache(maxsize=4096)
def _mark(between: str) -> int:
    return COMMA if _COMMA.search(between) else BREAK if _BREAK.search(between) else NOTHING


def spell(sentences: Iterable[str], spelling: re.Pattern[str], types: dict[str, int]) -> Spelt:
    """The sentences in one spelling. Words that are new are added to `types`."""
    words: list[int] = []
    marks: list[int] = []
    for sentence in sentences:
        if found := spelling.findall(sentence):
            words += [types.setdefault(word, len(types)) for word, _ in found]
            marks += [NOTHING if after == " " else _mark(after) for _, after in found]
            marks[-1] = QUESTION if sentence.rstrip(CLOSERS).endswith("?") else STOP
    return Spelt(np.array(words, np.int32), np.array(marks, np.int8))


def targets(marks: np.ndarray, capitals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of a run of words, what the network's outputs should be, and their weights."""
    ends = marks >= STOP
    places = np.flatnonzero(ends)
    sentence = places.searchsorted(np.arange(len(marks)))
    questions = np.append(marks[places] == QUESTION, False)[sentence]
    first = np.append(True, ends[:-1])
    found = np.column_stack([ends, marks > NOTHING, marks == COMMA, questions, capitals])
    everywhere = np.ones(len(marks))
    asked = np.where(first | ends, 1, 0.1) * (sentence < len(places))
    known = np.column_stack([everywhere, everywhere, ~ends, asked, ~first])
    return found.astype(np.float32), known.astype(np.float32) * WEIGHTS
