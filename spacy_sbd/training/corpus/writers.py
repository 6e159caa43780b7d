"""Documents as CoNLL-U, marked text or a DocBin, which `read_documents` reads back."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from .conllu import SPACE_ESCAPES
from .document import END_SIGN, CorpusError, Document

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

#: What stands between two documents of marked text.
DOCUMENT_BREAK = "===\n"
_ESCAPED = {space: f"\\{letter}" for letter, space in SPACE_ESCAPES.items()}


def marked_text(document: Document) -> str:
    """The text in its own layout, with `‖` after every sentence, and a line break at the end."""
    if END_SIGN in document.text or re.search(r"^===[^\S\n]*$", document.text, re.MULTILINE):
        raise CorpusError(
            f"marked text cannot hold {END_SIGN} or a line of ===, as this text does: "
            "write JSON Lines or CoNLL-U"
        )
    return "".join(document.text[a:b] + END_SIGN for a, b in pairwise((0, *document.ends))) + "\n"


def conllu_text(document: Document, name: str = "") -> str:
    """One CoNLL-U document, which keeps the whitespace. Its words are not annotated."""
    name, spans = " ".join(name.split()), document.spans()
    prefix = "_".join(name.replace("/", " ").split()) + "-" if name else ""
    parts = [f"# newdoc id = {name}\n" if name else "# newdoc\n"] if spans else []
    is_paragraph = True
    for number, (start, end) in enumerate(spans, 1):
        after = document.text[end : spans[number][0]] if number < len(spans) else " "
        parts.append("# newpar\n" * is_paragraph)
        parts.append(_conllu_sentence(document.text[start:end], after, f"{prefix}{number}"))
        is_paragraph = after.count("\n") > 1
    return "".join(parts)


def _conllu_sentence(text: str, after: str, identifier: str) -> str:
    """The lines of one sentence, which the whitespace `after` follows."""
    lines = [f"# sent_id = {identifier}", f"# text = {' '.join(text.split())}"]
    for number, (form, spaces) in enumerate(_tokens(text + after), 1):
        escaped = "".join(_ESCAPED.get(space, f"\\u{ord(space):04X}") for space in spaces)
        misc = {"": "SpaceAfter=No", " ": "_"}.get(spaces, f"SpacesAfter={escaped}")
        lines.append("\t".join([str(number), form, *"_" * 7, misc]))
    return "\n".join(lines) + "\n\n"


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Each word, and the punctuation at either end of it, with the whitespace that follows."""
    for word, spaces in re.findall(r"(\S+)(\s*)", text):
        inner = [n for n, char in enumerate(word) if unicodedata.category(char)[0] != "P"]
        forms = [word]
        if inner:
            start, end = inner[0], inner[-1] + 1
            forms = [*word[:start], word[start:end], *word[end:]]
        yield from ((form, "") for form in forms[:-1])
        yield forms[-1], spaces


def blank_pipeline(lang: str) -> "Language":
    """An empty spaCy pipeline of a language, or else the multilingual one."""
    import spacy

    try:
        return spacy.blank(lang)
    except ImportError:  # spaCy lacks the language, or the tokenizer's extra packages
        return spacy.blank("xx")


def as_doc(nlp: "Language", document: Document) -> "Doc":
    """A Doc with sentence starts. It is tokenized a sentence at a time, so none is in a token."""
    from spacy.tokens import Doc

    cuts = [0, *(start for start, _ in document.spans()[1:]), len(document.text)]
    words, spaces, starts = [], [], []
    for start, end in pairwise(cuts):
        for token in nlp.tokenizer(document.text[start:end]):
            words.append(token.text)
            spaces.append(bool(token.whitespace_))
            starts.append(token.i == 0)
    return Doc(nlp.vocab, words, spaces, sent_starts=list(starts))


def docbin_bytes(documents: Iterable[Document], lang: str = "xx") -> bytes:
    """A serialized DocBin with a Doc for each document, tokenized by spaCy's rules for `lang`."""
    from spacy.tokens import DocBin

    nlp = blank_pipeline(lang)
    return DocBin(["SENT_START"], docs=(as_doc(nlp, each) for each in documents)).to_bytes()
