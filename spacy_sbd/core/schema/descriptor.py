"""The columns of a descriptor: the vector that stands for a key of a candidate's window.

A token's descriptor starts with the paper's 18 categories and its flag for a capital letter; the
paper's other flag, "follows punctuation", is the suffix of the token before. The rest is finer
priors, usage rates, word classes and shape. No column names a word, so a descriptor means the
same in every language. The order of COLUMNS is part of the model format.
"""

from .categories import CATEGORIES, CLASSES, TAGS, WORD_CLASSES
from .keys import CONTEXT_FIELDS, LINE_FIELDS
from .marks import PUNCTUATION
from .named import Named


class Column(Named):
    """Single columns, and the first of some groups."""

    CAPITAL, FIRST_ABBREVIATION, FIRST_WORD_CLASS, FIRST_PREFIX, FIRST_SUFFIX = 59, 60, 74, 112, 144
    NOTHING, UNREAD, SPACE_BEFORE_MARK, SPACE_IN_TAIL, FIRST_SETTING = range(183, 188)
    MARKED_BY_SPACES, PHRASE_LENGTH, FAMILIAR_BEGINNING = range(343, 346)


class Rate(Named):
    """The columns of how often a word is seen, and is used in each way."""

    FAMILIAR, INITIAL, FINAL, CAPITALISED, DOTTED, INITIAL_IF_CAPITAL = range(53, 59)


class Shape(Named):
    """The columns of a word's letters and digits."""

    NO_WORD, LOWER, TITLE, UPPER, CAMEL, LOWER_CAMEL, CASELESS, UNSPACED = range(82, 90)
    NOT_LATIN, LENGTH_1, LENGTH_2, LENGTH_3, LENGTH_4, LONG, NO_VOWEL, ROMAN = range(90, 98)
    DIGITS, ONE, DAY, YEAR, DOTTED_NUMBER, TIME, OTHER_NUMBER, ALPHANUMERIC = range(98, 106)
    INNER_PERIOD, ADDRESS, HYPHENATED, POSSESSIVE, CONTRACTION, INNER_MARK = range(106, 112)


class Form(Named):
    """The columns of a whole token's forms: those of code, of lists, and of some scripts."""

    MENTION, CALL, SNAKE, PATH, MARKER, AFTER_TAG, SYLLABLES, NO_CAPITALS = range(335, 343)


#: The classes that are also told apart as a token's very last character.
LAST = ("period", "comma", "colon", "double quote", "right round", "right square", "footnote")
#: The fields of `Language` that the network is told.
SETTINGS = ("capital_nouns", "ordinal_period", "cased")


def _fields(*names: str) -> list[str]:
    sizes = {**CONTEXT_FIELDS, **LINE_FIELDS}
    return [f"{name}: {value}" for name in names for value in range(sizes[name])]


FORMAT_1 = (
    *(f"category: {name}" for name in CATEGORIES),
    *(f"tag: {name}" for name in TAGS),
    *(f"rate: {name}" for name in Rate.names()),
    "capital",
    *(f"abbreviation: {name}" for name in CLASSES),
    *(f"word: {name}" for name in WORD_CLASSES),
    *(f"shape: {name}" for name in Shape.names()),
    *(f"prefix: {name}" for name in PUNCTUATION),
    *(f"suffix: {name}" for name in PUNCTUATION),
    *(f"last: {name}" for name in LAST),
    *("nothing", "unread", "space before mark", "space in tail"),
    *(f"language: {name}" for name in SETTINGS),
    *_fields(*list(CONTEXT_FIELDS)[:6], *list(LINE_FIELDS)[:7]),
)
#: New columns go at the end. An older network has no weights for them.
COLUMNS = (
    *FORMAT_1,
    *_fields("mark", "place", "case", "starts", "left word seen", "right word seen"),
    *_fields("quotation opened", "line's case", "next line's case", "wrapped"),
    *_fields("fit to widest line", "item", "hanging", "quoting"),
    *(f"form: {name}" for name in Form.names()),
    *("language: marked_by_spaces", "phrase: length", "phrase: familiar beginning"),
)
COLUMN_COUNT = len(COLUMNS)
COLUMN = {name: index for index, name in enumerate(COLUMNS)}
#: The columns of part-of-speech priors come first, then those of usage rates.
PRIORS = len(CATEGORIES) + len(TAGS)
