"""Learn the sentence marks that a corpus uses and a model does not know."""

import unicodedata
from collections import Counter
from dataclasses import replace

from ..core.schema.marks import MARKS
from ..model import LANGUAGE, Model
from ..splitter import Splitter
from .corpus.document import CLOSERS
from .labelled import Labelled

_FEWEST = 5  # sentences that a mark must end
_LEAST_SHARE = 0.1  # of its occurrences; the network learns to tell those from the rest
#: A mark that also stands inside sentences must end this share of them. Treebanks end one in
#: fifty at a colon, and learning that doubles the errors on news.
_LEAST_ENDED = 0.05
_NEARLY_ALL = 0.9


def unknown_marks(labelled: Labelled, model: Model) -> str:
    """The punctuation and symbols that often end a sentence where the model has no candidate."""
    score = Splitter(model=model, mode="punctuated").score
    ending: Counter[str] = Counter()
    for document in labelled.documents:
        reached = set(score(document.text).offsets)
        for sentence, end in zip(document.sentences(), document.ends[:-1], strict=False):
            last = sentence.rstrip(CLOSERS)[-1:]
            if end not in reached and last and unicodedata.category(last)[0] in "PS":
                ending[last] += 1

    def is_mark(char: str) -> bool:
        uses = sum(document.text.count(char) for document in labelled.documents)
        usual = min(_LEAST_ENDED * labelled.sentences, _NEARLY_ALL * uses)
        return ending[char] >= max(_FEWEST, _LEAST_SHARE * uses, usual)

    known = {*MARKS, *model.language.marks, *model.language.doubtful_marks}
    return "".join(sorted(filter(is_mark, ending.keys() - known)))


def with_marks(model: Model, marks: str) -> Model:
    """The model with a candidate at each of these marks, for its network to decide."""
    if not marks:
        return model
    language = replace(model.language, doubtful_marks=model.language.doubtful_marks + marks)
    return model.replace({LANGUAGE: language.to_json().encode()})
