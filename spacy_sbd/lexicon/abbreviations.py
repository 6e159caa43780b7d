"""Abbreviation lists. A class tells the network what usually stands around an abbreviation."""

from collections.abc import Iterable, Mapping

from .lexicon import fold

#: `word` marks an entry that is also an ordinary word; `custom` is for a user's unclassed ones.
CLASSES = (
    *("title", "inner", "numeric", "date", "time", "unit", "company", "suffix", "place"),
    *("citation", "final", "other", "word", "custom"),
)

#: Case-folded abbreviations, without the final period, each with its classes.
Abbreviations = Mapping[str, tuple[str, ...]]


def collect(entries: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """A table from (abbreviation, class) pairs. A spaced one, like `z. B.`, counts by its parts."""
    table: dict[str, tuple[str, ...]] = {}
    for entry, name in entries:
        if name not in CLASSES:
            raise ValueError(f"{name!r} is no abbreviation class: use one of {', '.join(CLASSES)}")
        for part in entry.split():
            key = fold(part.rstrip("."))
            if key and name not in table.get(key, ()):
                table[key] = (*table.get(key, ()), name)
    return table


def entries(text: str) -> list[tuple[str, str]]:
    """The (abbreviation, class) pairs in the text of an `abbreviations.txt`.

    It has `[class]` headers, entries separated by whitespace, and `#` comments. Entries before
    the first header are of the class `custom`.
    """
    pairs, name = [], "custom"
    for line in text.splitlines():
        line = line.partition("#")[0].strip()
        if line.startswith("[") and line.endswith("]"):
            name = line[1:-1].strip().lower()
        else:
            pairs += [(entry, name) for entry in line.split()]
    return pairs
