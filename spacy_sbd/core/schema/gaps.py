"""A gap is a place between two words where no mark stands. This is what is known of one.

Gaps have a network of their own, and a table of *edges*: whole words, beginnings and endings, each
with how it is used. The order of the columns is part of the model format.
"""

from .named import Named


class Edge(Named):
    """What a key of the table stands for."""

    WHOLE, BEGINNING, ENDING = range(3)


class Use(Named):
    """An edge's values, of USE_BITS each: the logarithm of its count, and four log-odds."""

    SEEN = 0
    STARTS, HAS_CAPITAL = 1, 2  #: it is first in a sentence; it is capitalised inside one
    ENDS, MEETS_CAPITAL = 3, 4  #: it is last in a sentence; a capital follows it inside one


class Look(Named):
    """The columns of a token that follow those of its word, its beginning and its ending."""

    ABSENT, TITLED, CAPITALS, NUMERIC, PREFIXED, COMMA_AFTER, SIGN_AFTER, SIZE = range(11, 19)


class Setting(Named):
    """The columns after those of the five tokens: two on the left, and three on the right."""

    #: What stands between the left word and the gap.
    AFTER_FACE, AFTER_CLOSER, AFTER_COLON, AFTER_DASH, AFTER_BARE_MARK, NO_SPACE = range(95, 101)
    #: The stretch since the last mark.
    CHARACTERS, WORDS, ONE_WORD, COMMAS, CAPITAL_SHARE, JOINTS, BREAKS = range(101, 108)
    FIRST_STRETCH, IN_QUOTATION, IN_BRACKETS, MET_AS_WORD, MET_AS_NAME = range(108, 113)
    CARELESS_TEXT = 113


TOKEN_COLUMNS = 19
GAP_COLUMNS = 114
USE_BITS = 4
KEY_BITS = 24
#: So many beginnings and endings of a word are looked up.
EDGE_LENGTHS = 4
SIEVE_BITS = 1 << 17
#: A gap whose step is lower, that is under one in twenty, is not reported.
LEAST_REPORTED = 1408
