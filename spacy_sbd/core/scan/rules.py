"""What decides which candidates are proposed, and what is read around them."""

from dataclasses import dataclass

from ...lazy import lazy
from .settings import ScanSettings


@dataclass(frozen=True)
class Rules:
    """What the scanner needs to know of a model and the options."""

    starters: frozenset[str]  #: capitalised words before which a mark may be missing
    opening_quotes: str
    spaced: bool = True
    kept_whole: str = ""  #: the quotes and brackets inside which nothing is proposed
    line_breaks: str = "auto"
    hasty: bool = False
    marks: str = ""  #: the language's, beyond those of Unicode
    doubtful_marks: str = ""
    own_marks: str = ""  #: the user's
    marked_by_spaces: bool = False
    quotatives: frozenset[str] = frozenset()

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "settings"}

    @lazy
    def settings(self) -> ScanSettings:
        """The same, as the core reads it."""
        return ScanSettings(self)
