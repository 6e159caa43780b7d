"""`Speech`: a language model's pieces go in, and text that is ready to be spoken comes out."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Iterable, Iterator, Mapping
from contextlib import aclosing
from dataclasses import replace
from functools import lru_cache

from ..engine.detection import BLOCK, Detector
from ..engine.factory import detector_factory
from ..lexicon.abbreviations import collect, entries
from ..model import ABBREVIATIONS, Model
from ..options import Options
from ..stream import Stream
from .blocks import Blocks
from .citations import Citations
from .endings import Endings
from .inline import Inline
from .settings import FIRST_WORDS, MAX_LENGTH, TIMEOUT, check, seconds
from .signs import Signs
from .tags import Tags
from .units import Unit, Units


@lru_cache(maxsize=16)
def _judges(model: Model, options: Options) -> tuple[Callable[[], Detector], Endings]:
    """What every stream with these options shares."""
    new_detector = detector_factory(model, options, hasty=True)
    listed = entries(model.files.get(ABBREVIATIONS, b"").decode("utf-8-sig"))
    return new_detector, Endings(new_detector, collect([*listed, *options.abbreviations]))


class Speech:
    """Turns Markdown that is still being written into units to say. `Splitter.speech` makes one.

    The units do not depend on how the text is cut into pieces, unless the source pauses. It reads
    one text at a time, so give each conversation its own.

    Args:
        first_words: If the first sentence has not ended after so many words, it is cut at a
            natural gap so that speech can start; at a comma, sooner. None keeps it whole.
        min_length: A unit of fewer characters is joined to the next: 10 by default. Chinese and
            Japanese characters count twice.
        max_length: A sentence of more characters is cut at its most natural gaps: by default the
            splitter's `max_length`, or 300.
        announce: What to say in place of a block of "code", a "table" or display "math". The
            kinds that it does not name are skipped in silence.
        tags: "keep" passes on the tags that steer a voice, such as `<break/>` and `[laughs]`, and
            ends no unit inside a pair of them. "drop" is for a voice that has none.
    """

    def __init__(
        self,
        model: Model,
        options: Options,
        *,
        first_words: int | None = FIRST_WORDS,
        min_length: int | None = None,
        max_length: int | None = None,
        announce: Mapping[str, str] | None = None,
        tags: str = "keep",
    ) -> None:
        if max_length is None:
            max_length = options.max_length or MAX_LENGTH
        self._settings = check(first_words, min_length, max_length, announce, tags)
        # "auto" would hold a stretch without marks until it knows whether that is a transcript.
        mode = "punctuated" if options.mode == "auto" else options.mode
        options = replace(options, mode=mode, max_length=self._settings.max_length)
        self._new_detector, self._endings = _judges(model, options)
        self._model, self._threshold = model, options.t1
        self._resets = 0
        self._begin()

    @property
    def upcoming(self) -> int | None:
        """Where in the source the next unit starts, once a word of it has been read."""
        return self._units.upcoming

    def feed(self, piece: str) -> list[str]:
        """The units that this piece completes."""
        return [unit.text for unit in self.advance(piece)]

    def pause(self) -> list[str]:
        """Say that the source has gone quiet. What very likely ends a sentence is released."""
        return [unit.text for unit in self.advance(quiet=True)]

    def flush(self) -> list[str]:
        """End the text, and give its last units. The next piece starts a new text."""
        return [unit.text for unit in self.advance(final=True)]

    def reset(self) -> None:
        """Drop what has not been given out and start a new text, as when the listener interrupts.

        An iterator of this stream that is under way ends.
        """
        self._resets += 1
        self._begin()

    def advance(self, piece: str = "", final: bool = False, *, quiet: bool = False) -> list[Unit]:
        """`feed`, then `flush` if `final` or `pause` if `quiet`, with each unit's span."""
        if not isinstance(piece, str):
            raise TypeError(f"a piece of text must be a str, not {type(piece).__name__}")
        for start in range(0, len(piece), BLOCK):
            self._blocks.feed(piece[start : start + BLOCK])
        if final:
            self._blocks.finish()
        elif quiet:
            self._blocks.pause()
        units, self._units.ready = self._units.ready, []
        if final:
            self._begin()
        return units

    def units(self, pieces: Iterable[str]) -> Iterator[Unit]:
        """Feed every piece, then flush."""
        resets = self._resets
        for piece in [pieces] if isinstance(pieces, str) else pieces:
            yield from self._unless_reset(resets, piece)
            if self._resets != resets:
                return
        yield from self._unless_reset(resets, final=True)

    def split(self, pieces: Iterable[str]) -> Iterator[str]:
        """The text of each of `units`."""
        return (unit.text for unit in self.units(pieces))

    async def aunits(
        self, pieces: AsyncIterable[str], timeout: float | None = TIMEOUT
    ) -> AsyncGenerator[Unit, None]:
        """`units` for an asynchronous source, with a `pause` after `timeout` seconds of quiet."""
        resets = self._resets
        async with aclosing(_with_silences(pieces, seconds(timeout))) as events:
            async for piece, quiet in events:
                for unit in self._unless_reset(resets, piece, quiet=quiet):
                    yield unit
                if self._resets != resets:
                    return
        for unit in self._unless_reset(resets, final=True):
            yield unit

    async def asplit(
        self, pieces: AsyncIterable[str], timeout: float | None = TIMEOUT
    ) -> AsyncGenerator[str, None]:
        """The text of each of `aunits`."""
        async with aclosing(self.aunits(pieces, timeout)) as units:
            async for unit in units:
                yield unit.text

    def _begin(self) -> None:
        sentences = Stream(self._new_detector, self._threshold)
        tags = Tags(self._settings.keep_tags)
        self._units = Units(sentences, self._endings, self._model, self._settings, tags)
        language = self._model.language
        slices = Inline(tags, Citations(self._model), Signs(language.code))
        self._blocks = Blocks(self._units, slices, language.ordinal_period)

    def _unless_reset(
        self, resets: int, piece: str = "", final: bool = False, quiet: bool = False
    ) -> Iterator[Unit]:
        """`advance`, for an iterator that began after so many resets. One more ends it."""
        units = self.advance(piece, final, quiet=quiet) if self._resets == resets else []
        return (unit for unit in units if self._resets == resets)


async def _with_silences(
    pieces: AsyncIterable[str], timeout: float | None
) -> AsyncGenerator[tuple[str, bool], None]:
    """(piece, False) for each piece, and ("", True) once for each silence of `timeout` seconds.

    One task reads the whole source: a timeout must not cancel it, and a source may hold a cancel
    scope or a context variable from one piece to the next.
    """
    queue: asyncio.Queue[str] = asyncio.Queue(1)

    async def read() -> None:
        async for piece in pieces:
            if piece != "":  # a model sends empty pieces while it writes a tool call
                await queue.put(piece)

    reader = asyncio.create_task(read())
    getter = asyncio.create_task(queue.get())
    wait = None
    try:
        while not reader.done() or getter.done() or not queue.empty():
            tasks = [getter] if reader.done() else [getter, reader]
            await asyncio.wait(tasks, timeout=wait, return_when=asyncio.FIRST_COMPLETED)
            if getter.done():
                yield getter.result(), False
                getter, wait = asyncio.create_task(queue.get()), timeout
            elif not reader.done() and queue.empty():
                yield "", True
                wait = None
        reader.result()
    finally:
        getter.cancel()
        reader.cancel()
        await asyncio.gather(getter, reader, return_exceptions=True)
