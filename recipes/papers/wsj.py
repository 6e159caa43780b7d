"""The papers' corpora: Wall Street Journal text with its sentence ends, and the Brown lexicon."""

import re
from collections.abc import Iterator, Sequence

from corpora.sources import Sources
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.training.corpus.document import Document, cut_into_documents
from spacy_sbd.training.evaluation.metrics import align
from spacy_sbd.training.tagged import parse_tagged_text

BROWN, TREEBANK, CONLL = "en/brown.zip", "en/treebank.zip", "en/conll2000.zip"

#: A sentence as (token, Penn tag).
Sentence = list[tuple[str, str]]

_LEAF = re.compile(r"\(([^\s()]+) ([^\s()]+)\)")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}
_OPENERS = ("``", "`", "-LRB-", "-LCB-", "#")
_ATTACHED = re.compile(r"[.,;:?!%']|''|-R[RC]B-|n't|'(?:s|re|ve|ll|m|d)", re.IGNORECASE)


def brown_lexicon(sources: Sources) -> Lexicon:
    """Tag counts from the whole Brown corpus."""
    return Lexicon.build(
        sentence
        for path, data in sources.members(BROWN)
        if re.fullmatch(r"brown/c[a-r]\d\d", path)
        for sentence in parse_tagged_text(data.decode(), tagset="brown", skip_untagged=True)
    )


def parsed_articles(sources: Sources) -> dict[str, list[Sentence]]:
    """The sentences of each Treebank article, from its parse trees."""
    return {
        path[-12:-4]: [
            [(word, tag) for tag, word in _LEAF.findall(tree) if tag != "-NONE-"]
            for tree in re.split(r"^\(", data.decode(), flags=re.MULTILINE)[1:]
        ]
        for path, data in sources.members(TREEBANK)
        if path.endswith(".mrg")
    }


def raw_articles(sources: Sources) -> dict[str, Document]:
    """Each Treebank article without its `.START` header, with a sentence for each line."""
    return {
        path[-8:]: Document.join(
            " ".join(line.split())
            for line in data.decode("latin-1").replace(".START", "").split("\n")
        )
        for path, data in sources.members(TREEBANK)
        if "/raw/wsj_" in path
    }


def treebank_documents(sources: Sources) -> list[Document]:
    """The raw articles, with the sentence ends of their parse trees.

    The lines of the raw files were made by a program, which never broke before a quotation mark;
    the Treebank's annotators corrected that in the trees.
    """
    parsed = parsed_articles(sources)
    return [_with_ends(raw.text, parsed[name]) for name, raw in raw_articles(sources).items()]


def _with_ends(text: str, sentences: Sequence[Sentence]) -> Document:
    """The trees lack a few quotation marks, so each end moves to the nearest space."""
    spaces = [match.start() for match in re.finditer(r" |\Z", text)]
    ends = align(text, map(detokenize, sentences))
    return Document.from_cuts(text, (min(spaces, key=lambda at: abs(at - end)) for end in ends))


def conll_documents(sources: Sources) -> list[Document]:
    """The CoNLL-2000 sentences as running text. The files mark no articles."""
    return cut_into_documents([(" ", detokenize(s)) for s in _conll_sentences(sources)])


def _conll_sentences(sources: Sources) -> Iterator[Sentence]:
    for path, data in sources.members(CONLL):
        if path.endswith(".txt"):
            for block in data.decode().strip().split("\n\n"):
                yield [(word, tag) for word, tag, _ in map(str.split, block.split("\n"))]


def detokenize(sentence: Sentence) -> str:
    """Undo the Treebank's tokenization, and write the sentence as the raw files would.

    The tokenizer gave an abbreviation at the end of a sentence a second period (`U.S. .`), which
    would give the answer away.
    """
    text, previous = "", "``"
    for token, _ in sentence:
        if token == "." and previous.endswith(".") and previous != "...":
            continue
        attached = (
            previous in _OPENERS or previous.endswith("$") or bool(_ATTACHED.fullmatch(token))
        )
        if token == "''" and previous == "'":
            attached = False
        written = _ESCAPES.get(token, token).replace("\\", "").replace("...", ". . .")
        text += written if attached else f" {written}"
        previous = token
    return text.replace(" . . ..", ". . . .")
