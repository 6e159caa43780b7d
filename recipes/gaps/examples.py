"""The gaps of a language's text, each fold described by the edges of the other folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from corpora.documents import documents
from corpora.languages import Ends
from corpora.sources import Sources
from recipes.gaps import edges, text
from spacy_sbd.core.describe.gaps import GapRecorder
from spacy_sbd.core.scan.scanner import Scanner
from spacy_sbd.core.scan.sieve import GapSieve
from spacy_sbd.core.schema.candidates import Kind
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.model import Model
from spacy_sbd.networks.gaps import edge_table
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.folds import FOLDS
from spacy_sbd.training.synthesis import marked

#: People labelled these, with their ends that have no mark.
LABELLED = {"en": ("en/en_ewt-ud-train.conllu.gz", "en/gum-train.tar.gz")}
_DROPPED_STORIES = 450  # of a fold


class Gaps(NamedTuple):
    """A row of the network's inputs for each gap, whether it is an end, and its offset."""

    rows: np.ndarray
    labels: np.ndarray
    offsets: np.ndarray


@dataclass
class Prepared:
    """A language's table and sieve, and what the network is to learn of it."""

    arrays: dict[str, np.ndarray]
    taught: list[Gaps]
    #: For each source of edited text: the rows of its gaps, none an end, and its sentences.
    edited: dict[str, tuple[np.ndarray, int]]
    counted: int  #: the sentences of all its text


class Recorder:
    """Finds the gaps that a model would be asked about, with these arrays."""

    def __init__(self, model: Model, arrays: dict[str, np.ndarray]) -> None:
        self._settings = scan_rules(model, Options()).settings
        sieve = GapSieve(arrays["sieve"], model.language.cased)
        self._judge = GapRecorder(sieve, edge_table(arrays["edges"]))

    def __call__(self, document: Document) -> Gaps:
        """The gaps of a document."""
        found = Scanner(self._settings).feed(document.text, True, self._judge)
        offsets, probabilities, kinds = map(np.array, found.lists())
        offsets = offsets[(probabilities > 0.5) & (kinds != Kind.AT_STRUCTURE)]
        return Gaps(self._judge.take(), np.isin(offsets, document.ends), offsets)


def joined(found: Sequence[Document]) -> Document:
    """Documents as the paragraphs of one."""
    return marked.unmark("\n\n".join(map(marked.mark, found)))


def _sample(stories: Sequence[text.Story], random: Random) -> list[text.Story]:
    """All the news, whose headlines are real, and some of the rest; of a thin language, twice."""
    news = [story for story in stories if "ntrex" in story.source]
    rest = [story for story in stories if story.is_edited and "ntrex" not in story.source]
    return news * 2 + random.sample(rest, min(len(rest), _DROPPED_STORIES))


def prepare(sources: Sources, model: Model, seed: int) -> Prepared:
    """Count a language's text, and describe its gaps."""
    language, code = model.language, model.language.code
    stories, random = text.read(sources, model), Random(f"{seed} {code}")
    # Neighbours share their names, so a fold has them in runs.
    folds = [[s for at, s in enumerate(stories) if at // 3 % FOLDS == i] for i in range(FOLDS)]
    is_marked = Ends(code).is_marked
    sentences = [[s for story in fold for s in story.sentences if is_marked(s)] for fold in folds]
    counts = edges.counted(sentences, language)
    total, room = counts.uses.sum(axis=0), edges.room_for(counts)

    def arrays(uses: np.ndarray) -> dict[str, np.ndarray]:
        table = edges.table(counts.keys, uses, language, room)
        sieve = edges.wide_sieve(edges.by_bit(counts.keys, uses), language)
        return {"edges": table, "sieve": sieve}

    prepared = Prepared(arrays(total), [], {}, sum(map(len, sentences)))
    dropper = text.Dropper(language, random)
    for fold, uses in zip(folds, counts.uses, strict=True):
        record = Recorder(model, arrays(total - uses))
        dropped = (each for story in _sample(fold, random) for each in dropper.texts(story))
        prepared.taught.append(record(marked.unmark("\n\n".join(dropped))))
        for source in sorted({story.source for story in fold if story.is_edited}):
            plain, count = text.edited([s for s in fold if s.source == source], code, random)
            rows = record(Document(plain, ())).rows
            earlier, before = prepared.edited.get(source, (rows[:0], 0))
            prepared.edited[source] = np.vstack([earlier, rows]), before + count
    record = Recorder(model, prepared.arrays)
    prepared.taught += (record(joined(documents(sources, n))) for n in LABELLED.get(code, ()))
    prepared.arrays["sieve"] = edges.narrow_sieve(edges.by_bit(counts.keys, total), language)
    return prepared
