"""`token._.sbd_probability`: how likely it is that a sentence ends just before the token.

A Doc holds all its values in one table, because `Span.as_doc` copies every key of `user_data`.
The table's key has the form of a token extension's, so spaCy shifts the key's offset when it cuts
or joins Docs, and the table's own offsets count from there. A value under the token's own key,
which is where an assignment goes, comes first.
"""

from bisect import bisect_right
from collections.abc import Sequence
from struct import pack
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc, Token

EXTENSION = "sbd_probability"
_TABLE = "sbd_probabilities"
_OFFSET, _VALUE = np.dtype("<i4"), np.dtype("<f8")

#: Where the tables start, for Docs with more than _FEW keys, so that those are searched once.
_STARTS: "WeakKeyDictionary[Doc, list[int]]" = WeakKeyDictionary()
_FEW = 16


def store(doc: Doc, offsets: Sequence[int], probabilities: Sequence[float]) -> None:
    """Replace all the Doc's values with those of the tokens at these rising character offsets."""
    data: dict[Any, Any] = doc.user_data
    if data:
        _STARTS.pop(doc, None)
        for key in [*_keys(data, EXTENSION), *_keys(data, _TABLE)]:
            del data[key]
    if len(offsets):
        count = len(offsets)
        table = pack(f"<{count}i", *offsets), pack(f"<{count}d", *probabilities)
        data["._.", _TABLE, 0, None] = table


def _keys(data: dict[Any, Any], name: str) -> list[Any]:
    return [key for key in data if isinstance(key, tuple) and key[:2] == ("._.", name)]


def _table_starts(doc: Doc) -> list[int]:
    starts = _STARTS.get(doc)
    if starts is None:
        starts = sorted(key[2] for key in _keys(doc.user_data, _TABLE))
        if len(doc.user_data) > _FEW:
            _STARTS[doc] = starts
    return starts


def _get(token: Token) -> float | None:
    data: dict[Any, Any] = token.doc.user_data
    if (own := ("._.", EXTENSION, token.idx, None)) in data:
        return data[own]
    starts = _table_starts(token.doc)
    if not (count := bisect_right(starts, token.idx)):
        return None
    start = starts[count - 1]
    packed, values = data.get(("._.", _TABLE, start, None), (b"", b""))
    offsets = np.frombuffer(packed, _OFFSET)
    row = offsets.searchsorted(_OFFSET.type(token.idx - start))
    if row < len(offsets) and offsets[row] == token.idx - start:
        return np.frombuffer(values, _VALUE).item(row)
    return None


def _set(token: Token, value: float | None) -> None:
    data: dict[Any, Any] = token.doc.user_data
    data["._.", EXTENSION, token.idx, None] = value


def _get_all(doc: Doc) -> list[tuple[int, float]]:
    """(character offset, value) for each token that has one.

    `Doc.to_json` calls this, and then looks for tokens' values under their own keys only, so
    they are put there too.
    """
    found = [(token, value) for token in doc if (value := _get(token)) is not None]
    for token, value in found:
        _set(token, value)
    return [(token.idx, value) for token, value in found]


def _set_all(doc: Doc, pairs: Sequence[tuple[int, float]]) -> None:
    values = dict(sorted(pairs))
    store(doc, list(values), list(values.values()))


Token.set_extension(EXTENSION, getter=_get, setter=_set, force=True)
Doc.set_extension(EXTENSION, getter=_get_all, setter=_set_all, force=True)
