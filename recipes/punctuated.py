"""The examples of the small English model that `recipes.adaptation` starts from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from spacy_sbd.corpus.document import Document
from spacy_sbd.engine import scan_rules
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import Model
from spacy_sbd.options import Options
from spacy_sbd.training.punctuated.examples import Examples, make_examples
from spacy_sbd.training.synthesis import marked, read_examples, synthesise

_HASTY_SHARE = 0.05


@dataclass
class Fold:
    """Documents by source, and a lexicon that has not seen them."""

    documents: dict[str, list[Document]]
    lexicon: Lexicon


def _copies(fold: Fold, model: Model, random: Random) -> Iterator[Document]:
    """The real documents: as they are, and in other cases and layouts."""
    language = model.language
    for documents in fold.documents.values():
        for document in documents:
            text = marked.mark(document)
            text = text.replace("\r", "")
            lined = marked.by_lines(text)
            versions = [text, text, marked.restyled(lined, random, language)]
            versions += [text, random.choice([text.lower(), text.lower(), text.upper()])]
            if language.spaced:
                versions.append(marked.restyled(marked.wrapped(lined, random), random, language))
            yield from map(marked.unmark, versions)


def fold_examples(model: Model, folds: list[Fold], generated: int, seed: int) -> Examples:
    """Examples from the folds' own documents, and from `generated` documents made of them."""
    parts = []
    examples = read_examples(model.language.code)
    for index, fold in enumerate(folds):
        random = Random(f"{seed} {index}")
        describer = replace(model.describer, lexicon=fold.lexicon)
        rules = replace(scan_rules(model, Options()), starters=fold.lexicon.starters())
        parts.append(make_examples(_copies(fold, model, random), describer, rules))
        count, fold_seed = generated // len(folds), random.getrandbits(32)
        documents, describer = synthesise(describer, _sentences(fold), examples, count, fold_seed)
        hasty = int(count * _HASTY_SHARE)
        parts.append(make_examples(documents[:hasty], describer, replace(rules, hasty=True)))
        parts.append(make_examples(documents[hasty:], describer, rules))
    return Examples.concatenate(parts)


def _sentences(fold: Fold) -> list[str]:
    return [s for found in fold.documents.values() for d in found for s in d.sentences()]
