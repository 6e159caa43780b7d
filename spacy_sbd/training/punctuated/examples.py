"""Labelled windows, made by the same scanner and descriptors as prediction uses."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from ...core.scan.recording import RecordingScanner
from ...core.scan.rules import Rules
from ...core.schema.candidates import Kind
from ...core.schema.keys import SLOTS, Key
from ...lexicon.descriptors import Describer
from ...networks.window import ACTIVATION_SCALE
from ..corpus.document import Document

_MARK = SLOTS.index("mark")


@dataclass(frozen=True)
class Examples:
    """Candidates with their labels."""

    descriptors: np.ndarray  #: a row for each distinct key, as uint8 in units of the network's
    windows: np.ndarray  #: for each candidate, the row of each slot
    labels: np.ndarray  #: 1 for a boundary, 0 for none, or a probability to imitate
    cells: np.ndarray  #: of the first stage
    weights: np.ndarray | None = None  #: how much each candidate counts, if not all alike

    def __len__(self) -> int:
        return len(self.labels)

    def weighting(self) -> np.ndarray:
        """The weight of each candidate."""
        return np.ones(len(self), np.float32) if self.weights is None else self.weights

    def take(self, chosen: np.ndarray | slice) -> "Examples":
        """Some of the candidates."""
        weights = None if self.weights is None else self.weights[chosen]
        parts = self.windows[chosen], self.labels[chosen], self.cells[chosen]
        return Examples(self.descriptors, *parts, weights)

    def batch(self, chosen: np.ndarray | slice) -> tuple[np.ndarray, ...]:
        """The input of the thinc network for some of the candidates."""
        windows = self.windows[chosen]
        distinct, rows = np.unique(windows.ravel(), return_inverse=True)
        descriptors = self.descriptors[distinct] * np.float32(1 / ACTIVATION_SCALE)
        return descriptors, rows.reshape(windows.shape).astype(np.int32), self.cells[chosen]

    @classmethod
    def concatenate(cls, parts: Sequence["Examples"]) -> "Examples":
        """All the candidates of several sets, which may be described by different lexicons."""
        starts = np.cumsum([0, *(len(part.descriptors) for part in parts)]).tolist()
        return cls(
            np.concatenate([part.descriptors for part in parts]),
            np.concatenate([p.windows + start for p, start in zip(parts, starts, strict=False)]),
            np.concatenate([part.labels for part in parts]),
            np.concatenate([part.cells for part in parts]),
            np.concatenate([part.weighting() for part in parts]),
        )


def make_examples(
    documents: Iterable[Document],
    describe: Describer,
    rules: Rules,
    unknown: Mapping[Document, Container[int]] | None = None,
) -> Examples:
    """Label the candidates of documents by character offset.

    A candidate is left out if the sentence ends inside its tail, as when a corpus gives a
    footnote mark to the next sentence: it is neither right nor wrong. So is one at an offset
    that `unknown` lists for its document.
    """
    rows: dict[Key, int] = defaultdict(count().__next__)
    slots: list[int] = []
    labels: list[float] = []
    for document in documents:
        found = RecordingScanner(rules).feed(document.text, True)
        slots += map(rows.__getitem__, found.keys)
        pairs = zip(found.offsets, found.kinds, strict=True)
        offsets = [offset for offset, kind in pairs if kind != Kind.AT_STRUCTURE]
        ends = (*document.ends, len(document.text) + 1)
        skipped = unknown.get(document, ()) if unknown else ()
        marks: list[Any] = found.keys[_MARK :: len(SLOTS)]
        for offset, mark in zip(offsets, marks, strict=True):
            nearest = bisect_left(ends, offset - max(len(mark.value) - 1, 0))
            inside = ends[nearest] < offset
            labels.append(-1 if inside or offset in skipped else ends[nearest] == offset)
    keys = list(rows)
    blocks = [describe(keys[at : at + 20_000]) for at in range(0, len(keys) + 1, 20_000)]
    descriptors = np.concatenate([np.rint(b * ACTIVATION_SCALE).astype(np.uint8) for b in blocks])
    targets = np.array(labels, np.float32)
    windows = np.array(slots, np.int32).reshape(-1, len(SLOTS))
    cells = describe.cells([*map(keys.__getitem__, slots)])
    return Examples(descriptors, windows, targets, cells).take(targets >= 0)
