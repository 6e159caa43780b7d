"""Whether "auto" mode tells transcripts from edited text: `python -m benchmarks.auto`."""

import argparse
import re
from collections.abc import Callable, Iterable, Sequence
from html import unescape
from itertools import islice
from pathlib import Path
from random import Random

from corpora import datasets, styles
from corpora.report import Report, Target, table
from corpora.sources import SourceError, Sources
from spacy_sbd import Splitter, bundled
from spacy_sbd.transcripts import UNPUNCTUATED

#: The share of long sentences that may come out otherwise than in "punctuated" mode.
MOST_CHANGED = 1 / 200
FORMS: dict[str, Callable[[str], str]] = {
    "as it is": str,
    "without its last mark": styles.unmarked,
    "as a list item": lambda sentence: f"- {sentence}",
    "as an item without its mark": lambda sentence: (
        f"Terms\n\n1. {styles.unmarked(sentence)}\n2. x"
    ),
    "in lower case": str.lower,
    "in upper case": str.upper,
}
#: The fewest words of a short transcript, and of a long one.
SHORT, LONG = 35, 200

_BLOCK = re.compile(r"</?(?:p|claim-text|heading|li|row)\b[^>]*>")
_PROSE = re.compile(r"<(abstract|description|claims)\b.*?</\1>", re.DOTALL)


def legal_documents(folder: Path) -> list[str]:
    """The texts in the folders `contracts` and `patents`. Each clause of a claim is a paragraph."""
    texts = []
    for path in sorted([*folder.glob("contracts/**/*"), *folder.glob("patents/**/*.xml")]):
        if path.is_file():
            text = path.read_text("utf-8")
            if path.suffix == ".xml":
                prose = " ".join(" ".join(part[0] for part in _PROSE.finditer(text)).split())
                text = unescape(re.sub("<[^>]*>", "", _BLOCK.sub("\n\n", prose)))
            texts.append(text)
    if not texts:
        raise SourceError(f"{folder} has no folder of contracts or patents.")
    return texts


def long_sentences(sentences: Iterable[str], lang: str) -> list[str]:
    """Those that could be taken for a transcript."""
    spaced = bundled.load(lang).language.spaced
    return [text for text in sentences if styles.length(text, spaced) >= styles.LONG]


def changed(texts: Sequence[str], lang: str) -> dict[str, float]:
    """The share of the texts' long sentences that "auto" mode cuts, in place and in each form."""
    auto, plain = Splitter(lang), Splitter(lang, mode="punctuated")
    long, cut = [], 0
    for text in texts:
        own = long_sentences(plain.split(text), lang)
        kept = set(auto.split(text))
        long += own
        cut += sum(sentence not in kept for sentence in own)
    counts = {
        title: sum(auto.split(text) != plain.split(text) for text in map(form, long))
        for title, form in FORMS.items()
    }
    shares = {title: count / len(long) for title, count in {"in place": cut, **counts}.items()}
    return {"sentences": len(long), **shares}


def found(sentences: Sequence[str], lang: str, least: int, count: int = 100) -> dict[str, float]:
    """For each style, the share of transcripts in which "auto" mode scores the gaps."""
    auto, plain = Splitter(lang), Splitter(lang, mode="punctuated")
    spaced, random = bundled.load(lang).language.spaced, Random(0)
    runs = list(islice(styles.runs(sentences, least, spaced, random), count))
    shares = {}
    for style in styles.STYLES:
        texts = [styles.transcript(run, style, spaced, random) for run in runs]
        shares[style] = sum(auto.score(text) != plain.score(text) for text in texts) / count
    return shares


def held_back(sources: Sources, lang: str) -> tuple[list[str], list[str]]:
    """A language's edited texts, and sentences of speech, that nothing was fitted on."""
    raw = styles.sentences(sources, lang, "test", 3000)
    edited = (
        [document.text for document in datasets.load(sources, lang)]
        if lang in datasets.NAMES
        else []
    )
    edited += ["\n\n".join(own) for own in raw.values()]
    speech = [s for name, own in raw.items() if styles.is_spoken(name) for s in own]
    return edited, speech or [s for own in raw.values() for s in own]


def _table(title: str, rows: dict[str, dict[str, float]]) -> str:
    cells = [
        [name, *(str(x) if isinstance(x, int) else f"{100 * x:.2f}" for x in row.values())]
        for name, row in rows.items()
    ]
    return table(title, ["text", *next(iter(rows.values()))], cells)


def run(sources: Sources, documents: Path | None = None) -> Report:
    """Measure each language that has a word network, and any contracts and patents."""
    edited = {"court decisions": changed([d.text for d in datasets.load(sources, "scotus")], "en")}
    if documents:
        edited["contracts and patents"] = changed(legal_documents(documents), "en")
    spoken = {}
    for lang in styles.LANGUAGES:
        if UNPUNCTUATED in bundled.load(lang).files:
            texts, speech = held_back(sources, lang)
            edited[lang] = changed(texts, lang)
            spoken[f"{lang}, short"] = found(speech, lang, SHORT)
            spoken[f"{lang}, long"] = found(speech, lang, LONG, 20)
    tables = [_table("Long sentences cut, %", edited), _table("Transcripts found, %", spoken)]
    targets = [
        Target(f"{name}: share cut", max(list(row.values())[1:]), MOST_CHANGED, at_most=True)
        for name, row in edited.items()
    ]
    return Report({"edited": edited, "transcripts": spoken}, tables, targets)


def main() -> None:
    """Print the tables."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.auto", description=__doc__)
    parser.add_argument("--mirror", required=True, help="a folder with the corpora")
    parser.add_argument("--documents", type=Path, help="a folder with contracts/ and patents/")
    args = parser.parse_args()
    try:
        print(run(Sources(args.mirror), args.documents).markdown())
    except SourceError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
