"""Lists of abbreviations and words. A class tells the network what usually stands around one."""

import re
from collections.abc import Iterable, Mapping

from ..core.schema.categories import CLASSES, WORD_CLASSES, fold

__all__ = ["CLASSES", "WORD_CLASSES", "Classes", "collect", "entries"]

#: Case-folded entries, without the final period, each with its classes.
Classes = Mapping[str, tuple[str, ...]]


def collect(
    entries: Iterable[tuple[str, str]], classes: tuple[str, ...] = CLASSES
) -> dict[str, tuple[str, ...]]:
    """A table from (entry, class) pairs. A spaced entry, like `z. B.`, counts by its parts."""
    table: dict[str, tuple[str, ...]] = {}
    for entry, name in entries:
        if name not in classes:
            raise ValueError(
                f"{name!r}, the class of {entry!r}, is not one of {', '.join(classes)}"
            )
        for part in entry.split():
            key = fold(part.rstrip("."))
            if key and name not in table.get(key, ()):
                table[key] = (*table.get(key, ()), name)
    return table


def entries(text: str) -> list[tuple[str, str]]:
    """The (entry, class) pairs in the text of an `abbreviations.txt` or `words.txt`.

    It has `[class]` headers, entries separated by whitespace, and `#` comments. Entries before
    the first header are of the class `custom`.
    """
    pairs, name = [], "custom"
    for line in text.splitlines():
        line = line.partition("#")[0].strip()
        if header := re.fullmatch(r"\[(.*)\][,;\s]*", line):
            name = header[1].strip().lower()
        elif line.startswith("["):
            raise ValueError(f"{line[:40]!r} is not a [class] on a line of its own")
        else:
            pairs += [(entry, name) for entry in line.split()]
    return pairs
