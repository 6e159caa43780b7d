"""The modes "auto" and "unpunctuated": the word network between the boundaries that marks give.

The detector for punctuated text cuts the text into stretches. In "unpunctuated" mode each of
them is read as a transcript; in "auto" mode only one that `stretches.judge` takes for one.
Nothing is carried over a paragraph's end, so that paragraphs can be split apart.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from ..core.schema.candidates import Kind
from ..core.schema.marks import MARKS
from ..engine.detection import Detector, Scored
from ..lazy import lazy
from ..model import Model
from .evidence import reads_as_speech
from .stretches import (
    NEAR_MARK,
    ORDINARY,
    REACH,
    TRANSCRIPT,
    Weigher,
    is_unit,
    judge,
    limits,
)

if TYPE_CHECKING:
    from .reader import Transcript


class TranscriptDetector:
    """Wraps a detector for punctuated text. With `always`, every stretch is a transcript.

    `biases` are those of `Transcript`.
    """

    def __init__(
        self,
        new_inner: Callable[[], Detector],
        model: Model,
        kept_whole: str,
        always: bool,
        biases: Mapping[int, float] | None = None,
    ) -> None:
        self._inner, self._biases = new_inner(), biases
        self._model, self._kept_whole, self._always = model, kept_whole, always
        self._least_unmarked, self._words, self._least_marked = limits(model.language.spaced)[:3]
        self._start = 0  # of what has been neither judged ordinary nor given to a transcript
        self._text = " "  # from one character before that
        self._held: Scored | None = None  # the inner detector's candidates from there on
        self._taken = 0  # how many of them have been dealt with since
        self._unit: bool | None = None  # whether the stretch is a fence or a row, once known
        self._ordinary = False  # whether the stretch has been found so, as far as it was read
        self._unmarked = NEAR_MARK  # the paragraph's stretches since one ended at a mark
        self._transcript: Transcript | None = None

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self._transcript.settled if self._transcript else self._start

    def feed(self, piece: str, final: bool) -> Scored:
        """The candidates that this piece settles."""
        held = found = self._inner.feed(piece, final)
        old, always = 0, self._always
        least_unmarked, words, least_marked = self._least_unmarked, self._words, self._least_marked
        if self._held:
            held, old = self._held, len(self._held.offsets)
            held.extend(found)
        elif final and not always and len(piece.split(None, words)) < words:
            return found
        self._held = held
        text, base = self._text + piece, self._start - 1
        out = Scored([], [], [])
        # In "unpunctuated" mode a line break is evidence, not a verdict.
        guess = Kind.AT_LINE_BREAK if always else Kind.AT_SPACE
        start, passed, reading = self._start, 0, always or self._transcript is not None
        unmarked = self._unmarked
        for count, (end, probability, kind) in enumerate(zip(*found, strict=True), old + 1):
            if probability >= 0.5 and kind != Kind.AT_SPACE and kind != guess:
                marked = kind < Kind.AT_LINE_BREAK or text[end - 1 - base] in MARKS
                if reading or end - start >= (least_marked if marked else least_unmarked):
                    self._pass(start, passed, out)
                    self._unmarked = unmarked
                    self._read(text, base, end, True, marked, out)
                unmarked = NEAR_MARK if kind == Kind.AT_STRUCTURE else 0 if marked else unmarked + 1
                start, passed, reading = end, count, always
        self._unmarked = unmarked
        self._pass(start, passed, out)
        stop = base + len(text) if final else self._inner.settled
        if stop > start or final:
            self._read(text, base, stop, final, False, out)
        if final:
            out.extend(held, self._taken)
        for column in held:
            del column[: self._taken]
        self._text, self._taken = text[self._start - 1 - base :], 0
        return out

    def _pass(self, start: int, count: int, out: Scored) -> None:
        """Pass on `count` held candidates as they are. The last of them is at `start`."""
        if count > self._taken and self._held:
            out.extend(self._held, self._taken, count)
            self._start, self._taken, self._unit = start, count, None
            self._ordinary = False

    def _take(self, stop: int) -> Scored:
        """Move on to offset `stop`, and take the held candidates before it."""
        assert self._held
        first, self._start = self._taken, stop
        self._taken = bisect_left(self._held.offsets, stop, first)
        return Scored([], [], []).extend(self._held, first, self._taken)

    def _read(
        self, text: str, base: int, stop: int, closed: bool, marked: bool, out: Scored
    ) -> None:
        """Deal with the stretch as far as offset `stop`. `base` is the offset of `text`."""
        while not self._transcript and self._start < stop:
            first = self._start - base
            view = text[first : min(stop - base, first + REACH + 1)]
            if self._unit is None and not view[:REACH].isspace():
                self._unit = is_unit(view, closed)
                if self._unit is None:
                    return
            if self._unit:
                verdict, size = ORDINARY, stop - self._start
            elif self._always and self._unit is not None:
                verdict, size = TRANSCRIPT, 0
            elif not closed and len(view) < self._least_marked:  # too little for any verdict
                return
            else:
                near_mark = self._ordinary or self._unmarked < NEAR_MARK
                spaced = self._model.language.spaced
                verdict, size = judge(view, closed, marked, near_mark, spaced, self._weigh)
            if verdict == TRANSCRIPT:
                self._transcript = self._new_transcript(self._start)
            elif verdict == ORDINARY:
                out.extend(self._take(self._start + size))
                self._ordinary = self._unit is not None
            else:
                return
        if self._transcript:
            piece = text[self._start - base : stop - base]
            out.extend(self._transcript.feed(piece, closed, self._take(stop)))
            if closed:
                self._transcript = None

    @lazy
    def _weigh(self) -> Weigher:
        """A stream asks about the same first words with every piece, until it has a verdict."""
        return lru_cache(4)(partial(reads_as_speech, self._model))

    @lazy
    def _new_transcript(self) -> Callable[[int], "Transcript"]:
        """Punctuated text never gets here, and so loads nothing."""
        from .network import word_model
        from .reader import Transcript

        model = word_model(self._model)
        return partial(Transcript, model, kept_whole=self._kept_whole, biases=self._biases)
