"""The first stage: a table with a margin for each kind of candidate.

A cell is a candidate's mark, place and case, with the sorts of the words on either side. Its
margin is log-odds in LOGIT_STEPS. From SETTLED up, or from -SETTLED down, that is the answer;
any other is added to the network's.
"""

from .candidates import LOGIT_LIMIT, LOGIT_STEPS, MARK_SORTS, PLACES, TEXT_CASES
from .named import Named


class LeftSort(Named):
    """Of the token before a candidate."""

    SYMBOL, CLOSED, COMMA, COLON = range(4)  #: it does not end in a word
    TITLE, ABBREVIATION, WORD_OR_ABBREVIATION, LETTER, DOTTED = range(4, 9)
    ORDINAL, SMALL_NUMBER, NUMBER = range(9, 12)
    WORD, LINKING_WORD, CAPITALISED_WORD = range(12, 15)  #: in the lexicon; a link seldom ends
    SHORT, LONG, SHORT_CAPITALISED, LONG_CAPITALISED = range(15, 19)  #: not in the lexicon
    SHORT_CASELESS, SYLLABLE = range(19, 21)


class RightSort(Named):
    """Of the token after a candidate."""

    SIGN, CONTINUATION, MARKER, NUMERAL, LOWER, CODE = range(6)
    OPENER, NAME, UNKNOWN_CAPITALISED, INITIAL = range(6, 10)  #: an opener is seldom a name
    OPENED_CAPITAL, OPENED_LOWER, CASELESS, UNSPACED = range(10, 14)


LEFT_COUNT = len(LeftSort)
RIGHT_COUNT = len(RightSort)
AXES = {
    "mark": MARK_SORTS,
    "place": PLACES,
    "case": TEXT_CASES,
    "left": LeftSort.names(),
    "right": RightSort.names(),
}
SHAPE = tuple(map(len, AXES.values()))

SETTLED = 7 * LOGIT_STEPS
#: The widest margin that the network is given, and so the most that it has to overrule.
WIDEST_OPEN = 5 * LOGIT_STEPS
SUREST = LOGIT_LIMIT * LOGIT_STEPS
