"""`Mapped`: text that knows where in the source each of its characters came from."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Mapped:
    """Character `i` of `text` stands for the source from `starts[i]` to `ends[i]`."""

    text: str = ""
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)

    @classmethod
    def copied(cls, text: str, start: int) -> "Mapped":
        """Text that stands in the source as it is, from offset `start`."""
        end = start + len(text)
        return cls(text, list(range(start, end)), list(range(start + 1, end + 1)))

    @classmethod
    def replacing(cls, text: str, start: int, end: int) -> "Mapped":
        """Text that is said for the source from `start` to `end`."""
        return cls(text, [start] * len(text), [end] * len(text))

    def __getitem__(self, part: slice) -> "Mapped":
        return Mapped(self.text[part], self.starts[part], self.ends[part])

    def __add__(self, more: "Mapped") -> "Mapped":
        return Mapped(self.text + more.text, self.starts + more.starts, self.ends + more.ends)

    def extend(self, more: "Mapped") -> None:
        """Append other prose to this."""
        self.text += more.text
        self.starts += more.starts
        self.ends += more.ends

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> "Mapped":
        """A copy in which each match, none of which may be empty, is replaced."""
        result, done = Mapped(), 0
        for match in pattern.finditer(self.text):
            start, end = match.span()
            text = new if isinstance(new, str) else new(match)
            result.extend(self[done:start])
            result.extend(Mapped.replacing(text, self.starts[start], self.ends[end - 1]))
            done = end
        return result + self[done:] if done else self
