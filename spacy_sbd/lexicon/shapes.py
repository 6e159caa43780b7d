"""The shape of a token: the punctuation around it, and the letters and digits within."""

import re
import unicodedata
from functools import lru_cache

from ..core import marks

_PUNCTUATION = {
    "period": ".．",
    "ellipsis": "…",
    "question": "?？؟⁇⁈⁉‽\u037e",
    "exclamation": "!！‼",
    "full stop": marks.STRONG_MARKS,
    "comma": ",，、،",
    "semicolon": ";；",
    "colon": ":：",
    "hyphen": "-‐",
    "dash": "–—―",
    "double quote": marks.DOUBLE_QUOTES,
    "single quote": marks.SINGLE_QUOTES,
    "left square": "[［【",
    "right square": "]］】",
    "left round": marks.OPENING_BRACKETS,
    "right round": marks.CLOSING_BRACKETS,
    "emphasis": "*_~",
    "backtick": "`",
    "hash": "#",
    "angle": ">",
    "bullet": marks.BULLETS + "+·",
    "rule": "=|/",
    "currency": "$£€¥%",
    "section": "§¶",
    "inverted": "¿¡",
    "footnote": marks.SUPERSCRIPTS + "0123456789",
}
PUNCTUATION = (*_PUNCTUATION, "two dots", "four dots", "repeated", "tag", "emoji", "symbol")
#: The classes that are also told apart as a token's very last character.
LAST = ("period", "comma", "colon", "double quote", "right round", "right square", "footnote")
SHAPES = (
    *("no word", "lower", "title", "upper", "camel", "lower camel", "caseless", "unspaced"),
    *("not latin", "length 1", "length 2", "length 3", "length 4", "long", "no vowel", "roman"),
    *("digits", "one", "day", "year", "dotted number", "time", "other number", "alphanumeric"),
    *("inner period", "address", "hyphenated", "possessive", "contraction", "inner mark"),
)

_CLASS_OF = {char: name for name, chars in reversed(_PUNCTUATION.items()) for char in chars}
_EMOJI = re.compile(rf"[{marks.EMOJI_SET}{marks.EMOJI_PART_SET}]+|[:;]{marks.EMOTICON_MOUTH}|<3")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_DOTS = re.compile(r"\.(?: ?\.)+")
_PREFIX = re.compile(r"(?:</?[a-zA-Z][^<>]*>|[\W_])*")
# Matched against the reversed token: tags, footnote marks after punctuation, and punctuation.
_SUFFIX = re.compile(r"(?:>[^<>]*/<|\]\d{1,3}\[(?=.)|[\d,–-]{1,9}(?=[.”\"][^\d])|[\W_⁰¹²³⁴-⁹])*")
_ROMAN = re.compile(r"(?=.)x{0,3}(?:ix|iv|v?i{0,3})")
_UNSPACED = re.compile(f"[{marks.UNSPACED_SET}]")
_ADDRESS = re.compile(r"://|^www\.|@|\.[a-z]{2,4}(?:/|$)")
_VOWELS = frozenset("aeiouy")


def take_apart(token: str) -> tuple[str, str, str]:
    """(prefix, word, suffix). A token with no word is both its prefix and its suffix."""
    if token.isalpha():
        return "", token, ""
    start = 0 if token[0].isalnum() else _PREFIX.match(token).end()  # type: ignore[union-attr]
    if start == len(token) or _EMOJI.fullmatch(token):
        return token, "", token
    end = len(token) - _SUFFIX.match(token[start:][::-1]).end()  # type: ignore[union-attr]
    while end < len(token) and unicodedata.category(token[end])[0] == "M":  # a vowel sign
        end += 1
    return token[:start], token[start:end], token[end:]


@lru_cache(maxsize=4096)
def punctuation(text: str) -> tuple[frozenset[str], str]:
    """The classes of punctuation in a prefix, suffix or mark, and that of its last character."""
    found = set()
    for name, pattern in (("tag", _TAG), ("emoji", _EMOJI)):
        text, count = pattern.subn(" ", text)
        if count:
            found.add(name)
    for run in _DOTS.findall(text):
        found.add({2: "two dots", 3: "ellipsis"}.get(run.count("."), "four dots"))
    text = _DOTS.sub(" ", text)
    classes = [_CLASS_OF.get(char, "symbol") for char in text if char != " "]
    found.update(classes)
    if any(char in marks.STRONG_MARKS for char in text):  # so ？ differs from ?
        found.add("full stop")
    if len(set(classes)) < len(classes):
        found.add("repeated")
    return frozenset(found), _CLASS_OF.get(text[-1:], "")


def shape(word: str, folded: str) -> list[str]:
    """The names of the SHAPES that a word has."""
    if not word:
        return ["no word"]
    found = []
    if len(word) <= 4:
        found.append(f"length {len(word)}")
    elif len(word) > 8:
        found.append("long")
    if word[0].isdigit():
        return [*found, *_number(word)]
    if word.islower():
        found.append("lower")
    elif word.isupper():
        found.append("upper")
    elif word.istitle() or word[1:].islower():
        found.append("title")
    elif word[0].isupper():
        found.append("camel")
    elif word[0].islower():
        found.append("lower camel")
    else:
        found.append("unspaced" if _UNSPACED.match(word) else "caseless")
    if word[0] > "\u024f":
        found.append("not latin")
    elif word.isascii() and _VOWELS.isdisjoint(folded):
        found.append("no vowel")
    if folded[0] in "ivx" and _ROMAN.fullmatch(folded):
        found.append("roman")
    return found if word.isalpha() else [*found, *_compound(folded)]


def _number(word: str) -> list[str]:
    if word.isdecimal():
        value = int(word[:5])
        sizes = {"one": value == 1, "day": 1 <= value <= 31, "year": 1500 <= value <= 2100}
        return ["digits", *(name for name, holds in sizes.items() if holds)]
    if word.replace(".", "").isdigit():
        return ["dotted number"]
    if any(map(str.isalpha, word)):
        return ["other number", "alphanumeric", *_compound(word)]
    return ["time" if ":" in word else "other number"]


def _compound(folded: str) -> list[str]:
    shapes = {
        "alphanumeric": any(map(str.isdigit, folded)),
        "inner period": "." in folded,
        "address": _ADDRESS.search(folded),
        "hyphenated": "-" in folded,
        "possessive": folded.endswith("'s"),
        "contraction": "'" in folded and not folded.endswith("'s"),
        "inner mark": not set("?!(/_").isdisjoint(folded),
    }
    return [name for name, holds in shapes.items() if holds]
