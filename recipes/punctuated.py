"""Train the networks for punctuated text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from recipes.lexicons import Fold
from spacy_sbd.bundled import DATA, GENERAL
from spacy_sbd.corpus.document import Document
from spacy_sbd.corpus.formats import END_SIGN
from spacy_sbd.engine import scan_rules
from spacy_sbd.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import Model
from spacy_sbd.options import Options
from spacy_sbd.training.punctuated.examples import Examples, make_examples
from spacy_sbd.training.synthesis import marked, read_examples, synthesise
from spacy_sbd.training.synthesis.material import holds_several

# The legal corpora make a sentence of a list marker or a page number. Here it opens its item.
_LONE_MARKER = re.compile(
    rf"(?:^|(?<=[\n{END_SIGN}]))([ \t]*(?:\(?\w{{1,3}}[.)]|\[\d+\]|\d*\*\d+)){END_SIGN}(?=[ \t])"
)
_HASTY_SHARE = 0.05


def _copies(fold: Fold, model: Model, random: Random) -> Iterator[Document]:
    """The real documents: as they are, and in other cases and layouts."""
    language = model.language
    for name, documents in fold.documents.items():
        for document in documents:
            text = marked.mark(document)
            if language.code != "en":  # these treebanks are shuffled, and have lost their layout
                pieces = text.split(END_SIGN)
                kept = (piece for piece in pieces if not holds_several(piece, model.describer))
                text = marked.by_lines(END_SIGN.join(kept))
            if "legal" in name:
                text = _LONE_MARKER.sub(r"\1", text)
            text = text.replace("\r", "")
            lined = marked.by_lines(text)
            versions = [text, text, marked.restyled(lined, random, language)]
            if "craft" not in name:  # there is plenty of it, and little that is not plain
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


def general_examples(
    general: Model, languages: list[tuple[Model, list[Fold]]], generated: int, seed: int
) -> Examples:
    """Text of every language as the general model sees it, with no lexicon.

    Generated text is full of abbreviations, so it keeps its own list of them: otherwise the model
    would learn that any unknown word may be one.
    """
    rules, random = scan_rules(general, Options()), Random(seed)
    parts = []
    for model, folds in languages:
        examples = read_examples(model.language.code)
        found, own = synthesise(model.describer, _sentences(folds[0]), examples, generated, seed)
        describer = replace(general.describer, abbreviations=own.abbreviations)
        parts.append(make_examples(found, describer, rules))
        real = list(_copies(folds[1], model, random))
        parts.append(
            make_examples(random.sample(real, min(len(real), 80)), general.describer, rules)
        )
    return Examples.concatenate([*parts, foreign_examples(general, generated // 2, seed)])


def foreign_examples(model: Model, generated: int, seed: int) -> Examples:
    """Text in many scripts, as a model sees it whose language it is not."""
    general = replace(model.describer, language=Language(GENERAL), lexicon=Lexicon.build([]))
    documents = [*read_examples("zh")[1], *read_examples("ja")[1]] * 5
    for path in sorted((DATA / GENERAL / "examples").iterdir()):
        documents += synthesise(general, [], read_examples(GENERAL, path.stem), generated, seed)[0]
    return make_examples(documents, model.describer, scan_rules(model, Options()))


def _sentences(fold: Fold) -> list[str]:
    return [s for found in fold.documents.values() for d in found for s in d.sentences()]
