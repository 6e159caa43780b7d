"""Score English cuts and restoring on held-back text: `python -m benchmarks.restoring`."""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.util import find_spec

import numpy as np

from benchmarks.scoring import score_sentences
from corpora import datasets, podcasts
from corpora import documents as corpora
from corpora.sources import SourceError, Sources
from spacy_sbd import Splitter
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.transcripts import spelling

TAGGER = "en_core_web_sm"
_TAGGED = 30_000  # characters of each document
_SETS = ("earnings21", "gum-spoken-test", "news-unpunctuated")

#: For each word: whether a sentence ends, a comma or a question mark follows, and it has a capital.
Reading = np.ndarray


def reading(sentences: Iterable[str]) -> Reading:
    """What some sentences have, for the words that `datasets.unpunctuated` leaves of them."""
    types: dict[str, int] = {}
    words, marks = spelling.spell(sentences, spelling.PARTED, types)
    capitals = np.array([text != text.lower() for text in types])[words]
    columns = marks >= spelling.STOP, marks == spelling.COMMA, marks == spelling.QUESTION, capitals
    return np.column_stack(columns)


def _f1(gold: np.ndarray, found: np.ndarray) -> float:
    return round(200 * int((gold & found).sum()) / max(int(gold.sum() + found.sum()), 1), 1)


def restoring_scores(documents: Sequence[Document], read: Callable[[str], Reading]) -> dict:
    """F1 for each thing that is restored. Names are the capitals that no rule would give."""
    texts = [datasets.unpunctuated(document).text for document in documents]
    gold = np.concatenate([reading(document.sentences())[:-1] for document in documents])
    found = np.concatenate([read(text)[:-1] for text in texts])
    titles = "ends", "commas", "question marks", "capitalised words"
    scores = {title: _f1(gold[:, i], found[:, i]) for i, title in enumerate(titles)}
    pronouns = np.array([w.split("'")[0] == "i" for text in texts for w in text.split()[:-1]])
    inner = ~pronouns & ~np.append(True, gold[:-1, 0] | found[:-1, 0])
    return {**scores, "names": _f1(gold[inner, 3], found[inner, 3])}


def our_reading(splitter: Splitter, text: str) -> Reading:
    """What `restore` makes of a text."""
    return reading(re.split(r"(?<=[.?]) ", splitter.restore(text)))


def tagging_scores(documents: Sequence[Document], splitter: Splitter) -> dict[str, dict]:
    """How far a tagger's views of the bare and the restored text agree with the original's."""
    import spacy

    nlp = spacy.load(TAGGER, enable=["tok2vec", "tagger", "ner"])

    def view(text: str) -> tuple[dict, set]:
        doc = nlp(text)
        place = np.cumsum([0, *map(str.isalnum, text)]).tolist()  # in letters and digits
        tags = {(place[t.idx], place[t.idx + len(t)]): t.tag_ for t in doc}
        entities = {(place[e.start_char], place[e.end_char], e.label_) for e in doc.ents}
        return {span: tag for span, tag in tags.items() if span[0] < span[1]}, entities

    counts: dict[str, Counter[str]] = {"bare": Counter(), "restored": Counter()}
    for document in documents:
        original = " ".join(document.text[:_TAGGED].split()[:-1])
        bare = " ".join(found for found, _ in spelling.JOINED.findall(original.lower()))
        tags, entities = view(original)
        for title, text in (("bare", bare), ("restored", splitter.restore(bare))):
            own_tags, own = view(text)
            counts[title].update(same=len(tags.items() & own_tags.items()), tags=len(tags))
            counts[title].update(both=len(entities & own), entities=len(entities) + len(own))
    return {
        title: {
            "tags": round(100 * count["same"] / count["tags"], 1),
            "entities": round(200 * count["both"] / count["entities"], 1),
        }
        for title, count in counts.items()
    }


def show(
    sources: Sources, split: Callable[[str], list[str]], read: Callable[[str], Reading]
) -> None:
    """Print the scores of a system's cuts, and of its restoring."""
    speech = {
        "podcasts": podcasts.held_back(sources),
        "earnings21": corpora.documents(sources, "en/earnings21.tar.gz"),
    }
    sets = {name: datasets.load(sources, name) for name in _SETS}
    sets["podcasts"] = list(map(datasets.unpunctuated, speech["podcasts"]))
    for name, documents in sets.items():
        score = score_sentences(documents, [split(d.text) for d in documents])
        figures = np.round(
            100 * np.array([score.f1, score.precision, score.recall, score.sents_f]), 1
        )
        print(name, "F1, P, R, F1 of whole sentences:", figures)
    for name, documents in speech.items():
        print(name, restoring_scores(documents, read))


def main() -> None:
    """Print the English figures of docs/transcripts.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror", required=True, help="a folder with the sources")
    parser.add_argument("--model", help="a model folder; the bundled model by default")
    args = parser.parse_args()
    splitter = Splitter(mode="unpunctuated", model=args.model)
    try:
        sources = Sources(args.mirror)
        show(sources, splitter.split, partial(our_reading, splitter))
        if find_spec(TAGGER):
            print(TAGGER, tagging_scores(podcasts.held_back(sources), splitter))
    except SourceError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
