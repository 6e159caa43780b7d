"""A quick way over plain text. `skipping.pxd` has it for the compiler, in vector instructions."""

PLAIN = "abcdefghijklmnopqrstuvwxyz ,"


def skip_plain(text: list[str], at: int, limit: int) -> int:
    """Pass as many PLAIN characters before `limit` as is quick, which may be none."""
    return at
