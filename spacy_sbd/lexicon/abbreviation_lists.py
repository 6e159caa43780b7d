"""Users' lists of abbreviations, read in one way for Python and the command line.

A list is text, a table or JSON; docs/formats.md describes them. Each becomes (entry, class) pairs.
"""

import csv
import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from itertools import zip_longest
from typing import Any

from ..errors import InputError
from ..files import StrPath, extension, read_text
from .abbreviations import CLASSES, collect

Pairs = tuple[tuple[str, str], ...]

_SEPARATOR = re.compile(r"[,;\t\n\r，；、]")
_QUOTES = "\"'“”„‘’«» \u00a0"
_EXTENSIONS = (".txt", ".text", ".csv", ".tsv", ".json", ".lst", ".list", ".xls", ".xlsx")
_LONGEST_GUESS = 4  # a title of a table that is no longer than this may be an abbreviation
_PATH = re.compile(r"(~|\.{0,2})/.+|.*\\.+|.+/.+/.+|.{3,}/.{3,}(?<!\.)")


def as_pairs(value: Any) -> Pairs:
    """The checked pairs of a Path, a list of entries or pairs, or a mapping to their classes."""
    return read_file(value) if isinstance(value, os.PathLike) else checked_pairs(value, _split)


def _whole(entry: str, name: str) -> list[tuple[str, str]]:
    return [(entry, name)]


def checked_pairs(value: Any, parts: Callable[[str, str], list[tuple[str, str]]] = _whole) -> Pairs:
    """The pairs that `parts` makes of each entry and its class, in a list or a mapping."""
    items = value.items() if isinstance(value, Mapping) else () if value is None else value
    problem = "abbreviations must be a list of strings, or a mapping from each to its class"
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ValueError(f"{problem}, not {value!r}")
    pairs = []
    for item in items:
        match item:
            case str(entry) if entry.strip(". "):
                pairs += parts(entry, "custom")
            case (str(entry), str(name)) if entry.strip(". "):
                pairs += parts(entry, name.lower())
            case _:
                raise ValueError(f"{problem}, but it holds {item!r}")
    try:
        collect(pairs)
    except ValueError as error:
        raise ValueError(f"abbreviations: {error}") from None
    return tuple(pairs)


def read_argument(value: str) -> Pairs:
    """The pairs of a string that names a file, or is itself a list such as `Abt., Wharfg.`."""
    path = os.path.expanduser(value)
    exists = os.path.exists(path) and not os.path.isdir(path)
    is_list = _SEPARATOR.search(value) or _is_json(value)
    if exists or extension(value) in _EXTENSIONS or (not is_list and _PATH.fullmatch(value)):
        return read_file(path)
    return as_pairs(_json(value) if _is_json(value) else _split(value, "custom"))


def read_file(path: StrPath) -> Pairs:
    """The pairs in a file."""
    text, kind = read_text(path), extension(path)
    try:
        if kind == ".json" or _is_json(text):
            return as_pairs(_json(text))
        return as_pairs(_table(text) if kind in (".csv", ".tsv") else _text(text))
    except (ValueError, csv.Error) as error:
        raise InputError(str(error).removeprefix("abbreviations: "), path) from None


def _split(text: str, name: str) -> list[tuple[str, str]]:
    entries = (entry.strip().strip(_QUOTES) for entry in _SEPARATOR.split(text))
    return [(entry, name) for entry in entries if any(map(str.isalnum, entry))]


def _is_json(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[\[\]{\"'])", text))


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"abbreviations: not valid JSON: {error}") from None


def _text(text: str) -> list[tuple[str, str]]:
    """A model's own layout, in which commas and semicolons part entries as spaces do."""
    pairs, name = [], "custom"
    for line in text.splitlines():
        line = line.partition("#")[0].strip()
        if header := re.fullmatch(r"\[(.*)\][,;\s]*", line):
            name = header[1].strip().lower()
        elif line.startswith("["):
            raise ValueError(f"{line[:40]!r} is neither a [class] on a line of its own nor JSON")
        else:
            pairs += _split(",".join(line.split()), name)
    return pairs


def _table(text: str) -> list[tuple[str, str]]:
    """The cells that are abbreviations, with their classes if a column holds those.

    Where some cells have a period, the titles and the columns with few such cells are left out.
    """
    lines = [line for line in text.splitlines(True) if not line.lstrip().startswith("#")]
    if any(line.lstrip().startswith("[") for line in lines):
        return _text(text)
    reader = csv.reader(lines, delimiter=max(",;\t", key=text.count), skipinitialspace=True)
    rows = [[cell.strip() for cell in row] for row in reader if "".join(row).strip()]
    first = next((n for n, row in enumerate(rows) if any(map(_is_dotted, row))), None)
    if first is None and len(rows) > 1 and any(row[1:] for row in rows):
        raise ValueError("no column has periods: write the abbreviations with theirs, as in Abt.")
    for title, *_ in rows[: first or 0]:
        if 0 < len(title) <= _LONGEST_GUESS:
            warnings.warn(
                f"{title!r} is taken for a title; give it a period if it is an abbreviation",
                stacklevel=2,
            )
    rows = rows[first:]
    columns = list(zip_longest(*rows, fillvalue=""))
    shares = [_share(column, _is_dotted) for column in columns]
    wanted = [n for n, share in enumerate(shares) if 2 * share >= max(shares)]
    classed = (
        column
        for n, column in enumerate(columns)
        if n not in wanted and _share(column, lambda cell: cell.lower() in CLASSES) > 0.5
    )
    names = [name.lower() or "custom" for name in next(classed, [""] * len(rows))]
    return [
        pair
        for n, name in enumerate(names)
        for at in wanted
        for pair in _split(columns[at][n], name)
    ]


def _share(column: Iterable[str], test: Callable[[str], bool]) -> float:
    filled = list(filter(None, column))
    return sum(map(test, filled)) / max(len(filled), 1)


def _is_dotted(cell: str) -> bool:
    """Whether a cell is like `Abt.` or `z. B.`, and unlike a sentence that explains one."""
    return "." in cell and sum("." not in word for word in cell.split()) <= 1
