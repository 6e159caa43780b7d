"""Chunks for retrieval: runs of whole sentences under a limit, cut where the text's parts end."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from ..engine.detection import Scored
from ..model import Model
from ..offsets import Span
from ..options import whole_number
from .outline import HEADING, LEADS_ON, SENTENCE, Placed, outline

#: A chunk's start and end, and the size from which the search for the next begins.
Step = tuple[int, int, int]
#: Gives the candidates of a text.
Score = Callable[[str], Scored]

DEFAULT_CHARS = 1000
#: A better place to cut wins over a later one if the chunk is then at least this full.
FILL = 0.3
_SLACK = 64  # part of a word can count for more tokens than the whole word
FIRST_STEP = 0, 0, _SLACK
_UNSETTLED = 5  # sentences; a choice looks at fewer beyond the limit
_LINE_END = re.compile(r"\S(?=[^\S\r\n]*[\r\n])")
#: A sentence whose lines are shorter than this is a list or verse, and is cut like code.
_SHORT_LINE = 30
#: In a sentence that needs several cuts, each is sought in so many characters before the limit.
_IN_SIGHT = 300
_SOLID, _WORD_START = re.compile(r"\S"), re.compile(r"(?<=\s)\S")


class Budget:
    """How much a chunk may hold: characters, units of the caller's own, or both."""

    def __init__(
        self,
        max_chars: int | None,
        limit: int | None,
        length: Callable[[str], float] | None,
        overlap: int,
    ) -> None:
        if length is not None and not callable(length):
            raise TypeError(f"length must be a function of a string, not {length!r}")
        if (length is None) != (limit is None):
            raise ValueError(
                "limit and length go together, as in limit=256, length=count_tokens. "
                "For a number of characters, use max_chars."
            )
        if max_chars is None and length is None:
            max_chars = DEFAULT_CHARS
        self.max_chars = None if max_chars is None else whole_number("max_chars", max_chars)
        self.limit = whole_number("limit", max_chars if limit is None else limit)
        self.length = length
        self.overlap = whole_number("overlap", overlap, least=0)
        if self.overlap >= self.limit:
            raise ValueError(f"overlap ({overlap}) must be less than the limit ({self.limit})")

    def holds(self, text: str) -> bool:
        """Whether a text may be a chunk."""
        return len(text) <= (self.max_chars or len(text)) and self.size(text) <= self.limit

    def size(self, text: str) -> float:
        """The size of a text, in the units of the limit."""
        size = (self.length or len)(text)
        if size is None or isinstance(size, Iterable):
            raise TypeError(
                f"length must return a number, not {type(size).__name__}. "
                "To count tokens, pass length=lambda text: len(tokenizer.encode(text))."
            )
        return size


def chunk_spans(
    text: str, sentences: Sequence[Span], budget: Budget, model: Model, score: Score
) -> list[Span]:
    """The chunks of a plain text that has these sentences."""
    return list(plain_packer(text, 0, outline(text, sentences), budget, model, score))


def plain_packer(
    text: str, base: int, placed: Sequence[Placed], budget: Budget, model: Model, score: Score
) -> "Packer":
    """A packer for sentences of a plain text, whose part from `base` on is `text`."""
    spans = [(each.start - base, each.end - base) for each in placed]
    ranks = [*(each.rank for each in placed[1:]), SENTENCE]
    return Packer(text, spans, ranks, budget, model, score, lambda i: placed[i].kind == "code")


def _line_ends(text: str, first: int, last: int) -> Iterator[int]:
    """The offsets after `first` and up to `last` at which the text of a line ends, backwards."""
    for stop in range(last, first, -_SLACK):
        matches = _LINE_END.finditer(text, max(stop - _SLACK, first), stop + _SLACK)
        yield from reversed([match.end() for match in matches if match.end() <= stop])


class Packer:
    """Packs the sentences of one text, given the rank of the gap after each.

    The model and `score` choose the cuts in a sentence that is too long, unless `is_code` is true
    of its index or its lines are short: then it is cut at a line. `lead` gives what will be put
    before a chunk that starts at an offset, which counts towards the limit.

    Lengths need not add up, or even rise with the text, so every chunk is measured as it stands.
    Searches start from the last chunk's size, which keeps what is measured near a chunk's size.
    """

    def __init__(
        self,
        text: str,
        sentences: Sequence[Span],
        ranks: Sequence[int],
        budget: Budget,
        model: Model,
        score: Score,
        is_code: Callable[[int], bool],
        lead: Callable[[int], str] = lambda start: "",
    ) -> None:
        self._text, self._ranks, self._budget = text, ranks, budget
        self._model, self._score, self._is_code, self._lead = model, score, is_code, lead
        self._starts = [start for start, _ in sentences]
        self._ends = [end for _, end in sentences]
        self._guess, self._furthest = _SLACK, 0
        self._size = lru_cache(maxsize=256)(self._measure)

    def __iter__(self) -> Iterator[Span]:
        return (step[:2] for step in self.steps(FIRST_STEP, True))

    def steps(self, last: Step, final: bool) -> Iterator[Step]:
        """The chunks after `last`. Unless `final`, only those that no more text could change."""
        start, end, self._guess = last
        settled = self._starts[-_UNSETTLED] - 2 * _SLACK if len(self._starts) >= _UNSETTLED else 0
        while self._ends and end < self._ends[-1]:
            index = bisect_right(self._ends, end)  # the first sentence with something new
            fresh = _SOLID.search(self._text, end).start()  # type: ignore[union-attr]
            start = self._overlap(start, fresh, index) if end else fresh
            end = self._end(start, index)
            if not final and self._furthest >= settled:
                return
            yield start, end, self._guess

    def _measure(self, start: int, end: int, lead: str = "") -> float:
        if self._budget.length is None:
            return len(lead) + end - start
        return self._budget.size(lead + self._text[start:end])

    def _fits(self, start: int, end: int) -> bool:
        most, lead = self._budget.max_chars, self._lead(start)
        if most and len(lead) + end - start > most:
            return False
        return self._size(start, end, lead) <= self._budget.limit

    def _bound(self, start: int) -> int:
        """An offset beyond which no chunk from `start` reaches, and not far beyond."""
        stop = min(start + (self._budget.max_chars or len(self._text)), len(self._text))
        if self._budget.length is not None:
            size = max(self._guess // 2, 1)
            while start + size < stop and self._fits(start, start + size):
                size *= 2
            self._guess, stop = size, min(start + size + _SLACK, stop)
        self._furthest = max(self._furthest, stop)
        return stop

    def _fitting(self, start: int, ends: Sequence[int], low: int, bound: int) -> int:
        """The index after the last of `ends` that fits, or `low` if none from there on does."""
        high = bisect_right(ends, bound, low)
        return bisect_left(ends, True, low, high, key=lambda end: not self._fits(start, end))

    def _fits_alone(self, index: int) -> bool:
        start, end = self._starts[index], self._ends[index]
        return end <= self._bound(start) and self._fits(start, end)

    def _overlap(self, previous: int, fresh: int, index: int) -> int:
        """Where a chunk starts: as many sentences back as leave room for the first new one."""
        starts, ends, overlap = self._starts, self._ends, self._budget.overlap
        if not overlap or fresh != starts[index] or self._ranks[index - 1] > HEADING:
            return fresh
        needed = index  # a heading needs room for the sentence after it too
        while self._ranks[needed] == LEADS_ON and needed < min(index + 3, len(ends) - 1):
            needed += 1
        if ends[needed] > self._bound(fresh):
            return fresh

        def suits(start: int) -> bool:
            return self._size(start, ends[index - 1]) <= overlap and self._fits(start, ends[needed])

        first = bisect_left(starts, True, bisect_right(starts, previous), index, key=suits)
        return starts[first] if self._fits(starts[first], ends[index]) else fresh

    def _end(self, start: int, index: int) -> int:
        """Where the chunk from `start` ends, in or after the sentence `index`."""
        ends, ranks = self._ends, self._ranks
        bound = self._bound(start)
        after = self._fitting(start, ends, index, bound)
        if after == len(ends):
            return ends[-1]
        if after == index:
            if ends[index] <= bound and self._fits(start, ends[index]):
                return ends[index]
            if start < self._starts[index]:  # the overlap was measured with this sentence
                return ends[index]
            return self._cut(start, index, bound) or self._refuse(start)
        full = start + FILL * (ends[after - 1] - start)

        def merit(i: int) -> tuple[int, int]:
            return ranks[i] if ends[i] >= full else min(ranks[i], SENTENCE - 1), i

        choices = sorted(range(index, after), key=merit, reverse=True)
        best = next(i for i in choices if self._fits(start, ends[i]))
        if ranks[best] == LEADS_ON and not self._fits_alone(after):
            cut = self._cut(start, after, bound)  # that sentence is cut in any case
            if cut and not self._text[cut - 1 : cut + 1].isalnum():
                return cut
        return ends[best]

    def _cut(self, start: int, index: int, bound: int) -> int:
        """The best end inside a sentence or fence that is too long, or 0 if none fits."""
        from .natural import CONTEXT, Window, best_cut  # on first use: it is slow to import

        text, first = self._text, max(start, self._starts[index])
        places = range(first + 1, min(bound, self._ends[index] - 1) + 1)
        reach = first + self._fitting(start, places, 0, bound)
        lines = max(text.count("\n", first, reach), text.count("\r", first, reach))
        if self._is_code(index) or (lines > 2 and lines * _SHORT_LINE > reach - first):
            for end in _line_ends(text, first, reach):
                if self._fits(start, end):
                    return end
        if reach - first > _IN_SIGHT and self._ends[index] - reach > reach - first:
            word = _WORD_START.search(text, reach - _IN_SIGHT, reach - _IN_SIGHT // 2)
            first = word.start() if word else first
        before = text[max(self._starts[index], first - CONTEXT) : first]
        rest = text[first : min(self._ends[index], 2 * reach - first + CONTEXT)].rstrip()
        offsets, probabilities, _ = self._score(rest)
        window = Window(before, rest, dict(zip(offsets, probabilities, strict=True)), False)
        size = reach - first
        while size:
            size = best_cut(self._model, window, size)
            if self._fits(start, first + size):
                return first + size
            size -= 1
        return first + 1 if self._fits(start, first + 1) else 0

    def _refuse(self, at: int) -> int:
        raise ValueError(
            f"limit ({self._budget.limit}) is too small: the one character "
            f"{self._text[at]!r} at offset {at} has length {self._size(at, at + 1)}"
        )
