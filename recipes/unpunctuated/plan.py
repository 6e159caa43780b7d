"""How much work each stage of the recipe does."""

import json
import math
from pathlib import Path
from typing import NamedTuple

from corpora.sources import SourceError
from spacy_sbd.files import write_bytes


class Plan(NamedTuple):
    """A stage ends with its steps or its minutes. The teacher and the student are English."""

    teacher_steps: int = 3500
    teacher_minutes: float = math.inf
    labelled: float = 1.25  #: times the amounts in PARTS
    student_steps: int = 21_000
    student_minutes: float = math.inf
    shared_steps: int = 30_000
    shared_minutes: float = math.inf
    own_steps: int = 1200  #: for a language with a share of 1
    own_minutes: float = math.inf
    news_steps: int = 300
    news_runs: int = 2
    seed: int = 0

    def claim(self, work: Path) -> None:
        """A work folder serves one seed and one teacher."""
        settings = json.dumps({"seed": self.seed, "teacher_steps": self.teacher_steps}).encode()
        if (work / "plan.json").exists() and (work / "plan.json").read_bytes() != settings:
            raise SourceError(
                f"{work} holds a run with another seed or teacher. Name another folder."
            )
        write_bytes(work / "plan.json", settings)
