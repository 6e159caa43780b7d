"""Reads a message's fields, whether it is JSON, a dict, or an object of a vendor's client."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cache
from io import IOBase, TextIOWrapper, UnsupportedOperation
from typing import Any

_NEXT_VALUE = re.compile(r"[\s\ufeff]*(?=[^\s\ufeff])").match


@cache
def _steps(path: str) -> list[tuple[str, ...]]:
    """Each name as in Python, as in protobuf's JSON, and as in AWS's."""
    pairs = [(name, name.title().replace("_", "")) for name in path.split(".")]
    return [(name, name[0] + upper[1:], upper) for name, upper in pairs]


def _step(item: Any, names: tuple[str, ...]) -> Any:
    if type(item) is dict or isinstance(item, Mapping):
        for name in names:
            if name in item:
                return item[name]
        return None
    if names[0] == "0":
        return item[0] if is_list(item) and hasattr(item, "__getitem__") and len(item) else None
    for name in names:
        if (value := getattr(item, name, None)) is not None and not callable(value):
            return value
    return None


def get(item: Any, *paths: str) -> Any:
    """The value at the first of these paths, such as "alternatives.0.words", that has one."""
    for path in paths:
        value = item
        for names in _steps(path):
            if (value := _step(value, names)) is None:
                break
        else:
            return value
    return None


def is_list(value: Any) -> bool:
    """Whether it is a list of any kind. Named tuples and pydantic's models iterate, but are not."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return False
    return not any(hasattr(type(value), name) for name in ("_fields", "model_fields", "__fields__"))


def listed(item: Any, *paths: str) -> list[Any]:
    """The first of these lists that is not empty."""
    values = (get(item, path) for path in paths)
    return next(filter(None, map(list, filter(is_list, values))), [])


def text_of(item: Any, *paths: str) -> str:
    """The first of these strings that is there."""
    return next((text for path in paths if isinstance(text := get(item, path), str)), "")


def label(item: Any, *paths: str) -> str | None:
    """The name or number of a speaker or a channel."""
    value = get(item, *paths)
    return str(value) or None if isinstance(value, str | int) else None


def seconds(value: Any) -> float | None:
    """From a number, a string such as "1.5s", a `timedelta`, or protobuf's `Duration`."""
    if isinstance(value, timedelta):
        return value.total_seconds()
    if hasattr(value, "ToTimedelta"):
        return value.ToTimedelta().total_seconds()
    number = value.removesuffix("s") or None if isinstance(value, str) else value
    found = math.nan if number is None else float(number)
    return found if math.isfinite(found) else None


def parsed(value: Any) -> Any:
    """What JSON, or an open file of it, holds. Several values in a row make a list.

    Bytes that are no characters are kept as surrogates, for whisper.cpp's reader to join.
    """
    if isinstance(value, TextIOWrapper):
        with suppress(UnsupportedOperation):  # some of it has been read
            value.reconfigure(errors="surrogateescape")
    if isinstance(value, IOBase):
        value = value.read()
    if isinstance(value, bytes):
        value = value.decode(json.detect_encoding(value), "surrogateescape")
    start = _NEXT_VALUE(value) if isinstance(value, str) else None
    if not start or value[start.end()] not in "{[":
        return value
    found, decoder = [], json.JSONDecoder(strict=False)  # whisper.cpp escapes no line break
    try:
        while start:
            item, end = decoder.raw_decode(value, start.end())
            found.append(item)
            start = _NEXT_VALUE(value, end)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the result looks like JSON, but is not: {error}") from None
    return found[0] if len(found) == 1 else found
