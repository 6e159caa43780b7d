"""Sentences as a recogniser would spell them, with the marks that it leaves out as labels."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...transcripts.features import UNSPACED, UNSPACED_SIGNS
from ..corpus.document import CLOSERS, Document

#: Two ways to write the same sentence: "u s 3 5 year on year", and "u.s 3.5 year-on-year".
PARTED = re.compile(r"([^\W_]+(?:['’][^\W_]+)*)([\W_]*)")
JOINED = re.compile(r"([^\W_](?:\S*[^\W_])?)([\W_]*)")
_CHARACTER, _OTHERS = rf"{UNSPACED}[{UNSPACED_SIGNS}]*", rf"(?:(?!{UNSPACED})[^\W_])+"
#: The same two for a script without spaces, where each character is a word.
CHARACTERS_PARTED = re.compile(rf"({_CHARACTER}|{_OTHERS})([\W_]*)")
CHARACTERS_JOINED = re.compile(rf"({_CHARACTER}|{_OTHERS}(?:[-.,:/']{_OTHERS})*)([\W_]*)")
#: What follows a word. A BREAK is a colon, a dash or the like, or a space between two characters.
#: An ITEM is the comma "、". From STOP on, a sentence ends.
NOTHING, COMMA, BREAK, ITEM, STOP, QUESTION = range(6)

#: How much each output of the network counts: END, PAUSE, COMMA, QUESTION and CAPITAL.
WEIGHTS = np.array([1, 0.3, 0.4, 0.4, 0.35], np.float32)

_COMMA = re.compile(r",\S*\s|[，،]")
_BREAK = re.compile(r"[;:]\S*\s|[—–(…；：（]|--|\s-|\.\.\.")
_QUESTION_MARKS = ("?", "？", "؟")
_SPACE = re.compile(rf"(?<={UNSPACED}) |(?<=[{UNSPACED_SIGNS}]) | (?={UNSPACED})")
_IS_UNSPACED = re.compile(UNSPACED).match


class Spelt(NamedTuple):
    """Whole sentences, end to end."""

    words: np.ndarray  #: indexes of types
    marks: np.ndarray  #: what follows each word


@lru_cache(maxsize=4096)
def _mark(between: str) -> int:
    if "、" in between:
        return ITEM
    return COMMA if _COMMA.search(between) else BREAK if _BREAK.search(between) else NOTHING


def spellings(characters: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The parted and the joined spelling."""
    return (CHARACTERS_PARTED, CHARACTERS_JOINED) if characters else (PARTED, JOINED)


def is_unspaced(sentences: Iterable[str]) -> bool:
    """Whether most letters are those of a script without spaces."""
    text = "".join(sentences)
    letters = list(filter(str.isalpha, text[:: 1 + len(text) // 20_000]))
    return 2 * sum(map(bool, map(_IS_UNSPACED, letters))) > len(letters)


def spell(sentences: Iterable[str], spelling: re.Pattern[str], types: dict[str, int]) -> Spelt:
    """The sentences in one spelling. Words that are new are added to `types`."""
    words: list[int] = []
    marks: list[int] = []
    characters = spelling in spellings(True)
    for sentence in sentences:
        if found := spelling.findall(sentence):
            words += [types.setdefault(word, len(types)) for word, _ in found]
            marks += [NOTHING if after == " " else _mark(after) for _, after in found]
            if characters and " " in sentence:
                for at, (pair, (following, _)) in enumerate(pairwise(found), -len(found)):
                    if pair[1] == " " and _IS_UNSPACED(pair[0]) and _IS_UNSPACED(following):
                        marks[at] = BREAK
            asks = sentence.rstrip(CLOSERS + " \u00a0\u202f").endswith(_QUESTION_MARKS)
            marks[-1] = QUESTION if asks else STOP
    return Spelt(np.array(words, np.int32), np.array(marks, np.int8))


def as_transcript(document: Document) -> Document:
    """In lower case without marks, and without spaces beside a script that has none."""
    sentences = document.sentences()
    characters = is_unspaced(sentences)
    pieces: list[tuple[str, str]] = []
    for found in map(spellings(characters)[0].findall, sentences):
        if text := " ".join(word for word, _ in found).lower():
            joined = characters and pieces and _SPACE.search(f"{pieces[-1][1][-1]} {text[0]}")
            pieces.append(("" if joined else " ", _SPACE.sub("", text) if characters else text))
    return Document.from_pieces(pieces)


def targets(marks: np.ndarray, capitals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of a run of words, what the network's outputs should be, and their weights."""
    ends = marks >= STOP
    places = np.flatnonzero(ends)
    sentence = places.searchsorted(np.arange(len(marks)))
    questions = np.append(marks[places] == QUESTION, False)[sentence]
    first = np.append(True, ends[:-1])
    commas = (marks == COMMA) | (marks == ITEM)
    found = np.column_stack([ends, marks > NOTHING, commas, questions, capitals])
    everywhere = np.ones(len(marks))
    asked = np.where(first | ends, 1, 0.1) * (sentence < len(places))
    known = np.column_stack([everywhere, everywhere, ~ends, asked, ~first])
    return found.astype(np.float32), known.astype(np.float32) * WEIGHTS
