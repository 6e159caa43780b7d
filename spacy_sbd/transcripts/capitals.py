"""Whether a word that gets a capital is a name or an acronym: Ira or IRA.

The evidence is how the word was spelt in cased text or else its letters, and the words around it.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from .. import arrays

#: The arrays that are stored with a word network. Logits are whole multiples of 1/SCALE.
KEYS, LOGITS, SCALE = "spelling.keys", "spelling.logits", 16
#: A longer word has its commonest spelling, whatever the context.
LONGEST_ACRONYM = 6
#: What stands for the words beyond a sentence's ends.
EDGE = "."


def letter_keys(word: str) -> Iterator[str]:
    """What a word's own letters say: one that is short, or hard to pronounce, is an acronym."""
    padded = f"<{word}>"
    yield f"#{len(word)}"
    for size in (1, 2, 3):
        yield from (f"#{padded[at : at + size]}#" for at in range(len(padded) - size + 1))


def context_keys(around: Sequence[str]) -> tuple[str, str, str]:
    """From the two words before a word, and the one after it."""
    far, before, after = around
    return f"{before} _", f"{far} {before} _", f"_ {after}"


def may_be_acronym(word: str) -> bool:
    """Whether the choice between a name and an acronym is open for a word."""
    return 2 <= len(word) <= LONGEST_ACRONYM and word.isalnum()


class Acronyms:
    """For words, letters and contexts, the logit of an acronym as against a name."""

    def __init__(self, stored: Mapping[str, np.ndarray]) -> None:
        logits = (stored[LOGITS] / SCALE).tolist()
        self._logits = dict(zip(arrays.to_strings(stored[KEYS]), logits, strict=True))

    def of_word(self, word: str) -> float:
        """Whatever the context."""
        known = self._logits.get(word)
        return (
            sum(self._logits.get(key, 0) for key in letter_keys(word)) if known is None else known
        )

    def of_context(self, around: Sequence[str]) -> float:
        """What is added to that."""
        return sum(self._logits.get(key, 0) for key in context_keys(around))
