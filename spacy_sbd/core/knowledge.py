"""What is known of a language, in a form that can be read without the interpreter lock."""

from typing import Any, final

import numpy as np

from .categories import CLASSES, WORD_CLASSES
from .columns import SETTINGS
from .counts import Counts
from .primitives import Chars, Flag, Int, View, native, native_class
from .runs import all_have
from .table import Table
from .traits import LETTER

_LISTED_ENDING: Int = 3  # as in `-str.`


@final
@native_class
class Listed:
    """Words with their classes, as bits."""

    words: Table
    bits: View

    def __init__(self, entries: Any, names: tuple[str, ...]) -> None:
        bits = [sum([1 << names.index(name) for name in set(each)]) for each in entries.values()]
        self.words, self.bits = Table(entries), View(np.array([0, *bits], np.int32))

    @native
    def classes(self, text: Chars, start: Int, stop: Int) -> Int:
        """None for a word that is not listed."""
        if not self.words.count:
            return 0
        return self.bits.ints[self.words.find(text, start, stop) + 1]


@final
@native_class
class Knowledge:
    """Made from a `Describer`. Threads share it."""

    lexicon: Counts
    abbreviations: Listed
    endings: Listed  #: of abbreviations, without their hyphen
    word_classes: Listed
    settings: Int  #: a bit for each of SETTINGS
    capital_nouns: Flag
    ordinal_period: Flag
    marked_by_spaces: Flag

    def __init__(self, known: Any) -> None:
        self.lexicon = known.lexicon.table
        self.abbreviations = Listed(known.abbreviations, CLASSES)
        endings = {key[1:]: names for key, names in known.abbreviations.items() if key[:1] == "-"}
        self.endings = Listed(endings, CLASSES)
        self.word_classes = Listed(known.word_classes, WORD_CLASSES)
        chosen = [at for at, name in enumerate(SETTINGS) if getattr(known.language, name)]
        self.settings = sum([1 << at for at in chosen])
        self.capital_nouns = bool(known.language.capital_nouns)
        self.ordinal_period = bool(known.language.ordinal_period)
        self.marked_by_spaces = bool(known.language.marked_by_spaces)

    @native
    def abbreviation(self, folded: Chars, size: Int) -> Int:
        """A word's own classes, or those of its ending (`-str.`) or its last part (`ex-Gov.`)."""
        classes = self.abbreviations.classes(folded, 0, size)
        if not classes:
            classes = self.endings.classes(folded, max(size - _LISTED_ENDING, 0), size)
        if not classes and size > 3 and not all_have(folded, 0, size, LETTER):
            part = size
            while part and folded[part - 1] not in "-'/—(":
                part -= 1
            classes = self.abbreviations.classes(folded, part, size)
        return classes
