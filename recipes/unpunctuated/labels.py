"""What the teacher makes of the start of each part, kept as a byte for each number."""

import io
from pathlib import Path

import numpy as np
from tqdm import tqdm

from recipes.unpunctuated.teacher import HINTS, Pieces, Teacher
from recipes.unpunctuated.text import PARTS, Text
from spacy_sbd.files import write_bytes
from spacy_sbd.training.transcripts.spelling import STOP, WEIGHTS

#: What a stored number is divided by: logits, then hints with a deviation of 1.
SCALES = np.array([8] * len(WEIGHTS) + [24] * HINTS, np.float32)
_BLOCK = 100_000  # words in a file


def extent(text: Text, title: str, scale: float) -> int:
    """How many words of a part are labelled: whole sentences."""
    marks = text.parts[title].marks[: round(scale * PARTS[title].labelled * 1e6)]
    return int(np.flatnonzero(marks >= STOP)[-1]) + 1


def _components(teacher: Teacher, pieces: Pieces, text: Text) -> tuple[np.ndarray, np.ndarray]:
    """The projection that whitens the inner states' principal components, and their means."""
    runs = [teacher.read(pieces, part.words[:2000], None) for part in text.parts.values()]
    states = np.concatenate(runs)[:, len(WEIGHTS) :]
    variances, axes = np.linalg.eigh(np.cov(states.T))
    basis = (axes[:, -HINTS:] / np.sqrt(variances[-HINTS:])).astype(np.float32)
    return basis, np.append(np.zeros(len(WEIGHTS)), states.mean(axis=0) @ basis)


def label(teacher: Teacher, pieces: Pieces, text: Text, scale: float, folder: Path) -> np.ndarray:
    """The labels of all parts, end to end. Blocks that `folder` has are not made again."""
    sizes = {title: extent(text, title, scale) for title in PARTS}
    blocks = sorted((at, title) for title, size in sizes.items() for at in range(0, size, _BLOCK))
    paths = {(at, title): folder / f"{title}-{at}.npy" for at, title in blocks}
    if missing := [block for block in blocks if not paths[block].exists()]:
        basis, means = _components(teacher, pieces, text)
        for at, title in tqdm(missing, "labels"):
            found = teacher.read(pieces, text.parts[title].words[at : at + _BLOCK], basis)
            buffer = io.BytesIO()
            np.save(buffer, np.rint((found - means) * SCALES).clip(-127, 127).astype(np.int8))
            write_bytes(paths[at, title], buffer.getvalue())
    return np.concatenate(
        [
            np.load(paths[at, title])[: size - at]
            for title, size in sizes.items()
            for at in range(0, size, _BLOCK)
        ]
    )
