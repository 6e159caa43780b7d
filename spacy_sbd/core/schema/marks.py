"""Classes of characters. Names that end in `_SET` are the inside of a regex character set."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Container
from typing import Any

from .named import Named

#: Marks that end a sentence when whitespace follows, and have other uses.
WEAK_MARKS = ".!?…‼⁇⁈⁉‽\u037e"
#: Marks of scripts other than Latin, which can end a sentence with no space after them: the Tibetan
#: shad, and the rest of the property Sentence_Terminal of Unicode 17 but DOUBTFUL_MARKS.
STRONG_MARKS = "།\u1b5e" + "".join(
    chr(code)
    for first, more in re.findall(
        r"(\w+)(?:\+(\d+))?",
        """589 61D+2 6D4 700+2 7F9 837 839 83D+1 964+1 104B 1362 1367+1 166E 1735+1 17D4+1 1803 1809
        1944+1 1AA8+3 1B4E+1 1B5A+1 1B5F 1B7D+2 1C3B+1 1C7E+1 2CF9+2 2E2E 2E3C 2E53+1 2E60+1 3002
        A4FF A60E+1 A6F3 A6F7 A876+1 A8CE+1 A92F A9C8+1 AA5D+2 AAF0+1 ABEB FE12 FE15+1 FE52 FE56+1
        FF01 FF0E FF1F FF61 10A56+1 10F55+4 10F86+3 11047+1 110BE+3 11141+2 111C5+1 111CD 111DE+1
        11238+1 1123B+1 112A9 113D4+1 1144B+1 115C2+1 115C9+14 11641+1 1173C+2 11944 11946 11A42+1
        11A9B+1 11C41+1 11EF7+1 11F43+1 16A6E+1 16AF5 16B37+1 16B44 16D6E+1 16E98 1BC9F 1DA88""",
    )
    for code in range(int(first, 16), int(first, 16) + int(more or 0) + 1)
)
MARKS = WEAK_MARKS + STRONG_MARKS
#: Terminals that mostly stand inside sentences: the Burmese comma, and the Armenian semicolon.
DOUBTFUL_MARKS = "\u104a\u2024"
#: Characters that show nothing and join nothing. The scanner drops them.
INVISIBLE = "\ufeff\xad\u061c\u180e\u200b\u200e\u200f" + "".join(
    map(chr, [*range(0x202A, 0x202F), *range(0x2060, 0x2065), *range(0x2066, 0x206A)])
)

DOUBLE_QUOTES = '"“”„‟«»「」『』＂〝〞〟'
SINGLE_QUOTES = "'‘’‚‹›"
#: Those that close a quotation in some language, as “ and « do in German.
CLOSING_QUOTES = "".join(mark for mark in DOUBLE_QUOTES + SINGLE_QUOTES if mark not in "„‟‚「『〝")
#: Unicode's brackets that have their closing one next to them.
_BRACKETS = [
    code
    for code in (0xF3A, 0xF3C, 0x169B, *range(0x2045, 0x301E), *range(0xFE17, 0xFF63))
    if unicodedata.category(chr(code)) == "Ps"
    and unicodedata.category(chr(code + 1)) == "Pe"
    and chr(code) not in DOUBLE_QUOTES
]
OPENING_BRACKETS = "([{［｛" + "".join(chr(code) for code in _BRACKETS)
CLOSING_BRACKETS = ")]}］｝" + "".join(chr(code + 1) for code in _BRACKETS)
BULLETS = "•◦▪▫●○■□‣⁃►▶➢➤→"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹†‡"

#: Scripts written without spaces: Han and kana.
UNSPACED_SET = "\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
EMOJI_SET = "\u2600-\u27bf\u2b50\u2b55\u231a-\u23ff\U0001f000-\U0001faff"
#: What continues an emoji: joiners, variation selectors, keycaps and the tags of flags.
EMOJI_PART_SET = "\u200d\ufe0e\ufe0f\u20e3\u2b1b\u2b1c\u2194\u2195\U000e0020-\U000e007f"
#: For `keep_quotes` and `keep_brackets`. A mark that is not here closes itself.
LEFT_OF_PAIRS = OPENING_BRACKETS + "“„«「『〝‘"
RIGHT_OF_PAIRS = CLOSING_BRACKETS + "””»」』〟’"


class Punctuation(Named):
    """The classes of single characters and then, from TWO_DOTS on, of runs and of the rest."""

    PERIOD, ELLIPSIS, QUESTION, EXCLAMATION, FULL_STOP, COMMA, SEMICOLON, COLON = range(8)
    HYPHEN, DASH, DOUBLE_QUOTE, SINGLE_QUOTE, LEFT_SQUARE, RIGHT_SQUARE = range(8, 14)
    LEFT_ROUND, RIGHT_ROUND, EMPHASIS, BACKTICK, HASH, ANGLE, BULLET, RULE = range(14, 22)
    CURRENCY, SECTION, INVERTED, FOOTNOTE, TWO_DOTS, FOUR_DOTS, REPEATED, TAG = range(22, 30)
    EMOJI, SYMBOL = range(30, 32)


_PUNCTUATION = {
    Punctuation.PERIOD: ".．﹒",
    Punctuation.ELLIPSIS: "…",
    Punctuation.QUESTION: "?？؟⁇⁈⁉‽\u037e﹖︖⸮",
    Punctuation.EXCLAMATION: "!！‼﹗︕",
    Punctuation.FULL_STOP: STRONG_MARKS,
    Punctuation.COMMA: ",，、،",
    Punctuation.SEMICOLON: ";；",
    Punctuation.COLON: ":：",
    Punctuation.HYPHEN: "-‐",
    Punctuation.DASH: "–—―",
    Punctuation.DOUBLE_QUOTE: DOUBLE_QUOTES,
    Punctuation.SINGLE_QUOTE: SINGLE_QUOTES,
    Punctuation.LEFT_SQUARE: "[［【",
    Punctuation.RIGHT_SQUARE: "]］】",
    Punctuation.LEFT_ROUND: OPENING_BRACKETS,
    Punctuation.RIGHT_ROUND: CLOSING_BRACKETS,
    Punctuation.EMPHASIS: "*_~",
    Punctuation.BACKTICK: "`",
    Punctuation.HASH: "#",
    Punctuation.ANGLE: ">",
    Punctuation.BULLET: BULLETS + "+·",
    Punctuation.RULE: "=|/",
    Punctuation.CURRENCY: "$£€¥%",
    Punctuation.SECTION: "§¶",
    Punctuation.INVERTED: "¿¡",
    Punctuation.FOOTNOTE: SUPERSCRIPTS + "0123456789",
}
#: A character's class is the first that holds it, or else SYMBOL.
CLASS_OF = {char: name for name, chars in reversed(_PUNCTUATION.items()) for char in chars}
PUNCTUATION = Punctuation.names()


def _composed_letters() -> dict[str, int]:
    found = {}
    letters = map(chr, [*range(0xC0, 0x2000), *range(0x3040, 0x3100)])
    for letter in filter(unicodedata.decomposition, letters):
        parts = unicodedata.decomposition(letter).split()
        if len(parts) == 2 and parts[0][0] != "<" and unicodedata.is_normalized("NFC", letter):
            found[chr(int(parts[0], 16)) + chr(int(parts[1], 16))] = ord(letter)
    return found


#: The code point of each letter that is also spelled as two characters.
COMPOSED = _composed_letters()
#: The characters that can join the one before them.
JOINING = {pair[1] for pair in COMPOSED} | set(map(chr, range(0x1161, 0x11C3)))


class _Ranges:
    """The characters of the inside of a regex character set."""

    def __init__(self, inside: str) -> None:
        ranges = re.findall("(.)(?:-(.))?", inside)
        self._lows = sorted(low for low, _ in ranges)
        self._highs = sorted(high or low for low, high in ranges)

    def __contains__(self, char: Any) -> bool:
        return bisect_right(self._lows, char) > bisect_left(self._highs, char)


#: What `text.characters` asks of a character, beyond Unicode's own properties.
SETS: dict[str, Container[str]] = {
    "unusual": "\n\r\x85\u2028\u2029\xa0\u2009\u202f\uffff\ufdd0>" + INVISIBLE,
    "invisible": INVISIBLE,
    "syllable": _Ranges(UNSPACED_SET + "\uac00-\ud7a3"),
    "unstable": _Ranges("\u1160-\u11ff"),
    "mark": MARKS,
    "strong": STRONG_MARKS,
    "unspaced": _Ranges(UNSPACED_SET),
    "wide punctuation": _Ranges("\u3001-\u303f\uff01-\uff0f"),
    "emoji": _Ranges(EMOJI_SET),
    "emoji part": _Ranges(EMOJI_PART_SET),
    "face": _Ranges("\u3131-\u318e" + EMOJI_SET + EMOJI_PART_SET),  # lone jamo, as in ㅎㅎ
    "quote": DOUBLE_QUOTES,
    "opener": OPENING_BRACKETS,
    "closer": CLOSING_BRACKETS,
    "bullet": BULLETS,
    "superscript": SUPERSCRIPTS,
}


def char_set(characters: str) -> str:
    """A regex that matches any one of the characters."""
    return f"[{re.escape(characters)}]"
