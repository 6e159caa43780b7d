"""Propose abbreviations that a language lacks: `python -m recipes.languages.abbreviations`.

A word of the labelled text is proposed if it often has a period that ends no sentence. A listed
abbreviation is proposed for the class `word` if it mostly has none. Whoever reviews
the proposals adds the good ones to the language's `abbreviations.txt`.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterable

from corpora.languages import LETTER
from corpora.sources import Sources
from recipes.languages import text
from spacy_sbd import bundled
from spacy_sbd.lexicon.abbreviations import Classes
from spacy_sbd.lexicon.lexicon import fold
from spacy_sbd.training.abbreviations import Proposal, Usage, format_entries, pairs

_WORD = re.compile(rf"(?<![^\s(\"“„«])({LETTER}+(?:\.{LETTER}+)*)(\.(?![\w.]))?")
_ROMAN = re.compile("[IVXLC]+")


def propose(sentences: Iterable[str], known: Callable[[str], object]) -> list[Proposal]:
    """The likely abbreviations of some sentences that are not `known`, the commonest first."""
    table: dict[str, Usage] = {}
    for sentence in sentences:
        for match in _WORD.finditer(sentence):
            usage = table.setdefault(fold(match[1]), Usage())
            usage.seen += 1
            if match[2]:
                usage.observe(match)
                usage.final += not any(map(str.isalnum, sentence[match.end() :]))
    return [
        Proposal(f"{usage.form}.", usage.classes(), usage.dotted, usage.seen)
        for word, usage in sorted(table.items(), key=lambda item: -item[1].dotted)
        if usage.dotted - usage.final >= max(2, usage.final, usage.seen / 4)
        if sum(map(str.isalpha, word)) <= 6 and not known(word)
        # Initials and Roman numerals are known by their shape.
        if not (usage.form.isupper() and ("." in word or len(word) == 1))
        if not _ROMAN.fullmatch(usage.form)
    ]


def also_words(sentences: Iterable[str], listed: Classes) -> list[str]:
    """The listed abbreviations that lack the class `word`, but mostly stand without a period."""
    bare: Counter[str] = Counter()
    for sentence in sentences:
        for match in _WORD.finditer(sentence[:-1].rpartition(" ")[0]):
            if not match[1].isupper() and not sentence[match.end() :].startswith(("-", "'", "’")):
                bare[fold(match[1])] += -1 if match[2] else 1
    return [
        f"{word}."
        for word, classes in listed.items()
        if bare[word] >= 2 and len(word) > 1 and "." not in word and "word" not in classes
    ]


def main() -> None:
    """The command line."""
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("lang", nargs="+", help="the codes of bundled languages")
    parser.add_argument("--mirror", help="a folder with the sources")
    args = parser.parse_args()
    for code in map(bundled.resolve, args.lang):
        stories = text.read(Sources(args.mirror), code)
        sentences = (
            sentence for story in stories if not story.is_raw for sentence in story.sentences
        )
        found = propose(sentences, bundled.read(code).describer.abbreviation_classes)
        words = also_words((s for story in stories for s in story.sentences), text.listed(code))
        print(f"# {code}\n{format_entries([*pairs(found), *((word, 'word') for word in words)])}")


if __name__ == "__main__":
    main()
