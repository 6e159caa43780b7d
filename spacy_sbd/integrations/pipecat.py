"""Pipecat: the voice gets text that is ready to be spoken, and the context the whole reply.

Pipeline([..., llm, SpeechProcessor(), tts, ...])
"""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..speech import Speech
from ..speech.settings import TIMEOUT, seconds
from ..speech.units import PROSE, Unit, join
from ..splitter import Splitter
from .extras import needs

with needs("pipecat", "pipecat-ai"):
    from pipecat.frames.frames import (
        AggregatedTextFrame,
        ControlFrame,
        EndFrame,
        Frame,
        InterruptionFrame,
        LLMFullResponseEndFrame,
        LLMTextFrame,
        StartFrame,
        TTSStoppedFrame,
    )
    from pipecat.processors.aggregators.llm_text_processor import LLMTextProcessor
    from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
    from pipecat.services.tts_service import TTSService
    from pipecat.utils.text.base_text_aggregator import Aggregation, BaseTextAggregator, TextType
    from pipecat.utils.text.pattern_pair_aggregator import PatternMatch

#: The type of text that is not spoken, such as code or a table.
UNSPOKEN = "unspoken"
_CLINGING = re.compile(r"(?:[^\w\s]|_|(?<=\]\()[^\s)]+|(?<=<)/\w+)*")
_TAG = re.compile(r"<[^<>]*>")
_MARKUP = re.compile(rf"{_TAG.pattern}|[\W_]+")
_REMEMBERED = 200  # sentences


class SpeechAggregator(BaseTextAggregator):
    """Gives the units of `Splitter.speech`, whose settings it takes. A copy starts a new reply.

    Each is a `PatternMatch`, whose `full_match` is its share of the reply as the model wrote it.
    Pipecat records only what goes with spoken words, so a unit waits until the next has begun,
    and takes along any code or table between them. In a `SpeechProcessor` it does not wait.

    Args:
        splitter: By default, the bundled one for `language`, which `set_language` changes from the
            next reply on.
    """

    def __init__(
        self, splitter: Splitter | None = None, *, language: str | None = None, **settings: Any
    ) -> None:
        super().__init__(language=splitter.lang if splitter else language)
        self._splitter, self._settings = splitter, settings
        self._ready: list[PatternMatch] = []
        self._apart = False  # whether what is not spoken can be given out by itself
        self._begin()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), language=self.language, **self._settings), (self._splitter,)

    @property
    def text(self) -> Aggregation:
        """What has arrived and has not been given out, as the model wrote it."""
        return Aggregation("".join(self._source).strip(), TextType.SENTENCE)

    def set_language(self, language: str | None) -> None:
        """Choose the language of the replies that have not begun."""
        super().set_language(language)
        if not self._given and not self._source:
            self._begin()

    async def aggregate(self, text: str) -> AsyncIterator[Aggregation]:
        """The units that this piece completes, after any that `release` has set aside."""
        self._advance(text)
        while self._ready:  # an interruption empties it
            yield _trimmed(self._ready.pop(0))

    def release(self, final: bool) -> None:
        """Set aside what a pause releases, or if `final` all that is held, for `aggregate`."""
        self._advance("", final, quiet=True)

    async def flush(self) -> Aggregation | None:
        """End the reply. Pipecat takes one aggregation here, so the last units are joined."""
        self.release(final=True)
        parts, self._ready = self._ready, []
        said = join(part.text for part in parts if part.type != UNSPOKEN)
        written = "".join(part.full_match for part in parts)
        return _trimmed(PatternMatch(said, TextType.SENTENCE, written)) if parts else None

    async def handle_interruption(self) -> None:
        """Drop the rest of the reply."""
        await self.reset()

    async def reset(self) -> None:
        """Drop what is held, and start a new reply."""
        self._ready = []
        self._begin()

    def _new_speech(self) -> Speech:
        return (self._splitter or Splitter(self.language)).speech(**self._settings)

    def _begin(self) -> None:
        self._speech = self._new_speech()
        self._units: list[Unit] = []  # that wait
        self._source: list[str] = []  # what has not been given out
        self._given = 0  # the offset of that

    def _advance(self, text: str, final: bool = False, quiet: bool = False) -> None:
        self._units += self._speech.advance(text, final, quiet=quiet)
        self._source += [text] if text else []
        upcoming = self._speech.upcoming
        while self._units:
            following = next((u.start for u in self._units[1:] if u.kind == PROSE), upcoming)
            if following is None and not (final or self._apart):
                break
            self._give(self._units.pop(0), following, final)
        if final:
            self._skip(self._take(None))
            self._begin()

    def _give(self, unit: Unit, following: int | None, final: bool) -> None:
        """Give out a unit with the markup around it, which ends before offset `following`."""
        source, base = "".join(self._source), self._given
        end = max(unit.end - base, 0)
        stop = len(source) if following is None else _word_start(source, following - base, end)
        if self._apart:
            if unit.kind != PROSE:  # the block itself follows
                self._ready.append(PatternMatch(unit.text, TextType.SENTENCE, ""))
                return
            start = _word_start(source, unit.start - base, 0)
            if _letters(source[:start]) or "```" in source[:start]:
                self._skip(self._take(base + start))
            if (following is None and not final) or _letters(source[end:stop]):
                line = source[end:stop].partition("\n")[0]
                clinging = _CLINGING.match(line)
                stop = end + (clinging.end() if clinging else 0)
        self._ready.append(PatternMatch(unit.text, TextType.SENTENCE, self._take(base + stop)))

    def _skip(self, written: str) -> None:
        if written.strip():
            self._ready.append(PatternMatch(written * self._apart, UNSPOKEN, written))

    def _take(self, stop: int | None) -> str:
        source = "".join(self._source)
        size = len(source) if stop is None else max(stop - self._given, 0)
        self._source, self._given = [source[size:]], self._given + size
        return source[:size]


def _trimmed(part: PatternMatch) -> PatternMatch:
    """Pipecat puts a space between parts, and records the text of one with an empty match."""
    part.full_match = part.full_match.removeprefix(" ") or " "
    return part


def _word_start(source: str, at: int, least: int) -> int:
    """Where the space begins before the word at an offset, and before the markup that opens it."""
    head = source[least : max(at, least)]
    head = head.rstrip("*_`~[(<$\\\"'・")
    gap = head[len(head.rstrip(" \t\r\n-+*>#")) :]
    return least + len(head) - len(gap.lstrip("-+*>#"))  # such a sign closes the word before it


def _letters(text: str) -> str:
    """What Pipecat counts, when it matches the words of a voice with the text."""
    return _MARKUP.sub("", text)


def _words(text: str) -> list[str]:
    return list(filter(None, map(_letters, _TAG.sub(" ", text).split())))


def _voices(processor: FrameProcessor | None) -> Iterator[TTSService]:
    """The synthesisers from this processor on, those in nested pipelines too."""
    while processor:
        if isinstance(processor, TTSService):
            yield processor
        for entry in processor.entry_processors:
            yield from _voices(entry)
        processor = processor.next


@dataclass
class _QuietFrame(ControlFrame):
    """Queued behind the model's frames, so that it keeps its place among them."""

    after: int = 0  #: the id of the last text frame before the silence


class SpeechProcessor(LLMTextProcessor):
    """An `LLMTextProcessor` that speaks without delay, and passes the whole reply on in order.

    Code, tables and replies that are not spoken become frames of the type `UNSPOKEN`, which the
    synthesisers after it are told to skip. A sentence whose written words are not those to be said,
    as with a link, travels as it was written, and the synthesisers are given a transform for it.

    Args:
        text_aggregator: By default, `SpeechAggregator()`.
        timeout: After so many seconds without text, what very likely ends a sentence is released.
    """

    def __init__(
        self,
        *,
        text_aggregator: SpeechAggregator | None = None,
        timeout: float | None = TIMEOUT,
        **kwargs: Any,
    ) -> None:
        self._aggregator, self._timeout = text_aggregator or SpeechAggregator(), seconds(timeout)
        super().__init__(text_aggregator=self._aggregator, **kwargs)
        self._aggregator._apart = True
        self._aggregating = False  # whether the frames that it pushes are its own
        self._voices: list[TTSService] = []
        self._said: dict[str, str] = {}  # for the latest sentences that travel as written
        self._last: LLMTextFrame | None = None  # of the reply under way
        self._timer: asyncio.Task[None] | None = None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        """Handle a frame as `LLMTextProcessor` does, and time the silence after text."""
        if isinstance(frame, _QuietFrame):
            if self._last and self._last.id == frame.after:
                await self._release(self._last, final=False)
            return
        if isinstance(frame, StartFrame):
            self._voices = list(_voices(self.next))
            for voice in self._voices:
                voice._skip_text_types = [*voice._skip_text_types, UNSPOKEN]
                voice._text_transforms = [(TextType.SENTENCE, self._say), *voice._text_transforms]
        if isinstance(
            frame, LLMFullResponseEndFrame | TTSStoppedFrame | EndFrame | InterruptionFrame
        ):
            last, self._last = self._last, None
            await self._stop_timer()
            if last and not isinstance(frame, InterruptionFrame):
                await self._release(last, final=True)
        self._aggregating = isinstance(frame, LLMTextFrame)
        await super().process_frame(frame, direction)
        if isinstance(frame, LLMTextFrame) and frame.text:
            await self._stop_timer()
            self._last = frame
            if self._timeout is not None:
                self._timer = self.create_task(self._wait(self._timeout, frame.id))

    async def push_frame(
        self, frame: Frame, direction: FrameDirection = FrameDirection.DOWNSTREAM
    ) -> None:
        """Send a frame on. Clients are shown its `text`, and the context records its `raw_text`."""
        if isinstance(frame, AggregatedTextFrame) and self._aggregating:
            written = (frame.raw_text or "").strip()
            if frame.text_type == UNSPOKEN:
                frame.text, frame.skip_tts = written, frame.skip_tts or not self._voices
            elif frame.skip_tts:
                frame.text = written
            elif self._voices and written and _words(written) != _words(frame.text):
                self._said[written], frame.text = frame.text, written
                if len(self._said) > _REMEMBERED:
                    del self._said[next(iter(self._said))]
        await super().push_frame(frame, direction)

    async def _say(self, text: str, text_type: str) -> str:
        """With expressive conversation, a synthesiser asks for each stretch between two tags."""
        core = text.strip()
        if core in self._said:
            return text.replace(core, self._said[core])
        if (letters := _letters(core)) and any(letters in _letters(one) for one in self._said):
            return text.replace(core, " ".join(self._aggregator._new_speech().split(core)))
        return text

    async def cleanup(self) -> None:
        """Stop the timer."""
        await self._stop_timer()
        await super().cleanup()

    async def _release(self, last: LLMTextFrame, final: bool) -> None:
        self._aggregator.release(final)
        self._aggregating = True
        empty = LLMTextFrame("")
        empty.skip_tts = last.skip_tts
        await super().process_frame(empty, FrameDirection.DOWNSTREAM)

    async def _wait(self, timeout: float, after: int) -> None:
        await asyncio.sleep(timeout)
        await self.queue_frame(_QuietFrame(after=after))

    async def _stop_timer(self) -> None:
        timer, self._timer = self._timer, None
        if timer:
            await self.cancel_task(timer)
