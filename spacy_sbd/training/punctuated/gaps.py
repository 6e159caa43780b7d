"""Make a model's cuts with no mark as bold as a user's labels allow."""

from ... import arrays
from ...engine.detection import PunctuatedDetector
from ...engine.factory import scan_rules
from ...model import GAPS, Model
from ...model.manifest import MANIFEST, edited_files, make_manifest
from ...networks.window import WEIGHT_SCALE
from ...options import Options
from ..labelled import Labelled

_DOUBTS = (1, 2, 4)  # in log-odds


def without_gaps(model: Model) -> Model:
    """The model without `gaps.npz`, and without its entry in the card."""
    if GAPS not in model.files:
        return model
    files = {name: content for name, content in model.files.items() if name != GAPS}
    card = {part: entry for part, entry in model.card.items() if part != "gaps"}
    edited = edited_files(model.manifest, files)
    manifest = make_manifest(files, model.system, model.config, card, edited)
    return Model({**files, MANIFEST: manifest})


def doubting(content: bytes, doubt: float) -> bytes:
    """A `gaps.npz` whose log-odds are so much lower."""
    stored = arrays.unpack(content)
    stored["output"][-1] -= round(doubt * WEIGHT_SCALE)
    return arrays.pack(stored)


def _errors(model: Model, labelled: Labelled) -> int:
    rules = scan_rules(model, Options())

    def ends(text: str) -> set[int]:
        return set(PunctuatedDetector(rules, model.scorer).feed(text, True).ends(0.5))

    wrong = sum(len(ends(each.text) ^ set(each.ends)) for each in labelled.documents)
    return wrong + sum((each.offset in ends(each.text)) != each.is_end for each in labelled.answers)


def with_agreeing_gaps(model: Model, labelled: Labelled) -> Model:
    """The model as it is, unless fewer of these cuts, or none, make fewer errors."""
    if GAPS not in model.files:
        return model
    warier = (model.replace({GAPS: doubting(model.files[GAPS], doubt)}) for doubt in _DOUBTS)
    return min([model, *warier, without_gaps(model)], key=lambda each: _errors(each, labelled))
