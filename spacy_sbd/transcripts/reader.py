"""One transcript, read a piece at a time: the probability of a boundary at each of its gaps."""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Mapping
from functools import cache

from ..core.scan.enclosures import enclosure_end
from ..core.schema.candidates import Kind
from ..core.schema.limits import UNDECIDED
from ..core.schema.marks import char_set
from ..engine.detection import Scored
from ..networks.word import ACTIVATION_SCALE, END
from .cuts import RIVALS
from .features import UNSPACED
from .gaps import Gaps
from .network import WordModel

#: Added to the logit at a line break, times the probability that the layout ends a sentence there.
_LINE_BREAK = 4 * ACTIVATION_SCALE
_NEVER = -1000 * ACTIVATION_SCALE
_MARKUP = "`[<"
_WORDLIKE = re.compile(r"\w")


@cache
def _opener(kept_whole: str) -> re.Pattern[str]:
    return re.compile(char_set(_MARKUP + kept_whole))


class Enclosed:
    """Finds inline code, links, and the quotes and brackets that are `kept_whole`."""

    def __init__(self, start: int, kept_whole: str) -> None:
        self._opener = _opener(kept_whole)
        self._kept_whole = kept_whole
        self._text, self._base = " ", start - 1  # what waits, after one character that has passed
        self.spans: deque[tuple[int, int]] = deque()

    def feed(self, piece: str, final: bool) -> str:
        """Add to `spans`, and pass on the text as far as they are known."""
        text = self._text + piece
        position, stop, masked = 1, len(text), ""
        while opener := self._opener.search(text, position):
            at = opener.start()
            # No space sets them off in such a script. The pattern is slow to compile.
            masked = masked or (text if text.isascii() else re.sub(UNSPACED, "·", text))
            in_word = _WORDLIKE.match(masked, at - 1)
            end = 0 if in_word else enclosure_end(masked, at, final, self._kept_whole)
            if end == UNDECIDED:
                stop = at
                break
            if end:
                self.spans.append((self._base + at, self._base + end))
            position = end or at + 1
        self._text, self._base = text[stop - 1 :], self._base + stop - 1
        return text[1:stop]


class Transcript:
    """Reads the text from offset `start` on. The gap after the last word is not reported.

    `biases` are logits by the offset of a word's end. They are added to the network's scores
    before the cuts are chosen, so a favoured gap also wins against its neighbours.
    """

    def __init__(
        self,
        model: WordModel,
        start: int,
        kept_whole: str,
        biases: Mapping[int, float] | None = None,
    ) -> None:
        self._biases = biases
        self._lengths = model.lengths
        self._enclosed, self._words, self._gaps = (
            Enclosed(start, kept_whole),
            model.units(start),
            Gaps(model),
        )
        self._ends: list[int] = []  # of the words whose gaps are not reported yet
        self._scores: list[int] = []  # of the first of them
        self._length = 0  # of the sentence so far, in words
        self._line_breaks: deque[tuple[int, float]] = deque()
        self._marks: deque[tuple[int, float, int]] = deque()
        self._reported, self._begun = start, model.characters

    @property
    def settled(self) -> int:
        """Every candidate still to come has an offset of at least this."""
        return self._reported

    def feed(self, piece: str, final: bool, found: Scored) -> Scored:
        """The gaps that this piece settles. `found` holds the other detector's candidates in it."""
        if final and not (self._begun or found.offsets) and len(piece.split(None, 1)) < 2:
            return found  # one word has no gap
        self._begun = True
        for offset, probability, kind in zip(*found, strict=True):
            if kind == Kind.AT_LINE_BREAK:
                self._line_breaks.append((offset, probability))
            elif kind != Kind.AT_SPACE:
                self._marks.append((offset, probability, kind))
        words, ends = self._words.feed(self._enclosed.feed(piece, final), final)
        if not words and not final:
            return Scored([], [], [])
        self._ends += ends
        self._add_scores(self._gaps.feed(words, final)[:, END].tolist())
        scores = self._scores[:-1] if final else self._scores
        count = len(scores) if final else len(scores) - RIVALS
        gaps = Scored([], [], [])
        if count > 0:
            probabilities, self._length = self._lengths.decide(scores, count, self._length)
            offsets = self._ends[:count]
            self._reported = offsets[-1] + 1
            if min(scores) <= _NEVER:
                allowed = [gap for gap in range(count) if scores[gap] > _NEVER]
                offsets = [offsets[gap] for gap in allowed]
                probabilities = [probabilities[gap] for gap in allowed]
            del self._ends[:count], self._scores[:count]
            gaps = Scored(offsets, probabilities, [Kind.AT_SPACE] * len(offsets))
        return self._with_marks(gaps, final) if self._marks else gaps

    def _add_scores(self, new: list[int]) -> None:
        """Append the network's scores, changed by the biases, line breaks and enclosures."""
        scores, first = self._scores, len(self._scores)
        scores += new
        ends, stop, spans = self._ends, len(scores), self._enclosed.spans
        if stop == first:
            return
        if self._biases:
            for gap in range(first, stop):
                scores[gap] += round(self._biases.get(ends[gap], 0) * ACTIVATION_SCALE)
        while self._line_breaks and self._line_breaks[0][0] <= ends[stop - 1]:
            offset, probability = self._line_breaks.popleft()
            scores[bisect_left(ends, offset, first)] += round(probability * _LINE_BREAK)
        while spans:
            start, end = spans[0]
            for gap in range(bisect_right(ends, start, first), bisect_left(ends, end, first, stop)):
                scores[gap] = _NEVER
            if end > ends[stop - 1]:
                break
            spans.popleft()

    def _with_marks(self, gaps: Scored, final: bool) -> Scored:
        """The gaps together with the marks among them. Where both stand, the surer counts."""
        merged = {offset: (p, kind) for offset, p, kind in zip(*gaps, strict=True)}
        while self._marks and (final or self._marks[0][0] < self._reported):
            offset, probability, kind = self._marks.popleft()
            merged[offset] = max(probability, merged.get(offset, (0.0,))[0]), kind
        offsets = sorted(merged)
        return Scored(offsets, [merged[at][0] for at in offsets], [merged[at][1] for at in offsets])
