"""Score English cuts and restoring on held-back text: `python -m benchmarks.restoring`."""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np

from corpora import datasets
from corpora import documents as corpora
from corpora.sources import SourceError, Sources
from recipes.unpunctuated.text import podcasts
from spacy_sbd import Splitter
from spacy_sbd.networks import word
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.evaluation.metrics import score_sentences
from spacy_sbd.training.transcripts import spelling

TAGGER = "en_core_web_sm"
#: The teacher's logits from which it cuts and restores: the best on the dev sets.
_TEACHER = {word.END: -0.5, word.COMMA: -0.7, word.QUESTION: -0.6, word.CAPITAL: -0.5}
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


def teacher_reading(work: Path) -> Callable[[str], Reading]:
    """The same for the teacher in a work folder of the recipe."""
    import torch

    from recipes.unpunctuated.steps import DEVICE, PRECISION
    from recipes.unpunctuated.teacher import Pieces, Teacher

    teacher = Teacher()
    teacher.load_state_dict(torch.load(work / "teacher.pt", DEVICE, weights_only=True)["teacher"])
    teacher.to(DEVICE, PRECISION)

    def read(text: str) -> Reading:
        types, words = np.unique(text.split(), return_inverse=True)
        logits = teacher.read(Pieces(types.tolist()), words, None)
        ends, commas, questions, capitals = (logits[:, i] >= t for i, t in _TEACHER.items())
        first = np.append(True, ends[:-1])
        return np.column_stack([ends, commas & ~ends, questions & ends, capitals | first])

    return read


def _cut(read: Callable[[str], Reading], text: str) -> list[str]:
    words, stops = text.split(), np.flatnonzero(read(text)[:-1, 0]) + 1
    return [" ".join(words[a:b]) for a, b in pairwise([0, *stops, len(words)])]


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


def main() -> None:
    """Print the figures of docs/transcripts.md."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror", required=True, help="a folder with the sources")
    parser.add_argument("--model", help="a model folder; the bundled model by default")
    parser.add_argument("--work", type=Path, help="the recipe's folder, to score its teacher too")
    args = parser.parse_args()
    try:
        sources = Sources(args.mirror)
        speech = {"podcasts": podcasts(sources)}
    except SourceError as error:
        parser.exit(1, f"{error}\n")
    speech["earnings21"] = corpora.documents(sources, "en/earnings21.tar.gz")
    sets = {name: datasets.load(sources, name) for name in _SETS}
    sets["podcasts"] = list(map(datasets.unpunctuated, speech["podcasts"]))
    splitter = Splitter(mode="unpunctuated", model=args.model)
    systems: dict[str, tuple] = {"ours": (splitter.split, partial(our_reading, splitter))}
    if args.work:
        read = cache(teacher_reading(args.work))
        systems["teacher"] = partial(_cut, read), read
    for system, (split, read) in systems.items():
        for name, documents in sets.items():
            score = score_sentences(documents, [split(d.text) for d in documents])
            figures = score.f1, score.precision, score.recall, score.sents_f
            print(
                system,
                name,
                "F1, P, R, F1 of whole sentences:",
                np.round(100 * np.array(figures), 1),
            )
        for name, documents in speech.items():
            print(system, name, restoring_scores(documents, read))
    if find_spec(TAGGER):
        print(TAGGER, tagging_scores(speech["podcasts"], splitter))


if __name__ == "__main__":
    main()
