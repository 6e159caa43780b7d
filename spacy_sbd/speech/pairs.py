"""Keeps each pair of tags in one unit, and a unit with its tags under the maximum length.

A pair that is too long for one unit is closed at its end, and opened again in the next.
"""

import re
from bisect import bisect_right

from ..cutting.natural import Window, best_cut
from ..model import Model
from .signs import has_words
from .tags import STAND_IN, STAND_INS, Tag, Tags

_TAGS = re.compile(rf"[\s{STAND_INS}]*")
_GAP = re.compile(r"(?<=\S)\s|(?<=[。！？，])")
#: Of pairs that are never closed, only the last so many are opened again.
_DEEPEST = 4


class Pairs:
    """Follows the pairs from unit to unit. Texts have stand-ins, and line feeds as joints."""

    def __init__(self, tags: Tags, model: Model, limit: int) -> None:
        self._tags, self._model, self._limit = tags, model, limit
        self._open: list[Tag] = []  # where the next unit starts

    def open_after(self, text: str) -> list[Tag]:
        """The pairs that are open after this start of the next unit."""
        return self._follow(text)[1]

    def past_closers(self, text: str, at: int) -> int:
        """The offset after any closing tags that come next."""
        start, run = at, _TAGS.match(text, at)
        for place, tag in self._tags.within(run[0] if run else ""):
            if not tag.closes:
                break
            at = start + place + 1
        return at

    def fits(self, text: str) -> bool:
        """Whether the text is short enough to be the next unit."""
        return len(self._written(text)) <= self._limit

    def cut(self, text: str) -> int:
        """The length of the next unit, outside pairs if it can be; 0 if that is the whole text."""
        plain = STAND_IN.sub(" ", text)
        lead, size = len(plain) - len(plain.lstrip()), len(plain.rstrip())
        if self.fits(text) or not size:
            return 0
        most = bisect_right(range(1, size), False, key=lambda end: not self.fits(text[:end]))
        word = _GAP.search(plain, lead + 1, size)
        if most < (word.start() if word else size) <= lead + self._limit:
            most = lead + self._limit  # the tags alone leave no room, so they do not count
        if most <= lead or most >= size:
            return 0
        ends = {at - lead: 1.0 for at, char in enumerate(text) if char == "\n"}
        rest = plain[lead:size].replace("\n", " ")
        cut = lead + best_cut(self._model, Window("", rest, ends, False), most - lead)
        gaps = [cut, *reversed([gap.start() for gap in _GAP.finditer(plain, lead + 1, most + 1)])]
        places = [self.past_closers(text, gap) for gap in gaps]
        return min(places, key=lambda end: len(self.open_after(text[:end])))

    def release(self, text: str) -> tuple[str, int]:
        """The next unit as it is given out, and where in the source its last tag ends."""
        tags = [tag for _, tag in self._tags.within(text)]
        says = has_words(text) or any(not (tag.closer or tag.closes) for tag in tags)
        written = self._written(text) if says else ""
        self._open = [tag for tag in self.open_after(text) if tag.closer and tag.lasts][-_DEEPEST:]
        return written, tags[-1].end if tags else 0

    def _written(self, text: str) -> str:
        text, still_open = self._follow(text)
        openers = "".join(tag.text for tag in self._open)
        closers = "".join(tag.closer for tag in reversed(still_open))
        return openers + self._tags.restore(text.replace("\n", " ")).strip() + closers

    def _follow(self, text: str) -> tuple[str, list[Tag]]:
        """The text with its pairs properly nested, and those that are open at its end."""
        stack, parts, done = self._open.copy(), [], 0
        for at, tag in self._tags.within(text):
            if tag.opens:
                stack.append(tag)
            elif tag.closes:
                parts.append(text[done:at])
                done = at + bool(tag.closer)  # without its opener it would be an error
                while any(opener.opens == tag.closes for opener in stack):
                    if (opener := stack.pop()).opens == tag.closes:
                        done = at
                        break
                    parts.append(opener.closer)
        return "".join([*parts, text[done:]]), stack
