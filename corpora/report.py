"""What a benchmark or a recipe measured on the corpora, written as JSON and Markdown."""

from __future__ import annotations

import json
import os
import platform
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from spacy_sbd.files import write_bytes


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The lines of a Markdown table, with all columns but the first aligned to the right."""
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    cells = (" | ".join(cell.replace("|", r"\|") for cell in line) for line in lines)
    return "".join(f"| {line} |\n" for line in cells)


@dataclass(frozen=True)
class Target:
    """A measured value beside the least, or the most, that it should be."""

    what: str
    measured: float | None
    limit: float
    at_most: bool = False

    @property
    def met(self) -> bool | None:
        """Tell whether the target is met; None if it was not measured."""
        if self.measured is None:
            return None
        return self.measured <= self.limit if self.at_most else self.measured >= self.limit

    def row(self) -> list[str]:
        """Return the target as a row of a table."""
        limit = f"{'at most' if self.at_most else 'at least'} {self.limit:.4g}"
        verdict = {True: "yes", False: "no", None: "not measured"}[self.met]
        return [self.what, limit, number(self.measured, ".5g"), verdict]


@dataclass
class Report:
    """The results of one part: raw figures, tables for people, and targets."""

    results: dict[str, Any]
    tables: list[str] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    def markdown(self) -> str:
        """Return the tables, followed by that of the targets."""
        header = ["what", "target", "measured", "met"]
        targets = [table("Targets", header, map(Target.row, self.targets))] if self.targets else []
        return "\n".join([*self.tables, *targets])

    def versions(self) -> dict[str, str]:
        """Return the versions of other packages that the figures depend on."""
        return {}

    def write(self, folder: Path, name: str) -> None:
        """Write `name`.json and `name`.md, each with the machine and the versions used."""
        setting = environment() | self.versions()
        targets = [asdict(target) | {"met": target.met} for target in self.targets]
        data = {"environment": setting, "results": self.results, "targets": targets}
        footer = ", ".join(f"{key} {value}" for key, value in setting.items())
        write_bytes(folder / f"{name}.json", json.dumps(data, indent=1).encode())
        write_bytes(folder / f"{name}.md", f"{self.markdown()}\nMeasured with {footer}.\n".encode())


def number(value: float | None, style: str = ".2f") -> str:
    """Format a figure, or a dash for one that was not measured."""
    return "–" if value is None else format(value, style)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a Markdown table under a heading."""
    return f"## {title}\n\n{markdown_table(header, rows)}"


def environment() -> dict[str, str]:
    """Describe the processor and the versions of Python and NumPy."""
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return {
        "processor": f"{model[1] if model else platform.machine()} ({os.cpu_count()} cores)",
        "Python": platform.python_version(),
        "numpy": version("numpy"),
    }
