"""The first stage: a table with a margin for each kind of candidate.

A cell is a candidate's mark, place and case, with the sorts of the words on either side. Its
margin is log-odds in LOGIT_STEPS. From SETTLED up, or from -SETTLED down, that is the answer;
any other is added to the network's. The order of each tuple is part of the model format.
"""

from .context import LOGIT_LIMIT, LOGIT_STEPS, MARK_SORTS, PLACES, TEXT_CASES
from .primitives import Int

LEFT_SORTS = (
    *("symbol", "closed", "comma", "colon"),  # the token does not end in a word
    *("title", "abbreviation", "word or abbreviation", "letter", "dotted"),
    *("ordinal", "small number", "number"),
    *("word", "linking word", "capitalised word"),  # the lexicon knows it; a link seldom ends
    *("short", "long", "short capitalised", "long capitalised"),  # it does not
    *("short caseless", "syllable"),
)
RIGHT_SORTS = (
    *("symbol", "continuation", "marker", "number", "lower", "code"),
    *("opener", "name", "unknown capitalised", "initial"),  # an opener is seldom a name
    *("opened capital", "opened lower", "caseless", "unspaced"),
)
AXES = {
    "mark": MARK_SORTS,
    "place": PLACES,
    "case": TEXT_CASES,
    "left": LEFT_SORTS,
    "right": RIGHT_SORTS,
}
SHAPE = tuple(map(len, AXES.values()))

SETTLED: Int = 7 * LOGIT_STEPS
#: The widest margin that the network is given, and so the most that it has to overrule.
WIDEST_OPEN = 5 * LOGIT_STEPS
SUREST = LOGIT_LIMIT * LOGIT_STEPS
