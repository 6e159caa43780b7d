"""One kind of line break and of space for the scanner, and the way back to the caller's offsets."""

import re
from bisect import bisect_left

_PLAIN = {"\r\n": "\n", "\r": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n\n", "\ufeff": ""}
_FIXED_SPACES = "\xa0\u2009\u202f"
_UNUSUAL = re.compile("|".join(_PLAIN))


class Newlines:
    """Rewrites line breaks as LF and no-break spaces as spaces, and drops byte order marks.

    So a file gives the same sentences however it was saved.
    """

    def __init__(self) -> None:
        self._length = 0  # of the clean text so far
        self._after_cr = False
        self._edits: list[int] = []  # offsets in the clean text, beyond each of which...
        self._shifts = [0]  # ...the next of these must be added

    def clean(self, piece: str) -> str:
        """The next piece of the clean text."""
        if self._after_cr and piece.startswith("\n"):
            self._edit(self._length - 1, 1)
            self._after_cr, piece = False, piece[1:]
        if piece:
            self._after_cr = piece[-1] == "\r"
        unusual = "\r" in piece
        if not piece.isascii():
            unusual = any(map(piece.__contains__, _PLAIN))
            for space in _FIXED_SPACES:
                piece = piece.replace(space, " ")
        if unusual:
            removed = 0
            for match in _UNUSUAL.finditer(piece):
                change = len(match[0]) - len(_PLAIN[match[0]])
                if change:
                    # A byte order mark stays with the word before it, a CR with its break.
                    offset = self._length + match.start() - removed - (match[0] == "\ufeff")
                    self._edit(offset, change)
                    removed += change
            piece = _UNUSUAL.sub(lambda match: _PLAIN[match[0]], piece)
        self._length += len(piece)
        return piece

    def _edit(self, offset: int, change: int) -> None:
        if self._edits and self._edits[-1] == offset:  # keeps a run of them in flat memory
            self._shifts[-1] += change
            return
        self._edits.append(offset)
        self._shifts.append(self._shifts[-1] + change)

    def restore(self, offsets: list[int]) -> list[int]:
        """Offsets in the clean text as offsets in the original."""
        edits, shifts = self._edits, self._shifts
        if not edits and not shifts[0]:
            return offsets
        return [offset + shifts[bisect_left(edits, offset)] for offset in offsets]

    def forget(self, before: int) -> None:
        """Free what only offsets below `before` would need."""
        count = bisect_left(self._edits, before)
        del self._edits[:count], self._shifts[:count]
