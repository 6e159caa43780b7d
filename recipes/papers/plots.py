"""The threshold trade-off and the learning curve, as small SVG files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import matplotlib
from matplotlib.figure import Figure

THRESHOLDS, LEARNING_CURVE = "papers-thresholds.svg", "papers-learning-curve.svg"
# Text stays text, and the same figures give the same bytes.
_STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "papers", "font.size": 9}


@contextmanager
def _axes(path: Path, x_label: str, y_label: str) -> Iterator[Any]:
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(5.6, 3.2), layout="constrained")
        axes = figure.subplots()
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        yield axes
        axes.legend(frameon=False)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def draw(results: dict[str, Any], folder: Path) -> None:
    """Write both plots for the results of the 1994 experiments."""
    with _axes(
        folder / THRESHOLDS, "marks with no opinion, %", "marks labelled wrongly, %"
    ) as axes:
        bands = results["thresholds"]
        x, y = ([median(band[key]) for band in bands.values()] for key in ("undecided %", "error"))
        axes.plot(x, y, "o-", label="ours, median, at t0 / t1")
        for t0, point in zip(bands, zip(x, y, strict=True), strict=True):
            axes.annotate(f"{t0:g} / {1 - t0:g}", point, (6, 3), textcoords="offset points")
        axes.set_ylim(bottom=0)
        axes.margins(x=0.1)
    with _axes(folder / LEARNING_CURVE, "training items", "accuracy, %") as axes:
        for learner, points in results["learning curve"].items():
            sizes, runs = list(points), list(points.values())
            axes.plot(sizes, list(map(median, runs)), "o-", label=f"{learner}, median and range")
            axes.fill_between(sizes, list(map(min, runs)), list(map(max, runs)), alpha=0.15)
        axes.plot(573, 98.5, "k*", markersize=9, label="the paper")
        axes.set_xscale("log")
        axes.set_xticks(sizes, list(map(str, sizes)))
        axes.minorticks_off()
        axes.set_ylim(94, 100)
