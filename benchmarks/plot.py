"""Accuracy against speed: python -m benchmarks.plot metrics docs/accuracy-speed.svg

The folder holds the results of the parts `accuracy` and `speed`.
"""

import json
import sys
from pathlib import Path
from statistics import mean

from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.peers import PRODUCT

SETS = ("news", "ewt-test", "gum-test", "craft-dev", "scotus")
_OURS, _PEER, _TEXT = "#0b6bcb", "#7d8590", "#24292f"


def points(folder: Path) -> dict[str, tuple[float, float]]:
    """Return each system's megabytes a second on a first pass, and its mean F1 over SETS."""
    accuracy, speed = (
        json.loads((folder / f"{part}.json").read_text("utf-8"))["results"]
        for part in ("accuracy", "speed")
    )
    return {
        name: (1 / times["cold"], 100 * mean(accuracy["sets"][name][each]["f1"] for each in SETS))
        for name, times in speed["mixed"].items()
    }


def draw(found: dict[str, tuple[float, float]], path: Path) -> None:
    """Write the plot, in the format that the path's extension names."""
    figure = Figure((7, 3.4), layout="constrained")
    axes = figure.subplots()
    for name, point in found.items():
        ours = name == PRODUCT
        axes.scatter(*point, s=90 if ours else 36, color=_OURS if ours else _PEER, zorder=3)
        label = axes.annotate(name, point, xytext=(8, -3), textcoords="offset points")
        label.set(color=_OURS if ours else _TEXT, weight="bold" if ours else "normal")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(x=0.16, y=0.1)
    axes.set_xlabel("MB/s on one core, first pass over mixed text")
    axes.set_ylabel("boundary F1, mean of five English sets")
    axes.grid(color="#e6e8eb")
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.hashsalt": PRODUCT, "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    draw(points(Path(sys.argv[1])), Path(sys.argv[2]))
