"""Prose is cut into units: an early clause, then sentences, none too short or too long."""

import re
import unicodedata
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from ..core.schema.marks import EMOJI_PART_SET, EMOJI_SET, MARKS, char_set
from ..cutting.natural import count_words, early_cut
from ..documents.writer import UNSEEN_SET, WIDE_SET
from ..model import Model
from ..offsets import Mapped
from ..stream import Sentence, Stream
from .endings import Endings
from .pairs import Pairs
from .settings import Settings
from .tags import STAND_IN, STAND_INS, Tags

PROSE = "prose"
# Joiners are letters' business in Persian and the Indic scripts, so only an emoji's are removed.
_EMOJI = re.compile(
    rf"(?:(?![\u266d-\u266f])[{EMOJI_SET}\u2b05-\u2b07\u2b1b\u2b1c]|[\u2190-\u21ff\u25aa-\u25fe\u2934\u2935]\ufe0f)"
    rf"[{EMOJI_SET}{EMOJI_PART_SET}]*|[\ufe0e\ufe0f\u20e3]+"
    r"|[\u2500-\u25a0]+|[-_]{3,}|={4,}|(?<!\S)[:;]-?[)(D](?![^\s.,!])"  # rules, and emoticons
)
_CIRCLED = re.compile("[\u2776-\u2793\U0001f51f]")  # numbers among the emoji
_UNSEEN = re.compile(f"[{UNSEEN_SET}]+")
_WIDE = re.compile(f"[{WIDE_SET}]")
_SPACE = re.compile(r"\s{2,}|[^\S \xa0\u202f]")
#: Spaces that are left where something was taken out, or where a line was wrapped.
_STRAY_SPACE = re.compile(
    rf"(?<=[^\s.]) (?=\.(?:\s|\Z))| (?=,(?:\s|\Z))|(?<=[(（]) | (?=[)）])"
    rf"|(?<=[{WIDE_SET}]) (?=[。，、！？])"
)
_EMPTY_BRACKETS = re.compile(r" [(（][ ,;]*[)）]")
#: What a unit does not begin with: the tail of a sentence that was released before it was whole.
_LEFTOVER = re.compile(r"\A(?:[\s,;:!?)\]」』）。，、！？]|[-–—.\"'”’»]+(?=\s))+|\s+\Z")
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


def _sayable(prose: Mapped) -> Mapped:
    """Without emoji, which the detector reads as a sign of a sentence's end, and stray spaces."""
    prose = prose.sub(_CIRCLED, lambda match: f" {unicodedata.numeric(match[0], 10):g} ")
    prose = prose.sub(_UNSEEN, "").sub(_EMOJI, " ").sub(_SPACE, " ")
    return prose.sub(_EMPTY_BRACKETS, "").sub(_STRAY_SPACE, "").sub(_LEFTOVER, "")


def _blanked(text: str) -> str:
    """For the detector: a text of the same length, in which tags are spaces or invisible."""
    return STAND_IN.sub(" ", _BEFORE_MARK.sub(lambda match: "\u2060" * len(match[0]), text))


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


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
        self._last_kind = ""  # of the last unit; empty before the first
        self.ready: list[Unit] = []

    @property
    def upcoming(self) -> int | None:
        """Where in the source the next unit starts, if a word of it has been read."""
        for prose in (self._waiting, self._held):
            if _has_words(prose.text):
                return prose.source_start(len(prose.text) - len(prose.text.lstrip()))
        return None

    def add(self, prose: Mapped) -> None:
        """Read on in a block."""
        self._held.extend(prose)
        self._give(self._base)  # the closing tags that the last sentence waits for
        self._take(self._stream.advance(_blanked(prose.text)))
        if _TAG_RUN.fullmatch(self._held.text[-40:]):
            self.drain()
        if not self._last_kind and self._settings.first_words:
            self._start_early(self._settings.first_words)

    def close(self) -> None:
        """End a block, and with it a sentence."""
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
        text = self._held.text + more
        if not _has_words(text):  # such as the closing tag of a sentence that waits for it
            text = self._waiting.text + text
        return self._endings.is_end(_EMOJI.sub(" ", STAND_IN.sub("", text)))

    def pause(self) -> None:
        """Release the sentences that only wait for a word of the next one, or for company."""
        tail = Mapped()
        if self.ends_with(""):
            self.close()
        elif (last := _LAST_WORD.search(self._held.text)) and not last[0][0].islower():
            head = self._held[: last.start()]
            if self._endings.is_end(STAND_IN.sub("", head.text)):
                tail = self._held[last.start() :]
                self._close_with(head)
        if _has_words(self._waiting.text) and not self._pairs.open_after(self._waiting.text):
            self._release_waiting()
        if tail.text:
            self.add(tail)

    def retract(self, start: int) -> None:
        """End a block, without what is still held from this offset of the source on."""
        self._close_with(self._held[: self._held.length_before(start)])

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
        prose = _sayable(part)
        if not _has_words(prose.text) and not STAND_IN.search(prose.text):
            return
        last, rest = STAND_IN.sub("", prose.text).rstrip()[-1:], STAND_IN.sub("", self._held.text)
        joint, in_pair = _joint(prose.text), self._pairs.open_after(self._waiting.text + prose.text)
        if rest[:1].strip() and not part.text[-1].isspace():
            joint = "" if self._held.text[0].strip() else " "
        elif (following := rest.lstrip(" ")[:1]).islower() or (following.strip() and in_pair):
            joint = " "
        self._offer(prose, part.text[0].isspace())
        self._joint = joint if last else self._joint if _has_words(self._waiting.text) else " "

    def _offer(self, prose: Mapped, spaced: bool) -> None:
        """Join a sentence to what waits, and release what is neither short nor inside a pair."""
        if waiting := self._waiting.text:
            joint = self._joint if _has_words(prose.text) else " " * spaced
            joined = self._waiting + Mapped(joint.replace(" ", "\n")) + prose
            if (
                self._pairs.open_after(waiting)
                or not _has_words(waiting)
                or self._pairs.fits(joined.text)
            ):
                prose, self._waiting = joined, Mapped()
            self._release_waiting()
        while cut := self._pairs.cut(prose.text):
            self._waiting, prose = prose[:cut], prose[cut:].sub(_LEFTOVER, "")
            self._release_waiting()
        self._waiting = prose
        enough = _width(prose.text) >= self._settings.min_length and _has_words(prose.text)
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
