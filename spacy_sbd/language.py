"""A language's settings: the content of `language.json`."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Language:
    """What the engine must know of a language beyond its words."""

    code: str
    name: str = ""
    #: Whether spaces separate words. If not, each character of the script is a token.
    spaced: bool = True
    #: Whether the script has capital letters.
    cased: bool = True
    #: Whether all nouns are capitalised, so that a capital does not suggest a name.
    capital_nouns: bool = False
    #: Whether ordinal numbers are written with a period.
    ordinal_period: bool = False
    #: The pairs of quotation marks, with any inner spaces, the commonest first.
    quotes: tuple[tuple[str, str], ...] = (("“", "”"), ("«", "»"))
    #: Characters that its writers type for a full stop, such as `|` in Punjabi.
    marks: str = ""
    #: Characters that end sentences but also stand inside them, such as the Tibetan shad.
    doubtful_marks: str = ""
    #: Whether a space is all that parts sentences, so that every space is a candidate.
    marked_by_spaces: bool = False

    def to_json(self) -> str:
        """The content of `language.json`."""
        return json.dumps(asdict(self), ensure_ascii=False) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Language":
        """Read `language.json`, in which only `code` is required."""
        settings = json.loads(text)
        if "quotes" in settings:
            settings["quotes"] = tuple((left, right) for left, right in settings["quotes"])
        return cls(**settings)
