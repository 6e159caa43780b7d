"""Why each candidate was decided as it was. `Splitter.explain` is the way in."""

from .candidate import Candidate, Evidence
from .explanation import Explanation

__all__ = ["Candidate", "Evidence", "Explanation"]
