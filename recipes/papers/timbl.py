"""Run TiMBL itself, as an outside program, to check the memory-based learner against it."""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np


def is_installed() -> bool:
    """Whether the program `timbl` can be found."""
    return shutil.which("timbl") is not None


def classify(
    instances: np.ndarray, labels: np.ndarray, numeric: Sequence[bool], queries: np.ndarray
) -> np.ndarray:
    """TiMBL's decisions with its default settings, told only which features are numbers."""
    numbers = ",".join(str(index + 1) for index in np.flatnonzero(numeric))
    metric = f"-mO:N{numbers}" if numbers else "-mO"
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "train"), np.column_stack([instances, labels]), "%.12g")
        np.savetxt(
            Path(folder, "test"), np.column_stack([queries, np.zeros(len(queries))]), "%.12g"
        )
        command = ["timbl", "-f", "train", "-t", "test", "-o", "out", "-F", "Columns", metric]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return np.loadtxt(Path(folder, "out"), ndmin=2)[:, -1] == 1
