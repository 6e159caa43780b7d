"""The start of `benchmarks.adaptation`: a model that has seen neither law nor other languages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from corpora import documents as corpora
from corpora.folds import divide
from corpora.lines import by_lines
from corpora.pretraining import train_network
from corpora.sources import Sources
from spacy_sbd import bundled
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.lexicon.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import ABBREVIATIONS, LANGUAGE, LEXICON, PUNCTUATED, WORDS, Model
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.folds import fold_lexicons
from spacy_sbd.training.punctuated.examples import Examples, make_examples
from spacy_sbd.training.punctuated.fit import pack_network
from spacy_sbd.training.synthesis import marked, read_examples, synthesise

WEB = "en/en_ewt-ud-train.conllu.gz"
_GENERATED = 2000  # documents in each fold
_EPOCHS = 4


def web_model(sources: Sources) -> Model:
    """An English model from one treebank of web text, and the package's examples and lists."""
    folds, tagged = divide(corpora.documents(sources, WEB)), corpora.tagged(sources, WEB)
    lexicon, unseen = fold_lexicons(islice(tagged, sum(len(d.ends) for d in f)) for f in folds)
    files = {name: bundled.read("en").files[name] for name in (LANGUAGE, ABBREVIATIONS, WORDS)}
    model = Model.create({**files, LEXICON: lexicon.to_bytes()})
    parts = [
        part
        for seed, (fold, other) in enumerate(zip(folds, unseen, strict=True))
        for part in _examples(model, fold, other, seed)
    ]
    network = train_network(Examples.concatenate(parts), epochs=_EPOCHS)
    return model.replace({PUNCTUATED: pack_network(network)})


def _examples(
    model: Model, fold: Sequence[Document], lexicon: Lexicon, seed: int
) -> Iterator[Examples]:
    """From a fold's documents and from text made of them, by a lexicon that has not seen them."""
    describer = replace(model.describer, lexicon=lexicon)
    rules = replace(scan_rules(model, Options()), starters=lexicon.starters())
    yield make_examples(_copies(fold, model.language, Random(seed)), describer, rules)
    sentences = [sentence for document in fold for sentence in document.sentences()]
    generated, describer = synthesise(describer, sentences, read_examples("en"), _GENERATED, seed)
    yield make_examples(generated, describer, rules)


def _copies(fold: Sequence[Document], language: Language, random: Random) -> Iterator[Document]:
    """The documents as they are, and in other cases and layouts."""
    for text in map(marked.mark, fold):
        lined = by_lines(text)
        restyled = (lined, marked.wrapped(lined, random))
        versions = [text, text, text, random.choice([text.lower(), text.lower(), text.upper()])]
        versions += [marked.restyled(each, random, language) for each in restyled]
        yield from map(marked.unmark, versions)
