"""Stretches that are never cut: inline code, links and tags, and if asked, quotes and brackets."""

import re
from functools import lru_cache

from .marks import CLOSING_BRACKETS, OPENING_BRACKETS

#: An enclosure must close within this many characters, and within its paragraph.
LIMIT = 1000
#: Returned when only more text can tell.
UNDECIDED = -1

# By its first character: the construct, and what it can look like while it is incomplete.
_MARKUP = {
    first: (re.compile(whole), re.compile(rf"(?:{partial})\Z"))
    for first, whole, partial in (
        # TeX's ``quotes'' and GNU's `quotes' also open with backticks, but never close with them.
        ("`", r"(?<![\w`])`{1,3}(?:(?!'')[^`]){1,200}(?<!\s)`+", r"`{1,3}[^`]{0,200}"),
        (
            "[",
            r"\[[^\[\]]{0,300}\]\([^)\n]{0,600}\)",
            r"\[[^\[\]]{0,300}(?:\](?:\([^)\n]{0,600})?)?",
        ),
        ("<", r"<[a-zA-Z][\w:-]{0,30}\s[^<>=]{0,40}=[^<>]{0,400}>", r"<(?:[a-zA-Z][^<>]{0,480})?"),
    )
}
_ADDRESS = re.compile(r"://|www\.|[@=/\\_]")
_CLOSERS = {
    **dict(zip(OPENING_BRACKETS, CLOSING_BRACKETS, strict=True)),
    **{"“": "”", "„": "“”", "«": "»", "»": "«»", "「": "」", "『": "』", "‘": "’"},
}


def is_address(before: str, after: str) -> bool:
    """Whether a mark between these two halves of a word is inside a URL, address or path."""
    return bool(_ADDRESS.search(before) or _ADDRESS.search(after))


def markup_end(text: str, start: int, stop: int, closed: bool) -> int:
    """The end of the code, link or tag that opens at `start`, or 0 if there is none."""
    whole, partial = _MARKUP[text[start]]
    match = whole.match(text, start, stop)
    if not closed and (match.end() == stop if match else partial.match(text, start, stop)):
        return UNDECIDED
    return match.end() if match else 0


@lru_cache
def _pair(opener: str) -> re.Pattern[str]:
    left, right = re.escape(opener), re.escape(_CLOSERS.get(opener, opener))
    other = f"[^{left}{right}]"
    if opener in "'‘":  # the closing mark is also an apostrophe
        return re.compile(rf".(?:{other}|[{right}](?=\w))*[{right}](?!\w)")
    if opener in OPENING_BRACKETS:
        return re.compile(rf".(?:{other}|{left}{other}*{right})*{right}")
    return re.compile(rf".{other}*[{right}]")


def pair_end(text: str, start: int, stop: int, closed: bool) -> int:
    """The end of the quotation or bracket that opens at `start`, or 0 if it stays open."""
    match = _pair(text[start]).match(text, start, min(stop, start + LIMIT))
    if not closed and stop < start + LIMIT and (not match or match.end() == stop):
        return UNDECIDED
    return match.end() if match else 0
