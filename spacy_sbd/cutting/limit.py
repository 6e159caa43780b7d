"""`max_length`: a detector that cuts the sentences of another when they are too long."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from ..core.schema.candidates import Kind
from ..engine.detection import Detector, Scored
from ..model import Model
from .natural import CONTEXT, Window, best_cut

_SOLID = re.compile(r"\S")


class LimitDetector:
    """Adds cuts of probability 1, so that no sentence has more than `limit` characters.

    Sentences end at the candidates of at least `threshold`. Each cut is chosen from the next
    `2 * limit + CONTEXT` characters of its sentence.
    """

    def __init__(
        self, new_inner: Callable[[], Detector], model: Model, limit: int, threshold: float
    ) -> None:
        self._inner = new_inner()
        self._model, self._limit, self._threshold = model, limit, threshold
        self._pieces: list[str] = []  # joined only when they must be, so that time is linear
        self._base, self._end = 0, 0  # their offsets
        self._opening = ""  # the first characters of the sentence, once it has been cut
        self._first = 0  # the offset of the sentence, if so
        self._start = 0  # of what is left of the sentence
        self._held = Scored([], [], [])  # the inner detector's candidates from there on
        self._taken = 0  # how many of them have been passed on since
        #: Every candidate still to come has an offset of at least this.
        self.settled = 0

    def feed(self, piece: str, final: bool) -> Scored:
        """The candidates that this piece settles."""
        found, held, out = self._inner.feed(piece, final), self._held, Scored([], [], [])
        if piece:
            self._pieces.append(piece)
            self._end += len(piece)
        held.extend(found)
        for end in found.ends(self._threshold):
            if end - self._start > self._limit:
                self._cut(end, True, out)
            self._start, self._opening = end, ""
        stop = self._end if final else self._inner.settled
        if stop - self._start > (self._limit if final else 2 * self._limit + CONTEXT):
            self._cut(stop, final, out)
        self._pass(stop + 1 if final else self._start + 1, out)
        for column in held:
            del column[: self._taken]
        spent = self._start - CONTEXT - self._base
        if 2 * spent > self._end - self._base:
            self._pieces, self._base = [self._text()[spent:]], self._base + spent
        self.settled, self._taken = self._start, 0
        return out

    def _text(self) -> str:
        self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    def _pass(self, stop: int, out: Scored) -> None:
        """Pass on the held candidates before offset `stop`."""
        count = bisect_left(self._held.offsets, stop, self._taken)
        out.extend(self._held, self._taken, count)
        self._taken = count

    def _cut(self, stop: int, closed: bool, out: Scored) -> None:
        """Cut the sentence, which is known as far as offset `stop`, and ends there if `closed`."""
        text, base, limit, held = self._text(), self._base, self._limit, self._held
        while self._start < stop:
            solid = _SOLID.search(text, self._start - base, stop - base)
            start = self._start = base + solid.start() if solid else stop
            end = start + 2 * limit + CONTEXT
            whole = closed and stop <= end
            if stop <= end and not closed:
                return
            rest = text[start - base : min(stop, end) - base]
            if whole and len(rest.rstrip()) <= limit:
                return
            if not self._opening:
                self._opening, self._first = rest[:3], start
            before = text[max(self._first, start - CONTEXT) - base : start - base]
            near = slice(*(bisect_right(held.offsets, at) for at in (start, start + limit)))
            pairs = zip(held.offsets[near], held.probabilities[near], strict=True)
            candidates = {offset - start: probability for offset, probability in pairs}
            window = Window(before, rest.rstrip(), candidates, self._opening in ("```", "~~~"))
            self._start = cut = start + best_cut(self._model, window, limit)
            self._pass(cut, out)
            kind: int = Kind.AT_SPACE
            if held.offsets[self._taken : self._taken + 1] == [cut]:
                kind = held.kinds[self._taken]
                self._taken += 1
            out.extend(Scored([cut], [1.0], [kind]))
