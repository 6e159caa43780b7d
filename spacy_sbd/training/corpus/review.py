"""Review files: the least certain candidates of a corpus, for a person to decide.

Each question is a line that starts with `[?]`, and then its passage, every line of which starts
with `|`. So no line of the user's text can be taken for an answer, a comment or a formula. The
model's guess is not written into the answer, and only answered questions are ever trained on.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...files import StrPath, extension, write_bytes
from .document import END_SIGN, CorpusError
from .files import numbered_lines

EXTENSION = ".review"
_HEADER = f"""\
# Does a sentence end at {END_SIGN}? Replace the ? in each [?] by y or n, and leave it if unsure.
# Only your answers are trained on. The lines that start with | show the passage: keep them.
"""
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False, "?": None, "": None}
_QUESTION = re.compile(r"\[([^\]]*)\]")
_ESCAPE = re.compile(r"\\(\\|u[0-9a-f]{4})")
_UNUSUAL = re.compile(r"[^\n\t -\[\]-~]")
_SNIPPET = 36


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
