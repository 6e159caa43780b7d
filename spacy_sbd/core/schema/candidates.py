"""A candidate is a place where a sentence may end. These are its kinds, and its probabilities."""

import numpy as np

from .named import Named


class Kind(Named):
    """What proposes a candidate."""

    AT_MARK = 0  #: before whitespace
    AT_MISSING_SPACE = 1  #: a mark before a word
    AT_LINE_BREAK = 2  #: with no mark
    AT_SPACE = 3  #: with no mark
    AT_STRUCTURE = 4  #: certain, so the network is not asked


class MarkSort(Named):
    """What ends at a candidate. A closed mark has a tail. An own mark is one of the user's."""

    PERIOD, CLOSED_PERIOD, QUESTION, CLOSED_QUESTION, FULL_STOP, CLOSED_FULL_STOP = range(6)
    ELLIPSIS, OTHER, GLUED, LINE_BREAK, SPACE, DOUBTFUL, OWN = range(6, 13)


class Place(Named):
    """A candidate is early in its line after one token, or as a line break after a few."""

    RUNNING, EARLY, BRACKETED, QUOTED = range(4)


class TextCase(Named):
    """How the paragraph so far uses capitals. A careless one has begun a sentence without."""

    CASED, CARELESS, NO_CAPITALS, SHOUTED = range(4)


MARK_SORTS, TEXT_CASES = MarkSort.names(), TextCase.names()
PLACES = (*Place.names(), *(f"{place}, at a line's end" for place in Place.names()))
#: What is added to a place at a line's end.
AT_LINE_END = len(Place)
PLACE_COUNT = len(PLACES)
CASE_COUNT = len(TextCase)

#: A logit is a whole number of steps, and a probability is looked up in PROBABILITIES.
LOGIT_STEPS = 128
LOGIT_LIMIT = 14
#: The step of even odds, and that of structure, which follows those of the sigmoid.
EVEN = LOGIT_LIMIT * LOGIT_STEPS
CERTAIN = 2 * EVEN + 1
#: In place of a step: the first stage leaves the candidate to the network.
UNSETTLED = -2

_LOGITS = np.arange(-EVEN, EVEN + 1) / LOGIT_STEPS
PROBABILITIES: list[float] = [*np.round(1 / (1 + np.exp(-_LOGITS)), 6).tolist(), 1.0]
