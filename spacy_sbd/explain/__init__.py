"""Why each candidate was decided as it was. `Splitter.explain` is the way in."""

from .explanation import Candidate, Evidence, Explanation

__all__ = ["Candidate", "Evidence", "Explanation"]
