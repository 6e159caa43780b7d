"""Whether a stretch of text between two boundaries is a transcript. It reads a bounded amount.

Length and punctuation rule out nearly all text. What they leave may still be one long sentence,
such as a clause of a contract, and `evidence.py` tells the two apart without the word network.
"""

import re
from collections.abc import Callable
from itertools import islice

from ..core.scan.fences import fence_line
from ..core.scan.regions import regions
from ..core.schema.marks import MARKS, UNSPACED_SET
from ..core.schema.regions import RegionKind
from ..engine.detection import Scored

#: A stretch can be a transcript if its first CLEAR words have no punctuation, if its first ENOUGH
#: words have no more than stray commas, or if it has at least SHORTEST words, no more than stray
#: commas, and no mark at its end.
SHORTEST, CLEAR, ENOUGH = 30, 70, 150
#: Within this many stretches of one in its paragraph that ended at a mark, the text is probably
#: punctuated, and SHORTEST words never do. There, or if it opens with a capital, a stretch that
#: ends at a mark is a sentence, unless its first LONG_SENTENCE words have no punctuation.
NEAR_MARK, LONG_SENTENCE = 4, 100
#: No more characters than this are read for one decision.
REACH = 20 * ENOUGH
#: The share of commas that an unmarked stretch may have, by its number of words.
COMMA_SHARES = [0.15 * min(count / CLEAR, 1) ** 3 for count in range(ENOUGH + 1)]
#: For the core, which passes on no stretch that these show to be ordinary. The first and third
#: are the fewest characters of a transcript: without a mark at its end, and with one.
LIMITS = (4 * SHORTEST, SHORTEST, 2 * ENOUGH, CLEAR, REACH, COMMA_SHARES)
#: The same for a script without spaces, whose words the core cannot count.
UNSPACED_LIMITS = (2 * SHORTEST, 0, 2 * CLEAR, 0, REACH, [1.0])

TRANSCRIPT, ORDINARY, UNDECIDED = range(3)

#: Marks that a recogniser does not write, and those that it may strew about.
WRITTEN = re.compile(
    r"[;=(){}<|_*\"“”„«»/\\•—–；：（）「」『』《》【】。？！?!]|[:.](?!\w)|,(?=[^\W\d])"
)
COMMAS = re.compile(r", |[，、،]")

#: Two characters of a script without spaces count as a word. It is compiled on first use.
_UNSPACED_WORD = rf"[{UNSPACED_SET}]{{1,2}}[^\w\s]*|[^\s{UNSPACED_SET}]+"
_UNITS = (RegionKind.FENCE, RegionKind.TABLE_ROW)
#: The scanner is asked about a stretch that has this among its first _HEAD characters.
_MAY_BE_UNIT, _HEAD = re.compile(r"```|~~~|\A\|"), 20
_SPOKEN = re.compile(r"(?<!\S)[^\W\d_]")
_OPENING = re.compile(r"[\W\d_]*([^\W\d_])")
_MARK = re.compile(rf"[{re.escape(MARKS)}]\W*\Z")
_ENDED = re.compile(rf"(?:[{re.escape(MARKS)}:：]|[;；](?:\s+\w{{1,4}})?)\W*\Z")

#: Whether some words, which could be a transcript by their number and marks, read like one.
Weigher = Callable[[tuple[str, ...]], bool]


def limits(spaced: bool) -> tuple[int, int, int, int, int, list[float]]:
    """What the core's filter needs for a language."""
    return LIMITS if spaced else UNSPACED_LIMITS


def is_unit(text: str, closed: bool) -> bool | None:
    """Whether a stretch is a code fence or the row of a table; None if more of it must be read."""
    full, head = len(text) > REACH, text[:REACH].lstrip("\ufeff").lstrip()
    known = closed or full
    if not _MAY_BE_UNIT.search(head[:_HEAD]):
        return False if known or len(head) >= _HEAD else None
    if full:  # too long for a row, and it may be closed beyond what is read
        return bool(fence_line(head.partition("\n")[0]))
    return any(region.kind in _UNITS for region in regions(text)[:1]) if known else None


def lacks_marks(text: str, scored: Scored, words: int) -> bool:
    """For text that is known to be speech, however short: whether its recogniser writes no marks.

    `scored` are its candidates in the mode "punctuated".
    """
    ends = (at for at, p in zip(scored.offsets, scored.probabilities, strict=True) if p >= 0.5)
    return ENOUGH * sum(bool(_MARK.search(text, max(at - 3, 0), at)) for at in ends) < words


def opens_a_sentence(text: str) -> bool:
    """Whether the first letter is a capital, in text that is not all capitals."""
    first = _OPENING.match(text)
    return bool(first and first[1].isupper()) and not text.isupper()


def _first_words(text: str, spaced: bool) -> tuple[list[str], int]:
    """One word more than ENOUGH, or all. With the offset of that one, or else the length."""
    if spaced:
        words = text.split(None, ENOUGH)
        return words, len(text) - (len(words[ENOUGH]) if len(words) > ENOUGH else 0)
    found = list(islice(re.finditer(_UNSPACED_WORD, text), ENOUGH + 1))
    return [word[0] for word in found], found[ENOUGH].start() if len(found) > ENOUGH else len(text)


def judge(
    text: str, closed: bool, marked: bool, near_mark: bool, spaced: bool, weigh: Weigher
) -> tuple[int, int]:
    """The verdict on a stretch, and how many of its characters an ORDINARY one holds for.

    `text` is all of the stretch that is known, or the first REACH + 1 characters of that. A
    `closed` stretch ends with it, and a `marked` one ends at a mark.
    """
    words, size = _first_words(text[:REACH], spaced)

    def is_speech(count: int, commas: float = 0, others: float = 0) -> bool:
        """Of the first words, with at most so many commas and other marks a word."""
        own = tuple(words[:count])
        joined = " ".join(own)
        return (
            len(joined) >= (2 + spaced) * len(own)  # not single letters
            and len(COMMAS.findall(joined)) <= commas * len(own)
            and len(WRITTEN.findall(joined)) <= round(others * len(own))
            and len(_SPOKEN.findall(joined)) >= 0.6 * len(own)
            and weigh(own)
        )

    least_unmarked, _, least_marked, *_ = limits(spaced)
    full = len(text) > REACH
    marked = marked or (closed and bool(_ENDED.search(text[-20:])))
    long = len(words) > CLEAR and len(text) >= least_marked
    if long and (near_mark or not spaced or opens_a_sentence(" ".join(words[:SHORTEST]))):
        if len(words) > LONG_SENTENCE and is_speech(LONG_SENTENCE):
            return TRANSCRIPT, 0
        if not full and (marked or not closed):
            return (ORDINARY, len(text)) if closed else (UNDECIDED, 0)
    if long and is_speech(CLEAR):
        return TRANSCRIPT, 0
    if len(words) > ENOUGH or full:
        spoken = len(words) >= SHORTEST and is_speech(ENOUGH, 0.2, 0.02)
        return TRANSCRIPT if spoken else ORDINARY, size
    if not closed:
        return UNDECIDED, 0
    if marked or near_mark or len(words) < SHORTEST or len(text) < least_unmarked:
        return ORDINARY, len(text)
    spoken = is_speech(len(words), COMMA_SHARES[len(words)], 0.02)
    return TRANSCRIPT if spoken else ORDINARY, len(text)
