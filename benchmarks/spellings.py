"""Count the capitals that `restore` gets wrong in English: `python -m benchmarks.spellings`."""

import argparse
import re
from collections import Counter
from collections.abc import Iterable

from corpora import datasets
from corpora.documents import documents
from corpora.sources import SourceError, Sources
from spacy_sbd import Splitter
from spacy_sbd.training.corpus.document import Document

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def _words(sentences: Iterable[str]) -> list[str | None]:
    """None stands for a sentence's first."""
    found = (_WORD.findall(sentence.replace("’", "'")) for sentence in sentences)
    return [word if at else None for words in found for at, word in enumerate(words)]


def errors(texts: Iterable[Document]) -> dict[str, int]:
    """Among the words that open no sentence and are not "I"."""
    restore, counts = Splitter(mode="unpunctuated").restore, Counter[str]()
    for document in texts:
        found = re.split(r"(?<=[.?]) ", restore(datasets.unpunctuated(document).text))
        for gold, own in zip(_words(document.sentences()), _words(found), strict=True):
            if gold and own and gold.lower().split("'")[0] != "i":
                named, raised = gold != gold.lower(), own != own.lower()
                counts["names"] += named
                counts["spelt right"] += named and own == gold
                counts["missed"] += named and not raised
                counts["wrong capital"] += raised and not named
                counts["wrong acronym"] += own != gold and own.isupper() and len(own) > 1
                counts["acronym as a name"] += raised and own != gold and gold.isupper()
    return dict(counts)


def main() -> None:
    """Print the counts for the calls of Earnings-21 and the test files of GUM."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks.spellings", description=__doc__)
    parser.add_argument("--mirror", required=True, help="a folder with the corpora")
    try:
        sources = Sources(parser.parse_args().mirror)
        for name in ("en/earnings21.tar.gz", "en/en_gum-ud-test.conllu.gz"):
            print(name, errors(documents(sources, name)))
    except SourceError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
