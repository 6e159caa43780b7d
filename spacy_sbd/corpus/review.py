"""Review files: the least certain candidates of a corpus, for a person to decide.

Each question is a line that starts with `[?]`, and then its passage, every line of which starts
with `|`. So no line of the user's text can be taken for an answer, a comment or a formula. The
model's guess is not written into the answer, and only answered questions are ever trained on.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..core.context import AT_STRUCTURE
from ..files import extension
from ..lexicon.lexicon import fold
from ..options import whole_number
from ..splitter import Splitter
from .document import CorpusError
from .files import numbered_lines, write_bytes
from .formats import END_SIGN
from .raw import Block, StrPath

EXTENSION = ".review"
_HEADER = f"""\
# Does a sentence end at {END_SIGN}? Replace the ? in each [?] by y or n, and leave it if unsure.
# Only your answers are trained on. The lines that start with | show the passage: keep them.
"""
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False, "?": None, "": None}
_QUESTION = re.compile(r"\[([^\]]*)\]")
_ESCAPE = re.compile(r"\\(\\|u[0-9a-f]{4})")
_UNUSUAL = re.compile(r"[^\n\t -\[\]-~]")
_BEFORE, _AFTER = 300, 140  # characters of context: enough for every slot of the window
_SNIPPET = 36
_SAME_WORD = 3  # questions about one word


class Question(NamedTuple):
    """A candidate in its passage."""

    text: str
    offset: int
    probability: float
    place: str  #: the file and line


class Answer(NamedTuple):
    """A passage in which one candidate is decided. Nothing is known of its others."""

    text: str
    offset: int
    is_end: bool


def least_certain(splitter: Splitter, blocks: Iterable[Block], count: int = 100) -> list[Question]:
    """The candidates whose probability is nearest to one half, at most three for any word."""
    count = whole_number("count", count)
    kept: list[Question] = []
    for block in blocks:
        offsets, probabilities, kinds = splitter.score(block.text)
        limit = _certainty(kept[-1]) if len(kept) == count else 1
        found, starts, line, counted = [], [0], block.line, 0
        for offset, probability, kind in zip(offsets, probabilities, kinds, strict=True):
            if kind != AT_STRUCTURE and abs(probability - 0.5) < limit:
                line += block.text.count("\n", counted, offset)
                counted = offset
                start, end = _passage(block.text, offset, starts)
                place = f"{block.file.name}, line {line}"
                found.append(Question(block.text[start:end], offset - start, probability, place))
            if kind == AT_STRUCTURE:
                starts = [offset]
            elif probability > 0.9:
                starts = [*starts[-8:], offset]
        kept = _varied(sorted([*kept, *found], key=_certainty))[:count]
    return kept


def _certainty(question: Question) -> float:
    return abs(question.probability - 0.5)


def _passage(text: str, offset: int, starts: list[int]) -> tuple[int, int]:
    """The span to show: from a sentence start if one is near, and within the paragraph."""
    start = next((start for start in starts if start >= offset - _BEFORE), None)
    if start is None:
        start = max(text.find(" ", offset - _BEFORE, offset - _BEFORE // 2), offset - _BEFORE)
    start = offset - len(text[start:offset].lstrip())
    after = text[offset : offset + _AFTER].partition("\n\n")[0]
    if len(after) == _AFTER and " " in after[_AFTER // 2 :]:
        after = after.rpartition(" ")[0]
    return start, offset + len(after.rstrip())


def _varied(questions: list[Question]) -> list[Question]:
    """Without repeats, which cost the reviewer time and teach nothing more."""
    asked: Counter[str] = Counter()
    pairs = set()
    varied = []
    for question in questions:
        word = fold("".join(question.text[: question.offset].split()[-1:]))[-12:]
        pair = word, *question.text[question.offset :].split()[:1]
        if asked[word] < _SAME_WORD and pair not in pairs:
            asked[word] += 1
            pairs.add(pair)
            varied.append(question)
    return varied


def _escape(text: str) -> str:
    """Spell out our own sign, and the characters that an editor would hide, drop or obey."""

    def spell(match: re.Match[str]) -> str:
        char = match[0]
        hidden = unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in "\ufeff\u202e"
        return f"\\u{ord(char):04x}" if hidden or char == END_SIGN else char.replace("\\", "\\\\")

    return _UNUSUAL.sub(spell, text)


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda m: "\\" if m[1] == "\\" else chr(int(m[1][1:], 16)), text)


def format_review(questions: Iterable[Question]) -> str:
    """The text of a review file."""
    parts = [_HEADER]
    for text, offset, probability, place in questions:
        before, after = text[:offset], text[offset:]
        left, right = " ".join(before.split())[-_SNIPPET:], " ".join(after.split())[:_SNIPPET]
        lines = [f"[?] {_escape(left):>{_SNIPPET}} {END_SIGN} {_escape(right)}"]
        passage = _escape(before) + END_SIGN + _escape(after)
        lines += [f"| {line}" for line in passage.split("\n")]
        lines.append(f"# {_escape(' '.join(place.split()))}; the model gave {probability:.2f}")
        parts.append("".join(f"{line.rstrip()}\n" for line in lines))
    return "\n".join(parts)


def check_review_path(path: StrPath) -> Path:
    """Refuse a name that training would not know, and a file that may hold someone's answers."""
    path = Path(path)
    if extension(path) != EXTENSION:
        raise CorpusError(f"the name of a review file must end in {EXTENSION}", path)
    if path.exists():
        raise CorpusError("it exists and may hold answers: choose another name", path)
    return path


def write_review(questions: Iterable[Question], path: StrPath) -> None:
    """Write a new review file."""
    write_bytes(check_review_path(path), format_review(questions).encode())


def parse_review(lines: str | Iterable[str], source: object = "<text>") -> tuple[list[Answer], int]:
    """The answers in a review file, and the number of questions left open."""
    answers, unanswered = [], 0
    for number, verdict, passage in _questions(lines, source):
        pieces = "\n".join(passage).split(END_SIGN)
        if verdict is None:
            unanswered += 1
        elif len(pieces) != 2 or not all(map(str.strip, pieces)):
            problem = f"the passage under this answer needs one {END_SIGN}, with text on both sides"
            raise CorpusError(problem, source, number)
        else:
            before, after = map(_unescape, pieces)
            answers.append(Answer(before + after, len(before.rstrip()), verdict))
    return answers, unanswered


def _questions(
    lines: str | Iterable[str], source: object
) -> Iterator[tuple[int, bool | None, list[str]]]:
    """The line number, the answer and the passage's lines of each question."""
    question: tuple[int, bool | None, list[str]] | None = None
    for number, line in numbered_lines(lines):
        line = line.lstrip()
        if line.startswith("|") and question:
            question[2].append(line[1:].removeprefix(" "))
        elif match := _QUESTION.match(line):
            answer = match[1].replace("?", "").strip().lower()
            if answer not in _ANSWERS:
                problem = f"an answer must be [y], [n] or [?], not {match[0][:20]!r}"
                raise CorpusError(problem, source, number)
            if question:
                yield question
            question = number, _ANSWERS[answer], []
        elif line and not line.startswith("#"):
            problem = f"expected [y], [n] or [?], or a passage behind |, but found {line[:30]!r}"
            raise CorpusError(problem, source, number)
    if question:
        yield question
