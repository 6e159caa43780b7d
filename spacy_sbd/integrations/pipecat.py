"""Pipecat: a text aggregator whose aggregations are ready to be spoken.

    Pipeline([..., llm, LLMTextProcessor(text_aggregator=SpeechAggregator()), tts, ...])

An aggregator is only asked when text arrives. `SpeechProcessor()`, in the same place, also speaks
when the model goes quiet.
"""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..speech.settings import TIMEOUT, seconds
from ..speech.units import join
from ..splitter import Splitter
from .extras import needs

with needs("pipecat", "pipecat-ai"):
    from pipecat.frames.frames import (
        ControlFrame,
        EndFrame,
        Frame,
        InterruptionFrame,
        LLMFullResponseEndFrame,
        LLMTextFrame,
    )
    from pipecat.processors.aggregators.llm_text_processor import LLMTextProcessor
    from pipecat.processors.frame_processor import FrameDirection
    from pipecat.utils.text.base_text_aggregator import Aggregation, BaseTextAggregator, TextType


class SpeechAggregator(BaseTextAggregator):
    """Gives the units of `Splitter.speech`, whose settings it takes. A copy starts a new reply.

    Args:
        splitter: By default, the bundled one for `language`, which `set_language` changes from the
            next reply on.
    """

    def __init__(
        self, splitter: Splitter | None = None, *, language: str | None = None, **settings: Any
    ) -> None:
        super().__init__(language=splitter.lang if splitter else language)
        self._splitter, self._settings = splitter, settings
        self._ready: list[str] = []
        self._begin()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), language=self.language, **self._settings), (self._splitter,)

    @property
    def text(self) -> Aggregation:
        """What has arrived and has not been given out, as the model wrote it."""
        return _aggregation("".join(self._source).strip())

    def set_language(self, language: str | None) -> None:
        """Choose the language of the replies that have not begun."""
        super().set_language(language)
        if not self._given and not self._source:
            self._begin()

    async def aggregate(self, text: str) -> AsyncIterator[Aggregation]:
        """The units that this piece completes, after any that `release` has set aside."""
        self._advance(text)
        while self._ready:  # an interruption empties it
            yield _aggregation(self._ready.pop(0))

    def release(self, final: bool) -> None:
        """Set aside what a pause releases, or if `final` all that is held, for `aggregate`."""
        self._advance("", final, quiet=True)

    async def flush(self) -> Aggregation | None:
        """End the reply. Pipecat takes one aggregation here, so the last units are joined."""
        self.release(final=True)
        text, self._ready = join(self._ready), []
        return _aggregation(text) if text else None

    async def handle_interruption(self) -> None:
        """Drop the rest of the reply."""
        await self.reset()

    async def reset(self) -> None:
        """Drop what is held, and start a new reply."""
        self._ready = []
        self._begin()

    def _begin(self) -> None:
        self._speech = (self._splitter or Splitter(self.language)).speech(**self._settings)
        self._source: list[str] = []  # what follows the last unit
        self._given = 0  # the offset of that

    def _advance(self, text: str, final: bool = False, quiet: bool = False) -> None:
        units = self._speech.advance(text, final, quiet=quiet)
        self._ready += [unit.text for unit in units]
        self._source += [text] if text else []
        if final:
            self._begin()
        elif units:
            rest = "".join(self._source)[units[-1].end - self._given :]
            self._source, self._given = [rest], units[-1].end


def _aggregation(text: str) -> Aggregation:
    return Aggregation(text, TextType.SENTENCE)


@dataclass
class _QuietFrame(ControlFrame):
    """Queued behind the model's frames, so that it keeps its place among them."""

    after: int = 0  #: the id of the last text frame before the silence


class SpeechProcessor(LLMTextProcessor):
    """An `LLMTextProcessor` that does not hold a finished sentence while the model calls a tool.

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
        self._last: LLMTextFrame | None = None  # of the reply under way
        self._timer: asyncio.Task[None] | None = None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        """Handle a frame as `LLMTextProcessor` does, and time the silence after text."""
        if isinstance(frame, _QuietFrame):
            if self._last and self._last.id == frame.after:
                await self._release(self._last, final=False)
            return
        if isinstance(frame, LLMFullResponseEndFrame | EndFrame | InterruptionFrame):
            last, self._last = self._last, None
            await self._stop_timer()
            if last and not isinstance(frame, InterruptionFrame):
                await self._release(last, final=True)
        await super().process_frame(frame, direction)
        if isinstance(frame, LLMTextFrame) and frame.text:
            await self._stop_timer()
            self._last = frame
            if self._timeout is not None:
                self._timer = self.create_task(self._wait(self._timeout, frame.id))

    async def cleanup(self) -> None:
        """Stop the timer."""
        await self._stop_timer()
        await super().cleanup()

    async def _release(self, last: LLMTextFrame, final: bool) -> None:
        self._aggregator.release(final)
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
