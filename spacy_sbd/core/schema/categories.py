"""What a lexicon counts and lists: tags, the 18 categories of Palmer & Hearst (1994), and more.

Every language is described with the same fine tags, so that one network can read them all.
They keep verb forms apart, as section 2.3 of the paper advises for German.
"""

import unicodedata

from .named import Named

#: Figure 1 of the paper, each category with the fine tags that it sums.
CATEGORY_TAGS: dict[str, tuple[str, ...]] = {
    "noun": ("noun", "plural"),
    "verb": ("infinitive", "present", "past", "gerund", "participle", "modal", "auxiliary"),
    "article": ("article", "determiner"),
    "modifier": ("adjective", "adverb", "wh-adverb"),
    "conjunction": ("coordinator", "subordinator"),
    "pronoun": ("subject", "pronoun", "wh-pronoun", "possessive-pronoun"),
    "preposition": ("preposition", "particle"),
    "proper noun": ("proper",),
    "number": ("number",),
    "comma or semicolon": ("comma",),
    "left parentheses": ("left",),
    "right parentheses": ("right",),
    "non-punctuation character": ("symbol",),
    "possessive": ("possessive",),
    "colon or dash": ("colon",),
    "abbreviation": ("abbreviation",),
    "sentence-ending punctuation": ("end",),
    "others": ("interjection", "quote", "other"),
}
CATEGORIES = tuple(CATEGORY_TAGS)
TAGS = tuple(tag for tags in CATEGORY_TAGS.values() for tag in tags)
TAG_INDEX = {tag: index for index, tag in enumerate(TAGS)}

CATEGORY_COUNT = len(CATEGORIES)
TAG_COUNT = len(TAGS)
NOUN_CATEGORY = CATEGORIES.index("noun")
PROPER_CATEGORY = CATEGORIES.index("proper noun")
NUMBER_TAG = TAG_INDEX["number"]
ABBREVIATION_TAG = TAG_INDEX["abbreviation"]


class Usage(Named):
    """Counts that are kept beside a word's tags."""

    OPENS, CLOSES = 0, 1  #: a sentence
    LOWER, CAPITALISED = 2, 3  #: in mid-sentence
    DOTTED = 4  #: it carries a period of its own


class Habit(Named):
    """What the first stage needs to know of a word, as bits."""

    FAMILIAR = 1
    SHORTENED = 2  #: it often has a period of its own
    LINKING = 4  #: it hardly ever ends a sentence
    OPENING = 8  #: with a capital, it is more likely to open a sentence than to be a name


USAGES = ("initial", "final", "lower", "capitalised", "dotted")
USAGE_COUNT = len(Usage)
#: Endings are entries too, behind a space, which no word holds. The bare space is every ending.
ENDING = " "
LONGEST_ENDING = 4


class Abbreviation(Named):
    """Its classes. A WORD is also an ordinary word; CUSTOM is for a user's."""

    TITLE, INNER, NUMERIC, DATE, TIME, UNIT, COMPANY, SUFFIX, PLACE, CITATION = range(10)
    FINAL, OTHER, WORD, CUSTOM = range(10, 14)


CLASSES = Abbreviation.names()
#: The classes of `words.txt`: small sets that part-of-speech tags do not tell apart.
WORD_CLASSES = ("speech", "calendar", "zone", "label", "greeting", "signal", "role", "body")

_MARKS_OF = {"comma": ",;，；、،", "colon": ":：", "end": ".!?…。！？।؟", "quote": "\"'`"}
_PUNCTUATION = {char: tag for tag, chars in _MARKS_OF.items() for char in chars}
_UNICODE = {"Ps": "left", "Pe": "right", "Pi": "quote", "Pf": "quote", "Pd": "colon"}


def from_punctuation(token: str) -> str:
    """The tag of a token that has no letter or digit, by its first character."""
    first = token[:1] or " "
    return _PUNCTUATION.get(first) or _UNICODE.get(unicodedata.category(first), "symbol")


def fold(word: str) -> str:
    """The form under which a word is kept."""
    if word.isascii():
        return word.lower()
    return word.lower().replace("’", "'").replace("\u0307", "")  # İ lowers to i and a dot
