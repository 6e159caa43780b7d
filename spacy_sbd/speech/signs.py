"""Signs that a voice cannot say: most are dropped, and those that carry meaning become words."""

import re
import unicodedata

from ..core.schema.marks import (
    CLOSING_BRACKETS,
    CLOSING_QUOTES,
    EMOJI_PART_SET,
    EMOJI_SET,
    char_set,
)
from ..documents.writer import UNSEEN_SET, WIDE_SET
from ..offsets import Mapped

TICKS, CROSSES, EMPTY_BOX = "✅✓✔☑", "❌✗✘✖❎☒🚫", "☐"
VERDICT = re.compile(f"(?:[{TICKS}{CROSSES}{EMPTY_BOX}]\ufe0f?)+")
#: A language that is not here keeps the plain signs.
_YES_AND_NO = {
    language: (yes, no)
    for language, yes, no in re.findall(
        r"(\w+):(\S+)/(\S+)",
        """af:ja/nee ar:نعم/لا bg:да/не bn:হ্যাঁ/না bs:da/ne ca:sí/no cs:ano/ne da:ja/nej de:ja/nein
        el:ναι/όχι en:yes/no es:sí/no et:jah/ei fa:بله/خیر fi:kyllä/ei fr:oui/non he:כן/לא hi:हाँ/नहीं
        hr:da/ne hu:igen/nem id:ya/tidak is:já/nei it:sì/no ja:はい/いいえ ko:예/아니요 lt:taip/ne
        lv:jā/nē ms:ya/tidak nl:ja/nee nn:ja/nei no:ja/nei pl:tak/nie pt:sim/não ro:da/nu ru:да/нет
        sk:áno/nie sl:da/ne sv:ja/nej sw:ndiyo/hapana th:ใช่/ไม่ tr:evet/hayır uk:так/ні ur:ہاں/نہیں
        vi:có/không zh:是/否""",
    )
}
_PLAIN = "✓", "✗"
_SILENT = "✅"  # an emoji, which is dropped later
_LABEL_END = tuple(":：-–—=→(（")
#: Emoji that are numbers or arithmetic, and the stars of a rating.
_NUMERIC = re.compile(r"[\u2776-\u2793\U0001f51f➕➖➗]|(?P<stars>(?:[⭐★]\ufe0f?)+☆*)")
_OPERATORS = {"➕": "+", "➖": "−", "➗": "÷"}

# Joiners are letters' business in Persian and the Indic scripts, so only an emoji's are removed.
EMOJI = re.compile(
    rf"(?:(?![♭♮♯✓✗])[{EMOJI_SET}\u2b05-\u2b07\u2b1b\u2b1c]|[\u2190-\u21ff\u25aa-\u25fe\u2934\u2935]\ufe0f)"
    rf"[{EMOJI_SET}{EMOJI_PART_SET}]*|[\ufe0e\ufe0f\u20e3]+"
    r"|[\u2500-\u25a0]+|[-_]{3,}|={4,}|(?<!\S)[:;]-?[)(D](?![^\s.,!])"  # rules, and emoticons
)
_UNSEEN = re.compile(f"[{UNSEEN_SET}]+")
_SPACE = re.compile(r"\s{2,}|[^\S \xa0\u202f]")
_EMPTY_BRACKETS = re.compile(r" [(（][ ,;]*[)）]")
#: Spaces that are left where something was taken out, or where a line was wrapped.
_STRAY_SPACE = re.compile(
    rf"(?<=[^\s.]) (?=\.(?:\s|\Z))| (?=,(?:\s|\Z))|(?<=[(（]) | (?=[)）])"
    rf"|(?<=[{WIDE_SET}]) (?=[。，、！？])"
)
#: What a unit does not begin with: the tail of a sentence that was released before it was whole.
LEFTOVER = re.compile(
    rf"\A(?:[\s,;:!?」』。，、！？]|{char_set(CLOSING_BRACKETS)}|[-–—.{CLOSING_QUOTES}]+(?=\s)(?<![«‹]))+"
    r"|\s+\Z"
)


def has_words(text: str) -> bool:
    """Whether there is a letter or a digit."""
    return any(map(str.isalnum, text))


def sayable(prose: Mapped) -> Mapped:
    """Without emoji and stray spaces. The detector reads the emoji first, as signs of an end."""
    prose = prose.sub(_UNSEEN, "").sub(EMOJI, " ").sub(_SPACE, " ")
    return prose.sub(_EMPTY_BRACKETS, "").sub(_STRAY_SPACE, "").sub(LEFTOVER, "")


class Signs:
    """Puts into words the signs of one text that carry meaning.

    A cross always does. A tick or an empty box is mostly a bullet or an ornament, so it is said
    only as the value of a label, or once the text has had its opposite.
    """

    def __init__(self, language: str) -> None:
        self._words = _YES_AND_NO.get(language, _PLAIN)
        self._seen: set[bool] = set()  # whether each verdict so far was a no

    def worded(self, text: Mapped, before: str) -> Mapped:
        """A slice that follows `before` on its line."""
        text = text.sub(_NUMERIC, lambda match: _number(match, _lead(before, match)))
        return text.sub(VERDICT, lambda match: self._verdict(match, _lead(before, match)))

    def _verdict(self, match: re.Match[str], lead: str) -> str:
        sign, rest = match[0][0], match.string[match.end() :].lstrip(" ")
        is_no, goes_on = sign not in TICKS, rest[:1].isalnum()
        self._seen.add(is_no)
        word, matters = self._words[is_no], sign in CROSSES or len(self._seen) > 1
        if re.match(rf"{word}\b", rest, re.IGNORECASE):  # ❌ No parking
            return _SILENT
        if lead.endswith(_LABEL_END):  # Parking: ❌
            return f"{word}," if goes_on else word
        if not matters and not rest.startswith((",", ";")):
            return _SILENT
        if not lead or unicodedata.category(lead[-1])[0] not in "LMN":  # ❌ Parking
            return f" {word.capitalize()}: " if has_words(rest) else f" {word.capitalize()}"
        if goes_on:  # It may go with either word, or be a noun: "click the ❌ to close".
            return "×" if lead[-1].isdigit() and rest[0].isdigit() else _PLAIN[is_no]
        return " " + word  # Parking ❌


def _lead(before: str, match: re.Match[str]) -> str:
    return (before + match.string[: match.start()]).rstrip(" *_")


def _number(match: re.Match[str], lead: str) -> str:
    if not match["stars"]:
        return _OPERATORS.get(match[0]) or f" {unicodedata.numeric(match[0], 10):g} "
    full, empty = len(re.findall("[⭐★]", match[0])), match[0].count("☆")
    if empty:
        return f"{full}/{full + empty}"
    return str(full) if full > 1 and lead.endswith(_LABEL_END) else match[0]
