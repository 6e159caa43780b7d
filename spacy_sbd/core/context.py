"""What the network is shown of a candidate: a key for each slot of its window.

A key is a token (a run of characters without whitespace), a mark, or a tuple of small numbers.
`descriptors.py` turns each distinct key into a vector, once.
"""

from bisect import bisect_right

import numpy as np

from .primitives import Int

Key = str | tuple[int, ...]

SLOTS = (
    *("left 4", "left 3", "left 2", "left 1", "right 1", "right 2", "right 3"),
    *("mark", "first word", "line start", "context", "line"),
)
#: Keys that no token can be: beyond the paragraph, and not read because the caller is in haste.
NOTHING, UNREAD = "", "\t"
#: A mark's key is the mark and its tail behind one space, or two if a space precedes it.
MARK_PREFIX = " "

#: Kinds of candidate: a mark before whitespace, a mark before a word, a line break with no
#: mark, a space with no mark, and structure, which the network is not asked about.
AT_MARK: Int = 0
AT_MISSING_SPACE: Int = 1
AT_LINE_BREAK: Int = 2
AT_SPACE: Int = 3
AT_STRUCTURE: Int = 4
#: In place of a position: only more text can tell.
UNDECIDED: Int = -1

#: What ends at a candidate. A closed mark has a tail. An own mark is one of the user's.
MARK_SORTS = (
    *("period", "closed period", "question", "closed question", "full stop", "closed full stop"),
    *("ellipsis", "other", "glued", "line break", "space", "doubtful", "own"),
)
#: A candidate is early in its line after one token, or as a line break after a few.
_WITHIN = ("running", "early", "bracketed", "quoted")
PLACES = (*_WITHIN, *(f"{place}, at a line's end" for place in _WITHIN))
#: How the paragraph so far uses capitals. A careless one has begun a sentence without.
TEXT_CASES = ("cased", "careless", "no capitals", "shouted")

#: The fields of the context key, each with its number of values.
CONTEXT_FIELDS = {
    "kind": 4,
    "quotation": 4,  # none; open; closed here; closed here, and opened after a mark
    "bracket": 6,  # none; open, at three distances; closed here, as for a quotation
    "since last mark": 8,
    "first in paragraph": 2,
    "words in line": 5,  # 0 to 3 before the mark, or more
    "mark": len(MARK_SORTS),
    "place": len(PLACES),
    "case": len(TEXT_CASES),
    "starts": 7,  # of the last two plain sentences: with a capital, or without
    "left word seen": 4,  # not; with no period; with one; with one in mid-sentence
    "right word seen": 4,  # not; in lower case; capitalised in mid-sentence; both
    "quotation opened": 5,  # not; after a mark; after a colon; after a comma; after a word
}
#: The fields of the line key. A candidate that is not at a line break has the empty key.
LINE_FIELDS = {
    "length": 10,
    "fit to earlier lines": 8,
    "fit to next line": 8,
    "next line's end": 4,
    "last line's end": 4,
    "indent": 4,  # none; the same; deeper; shallower
    "columns": 2,
    "line's case": 5,  # no capitals or small letters; upper; title; a capital first; lower
    "next line's case": 5,
    "wrapped": 4,  # no earlier line; none plainly wrapped; one was; the last was
    "fit to widest line": 8,
    "item": 3,  # no list marker so far; an earlier line had one; this line has
    "hanging": 2,  # the next line starts under the text after that marker
    "quoting": 4,  # none; the same depth; deeper; shallower
}
assert len(LINE_FIELDS) != len(CONTEXT_FIELDS), "their keys are told apart by their lengths"
NO_LINE: Key = ()

#: The field "since last mark" for each distance in characters, up to the furthest that counts.
DISTANCES = tuple(bisect_right((5, 9, 16, 30, 55, 100, 160), far) for far in range(161))

#: A logit is a whole number of steps, and a probability is looked up in this table.
LOGIT_STEPS, LOGIT_LIMIT = 128, 14
_LOGITS = np.arange(-LOGIT_LIMIT * LOGIT_STEPS, LOGIT_LIMIT * LOGIT_STEPS + 1) / LOGIT_STEPS
#: The last entry is that of structure.
PROBABILITIES: list[float] = [*np.round(1 / (1 + np.exp(-_LOGITS)), 6).tolist(), 1.0]
