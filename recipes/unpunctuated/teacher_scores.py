"""Score the English teacher as its student is: `python -m recipes.unpunctuated.teacher_scores`."""

import argparse
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch

from benchmarks.restoring import Reading, show
from corpora.sources import SourceError, Sources
from recipes.unpunctuated.steps import DEVICE, PRECISION
from recipes.unpunctuated.teacher import Pieces, Teacher
from spacy_sbd.networks import word

#: The teacher's logits from which it cuts and restores: the best on the dev sets.
_TEACHER = {word.END: -0.5, word.COMMA: -0.7, word.QUESTION: -0.6, word.CAPITAL: -0.5}


def teacher_reading(work: Path) -> Callable[[str], Reading]:
    """What the teacher in a work folder of the recipe makes of a text."""
    teacher = Teacher()
    teacher.load_state_dict(torch.load(work / "teacher.pt", DEVICE, weights_only=True)["teacher"])
    teacher.to(DEVICE, PRECISION)

    def read(text: str) -> Reading:
        types, words = np.unique(text.split(), return_inverse=True)
        logits = teacher.read(Pieces(types.tolist()), words, None)
        ends, commas, questions, capitals = (logits[:, i] >= t for i, t in _TEACHER.items())
        first = np.append(True, ends[:-1])
        return np.column_stack([ends, commas & ~ends, questions & ends, capitals | first])

    return read


def _cut(read: Callable[[str], Reading], text: str) -> list[str]:
    words, stops = text.split(), np.flatnonzero(read(text)[:-1, 0]) + 1
    return [" ".join(words[a:b]) for a, b in pairwise([0, *stops, len(words)])]


def main() -> None:
    """Print the teacher's figures of docs/transcripts.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror", required=True, help="a folder with the sources")
    parser.add_argument("--work", type=Path, default=Path("build/unpunctuated"))
    args = parser.parse_args()
    try:
        read = cache(teacher_reading(args.work))
        show(Sources(args.mirror), partial(_cut, read), read)
    except (SourceError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
