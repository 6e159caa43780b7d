"""Tables of figures over seeds, and their place in the docs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import median

from corpora.report import Report, table

#: A figure for each seed, by name.
Figures = dict[str, list[float]]


def gather(runs: Iterable[Mapping[str, float]]) -> Figures:
    """Turn the figures of each run into a list for each figure."""
    figures: Figures = {}
    for run in runs:
        for name, value in run.items():
            figures.setdefault(name, []).append(float(value))
    return figures


def middle(values: Sequence[float], digits: int = 2) -> str:
    """The median."""
    return f"{median(values):,.{digits}f}"


def spread(values: Sequence[float], digits: int = 2) -> str:
    """The median, with the range in brackets."""
    return f"{middle(values, digits)} ({min(values):,.{digits}f}–{max(values):,.{digits}f})"


def add_table(report: Report, title: str, header: str, rows: Iterable[Sequence[str]]) -> None:
    """Add a table, whose column names are separated by bars."""
    report.tables.append(table(title, header.split(" | "), rows))


def fill_in(page: str, report: Report) -> str:
    """A Markdown page with the report's tables, each under its line `<!-- table: title -->`."""
    for text in report.tables:
        heading, _, body = text.partition("\n\n")
        marker = f"<!-- table: {heading.removeprefix('## ')} -->\n"
        before, found, after = page.partition(marker)
        if found:
            page = before + marker + "\n" + body + "\n" + re.sub(r"\A\n*(\|.*\n)*\n*", "", after)
    return page.rstrip() + "\n"
