"""How a language writes its marks and capitals. The facts are those of its `language.json`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

from .. import bundled
from ..lexicon.language import WRITING, Language
from ..lexicon.lexicon import fold

_LETTERS = r"(?:[^\W_][\u0300-\u036f]*)+"  # with any combining accents
#: A word of prose: not an address, a path, a file name or an identifier.
_PLAIN = re.compile(
    rf"([^\w@#$/\\.<`]{{0,4}})({_LETTERS}(?:(?:['’&-]|\.(?=\w\b)){_LETTERS})*)(\W*)"
)
HYPHEN = re.compile(r"-(?<=[\w\u0300-\u036f]-)(?=[^\W_])")


class Writing:
    """What a model's settings leave open is as in the bundled model of its language."""

    def __init__(self, language: Language) -> None:
        if language.code in bundled.languages():
            usual = bundled.read(language.code).language
            filled = {name: getattr(language, name) or getattr(usual, name) for name in WRITING}
            language = replace(language, **filled)
        self.full_stop, self.comma = language.full_stop or ".", language.comma or ","
        self.list_comma = language.list_comma or self.comma
        self.question_mark = language.question_mark or "?"
        self.question_opener = language.question_opener
        self._question_words = frozenset(language.question_words.split())
        self._capitals = {fold(letters): letters for letters in language.capitals.split()}
        self._elisions = frozenset(language.elisions.split())

    def asks(self, words: Sequence[str]) -> bool:
        """Whether a clause that starts with these words is a question, as "por qué" is."""
        own = [normalize("NFC", word).lower() for word in words[:2]]
        found = (own[0], *(word.rstrip(self.question_mark + self.comma) for word in own))
        return not self._question_words.isdisjoint(found)

    def is_elided(self, word: str) -> bool:
        """Whether a whole word is a shortened one, as the Dutch 't, which takes no capital."""
        return word[0] in "'’" and fold(word) in self._elisions

    def elision(self, word: str) -> int:
        """The length of the l' in l'europe, or 0."""
        size = word.replace("’", "'").find("'") + 1
        return size if size < len(word) and fold(word[:size]) in self._elisions else 0

    def title(self, word: str) -> str:
        """With its first letter a capital, if that is the same letter: ß has none."""
        for lower, raised in self._capitals.items():
            if word.startswith(lower):
                return raised + word[len(lower) :]
        raised = word[0].title()
        return raised + word[1:] if raised.lower() == word[0] else word


def parts_of(word: str) -> Sequence[str]:
    """The marks before a word of prose, the word and the marks after it. Otherwise nothing."""
    found = _PLAIN.fullmatch(word)
    return found.groups() if found else ()
