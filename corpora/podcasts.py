"""The episodes that the English word network never sees, and how edited English is cut for it."""

import re
from collections.abc import Iterator

from corpora.sources import Sources
from spacy_sbd.training.corpus.document import Document

#: Of the podcasts' episodes, one in so many is for the record, and another for tuning.
HELD_BACK = 30
TEST, DEV = 0, 15

CLITIC = re.compile(r" (?=(?:n['’]t|['’](?:s|re|ve|m|ll|d))\b)|(?<=\bgon) (?=na\b)", re.I)
_NOTE = re.compile(
    r"(?i:[(\[](?:applause|laughter|inaudible|laughs|sic)[^)\]]{0,20}[)\]])"
    r"|^[A-Z][A-Z .]+:|^Q:?\s|\{\w+\}|(?<=[A-Z])_"
)
_END = re.compile(r"""[.?!…]["'”’)\]]*(\s+)(?=["'“‘(\[]*[A-Z])""")
_SHORTENED = re.compile(
    r"(?<![\w'’])(?:[A-HJ-Za-z]|Mrs?|Ms|Drs?|St|Mt|Jr|Sr|Prof|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt"
    r"|Inc|Corp|Co|Ltd|Fig|vs|cf|al)\.\Z"
)
_OPENER = re.compile(r"(?:The|It|In|This|And|But|So|We|He|She|They|That|There|You|I)[ ,'’]")


def sentences_of(paragraph: str) -> Iterator[str]:
    """Cut edited text by a pattern, so that the labels do not move when our own models do."""
    paragraph, start = " ".join(CLITIC.sub("", _NOTE.sub("", paragraph)).split()), 0
    for found in _END.finditer(paragraph):
        end, after = found.span(1)
        if not _SHORTENED.search(paragraph, max(end - 6, 0), end) or _OPENER.match(
            paragraph, after
        ):
            yield paragraph[start:end]
            start = after
    if paragraph:
        yield paragraph[start:]


def paragraphs(sources: Sources, name: str) -> list[list[str]]:
    """The paragraphs of each document."""
    return [text.splitlines() for text in sources.text(name).strip().split("\n\n")]


def held_back(sources: Sources, which: int = TEST) -> list[Document]:
    """The episodes that nothing is trained on, with their marks and capitals."""
    return [
        Document.join(sentence for turn in turns for sentence in sentences_of(turn))
        for name in sources.names("en", "ship")
        if "raw-podcast" in name
        for turns in paragraphs(sources, name)[which::HELD_BACK]
    ]
