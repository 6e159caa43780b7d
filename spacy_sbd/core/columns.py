"""The columns of a descriptor: the vector that stands for a key of a candidate's window.

A token's descriptor starts with the paper's 18 categories and its flag for a capital letter; the
paper's other flag, "follows punctuation", is the suffix of the token before. The rest is finer
priors, usage rates, word classes and shape. No column names a word, so a descriptor means the
same in every language. The order of COLUMNS is part of the model format.
"""

from .categories import CATEGORIES, CLASSES, TAGS, WORD_CLASSES
from .context import CONTEXT_FIELDS, LINE_FIELDS
from .marks import PUNCTUATION

RATES = ("familiar", "initial", "final", "capitalised", "dotted", "initial if capital")
#: The classes that are also told apart as a token's very last character.
LAST = ("period", "comma", "colon", "double quote", "right round", "right square", "footnote")
SHAPES = (
    *("no word", "lower", "title", "upper", "camel", "lower camel", "caseless", "unspaced"),
    *("not latin", "length 1", "length 2", "length 3", "length 4", "long", "no vowel", "roman"),
    *("digits", "one", "day", "year", "dotted number", "time", "other number", "alphanumeric"),
    *("inner period", "address", "hyphenated", "possessive", "contraction", "inner mark"),
)
#: The fields of `Language` that the network is told.
SETTINGS = ("capital_nouns", "ordinal_period", "cased")

FORMS = ("mention", "call", "snake", "path", "marker", "after tag", "syllables", "no capitals")


def _fields(*names: str) -> list[str]:
    sizes = {**CONTEXT_FIELDS, **LINE_FIELDS}
    return [f"{name}: {value}" for name in names for value in range(sizes[name])]


FORMAT_1 = (
    *(f"category: {name}" for name in CATEGORIES),
    *(f"tag: {name}" for name in TAGS),
    *(f"rate: {name}" for name in RATES),
    "capital",
    *(f"abbreviation: {name}" for name in CLASSES),
    *(f"word: {name}" for name in WORD_CLASSES),
    *(f"shape: {name}" for name in SHAPES),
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
    *(f"form: {name}" for name in FORMS),
    *("language: marked_by_spaces", "phrase: length", "phrase: familiar beginning"),
)
COLUMN = {name: index for index, name in enumerate(COLUMNS)}
#: The columns of part-of-speech priors come first, then those of usage rates.
PRIORS = len(CATEGORIES) + len(TAGS)
