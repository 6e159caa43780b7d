"""Classes of characters. Names that end in `_SET` are the inside of a regex character set."""

import re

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
#: An emoticon after its eyes, which are a colon or a semicolon.
EMOTICON_MOUTH = r"['-]?(?:[)(]{1,4}|[DPp/|3O])(?!\w|/)"


def char_set(characters: str) -> str:
    """A regex that matches any one of the characters."""
    return f"[{re.escape(characters)}]"
