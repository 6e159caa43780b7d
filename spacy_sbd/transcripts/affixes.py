"""Stems and endings: what a network knows of a word that is not in its vocabulary."""

from collections.abc import Mapping, Sequence
from itertools import count, repeat
from operator import add

import numpy as np

from .. import arrays

#: In letters, or in a script without spaces, in units.
LONGEST_AFFIX, LONGEST_RUN = 14, 4
#: The columns of a word's affixes. An elided word is the "l'" of "l'école".
ELIDED, STEM, ENDING = range(3)


class Affixes:
    """Rows of `embed.affixes`: 0 for none, then the stems, then the endings.

    With `characters` the units are characters, and an ending is a run of them that ends in one.
    """

    def __init__(self, stems: Sequence[str], endings: Sequence[str], characters: bool) -> None:
        self.stems = dict(zip(stems, count(1)))
        self.endings = dict(zip(endings, count(1 + len(stems))))
        self.size = 1 + len(stems) + len(endings)
        self.characters = characters

    @classmethod
    def read(cls, stored: Mapping[str, np.ndarray]) -> "Affixes | None":
        """Those of a network's file, if it has any."""
        if "embed.affixes" not in stored:
            return None
        stems, endings = (arrays.to_strings(stored[name]) for name in ("stems", "endings"))
        return cls(stems, endings, bool(stored["characters"]))

    def stored(self) -> dict[str, np.ndarray]:
        """The arrays that `read` takes."""
        stems, endings = map(arrays.from_strings, (self.stems, self.endings))
        return {"stems": stems, "endings": endings, "characters": np.array(self.characters)}

    def of_words(self, entries: Sequence[str]) -> np.ndarray:
        """For each word, the rows of what is elided before it, and its longest stem and ending."""
        if self.characters:
            return np.zeros((len(entries), 3), np.intp)
        return np.array(list(map(self._of_word, entries)), np.intp).reshape(-1, 3)

    def _of_word(self, word: str) -> tuple[int, int, int]:
        stems, endings = self.stems, self.endings
        cut = word.find("'", 0, -1) + 1
        if elided := stems.get(word[:cut], 0):
            word = word[cut:]
        stem = word[:LONGEST_AFFIX]
        while stem and stem not in stems:
            stem = stem[:-1]
        ending = word[1:][-LONGEST_AFFIX:]
        while ending and ending not in endings:
            ending = ending[1:]
        return elided, stems.get(stem, 0), endings.get(ending, 0)

    def of_run(self, entries: Sequence[str]) -> np.ndarray:
        """For each of some characters that follow each other, the row of its longest ending."""
        rows, runs = np.zeros(len(entries), np.intp), entries
        for before in range(1, min(LONGEST_RUN, len(entries))):
            runs = list(map(add, runs, entries[before:]))
            found = np.fromiter(map(self.endings.get, runs, repeat(0)), np.intp, len(runs))
            np.copyto(rows[before:], found, where=found > 0)
        return rows
