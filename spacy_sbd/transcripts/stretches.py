"""Whether a stretch of text between two boundaries is a transcript. It reads a bounded amount."""

import re

from ..core.marks import MARKS

#: A stretch is a transcript if its first CLEAR words have no punctuation, if its first ENOUGH
#: words have no more than stray commas, or if it has at least SHORTEST words, no more than stray
#: commas, and no mark at its end.
SHORTEST, CLEAR, ENOUGH = 30, 70, 150
#: Within this many stretches of one in its paragraph that ended at a mark, the text is probably
#: punctuated, and SHORTEST words never do. There, or if it opens with a capital, a stretch that
#: ends at a mark is a sentence, unless its first LONG_SENTENCE words have no punctuation.
NEAR_MARK, LONG_SENTENCE = 4, 100
#: So a shorter stretch is none, in characters: without a mark at its end, and with one.
MIN_UNMARKED, MIN_MARKED = 4 * SHORTEST, 2 * ENOUGH
#: No more characters than this are read for one decision.
REACH = 20 * ENOUGH
#: The share of commas that an unmarked stretch may have, by its number of words.
COMMA_SHARES = [0.15 * min(count / CLEAR, 1) ** 3 for count in range(ENOUGH + 1)]
#: For the core, which passes on no stretch that these show to be ordinary.
LIMITS = (MIN_UNMARKED, SHORTEST, MIN_MARKED, CLEAR, REACH, COMMA_SHARES)

TRANSCRIPT, ORDINARY, UNDECIDED = range(3)

_UNIT = re.compile(r"[\s\ufeff]*(?:```|~~~|\|)")
_NOT_SPOKEN = re.compile(r"[;=(){}<|_*\"“”/\\•—]|[?!]|[:.](?!\w)|,(?=[^\W\d])")
_SPOKEN = re.compile(r"(?<!\S)[^\W\d_]")
_OPENING = re.compile(r"[\W\d_]*([^\W\d_])")
_ENDED = re.compile(rf"[{re.escape(MARKS)}:]\W*\Z")


def is_unit(text: str) -> bool:
    """Whether a stretch that starts like this is a code fence or the row of a table."""
    return bool(_UNIT.match(text))


def _is_speech(words: list[str], commas: float, others: float) -> bool:
    """Whether these are mostly words, with at most so many commas and other marks a word."""
    text = " ".join(words)
    return (
        len(text) >= 3 * len(words)  # not single letters
        and text.count(", ") <= commas * len(words)
        and len(_NOT_SPOKEN.findall(text)) <= round(others * len(words))
        and len(_SPOKEN.findall(text)) >= 0.6 * len(words)
    )


def _opens_a_sentence(words: list[str]) -> bool:
    """Whether the first letter is a capital, in text that is not all capitals."""
    text = " ".join(words)
    first = _OPENING.match(text)
    return bool(first and first[1].isupper()) and not text.isupper()


def judge(text: str, closed: bool, marked: bool, near_mark: bool) -> tuple[int, int]:
    """The verdict on a stretch, and how many of its characters an ORDINARY one holds for.

    `text` is all of the stretch that is known, or the first REACH + 1 characters of that. A
    `closed` stretch ends with it, and a `marked` one ends at a mark.
    """
    full = len(text) > REACH
    words = text[:REACH].split(None, ENOUGH)
    marked = marked or (closed and bool(_ENDED.search(text[-20:])))
    long = len(words) > CLEAR and len(text) >= MIN_MARKED
    if long and (near_mark or _opens_a_sentence(words[:SHORTEST])):
        if len(words) > LONG_SENTENCE and _is_speech(words[:LONG_SENTENCE], 0, 0):
            return TRANSCRIPT, 0
        if not full and (marked or not closed):
            return (ORDINARY, len(text)) if closed else (UNDECIDED, 0)
    if long and _is_speech(words[:CLEAR], 0, 0):
        return TRANSCRIPT, 0
    if len(words) > ENOUGH or full:
        spoken = len(words) >= SHORTEST and _is_speech(words[:ENOUGH], 0.2, 0.02)
        rest = words[ENOUGH] if len(words) > ENOUGH else ""
        return TRANSCRIPT if spoken else ORDINARY, min(len(text), REACH) - len(rest)
    if not closed:
        return UNDECIDED, 0
    if marked or near_mark or len(words) < SHORTEST or len(text) < MIN_UNMARKED:
        return ORDINARY, len(text)
    spoken = _is_speech(words, COMMA_SHARES[len(words)], 0.02)
    return TRANSCRIPT if spoken else ORDINARY, len(text)
