"""A language's settings: the content of `language.json`."""

import json
from dataclasses import asdict, dataclass, fields
from typing import Any

#: The settings that only restoring reads.
WRITING = (
    *("full_stop", "comma", "question_mark", "list_comma", "question_opener"),
    *("question_words", "capitals", "elisions"),
)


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
    #: The marks that restoring writes, with any space before them, if not `.`, `,` and `?`.
    full_stop: str = ""
    comma: str = ""
    question_mark: str = ""
    #: The comma between the items of a list, if it is another one, such as `、` in Chinese.
    list_comma: str = ""
    #: What opens a question, such as `¿`.
    question_opener: str = ""
    #: Words that show in which clause it opens, between spaces. `no?` counts only at the end.
    question_words: str = ""
    #: Capitals that Unicode does not give, between spaces: `IJ` in Dutch, `İ` in Turkish.
    capitals: str = ""
    #: Shortened words that pass a capital on to the next word, between spaces, such as `l' d'`.
    elisions: str = ""
    #: Words that tie a question or a quotation to the rest of its sentence, with spaces between.
    quotatives: str = ""

    def to_json(self) -> str:
        """The content of `language.json`."""
        return json.dumps(asdict(self), ensure_ascii=False) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Language":
        """Read `language.json`, in which only `code` is required."""
        return cls(**checked_settings(json.loads(text)))


def checked_settings(given: Any) -> dict[str, Any]:
    """Some fields of `Language`, from their form in JSON. A wrong one is a ValueError."""
    if not isinstance(given, dict):
        raise ValueError('expected an object, such as {"ordinal_period": true}')
    kinds, checked = {field.name: field.type for field in fields(Language)}, dict(given)
    for name, value in given.items():
        if name not in kinds:
            raise ValueError(f"{name!r} is not one of {', '.join(kinds)}")
        if name == "quotes":
            if not isinstance(value, list | tuple) or not all(map(_is_pair, value)):
                raise ValueError('quotes must be pairs, such as [["„", "”"]]')
            checked[name] = tuple(map(tuple, value))
        elif kinds[name] is bool and value in (True, False):
            checked[name] = bool(value)
        elif type(value) is not kinds[name]:
            wanted = "true or false" if kinds[name] is bool else "a string"
            raise ValueError(f"{name} must be {wanted}, not {value!r}")
    return checked


def _is_pair(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(isinstance(mark, str) and mark.strip() for mark in value)
    )
