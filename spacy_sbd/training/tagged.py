"""Read part-of-speech corpora as sentences of (word, fine tag), to build a lexicon from."""

from collections.abc import Callable, Iterable, Iterator

from ..files import StrPath, extension, read_text
from ..lexicon.tags import PENN_TAGS, UD_TAGS, from_brown, from_penn, from_ud
from .corpus.conllu import conllu_sentences
from .corpus.document import CorpusError
from .corpus.files import corpus_files, numbered_lines

TaggedSentence = list[tuple[str, str]]

EXTENSIONS = (".conllu", ".txt", ".pos", ".tagged", "")
TAGSETS: dict[str, Callable[[str, str], str]] = {
    "penn": lambda word, tag: from_penn(word, tag.upper()),
    "brown": lambda word, tag: from_brown(word, tag.lower()),
    "ud": lambda word, tag: from_ud(word, tag.upper()),
}
# The share of a file's tags that must belong to a tag set for it to be that set.
_MOST = 0.9


def read_tagged(path: StrPath, *, tagset: str = "penn") -> Iterator[TaggedSentence]:
    """Read a file or a folder of CoNLL-U, or of word/TAG text in the given tag set."""
    for file in corpus_files(path, EXTENSIONS):
        if extension(file) == ".conllu":
            yield from parse_tagged_conllu(read_text(file), source=file)
        else:
            yield from parse_tagged_text(read_text(file), tagset=tagset, source=file)


def parse_tagged_conllu(
    lines: str | Iterable[str], *, source: object = "<text>"
) -> Iterator[TaggedSentence]:
    """Read CoNLL-U by its XPOS column if that holds Penn tags, otherwise by UPOS and FEATS.

    A multiword token (don't, zum) is given as it is written, with the tag of its first part.
    """
    sentences = [s.tokens for s in conllu_sentences(lines, source) if s.tokens]
    tokens = [token for sentence in sentences for token in sentence]
    if sum(token.xpos in PENN_TAGS for token in tokens) >= _MOST * len(tokens):
        for sentence in sentences:
            yield [(t.form, from_penn(t.form, t.xpos)) for t in sentence]
    elif any(token.upos in UD_TAGS for token in tokens):
        for sentence in sentences:
            yield [(t.form, from_ud(t.form, t.upos, t.feats.strip("_"))) for t in sentence]
    else:
        raise CorpusError("it has neither Universal tags (UPOS) nor Penn tags (XPOS)", source)


def parse_tagged_text(
    lines: str | Iterable[str],
    *,
    tagset: str = "penn",
    source: object = "<text>",
    skip_untagged: bool = False,
) -> Iterator[TaggedSentence]:
    """Read a sentence a line of word/TAG or word_TAG, in the tag set "penn", "brown" or "ud".

    A word with no tag is an error, unless `skip_untagged` is set.
    """
    if tagset.lower() not in TAGSETS:
        raise ValueError(f"tagset must be one of {', '.join(TAGSETS)}, not {tagset!r}")
    tagset = tagset.lower()
    sentences = []
    for number, line in numbered_lines(lines):
        sentence = []
        for item in line.split():
            cut = max(item.rfind("/"), item.rfind("_"))
            if 0 < cut < len(item) - 1:
                sentence.append((item[:cut].replace("\\/", "/"), item[cut + 1 :]))
            elif not skip_untagged:
                problem = f"expected word/TAG or word_TAG, but found {item[:40]!r}"
                raise CorpusError(problem, source, number)
        if sentence:
            sentences.append(sentence)
    if not skip_untagged:
        _check_tagset([tag for sentence in sentences for _, tag in sentence], tagset, source)
    convert = TAGSETS[tagset]
    for sentence in sentences:
        yield [(word, convert(word, tag)) for word, tag in sentence]


def _check_tagset(tags: list[str], tagset: str, source: object) -> None:
    """Refuse a file in another tag set, whose words would otherwise all count as "other"."""
    known = {"penn": PENN_TAGS, "ud": UD_TAGS}.get(tagset)
    if known is None:  # Brown tags combine freely, so there is no list of them.
        return
    strangers = [tag for tag in tags if tag.upper() not in known]
    if len(strangers) > (1 - _MOST) * len(tags):
        raise CorpusError(
            f"{len(strangers)} of its {len(tags)} tags, such as {strangers[0]!r}, are not in the "
            f"tag set {tagset!r}; choose among {', '.join(TAGSETS)}",
            source,
        )
