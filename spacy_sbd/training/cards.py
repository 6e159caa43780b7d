"""Put what a user trained into a model, with an entry in the card that is true of it."""

from typing import Any

from ..lexicon.lexicon import Lexicon
from ..model import LEXICON, Model
from ..model.licence import sources_of


def with_network(model: Model, mode: str, content: bytes, data: str, *, scratch: bool) -> Model:
    """The model with a network that has learned from `data`, which is said in a few words.

    The older network's scores go. Its credits stay, unless the new one began from `scratch`.
    """
    card: dict[str, Any] = {mode: _entry(model, mode, data, scratch)}
    if scratch and "adapted" in model.card:
        card["adapted"] = [run for run in model.card["adapted"] if run.get("mode") != mode]
    return model.replace({f"{mode}.npz": content}, card)


def with_lexicon(model: Model, lexicon: Lexicon, data: str, *, scratch: bool) -> Model:
    """The same for a lexicon, which holds the older one's counts unless `scratch`."""
    entry = {**_entry(model, "lexicon", data, scratch), "words": len(lexicon)}
    return model.replace({LEXICON: lexicon.to_bytes()}, {"lexicon": entry})


def _entry(model: Model, part: str, data: str, scratch: bool) -> dict[str, Any]:
    before = [] if scratch else sources_of(model.card.get(part))
    own = {"name": data}
    return {"data": [*(credit for credit in before if credit != own), own]}
