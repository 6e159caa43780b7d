"""Prose is cut into units: an early clause, then sentences, none too short or too long."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from ..core.marks import EMOJI_PART_SET, EMOJI_SET, MARKS, UNSPACED_SET, char_set
from ..cutting.natural import count_words, early_cut
from ..model import Model
from ..stream import Sentence, Stream
from .endings import Endings
from .mapped import Mapped
from .settings import Settings

PROSE = "prose"
# Joiners are letters' business in Persian and the Indic scripts, so only an emoji's are removed.
_EMOJI = re.compile(
    rf"(?:[{EMOJI_SET}\u2b05-\u2b07\u2b1b\u2b1c]|[\u2190-\u21ff\u25aa-\u25fe\u2934\u2935]\ufe0f)"
    rf"[{EMOJI_SET}{EMOJI_PART_SET}]*|[\ufe0e\ufe0f\u20e3]+"
    r"|[\u2500-\u25a0]+|[-_]{3,}|={4,}|(?<!\S)[:;]-?[)(D](?![^\s.,!])"  # rules, and emoticons
)
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u2060\ufeff]+")
_UNSPACED = rf"[{UNSPACED_SET}\u3001-\u303f\uff01-\uff60]"
_WIDE = re.compile(_UNSPACED)
_SPACE = re.compile(r"\s{2,}|[^\S \xa0\u202f]")
#: Spaces that are left where something was taken out, or where a line was wrapped.
_STRAY_SPACE = re.compile(
    rf"(?<=[^\s.]) (?=\.(?:\s|\Z))| (?=,(?:\s|\Z))|(?<=[(（]) | (?=[)）])"
    rf"|(?<={_UNSPACED}) (?=[。，、！？])"
)
_EMPTY_BRACKETS = re.compile(r" [(（][ ,;]*[)）]")
#: What a unit does not begin with: the tail of a sentence that was released before it was whole.
_LEFTOVER = re.compile(r"\A(?:[\s,;:!?)\]」』）。，、！？]|[-–—.\"'”’»]+(?=\s))+|\s+\Z")
_PUNCTUATED = re.compile(rf"(?:{char_set(MARKS)}|[,;:—–،؛，、；：])\W*\Z")
_MAY_END = re.compile(rf"(?:{char_set(MARKS)}\W*\s|\n)\Z")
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
    wide = _WIDE.match(left[-1])
    if _PUNCTUATED.search(left[-8:]):
        return "" if wide else " "
    return "。" if wide else ". "


def _sayable(prose: Mapped) -> Mapped:
    """Without emoji, which the detector reads as a sign of a sentence's end, and stray spaces."""
    prose = prose.sub(_UNSEEN, "").sub(_EMOJI, " ").sub(_SPACE, " ")
    return prose.sub(_EMPTY_BRACKETS, "").sub(_STRAY_SPACE, "").sub(_LEFTOVER, "")


def _width(text: str) -> int:
    return len(text) + len(_WIDE.findall(text))


class Units:
    """Takes the prose of one text, and appends each unit to `ready` as soon as it is certain.

    The stream must honour the maximum length.
    """

    def __init__(
        self, stream: Stream, endings: Endings, model: Model, settings: Settings
    ) -> None:
        self._stream, self._endings = stream, endings
        self._model, self._settings = model, settings
        self._held, self._base = Mapped(), 0  # `_base` is its offset in the stream
        self._short: Unit | None = None  # waits to be joined to the next
        self._cut_short = False  # whether that one ends in mid-sentence
        self._last_kind = ""  # of the last unit; empty before the first
        self.ready: list[Unit] = []

    def add(self, prose: Mapped) -> None:
        """Read on in a block."""
        self._held.extend(prose)
        self._take(self._stream.advance(prose.text))
        if not self._last_kind and self._settings.first_words:
            self._start_early(self._settings.first_words)

    def close(self) -> None:
        """End a block, and with it a sentence."""
        if self._held.text or self._base:
            self._take(self._stream.advance("", final=True))
            self._held, self._base = Mapped(), 0

    def drain(self) -> None:
        """End a block, and release a unit that is too short rather than wait."""
        self.close()
        self._release_short()

    def announce(self, kind: str, start: int, end: int) -> None:
        """Begin a block that is not read out. A run of one kind is announced once."""
        self.drain()
        if kind in self._settings.announce and kind != self._last_kind:
            self._release(Unit(self._settings.announce[kind], start, end, kind))

    def ends_with(self, more: str) -> bool:
        """Whether what is held, and then `more`, very likely ends a sentence."""
        return self._endings.is_end(_EMOJI.sub(" ", self._held.text + more))

    def pause(self) -> None:
        """Release the sentences that only wait for a word of the next one, or for company."""
        if self.ends_with(""):
            self.close()
        elif (last := _LAST_WORD.search(self._held.text)) and not last[0][0].islower():
            head, tail = self._held[: last.start()], self._held[last.start() :]
            if self._endings.is_end(head.text):
                self._close_with(head)
                self._release_short()
                self.add(tail)
        self._release_short()

    def retract(self, start: int) -> None:
        """End a block, without what is still held from this offset of the source on."""
        self._close_with(self._held[: bisect_left(self._held.starts, start)])

    def _close_with(self, held: Mapped) -> None:
        self._stream.reset()
        self._held, self._base = held, 0
        self._take(self._stream.advance(held.text))
        self.close()

    def _start_early(self, patience: int) -> None:
        text, settings = self._held.text, self._settings
        if len(text) > settings.max_length:
            return
        before = self._short.text if self._short else ""
        least = settings.min_length - _width(before)
        if _MAY_END.search(text[-4:]):  # a sentence that may be over is not cut into
            whole = text[-2:-1] in MARKS and _width(text.strip()) >= least
            cut = len(text) if whole and self._endings.is_end(text) else 0
        else:
            cut = early_cut(self._model, text, patience - count_words(before), least)
        if cut:
            self._give(self._base + cut)

    def _take(self, sentences: list[Sentence]) -> None:
        for sentence in sentences:
            self._give(sentence.end)

    def _give(self, end: int) -> None:
        """Make a unit of what is held, as far as this offset of the stream."""
        size = end - self._base
        if size <= 0:
            return
        prose, self._held, self._base = _sayable(self._held[:size]), self._held[size:], end
        if not any(map(str.isalnum, prose.text)):
            return
        unit = Unit(prose.text, prose.starts[0], prose.ends[-1])
        if short := self._short:
            joint = " " if self._cut_short else _joint(short.text)
            if len(text := short.text + joint + unit.text) <= self._settings.max_length:
                unit, self._short = Unit(text, short.start, unit.end), None
            self._release_short()
        if _width(unit.text) < self._settings.min_length:
            self._short = unit
            self._cut_short = self._held.text.lstrip(" ")[:1].islower() and unit.text[-1].isalnum()
        else:
            self._release(unit)

    def _release_short(self) -> None:
        if self._short:
            self._release(self._short)
            self._short = None

    def _release(self, unit: Unit) -> None:
        self.ready.append(unit)
        self._last_kind = unit.kind
