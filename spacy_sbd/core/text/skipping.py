"""Quick ways over text, for the interpreter. `skipping.h` has them in vector instructions."""

PLAIN = "abcdefghijklmnopqrstuvwxyz ,-/0123456789"


def skip_plain(text: list[str], at: int, limit: int) -> int:
    """Pass as many PLAIN characters before `limit` as is quick, which may be none."""
    return at


def skip_clean(text: list[str], at: int, limit: int) -> int:
    """The same for printable ASCII other than `>`, which needs no cleaning."""
    return at


def skip_line(text: list[str], at: int, limit: int) -> int:
    """The same for all but a line break."""
    return at


def skip_unlike(text: list[str], at: int, limit: int, word: int, size: int) -> int:
    """The same for places at which the word at `word`, in either case, plainly does not start."""
    return at
