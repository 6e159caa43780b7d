"""The seam between the scanner and whatever judges its candidates."""

from .keys import Keys
from .primitives import Chars, Int, fallible, native_class
from .window import Window

#: What `settle` gives for a candidate that is not plain.
UNSETTLED: Int = -2


@native_class
class Judge:
    """Is asked about each candidate. Its answers are steps of the sigmoid's table."""

    keys: Keys

    def __init__(self) -> None:
        self.keys = Keys()

    @fallible
    def settle(self, text: Chars, window: Window) -> Int:
        """The answer for a plain candidate, before its keys are spelled."""
        return UNSETTLED

    @fallible
    def judge(self) -> Int:
        """The answer for the same candidate, if it is not plain. Its window is in `keys`."""
        return 0
