"""Build the English model's part for unpunctuated text: `python -m recipes.unpunctuated`."""

import argparse
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from thinc.api import NumpyOps
from tqdm import tqdm

from corpora import datasets
from corpora import documents as corpora
from corpora.sources import SourceError, Sources
from recipes import cards
from recipes.lexicons import TAGGER, TAGGER_CREDIT
from spacy_sbd import bundled
from spacy_sbd.corpus.document import Document, ends_with_mark
from spacy_sbd.errors import ModelError
from spacy_sbd.lexicon.tags import from_penn
from spacy_sbd.model import Model
from spacy_sbd.saving import check_destination
from spacy_sbd.training.synthesis import read_examples
from spacy_sbd.training.transcripts import train_new
from spacy_sbd.training.transcripts.examples import Source
from spacy_sbd.transcripts import UNPUNCTUATED

if TYPE_CHECKING:
    from spacy.language import Language

EPOCHS = 9
_GUM, _MASC = "en/gum-train.tar.gz", "en/masc_tagged.zip"
_UNUSED = "en/inaugural.zip"  # one of its speeches is in GUM's dev set
_WRITTEN_GENRES = ("academic", "bio", "news", "textbook", "voyage")
_CLITIC = re.compile(r" (?=(?:n['’]t|['’](?:s|re|ve|m|ll|d))\b)|(?<=\bgon) (?=na\b)", re.I)
_NOTE = re.compile(r"[(\[](?:applause|laughter)\.?[)\]]|^[A-Z][A-Z .]+:", re.I | re.M)
_END = re.compile(
    r"(?:(?<=[a-z]{3}[.?!])|(?<=\b[a-z]{2}[.?!])|(?<=\d[.?!])|(?<=[.?!]\"))\s+(?=\"?[A-Z])"
)
_TAGS = (
    "noun plural infinitive present past gerund participle modal auxiliary determiner adjective "
    "adverb wh-adverb coordinator subordinator subject pronoun wh-pronoun preposition particle "
    "proper interjection"
)
_RELATIONS = (
    "ROOT NSUBJ NSUBJPASS DOBJ POBJ ATTR ACOMP CCOMP XCOMP PCOMP ADVCL RELCL ACL CONJ MARK "
    "COMPOUND AMOD APPOS NPADVMOD PARATAXIS INTJ AUX PREP ADVMOD"
)
#: What the network learns to tell of each word besides the boundaries, each with its bit.
_FACTS = {
    fact: 1 << bit
    for bit, fact in enumerate([*_TAGS.split(), *_RELATIONS.split(), "head before", "past root"])
}


def _sentences(documents: Iterable[Document]) -> list[str]:
    return [sentence for document in documents for sentence in document.sentences()]


def _prose(sentences: Iterable[str]) -> list[str]:
    """Without headings, citations, tables and the like, which nobody says aloud."""
    return [
        sentence
        for sentence in sentences
        if ends_with_mark(sentence)
        and len(sentence) < 700
        and not sentence.isupper()
        and sum(map(str.isalpha, sentence)) > 0.62 * len(sentence)
    ]


def _masc(sources: Sources, folder: str) -> Iterator[str]:
    """MASC's sentences, with clitics joined again. Its line breaks are too noisy to use."""
    for path, data in sources.members(_MASC):
        if f"/{folder}/" in path and "/sw2" not in path:  # the phone calls have no punctuation
            for paragraph in data.decode("utf-8-sig").split("\n\n"):
                ended = re.sub(r"(?<=[.?!])_\.(?= )", "\0", " ".join(paragraph.split()) + " ")
                text = re.sub(r"_[^\s_\0]+(?= )", "", ended).replace(" ’ s ", "’s ")
                yield from map(str.strip, _CLITIC.sub("", text).split("\0"))


def _speeches(sources: Sources) -> Iterator[str]:
    """Speeches have so few abbreviations that a pattern finds their sentences."""
    for text in corpora.raw_texts(sources, "en/state_union.zip"):
        for line in _NOTE.sub("", text).splitlines():
            yield from _END.split(line.strip())


def gather(sources: Sources) -> dict[str, Source]:
    """The training text, in parts that are weighted against each other."""

    def read(name: str, genres: Collection[str] | None = None) -> list[str]:
        return _sentences(corpora.documents(sources, name, genres=genres))

    legal = [name for name in corpora.training_names(sources, "en") if "legal" in name]
    written, documents = read_examples("en")
    return {
        "calls": Source(read("en/earnings22.tar.gz"), 1.0, 0.25),
        "GUM, spoken": Source(read(_GUM, corpora.SPOKEN_GENRES), 2.5, 0.35),
        "MASC, spoken": Source(_prose(_masc(sources, "spoken")), 1.8, 0.35),
        "GUM, written": Source(_prose(read(_GUM, _WRITTEN_GENRES)), 1.5, 0.7),
        "MASC, written": Source(_prose(_masc(sources, "written")), 1.3, 0.7),
        "web": Source(_prose(read("en/en_ewt-ud-train.conllu.gz")), 1.3, 0.7),
        "speeches": Source(_prose(_speeches(sources)), 1.0, 0.6),
        "law": Source(_prose(s for name in legal for s in read(name)), 1.0, 0.7),
        "science": Source(_prose(read("en/craft-train.tar.gz")), 0.3, 0.7),
        "examples": Source(_prose(written + _sentences(documents)), 1.5, 1.0),
    }


def load_parser() -> "Language":
    """The pipeline whose tags and relations the network learns on the side."""
    import spacy

    if not spacy.util.is_package(TAGGER):
        raise SourceError(f"This recipe needs a parser: python -m spacy download {TAGGER}")
    nlp: Any = spacy.load(TAGGER, enable=["tok2vec", "tagger", "parser"])
    for name in ("tok2vec", "tagger"):
        for node in nlp.get_pipe(name).model.walk():
            node.ops = NumpyOps(use_blis=False)  # faster
    return nlp


def with_syntax(source: Source, nlp: "Language") -> Source:
    """The source with a parser's view of each word, which it took with all marks in place."""
    hints = []
    for doc in nlp.pipe(source.sentences, batch_size=256):
        bits = np.zeros(len(doc.text), np.int64)
        root = next(token.i for token in doc if token.dep_ == "ROOT")
        for token in doc:
            facts = [from_penn(token.text, token.tag_), token.dep_.upper()]
            facts += ["head before"] * (token.head.i < token.i) + ["past root"] * (token.i >= root)
            bits[token.idx : token.idx + len(token)] = sum(_FACTS.get(fact, 0) for fact in facts)
        hints.append(bits)
    return replace(source, hints=hints)


def with_card(sources: Sources, model: Model, content: bytes) -> Model:
    """The model with this part, and with its data and its scores on the test sets in the card."""
    model = model.replace({UNPUNCTUATED: content})
    scores = cards.scores(sources, model, "unpunctuated", datasets.TRANSCRIPTS)
    names = [name for name in corpora.training_names(sources, "en") if name != _UNUSED]
    parser = {**TAGGER_CREDIT, "name": f"{TAGGER} (tagger and parser)"}
    data = [*cards.credits(sources, names), parser, cards.EXAMPLES_CREDIT]
    return model.replace({}, card={"unpunctuated": {"data": data, "scores": scores}})


def build(sources: Sources, model: Model, seed: int = 0, epochs: int = EPOCHS) -> Model:
    """The English model with a new part for unpunctuated text, trained on the model's lexicon."""
    nlp = load_parser()
    parts = tqdm(gather(sources).values(), "Parsing", disable=None)
    parsed = [with_syntax(part, nlp) for part in parts]
    with tqdm(desc="Training", disable=None) as bar:

        def progress(done: int, total: int, loss: float) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return with_card(sources, model, train_new(model, parsed, epochs, seed, progress))


def main() -> None:
    """Add the part to the bundled English model, and save that."""
    parser = argparse.ArgumentParser(prog="python -m recipes.unpunctuated", description=__doc__)
    parser.add_argument("--mirror", help="a folder with the sources; without it they are fetched")
    parser.add_argument("--output", type=Path, default=bundled.DATA / "en", help="a model folder")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    args = parser.parse_args()
    try:
        check_destination(args.output)
        model = build(Sources(args.mirror), bundled.load("en"), args.seed, args.epochs)
        model.write(args.output)
    except (SourceError, ModelError) as error:
        parser.exit(1, f"{error}\n")
    print(model.card["unpunctuated"]["scores"])


if __name__ == "__main__":
    main()
