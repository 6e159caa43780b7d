"""The licence and the credits that go with a model's weights."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

#: The file in a saved model that states them. `python -m recipes.notice` writes its text.
NOTICE = "NOTICE.md"
NOTICE_TEXT = Path(__file__).parents[1] / "data" / NOTICE
BUNDLED_LICENCE = "CC-BY-SA-4.0"


def sources_of(entry: Any) -> list[dict[str, Any]]:
    """What a card's entry says that its part was made from. Public data has a `licence`."""
    if not isinstance(entry, dict):
        return []
    data = entry.get("data")
    own = [each for each in data if isinstance(each, dict)] if isinstance(data, list) else []
    return [*sources_of(entry.get("started from")), *own]  # format 1 nests what it was tuned from


def credits_of(card: Mapping[str, Any]) -> list[dict[str, str]]:
    """The name, url and licence of each public source of the model."""
    found = {
        (str(source.get("source", "")), str(source["licence"])): str(source.get("name", ""))
        for entry in card.values()
        for source in sources_of(entry)
        if "licence" in source
    }
    return [{"name": name, "url": url, "licence": terms} for (url, terms), name in found.items()]


def licence_of(card: Mapping[str, Any], names: Collection[str]) -> str:
    """That of the bundled weights, unless the card shows that every array is the user's own."""
    parts = [sources_of(card.get(name[:-4])) for name in names if name.endswith(".npz")]
    return "" if all(parts) and not credits_of(card) else BUNDLED_LICENCE
