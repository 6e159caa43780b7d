"""`Mapped`: a text that was made from a source, and the way between their offsets."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import itemgetter

Span = tuple[int, int]

_START, _END = itemgetter(0), itemgetter(1)


@dataclass
class Mapped:
    """A text in runs, each of which stands for a span of a source.

    A run that is as long as its source maps character by character, and any other, such as a
    decoded entity, maps as a whole. Text between two runs, such as an added space, has no source.
    """

    text: str = ""
    runs: list[Span] = field(default_factory=list)
    sources: list[Span] = field(default_factory=list)  #: of the runs

    @staticmethod
    def of(text: str, start: int, end: int | None = None) -> "Mapped":
        """A text that stands for the source from `start` to `end`, or is a copy of it."""
        source = start, start + len(text) if end is None else end
        return Mapped(text, [(0, len(text))], [source]) if text else Mapped()

    def extend(self, more: "Mapped") -> None:
        """Append another text to this one."""
        shift = len(self.text)
        self.runs += [(start + shift, end + shift) for start, end in more.runs]
        self.sources += more.sources
        self.text += more.text

    def __add__(self, more: "Mapped") -> "Mapped":
        joined = Mapped(self.text, self.runs.copy(), self.sources.copy())
        joined.extend(more)
        return joined

    def __getitem__(self, part: slice) -> "Mapped":
        low, high, _ = part.indices(len(self.text))
        cut = Mapped(self.text[low:high])
        for index in range(bisect_right(self.runs, low, key=_END), len(self.runs)):
            start, end = max(self.runs[index][0], low), min(self.runs[index][1], high)
            if start >= end:
                break
            cut.runs.append((start - low, end - low))
            cut.sources.append((self.source_start(start), self.source_end(end)))
        return cut

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> "Mapped":
        """A copy in which each match, none of which may be empty, is replaced."""
        result, done = Mapped(), 0
        for match in pattern.finditer(self.text):
            start, end = match.span()
            text = new if isinstance(new, str) else new(match)
            result.extend(self[done:start])
            result.extend(Mapped.of(text, self.source_start(start), self.source_end(end)))
            done = end
        result.extend(self[done:])
        return result

    def run_at(self, offset: int) -> int:
        """The index of the run that holds a character, or else of the one before it."""
        return max(bisect_right(self.runs, offset, key=_START) - 1, 0)

    def source_start(self, offset: int) -> int:
        """Where in the source a span starts that starts here."""
        return self._source(offset, False)

    def source_end(self, offset: int) -> int:
        """Where in the source a span ends that ends here."""
        return self._source(offset, True)

    def _source(self, offset: int, is_end: bool) -> int:
        if not self.runs:
            return 0
        index = self.run_at(offset - is_end)
        (start, end), (first, last) = self.runs[index], self.sources[index]
        if offset >= end:
            return last
        if end - start == last - first:
            return first + max(offset - start, 0)
        return last if is_end else first

    def length_before(self, offset: int) -> int:
        """How much of the text comes from before an offset of the source, if that is in order."""
        index = bisect_right(self.sources, offset - 1, key=_START) - 1
        if index < 0:
            return 0
        (start, end), (first, last) = self.runs[index], self.sources[index]
        return min(start + offset - first, end) if end - start == last - first else end
