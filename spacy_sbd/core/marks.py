"""Classes of characters. Names that end in `_SET` are the inside of a regex character set."""

import re
from collections.abc import Container

#: Marks that end a sentence when whitespace follows, and have other uses.
WEAK_MARKS = ".!?…‼⁇⁈⁉‽\u037e"
#: Marks of scripts other than Latin, which can end a sentence with no space after them.
STRONG_MARKS = "。！？．｡।॥؟۔։።፧፨။។៕།᠃᠉᙮꓿꘎꘏꯫᱾᱿܁܂߹꧉᭞"
MARKS = WEAK_MARKS + STRONG_MARKS

DOUBLE_QUOTES = '"“”„‟«»「」『』＂'
SINGLE_QUOTES = "'‘’‚‹›"
OPENING_BRACKETS = "([{（［【《〈"
CLOSING_BRACKETS = ")]}）］】》〉"
BULLETS = "•◦▪▫●○■□‣⁃►▶➢➤→"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹†‡"

CAPITAL_SET = "A-ZÀ-ÖØ-ÞĂČĎĚĞİŁŇŘŚŞŠŤŮŻŽȘȚΆ-ΫЁ-Я"
#: Scripts written without spaces: Han and kana.
UNSPACED_SET = "\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
EMOJI_SET = "\u2600-\u27bf\u2b50\u2b55\u231a-\u23ff\U0001f000-\U0001faff"
#: What continues an emoji: joiners, variation selectors, keycaps and the tags of flags.
EMOJI_PART_SET = "\u200d\ufe0e\ufe0f\u20e3\u2b1b\u2b1c\u2194\u2195\U000e0020-\U000e007f"
#: For `keep_quotes` and `keep_brackets`. A mark that is not here closes itself.
LEFT_OF_PAIRS = OPENING_BRACKETS + "“„«「『‘"
RIGHT_OF_PAIRS = CLOSING_BRACKETS + "””»」』’"

_PUNCTUATION = {
    "period": ".．",
    "ellipsis": "…",
    "question": "?？؟⁇⁈⁉‽\u037e",
    "exclamation": "!！‼",
    "full stop": STRONG_MARKS,
    "comma": ",，、،",
    "semicolon": ";；",
    "colon": ":：",
    "hyphen": "-‐",
    "dash": "–—―",
    "double quote": DOUBLE_QUOTES,
    "single quote": SINGLE_QUOTES,
    "left square": "[［【",
    "right square": "]］】",
    "left round": OPENING_BRACKETS,
    "right round": CLOSING_BRACKETS,
    "emphasis": "*_~",
    "backtick": "`",
    "hash": "#",
    "angle": ">",
    "bullet": BULLETS + "+·",
    "rule": "=|/",
    "currency": "$£€¥%",
    "section": "§¶",
    "inverted": "¿¡",
    "footnote": SUPERSCRIPTS + "0123456789",
}
#: A character's class is the first that holds it, or else "symbol".
CLASS_OF = {char: name for name, chars in reversed(_PUNCTUATION.items()) for char in chars}
#: With the classes of runs of characters.
PUNCTUATION = (*_PUNCTUATION, "two dots", "four dots", "repeated", "tag", "emoji", "symbol")


class _Ranges:
    """The characters of the inside of a regex character set."""

    def __init__(self, inside: str) -> None:
        self._ranges = [(low, high or low) for low, high in re.findall("(.)(?:-(.))?", inside)]

    def __contains__(self, char: object) -> bool:
        return any(low <= char <= high for low, high in self._ranges)


#: What `traits.py` asks of a character, beyond Unicode's own properties.
SETS: dict[str, Container[str]] = {
    "unusual": "\n\r\x85\u2028\u2029\ufeff\xa0\u2009\u202f\uffff",
    "unstable": _Ranges("\u1160-\u11ff"),
    "mark": MARKS,
    "strong": STRONG_MARKS,
    "capital": _Ranges(CAPITAL_SET),
    "unspaced": _Ranges(UNSPACED_SET),
    "wide punctuation": _Ranges("\u3001-\u303f\uff01-\uff0f"),
    "emoji": _Ranges(EMOJI_SET),
    "emoji part": _Ranges(EMOJI_PART_SET),
    "quote": DOUBLE_QUOTES,
    "opener": OPENING_BRACKETS,
    "closer": CLOSING_BRACKETS,
    "bullet": BULLETS,
    "superscript": SUPERSCRIPTS,
}


def char_set(characters: str) -> str:
    """A regex that matches any one of the characters."""
    return f"[{re.escape(characters)}]"
