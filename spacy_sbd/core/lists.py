"""Numbered lists that run along one line, as in `a) Cats b) Dogs`."""

import re

_MARKER = re.compile(r"(\(?)(\d{1,2}|[a-hA-H]|i{1,3}|iv|v)(\.\)?|\)) ")
_ROMAN = {"i": "ii", "ii": "iii", "iii": "iv", "iv": "v", "v": "vi"}


def next_marker(text: str, start: int) -> str:
    """The marker, with its space, that would follow the one at `start`; empty if there is none."""
    marker = _MARKER.match(text, start)
    if not marker:
        return ""
    left, label, right = marker.groups()
    following = (
        str(int(label) + 1) if label.isdigit() else _ROMAN.get(label, chr(ord(label[0]) + 1))
    )
    return f"{left}{following}{right} "
