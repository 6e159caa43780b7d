"""Prose is cut into units: an early clause, then sentences, none too short or too long."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from ..core.schema.marks import MARKS, char_set
from ..cutting.natural import count_words, early_cut
from ..documents.writer import WIDE_SET
from ..model import Model
from ..offsets import Mapped
from ..stream import Sentence, Stream
from .endings import Endings
from .pairs import Pairs
from .settings import Settings
from .signs import EMOJI, LEFTOVER, has_words, sayable
from .tags import STAND_IN, STAND_INS, Tags

PROSE = "prose"
_WIDE = re.compile(f"[{WIDE_SET}]")
_PUNCTUATED = re.compile(rf"(?:{char_set(MARKS)}|[,;:—–،؛，、；：])\W*\Z")
_MAY_END = re.compile(rf"(?:{char_set(MARKS)}\W*\s|\n)\Z")
_BEFORE_MARK = re.compile(rf"[{STAND_INS}]+(?=[^\w\s{STAND_INS}])")
_TAG_RUN = re.compile(rf"\s*(?:[{STAND_INS}]\s*){{16,}}")  # so many tags wait for no word
_LAST_WORD = re.compile(r"(?<=\s)\S+\s*\Z")


class Unit(NamedTuple):
    """Something to say. Its offsets count all that was fed since the last flush or reset."""

    text: str
    start: int
    end: int
    kind: str = PROSE  #: "prose", or the "code", "table" or "math" that the text announces


def join(texts: Iterable[str]) -> str:
    """Units as one string. One without a mark, as a heading is, gets a full stop for the pause."""
    return reduce(lambda left, right: left + _joint(left) + right if left else right, texts, "")


def spaced(text: str) -> str:
    """A unit with the space, if its script has any, that parts it from the next."""
    return text if _WIDE.match(text[-1:]) else text + " "


def _joint(left: str) -> str:
    left = STAND_IN.sub("", left).rstrip()
    wide = _WIDE.match(left[-1:])
    if not left or _PUNCTUATED.search(left[-8:]):
        return "" if wide else " "
    return "。" if wide else ". "


def _blanked(text: str) -> str:
    """For the detector: a text of the same length, in which tags are spaces or invisible."""
    return STAND_IN.sub(" ", _BEFORE_MARK.sub(lambda match: "\u2060" * len(match[0]), text))


def _width(text: str) -> int:
    text = STAND_IN.sub("", text).strip()
    return len(text) + len(_WIDE.findall(text))


class Units:
    """Takes the prose of one text, and appends each unit to `ready` as soon as it is certain.

    The stream must honour the maximum length.
    """

    def __init__(
        self, stream: Stream, endings: Endings, model: Model, settings: Settings, tags: Tags
    ) -> None:
        self._stream, self._endings, self._model = stream, endings, model
        self._settings, self._pairs = settings, Pairs(tags, model, settings.max_length)
        self._held, self._base = Mapped(), 0  # `_base` is its offset in the stream
        self._waiting = Mapped()  # for the next sentence: it is short, or a pair of tags is open
        self._joint = ""  # what will join them
        self._deferred: list[Mapped] = []  # what may prove to be the header of a table
        self._taken = 0  # the offset in the source up to which prose has gone into units
        self._last_kind = ""  # of the last unit; empty before the first
        self.ready: list[Unit] = []

    @property
    def upcoming(self) -> int | None:
        """Where in the source the next unit starts, if a word of it has been read."""
        for prose in (self._waiting, self._held):
            if has_words(prose.text):
                return prose.source_start(len(prose.text) - len(prose.text.lstrip()))
        return None

    def add(self, prose: Mapped) -> None:
        """Read on in a block."""
        self.resume()
        self._held.extend(prose)
        self._give(self._base)  # the closing tags that the last sentence waits for
        self._take(self._stream.advance(_blanked(prose.text)))
        if _TAG_RUN.fullmatch(self._held.text[-40:]):
            self.drain()
        if not self._last_kind and self._settings.first_words:
            self._start_early(self._settings.first_words)

    def defer(self, prose: Mapped) -> None:
        """Set prose aside, so that `retract` can still drop it."""
        self._deferred.append(prose)

    def resume(self) -> None:
        """Read what was set aside."""
        deferred, self._deferred = self._deferred, []
        for prose in deferred:
            self.add(prose)

    def retract(self, start: int) -> None:
        """End a block without the source from this offset on, unless some of that is in a unit."""
        if self._taken <= start:
            self._deferred = []
            self._close_with(self._held[: self._held.length_before(start)])
        self.close()

    def close(self) -> None:
        """End a block, and with it a sentence."""
        self.resume()
        if self._held.text or self._base:
            self._take(self._stream.advance("", final=True)[:-1])
            self._give(self._base + len(self._held.text))
            self._held, self._base = Mapped(), 0

    def drain(self) -> None:
        """End a block, and release a unit that is too short rather than wait."""
        self.close()
        self._release_waiting()

    def announce(self, kind: str, start: int, end: int) -> None:
        """Begin a block that is not read out. A run of one kind is announced once."""
        self.drain()
        if kind in self._settings.announce and kind != self._last_kind:
            self._release(Unit(self._settings.announce[kind], start, end, kind))

    def ends_with(self, more: str) -> bool:
        """Whether what is held, and then `more`, very likely ends a sentence."""
        text = "".join(prose.text for prose in (self._held, *self._deferred)) + more
        if not has_words(text):  # such as the closing tag of a sentence that waits for it
            text = self._waiting.text + text
        return self._endings.is_end(EMOJI.sub(" ", STAND_IN.sub("", text)))

    def pause(self) -> None:
        """Release the sentences that only wait for a word of the next one, or for company."""
        tail, last = Mapped(), _LAST_WORD.search(self._held.text)
        if self.ends_with(""):
            self.close()
        elif last and not last[0][0].islower() and not self._deferred:
            head = self._held[: last.start()]
            if self._endings.is_end(STAND_IN.sub("", head.text)):
                tail = self._held[last.start() :]
                self._close_with(head)
        if has_words(self._waiting.text) and not self._pairs.open_after(self._waiting.text):
            self._release_waiting()
        if tail.text:
            self.add(tail)

    def _close_with(self, held: Mapped) -> None:
        self._stream.reset()
        self._held, self._base = held, 0
        self._take(self._stream.advance(_blanked(held.text)))
        self.close()

    def _start_early(self, patience: int) -> None:
        text, before, settings = self._held.text, self._waiting.text, self._settings
        if len(text) > settings.max_length:
            return
        least, plain = settings.min_length - _width(before), STAND_IN.sub("", text)
        if _MAY_END.search(plain[-4:]):  # a sentence that may be over is not cut into
            whole = plain[-2:-1] in MARKS and _width(plain) >= least
            cut = len(text) if whole and self._endings.is_end(plain) else 0
        else:
            cut = early_cut(self._model, _blanked(text), patience - count_words(before), least)
        if cut and not self._pairs.open_after(before + text[: self._pairs.past_closers(text, cut)]):
            self._give(self._base + cut)

    def _take(self, sentences: list[Sentence]) -> None:
        for sentence in sentences:
            self._give(sentence.end)

    def _give(self, end: int) -> None:
        """Make a unit of what is held, as far as this offset of the stream."""
        size = self._pairs.past_closers(self._held.text, max(end - self._base, 0))
        if not size or (end <= self._base and not self._waiting.text):
            return
        part, self._held = self._held[:size], self._held[size:]
        self._base += size
        prose = sayable(part)
        if not has_words(prose.text) and not STAND_IN.search(prose.text):
            return
        self._taken = prose.source_end(len(prose.text))
        joint = self._joint_after(prose.text, part.text[-1].isspace())
        self._offer(prose, part.text[0].isspace())
        if STAND_IN.sub("", prose.text).strip():
            self._joint = joint
        elif not has_words(self._waiting.text):
            self._joint = " "

    def _joint_after(self, text: str, spaced: bool) -> str:
        """What would join a text to what is held: a full stop only where a sentence has ended."""
        rest = STAND_IN.sub("", self._held.text)
        if rest[:1].strip() and not spaced:
            return "" if self._held.text[0].strip() else " "
        following = rest.lstrip(" ")[:1].strip()
        in_pair = self._pairs.open_after(self._waiting.text + text)
        return " " if following.islower() or (following and in_pair) else _joint(text)

    def _offer(self, prose: Mapped, spaced: bool) -> None:
        """Join a sentence to what waits, and release what is neither short nor inside a pair."""
        if waiting := self._waiting.text:
            joint = self._joint if has_words(prose.text) else " " * spaced
            joined = self._waiting + Mapped(joint.replace(" ", "\n")) + prose
            if (
                self._pairs.open_after(waiting)
                or not has_words(waiting)
                or self._pairs.fits(joined.text)
            ):
                prose, self._waiting = joined, Mapped()
            self._release_waiting()
        while cut := self._pairs.cut(prose.text):
            self._waiting, prose = prose[:cut], prose[cut:].sub(LEFTOVER, "")
            self._release_waiting()
        self._waiting = prose
        enough = _width(prose.text) >= self._settings.min_length and has_words(prose.text)
        is_long = len(prose.text) > self._settings.max_length
        if is_long or (enough and not self._pairs.open_after(prose.text)):
            self._release_waiting()

    def _release_waiting(self) -> None:
        prose, self._waiting = self._waiting, Mapped()
        text, end = self._pairs.release(prose.text)
        if text:
            self._release(
                Unit(text, prose.source_start(0), max(prose.source_end(len(prose.text)), end))
            )

    def _release(self, unit: Unit) -> None:
        self.ready.append(unit)
        self._last_kind = unit.kind
