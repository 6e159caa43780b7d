"""LiveKit Agents: a sentence tokenizer whose tokens are ready to be spoken.

voice = tts.StreamAdapter(tts=my_tts, sentence_tokenizer=SpeechTokenizer(language="de"))
session = AgentSession(tts=voice, tts_text_transforms=None, ...)
"""

import asyncio
from typing import Any

from ..speech import Speech
from ..speech.settings import TIMEOUT, seconds
from ..speech.units import spaced
from ..splitter import Splitter
from .extras import needs

with needs("livekit", "livekit-agents"):
    from livekit.agents import tokenize, utils


class SpeechTokenizer(tokenize.SentenceTokenizer):
    """Gives the units of `Splitter.speech`, whose settings it takes.

    Args:
        splitter: By default, the bundled one for `language`.
        language: That of the voice, such as "de-DE"; English by default. `StreamAdapter` does not
            tell its tokenizer, so name it here. Set the attribute to change it for later replies.
        timeout: After so many seconds without text, a stream releases what very likely ends a
            sentence. None waits for more text or a flush.
    """

    def __init__(
        self,
        splitter: Splitter | None = None,
        *,
        language: str | None = None,
        timeout: float | None = TIMEOUT,
        **settings: Any,
    ) -> None:
        self.language = language
        self._splitter, self._timeout, self._settings = splitter, seconds(timeout), settings
        self._speech(None)  # checks the settings, and loads the model before the first call

    def tokenize(self, text: str, *, language: str | None = None) -> list[str]:
        """The units of a whole text. There is no hurry, so its first sentence stays whole."""
        return list(self._speech(language, first_words=None).split(text))

    def stream(self, *, language: str | None = None) -> "SpeechStream":
        """A stream for one reply."""
        return SpeechStream(self._speech(language), self._timeout)

    def _speech(self, language: str | None, **changes: Any) -> Speech:
        splitter = self._splitter or Splitter(language or self.language or "en")
        return splitter.speech(**self._settings | changes)


class SpeechStream(tokenize.SentenceStream):
    """Each token keeps a space after it, because LiveKit joins tokens into the transcript."""

    def __init__(self, speech: Speech, timeout: float | None) -> None:
        super().__init__()
        self._speech, self._timeout = speech, timeout
        self._segment = utils.shortuuid()
        self._timer: asyncio.TimerHandle | None = None

    def push_text(self, text: str) -> None:
        """Read a piece of the reply."""
        self._check_not_closed()
        if text:
            self._send(self._speech.feed(text))
            if self._timeout is not None:
                self._timer = asyncio.get_event_loop().call_later(self._timeout, self.pause)

    def pause(self) -> None:
        """Release what very likely ends a sentence, without waiting for the timeout."""
        self._check_not_closed()
        self._send(self._speech.pause())

    def flush(self) -> None:
        """End the segment, and release all that is held."""
        self._check_not_closed()
        self._send(self._speech.flush())
        self._segment = utils.shortuuid()

    def end_input(self) -> None:
        """Flush, and end the stream."""
        self.flush()
        self._do_close()

    async def aclose(self) -> None:
        """End the stream and drop what is held, as when the listener interrupts."""
        self._stop_timer()
        self._do_close()

    def _send(self, units: list[str]) -> None:
        self._stop_timer()
        for unit in units:
            self._event_ch.send_nowait(tokenize.TokenData(self._segment, spaced(unit)))

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
