"""The learner of Stevenson & Gaizauskas (2000), trained to stand beside the transcript model."""

import numpy as np

from corpora import documents as corpora
from corpora.sources import Sources
from spacy_sbd import bundled
from spacy_sbd.model import Model
from spacy_sbd.papers.stevenson_gaizauskas.training import train
from spacy_sbd.training.corpus.document import Document


def ship_model(
    sources: Sources, words: int = 100_000, *, case: bool = False, seed: int = 0
) -> Model:
    """The memory-based learner with the bundled lexicon, trained on so many words of `ship` text.

    Half are from earnings calls and half from the Web Treebank. Use it as `Splitter(model=...)`.
    """
    random = np.random.default_rng(seed)
    documents = []
    for part in ("earnings", "ewt"):
        names = [name for name in corpora.training_names(sources, "en") if part in name]
        found = [document for name in names for document in corpora.documents(sources, name)]
        sentences = [
            s for index in random.permutation(len(found)) for s in found[index].sentences()
        ]
        lengths = np.cumsum([len(sentence.split()) for sentence in sentences])
        documents.append(Document.join(sentences[: lengths.searchsorted(words // 2) + 1]))
    return train(documents, bundled.load("en").lexicon, case=case, max_words=words, seed=seed)
