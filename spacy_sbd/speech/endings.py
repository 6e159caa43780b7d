"""Whether a text very likely ends a sentence, when nothing is known of what will follow."""

import re
from collections.abc import Callable, Container

from ..core.schema.marks import CLOSING_BRACKETS, CLOSING_QUOTES, STRONG_MARKS, char_set
from ..engine.detection import Detector
from ..lexicon.lexicon import fold
from .signs import has_words

_CLOSERS = CLOSING_QUOTES + CLOSING_BRACKETS + " \xa0\u202f"
_PLAIN_END = re.compile(rf"(?:[!?…‼⁇⁈⁉‽]|\.\.\.|{char_set(STRONG_MARKS)})\Z")
#: "Let me check:" leads up to a tool call. A colon in a time or an address does not.
_LEADS_UP = re.compile(r"\s(?!https?:)[^\W\d_]+ ?:\Z|[^\W\d_]：\Z")
#: A period after a short number may belong to an ordinal or to an item of a list.
_SHORT_NUMBER = re.compile(r"(?:^|[\s(])\d{1,2}[.．]\Z")
_ANY_NUMBER = re.compile(r"\d[.．]\Z")
_LAST_WORD = re.compile(r"(?<![\w.])([^\W\d_]{2,40}) ?\.\Z")
#: What most often goes on after a period that ends no sentence: a name, or a number. Each comes
#: with the least probability that the model must give to a boundary before it.
_NAME, _NUMBER = ("Marlowe ", 0.8), ("12 ", 0.3)
_CONTEXT = 300


class Endings:
    """Judges by the last mark where that is plain, and otherwise asks a detector."""

    def __init__(self, new_detector: Callable[[], Detector], abbreviations: Container[str]) -> None:
        self._new_detector, self._abbreviations = new_detector, abbreviations

    def is_end(self, text: str) -> bool:
        """Whether a sentence would end here even before the least favourable words."""
        text = text[-_CONTEXT:]
        body = text.rstrip()
        space, bare = text[len(body) :], body.rstrip(_CLOSERS)
        if not has_words(bare):
            return False
        if (_SHORT_NUMBER if space else _ANY_NUMBER).search(body) and "\n" not in space:
            return False
        if _PLAIN_END.search(bare) or _LEADS_UP.search(bare[-50:]):
            return True
        if bare[-1].isalnum() and "\n" not in space:
            return False
        sequels = [_NAME, _NUMBER]
        if (word := _LAST_WORD.search(bare)) and fold(word[1]) not in self._abbreviations:
            sequels = [_NAME]
        return all(self._ask(body, (space or " ") + word) >= least for word, least in sequels)

    def _ask(self, text: str, sequel: str) -> float:
        offsets, probabilities, _ = self._new_detector().feed(text + sequel, True)
        return dict(zip(offsets, probabilities, strict=True)).get(len(text), 0)
