"""What the English model learns from, in folds, with a lexicon for each that has not seen it."""

from dataclasses import dataclass
from itertools import chain

from corpora import documents as corpora
from corpora import raw
from corpora.folds import divide
from corpora.sources import Sources
from recipes.english import lexicon
from spacy_sbd.files import write_bytes
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.training.corpus.document import Document, ends_with_mark
from spacy_sbd.training.folds import FOLDS

_LINES = ("en/lines-ntrex.txt.xz", "en/lines-tico19.txt.xz")
_CALLS = "en/earnings22.tar.gz"
LABELLED = (
    *("en/craft-train.tar.gz", "en/en_ewt-ud-train.conllu.gz", "en/gum-train.tar.gz"),
    *(f"en/legal-CD_{name}_test.jsonl.gz" for name in ("bva", "intellectual_property", "scotus")),
)


@dataclass
class Text:
    """One fold of the sources, by their names."""

    labelled: dict[str, list[Document]]  #: by people
    known: dict[str, list[raw.Paragraphs]]  #: by the text itself

    def sentences(self) -> list[str]:
        """Every sentence."""
        labelled = (d.sentences() for d in chain(*self.labelled.values()))
        return list(chain(*labelled, *(p for d in chain(*self.known.values()) for p in d)))


def names(sources: Sources) -> list[str]:
    """The sources of the English lexicon and network."""
    return sorted({*LABELLED, *_tagged(sources), *_LINES, _CALLS, *raw.names(sources, "en")})


def _tagged(sources: Sources) -> list[str]:
    return [name for name in sources.names("en", "ship") if corpora.has_tags(name)]


def _stories(sources: Sources, name: str) -> list[raw.Paragraphs]:
    """Text with a sentence a line, as paragraphs that a heading ends."""
    stories = []
    for story in sources.text(name).split("\n\n"):
        lines = [" ".join(line.split()) for line in story.split("\n") if line.strip()]
        for start in range(0, len(lines), 60):
            paragraphs: raw.Paragraphs = [[]]
            for line in lines[start : start + 60]:
                if ends_with_mark(line):
                    paragraphs[-1].append(line)
                else:
                    paragraphs += [[line], []]
            stories.append(list(filter(None, paragraphs)))
    return stories


def folds(sources: Sources) -> list[Text]:
    """The training text."""
    labelled = {name: corpora.documents(sources, name) for name in LABELLED}
    known = raw.known(sources, "en") | {name: _stories(sources, name) for name in _LINES}
    known[_CALLS] = [[call.sentences()] for call in corpora.documents(sources, _CALLS)]
    return [
        Text(
            {name: list(divide(documents)[i]) for name, documents in labelled.items()},
            {name: documents[i::FOLDS] for name, documents in known.items()},
        )
        for i in range(FOLDS)
    ]


def lexicons(sources: Sources, texts: list[Text]) -> list[Lexicon]:
    """The whole lexicon, then each fold's. They stay in the cache until that is deleted."""
    paths = [sources.cache / "lexicons" / f"en-{index}.npz" for index in range(FOLDS + 1)]
    if not all(path.is_file() for path in paths):
        tagged = chain.from_iterable(corpora.tagged(sources, name) for name in _tagged(sources))
        built = lexicon.build(Lexicon.build(tagged), [text.sentences() for text in texts])
        for path, each in zip(paths, built, strict=True):
            write_bytes(path, each.to_bytes())
    return [Lexicon.from_bytes(path.read_bytes()) for path in paths]
