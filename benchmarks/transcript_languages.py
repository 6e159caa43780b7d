"""Cuts and restoring in the transcripts of other languages, on sources that were held back."""

from collections.abc import Sequence
from statistics import mean

import numpy as np

from benchmarks.report import Report, Target, number, table
from benchmarks.scoring import score_sentences
from corpora import transcripts
from corpora.sources import Sources
from spacy_sbd import Splitter, bundled
from spacy_sbd.model import Model
from spacy_sbd.training.corpus.document import Document
from spacy_sbd.training.transcripts import spelling
from spacy_sbd.transcripts import UNPUNCTUATED

_NEWS, _NEWS_MEAN, _NEWS_LEAST = ("de", "fr", "ru", "pl"), 65, 55
#: The least F1 on a kind of text that was not trained on: in general, and in some languages.
_TARGETS = {"ends": (58, {"ja": 80, "zh": 50}), "commas": (50, {}), "capitals": (75, {"de": 90})}
_TITLES = {
    "ends": "Boundary F1",
    "commas": "F1 of commas",
    "capitals": "F1 of capitalised words",
    "names": "F1 of capitals inside sentences",
}


def _f1(gold: np.ndarray, found: np.ndarray) -> float | None:
    return 200 * int((gold & found).sum()) / int(gold.sum() + found.sum()) if gold.any() else None


def _written(sentences: Sequence[str], characters: bool) -> np.ndarray:
    """For each word, whether a comma follows, whether it has a capital, and whether it is first."""
    types: dict[str, int] = {}
    words, marks = spelling.spell(sentences, spelling.spellings(characters)[0], types)
    capitals = np.array([word != word.lower() and not characters for word in types])[words]
    commas = np.isin(marks, (spelling.COMMA, spelling.ITEM))
    return np.column_stack([commas, capitals, np.roll(marks >= spelling.STOP, 1)])


def scores(model: Model, documents: Sequence[Document]) -> dict[str, float | None]:
    """F1 of each thing that is found again in the documents, in lower case and without marks."""
    splitter, characters = Splitter(model=model, mode="unpunctuated"), not model.language.spaced
    bare = list(map(spelling.as_transcript, documents))
    cut = [splitter.split(document.text) for document in bare]
    gold, found, opened = (
        np.concatenate([_written(sentences, characters) for sentences in texts])
        for texts in (
            (document.sentences() for document in documents),
            ([splitter.restore(document.text)] for document in bare),
            cut,
        )
    )
    inner = ~gold[:, 2] & ~opened[:, 2]
    return {
        "ends": 100 * score_sentences(bare, cut).f1,
        "commas": _f1(gold[:, 0], found[:, 0]),
        "capitals": _f1(gold[:, 1], found[:, 1]),
        "names": _f1(gold[inner, 1], found[inner, 1]),
    }


def run(sources: Sources) -> Report:
    """Score every bundled word network but the English one."""
    codes = [c for c in bundled.languages() if (bundled.DATA / c / UNPUNCTUATED).is_file()]
    results = {
        code: {
            title: scores(bundled.load(code), documents)
            for title, documents in transcripts.tests(sources, code).items()
        }
        for code in codes
        if code != "en"
    }
    sets = list(dict.fromkeys(title for found in results.values() for title in found))
    report = Report({"languages": results})
    for key, title in _TITLES.items():
        rows = (
            [code, *(number(found.get(name, {}).get(key), ".1f") for name in sets)]
            for code, found in results.items()
        )
        report.tables.append(table(title, ["language", *sets], rows))
    if news := [results[code]["news"]["ends"] or 0 for code in _NEWS if code in results]:
        what = f"F1 on the news of {', '.join(_NEWS)}"
        report.targets.append(Target(f"mean {what}", mean(news), _NEWS_MEAN))
        report.targets.append(Target(f"least {what}", min(news), _NEWS_LEAST))
    for code, found in results.items():
        name = "guides" if "guides" in found else "treebank"
        for key, (usual, own) in _TARGETS.items():
            if (measured := found[name][key]) is not None:
                report.targets.append(
                    Target(f"{code}: {key} in {name}", measured, own.get(code, usual))
                )
    return report
