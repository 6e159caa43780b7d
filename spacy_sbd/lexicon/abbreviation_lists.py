"""Users' lists of abbreviations, read in one way for Python and the command line.

A list is text, a table or JSON; docs/formats.md describes them. Each becomes (entry, class) pairs.
"""

import csv
import json
import os
import re
from collections.abc import Iterable, Mapping
from itertools import dropwhile, zip_longest
from typing import Any

from ..errors import InputError
from ..files import StrPath, extension, read_text
from .abbreviations import CLASSES, collect, entries

Pairs = tuple[tuple[str, str], ...]

_SEPARATOR = re.compile(r"[,;\t\n\r，；、]")
_QUOTES = "\"'“”„‘’«» \u00a0"
_SHORT = 3  # what is no longer than this may as well be an abbreviation as a title
_JSON = re.compile(r"\s*(\{|\[\s*[\[\]{\"'])")
#: What is meant as a file: a name with an extension, or a path. Unlike `c/o` and `Dipl./Ing.`.
_FILE = re.compile(r"[^,;]*(\.(te?xt|[ct]sv|json|li?st|xlsx?)(\.gz)?|[/\\][^,;]{3,}(?<!\.))", re.I)


def checked_pairs(value: Any) -> Pairs:
    """The pairs of a list of entries or pairs, or of a mapping from entries to their classes."""
    items = value.items() if isinstance(value, Mapping) else () if value is None else value
    problem = "abbreviations must be a list of strings, or a mapping from each to its class"
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ValueError(f"{problem}, not {value!r}")
    pairs = []
    for item in items:
        match item:
            case str(entry) if entry.strip(". "):
                pairs.append((entry, "custom"))
            case (str(entry), str(name)) if entry.strip(". "):
                pairs.append((entry, name.lower()))
            case _:
                raise ValueError(f"{problem}, but it holds {item!r}")
    try:
        collect(pairs)
    except ValueError as error:
        raise ValueError(f"abbreviations: {error}") from None
    return tuple(pairs)


def as_pairs(value: Any) -> Pairs:
    """`checked_pairs`, or those in the file that a Path names. An entry may hold several."""
    return read_file(value) if isinstance(value, os.PathLike) else _parted(checked_pairs(value))


def read_argument(value: str) -> Pairs:
    """The pairs of a string that names a file, or is itself a list such as `Abt., Wharfg.`."""
    path = os.path.expanduser(value)
    is_file = os.path.exists(path) and not os.path.isdir(path)
    if is_file or _FILE.fullmatch(value) or value.startswith(("./", "../", "~/", "/")):
        return read_file(path)
    return as_pairs(_json(value)) if _JSON.match(value) else _parted([(value, "custom")])


def read_file(path: StrPath) -> Pairs:
    """The pairs in a file."""
    text, kind = read_text(path), extension(path)
    try:
        if "\0" in text:
            raise ValueError("it holds NUL bytes; save the list as text, CSV or JSON")
        if kind == ".json" or _JSON.match(text):
            return as_pairs(_json(text))
        return checked_pairs(_parted(_table(text) if kind in (".csv", ".tsv") else entries(text)))
    except (ValueError, csv.Error) as error:
        raise InputError(str(error).removeprefix("abbreviations: "), path) from None


def _parted(pairs: Iterable[tuple[str, str]]) -> Pairs:
    """A pair for each entry between commas or semicolons, without the quotes around it."""
    parts = ((part.strip(), name) for entry, name in pairs for part in _SEPARATOR.split(entry))
    return tuple((part.strip(_QUOTES), name) for part, name in parts if any(map(str.isalnum, part)))


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"abbreviations: not valid JSON: {error}") from None


def _table(text: str) -> list[tuple[str, str]]:
    """Below any titles: the columns whose cells all have periods, and perhaps one of classes."""
    lines = [line for line in text.splitlines(True) if not line.lstrip().startswith("#")]
    reader = csv.reader(lines, delimiter=max(",;\t", key=text.count), skipinitialspace=True)
    rows = [[cell.strip() for cell in row] for row in reader if "".join(row).strip()]
    body = list(dropwhile(lambda row: not any(map(_is_dotted, row)), rows))
    columns = [column for column in zip_longest(*body, fillvalue="") if any(column)]
    wanted = [column for column in columns if all(map(_is_dotted, filter(None, column)))]
    if rows and not wanted:
        raise ValueError(
            "no column has periods in all its cells, so the abbreviations cannot be told from "
            "titles and notes: write each with its period, as in Abt., or list them in a .txt file"
        )
    classes = (c for c in columns if 2 * sum(x.lower() in CLASSES for x in c) > sum(map(bool, c)))
    names = [name.lower() or "custom" for name in next(classes, [""] * len(body))]
    for title in rows[: len(rows) - len(body)]:
        cell = next(
            over for over, under in zip_longest(title, body[0], fillvalue="") if _is_dotted(under)
        )
        if 0 < len(cell) <= _SHORT or (title[1:] and title[-1].lower() in names):
            problem = f"{cell[:40]!r} may be a title or an abbreviation"
            raise ValueError(f"{problem}: give it its period, or remove that row")
    return [(column[row], name) for row, name in enumerate(names) for column in wanted]


def _is_dotted(cell: str) -> bool:
    """Whether a cell is like `Abt.` or `z. B.`, and unlike a sentence that explains one."""
    return "." in cell and sum("." not in word for word in cell.split()) <= 1
