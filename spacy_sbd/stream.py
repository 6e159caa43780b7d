"""`Stream`: sentences from text that arrives a piece at a time."""

import re
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator
from typing import NamedTuple

from .engine.detection import BLOCK, Detector

#: After so many characters without a space, as in base64, small pieces wait until there are so many
#: more of them. That spares the detector a call for each.
_LONG_RUN = 200
_is_code = re.compile(r"[A-Za-z0-9+/=_-]*").fullmatch


class Sentence(NamedTuple):
    """A sentence and its place. Offsets count all that was fed since the last flush."""

    text: str
    start: int
    end: int
    probability: float  #: of the boundary at its end; 1 at the end of a paragraph or of the text


class Stream:
    """Releases each sentence as soon as its look-ahead has arrived. `Splitter.stream` makes one.

    It holds only the text that it has not released. It reads one text at a time, so give each
    thread or task its own.
    """

    def __init__(self, new_detector: Callable[[], Detector], threshold: float) -> None:
        self._new_detector = new_detector
        self._threshold = threshold
        self.reset()

    def reset(self) -> None:
        """Drop what has not been released and start a new text, as when a speaker is cut off."""
        self._detector = self._new_detector()
        self._held: list[str] = []  # never starts with whitespace
        self._start = 0  # the offset of what is held
        self._run = 0  # how many characters of base64 or the like came last
        self._unread = ""  # those of them that are held, and that the detector has not had

    @property
    def pending(self) -> str:
        """The text that has been fed and not yet released."""
        return "".join(self._held)

    def feed(self, piece: str) -> list[str]:
        """The sentences that this piece completes."""
        return [sentence.text for sentence in self.advance(piece)]

    def flush(self) -> list[str]:
        """End the text, and give its last sentences. The next piece starts a new text."""
        return [sentence.text for sentence in self.advance("", final=True)]

    def advance(self, piece: str, final: bool = False) -> list[Sentence]:
        """`feed`, and `flush` too if `final`, with each sentence's offsets and probability."""
        sentences = []
        for block in _blocks(piece):
            sentences += self._read(block, False)
        if final:
            sentences += self._read("", True)
            self.reset()
        return sentences

    def sentences(self, pieces: Iterable[str]) -> Iterator[Sentence]:
        """Feed every piece, then flush. An open text file is an iterable of pieces."""
        for piece in [pieces] if isinstance(pieces, str) else pieces:
            for block in _blocks(piece):
                yield from self._read(block, False)
        yield from self.advance("", final=True)

    def split(self, pieces: Iterable[str]) -> Iterator[str]:
        """The text of each of `sentences`."""
        return (sentence.text for sentence in self.sentences(pieces))

    async def asentences(self, pieces: AsyncIterable[str]) -> AsyncIterator[Sentence]:
        """`sentences` for an asynchronous source."""
        async for piece in pieces:
            for block in _blocks(piece):
                for sentence in self._read(block, False):
                    yield sentence
        for sentence in self.advance("", final=True):
            yield sentence

    async def asplit(self, pieces: AsyncIterable[str]) -> AsyncIterator[str]:
        """`split` for an asynchronous source."""
        async for sentence in self.asentences(pieces):
            yield sentence.text

    def _read(self, block: str, final: bool) -> list[Sentence]:
        self._hold(block)
        self._run = self._run + len(block) if _is_code(block) else 0
        self._unread += block
        if self._run > _LONG_RUN > len(self._unread) and not final:
            return []
        block, self._unread = self._unread, ""
        cuts = self._detector.feed(block, final).cuts(self._threshold)
        if not cuts and not final:
            return []
        text, base = self.pending, self._start
        if final:
            cuts.append((base + len(text), 1.0))
        sentences, done = [], 0
        for offset, probability in cuts:
            stop = max(offset - base, done)
            if piece := text[done:stop].lstrip():
                start, piece = base + stop - len(piece), piece.rstrip()
                sentences.append(Sentence(piece, start, start + len(piece), probability))
            done = stop
        self._held, self._start = [], base + done
        self._hold(text[done:])
        return sentences

    def _hold(self, text: str) -> None:
        if not self._held:
            self._start += len(text)
            text = text.lstrip()
            self._start -= len(text)
        if text:
            self._held.append(text)


def _blocks(piece: str) -> Iterable[str]:
    if not isinstance(piece, str):
        raise TypeError(f"a piece of text must be a str, not {type(piece).__name__}")
    if 0 < len(piece) <= BLOCK:
        return (piece,)
    return (piece[start : start + BLOCK] for start in range(0, len(piece), BLOCK))
