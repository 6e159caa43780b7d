"""The seam between the scanner and whatever judges its candidates."""

import cython

from ..schema import keys as schema
from ..schema.keys import Feature, Key

if not cython.compiled:
    from ..schema.candidates import UNSETTLED
    from ..schema.keys import KeyKind
    from ..text.memory import Chars, Int, code_of, to_str
    from .found import Found
    from .keys import Keys
    from .sieve import GapSieve
    from .site import Site

_KINDS = tuple(schema.KeyKind)


class Judge:
    """Is asked about each candidate. Its answers are steps of the sigmoid's table."""

    def __init__(self) -> None:
        self.keys, self.sieve = Keys(), GapSieve()

    def settle(self, text: Chars, site: Site) -> Int:
        """The answer for a plain candidate, before its keys are spelled, or else UNSETTLED."""
        return UNSETTLED

    def defer(self, index: Int) -> Int:
        """The answer for now, for one that is not plain. Its window has been added to `keys`."""
        return 0

    def judge(self, found: Found) -> Int:
        """Raise the deferred answers, by their `index`, and empty `keys`."""
        self.keys.count = self.keys.size = 0
        return 0

    def judge_gap(self, text: Chars, site: Site, end: Int, word: Int) -> Int:
        """The answer for a gap that `sieve` has passed, from `end` to the next word."""
        return 0


class Recorder(Judge):
    """The judge for training and explaining: it collects the keys of every window, in order."""

    def __init__(self) -> None:
        Judge.__init__(self)
        self.seen: list[Key] = []

    def judge(self, found: Found) -> Int:
        """Keep the windows."""
        with cython.gil:
            self._keep()
        return Judge.judge(self, found)

    def _keep(self) -> None:
        letters = self.keys.letters.chars
        for slot in range(self.keys.count):
            start, stop = self.keys.starts.ints[slot], self.keys.starts.ints[slot + 1]
            kind, text = code_of(letters[start]), to_str(letters, start + 1, stop)
            if kind == KeyKind.TOKEN:
                self.seen.append(text)
            else:
                value = text if kind < KeyKind.CONTEXT else tuple(text.encode())
                self.seen.append(Feature(_KINDS[kind], value))

    def take(self) -> list[Key]:
        """The keys since the last call."""
        seen, self.seen = self.seen, []
        return seen
