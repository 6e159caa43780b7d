"""Training documents: real text as it is, in other cases, and laid out by real tools."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from random import Random

from corpora import layouts, raw
from corpora.layouts import Block
from corpora.lines import by_lines, interrupted
from recipes.english import styles
from recipes.english.shortening import Shortener
from recipes.english.text import Text
from spacy_sbd.files import write_bytes
from spacy_sbd.lexicon.descriptors import Describer
from spacy_sbd.lexicon.lexicon import fold
from spacy_sbd.training.corpus import END_SIGN as END
from spacy_sbd.training.corpus.document import Document, ends_with_mark
from spacy_sbd.training.synthesis import marked
from spacy_sbd.training.synthesis.material import Material

#: The share of a source's passages that is used, by a part of its name. Talk is plentiful.
_SHARES = {
    **{"meetings": 0.02, "podcast": 0.08, "sgd": 0.08, "earnings": 0.1, "taskmaster": 0.1},
    **{"whitehouse": 0.15, "chat": 0.15, "wiki": 0.25, "fiction": 0.5, "peps": 0.5, "plos": 0.5},
    **{"news": 1.0, "lines": 1.0, "": 0.3},
}
#: How often each layout is used in a fold.
_LAID_OUT = (
    *("pdf",) * 10,
    *("pdf-raw", "newswire", "mail", "rst") * 3,
    *("plain", "markdown", "html", "man", "fmt") * 2,
    "comment",
)
_PARAGRAPHS_LAID_OUT = 180
_FILLED_SHARE = 0.7
_WIRES, _STORIES = 25, 40
# The legal corpora make a sentence of a list marker or a page number. Here it opens its item.
_LONE_MARKER = re.compile(
    rf"(?:^|(?<=[\n{END}]))([ \t]*(?:\(?\w{{1,3}}[.)]|\[\d+\]|\d*\*\d+)){END}(?=[ \t])"
)
_DOTTED = re.compile(r"([^\W_]+(?:\.\w+)*)\.[\"”’)]*(?!\S)")
_HARD = re.compile(r"(?:\.\.|…|[?!][\"”’')])(?!\S)")
_LIGHT_WORDS = re.compile(
    r"\b(?:the|an?|its|his|her|their|is|are|was|were|has|have|had|that) ", re.I
)


def _share(name: str) -> float:
    return next(share for part, share in _SHARES.items() if part in name)


def is_written(name: str) -> bool:
    """Whether a source is edited prose, and not talk."""
    return _share(name) > 0.2


def labelled(text: Text, describer: Describer, random: Random) -> Iterator[str]:
    """The documents that people labelled: as they are, and in other cases and layouts."""
    language = describer.language
    for name, documents in text.labelled.items():
        for document in documents:
            plain = marked.mark(document).replace("\r", "")
            plain = _LONE_MARKER.sub(r"\1", plain) if "legal" in name else plain
            lined = by_lines(plain)
            yield from (plain, plain, marked.restyled(lined, random, language))
            yield marked.restyled(marked.wrapped(lined, random), random, language)
            if "legal" in name:  # nothing else has its citations
                yield plain
            if "craft" not in name:  # there is plenty of it, and little that is not plain
                yield from (plain, random.choice([plain.lower(), plain.lower(), plain.upper()]))


def _passages(document: raw.Paragraphs, random: Random) -> Iterator[raw.Paragraphs]:
    """A document in runs of paragraphs. Many are short, as are the texts that users try first."""
    start = 0
    while start < len(document):
        size = random.choice([1, 2, 2, 3, 5, 8])
        yield document[start : start + size]
        start += size


def _joined(passage: raw.Paragraphs, gap: str) -> str:
    """Marked text. Paragraphs that a space joins give ends as hard as any, with sure labels."""
    parts = []
    for paragraph, following in zip(passage, [*passage[1:], [""]], strict=True):
        last, first = paragraph[-1], following[0][:1]
        is_sure = ends_with_mark(last) and not first.islower()
        is_line = gap == "\n" and last[-1] == ":" and first.isupper()
        sentences = (sentence.replace(END, "|") + END for sentence in paragraph)
        parts += [" ".join(sentences), gap if is_sure or is_line else "\n\n"]
    return "".join(parts[:-1])


def _is_hard(sentence: str, describer: Describer) -> bool:
    """Whether it has a mark that may or may not end it. That does not depend on which it does."""
    words = map(fold, _DOTTED.findall(sentence))
    return bool(_HARD.search(sentence)) or any(
        len(word) == 1 or "." in word or "word" not in describer.abbreviations.get(word, ["word"])
        for word in words
    )


def running(text: Text, describer: Describer, random: Random) -> Iterator[str]:
    """Passages of the text that labels itself, and more often its hard places.

    Its labels come from its capitals. Shown in one case, it teaches what nothing else can.
    """
    for name, documents in text.known.items():
        share = _share(name)
        for document in documents:
            if len(document) == 1:
                document = [document[0][at : at + 6] for at in range(0, len(document[0]), 6)]
            for passage in _passages(document, random):
                if random.random() < share:
                    found = _joined(passage, random.choice([" ", " ", " ", "\n"]))
                    if "docs" in name and random.random() < 0.4:
                        found = styles.coded(found, random)
                        found = random.choice([styles.roughened, marked.wrapped])(found, random)
                    elif "fiction" in name and random.random() < 0.1:
                        found = styles.exclaimed(found, random)
                    else:
                        found = styles.roughened(found, random)
                    yield marked.restyled(found, random, describer.language)
            if random.random() < 4 * share:
                flat = [[sentence] for sentence in chain(*document)]
                for index, (sentence,) in enumerate(flat):
                    if _is_hard(sentence, describer):
                        found = _joined(flat[max(index - 1, 0) : index + 2], " ")
                        yield from (found, random.choice([found.lower(), found.upper()]))


def shortened(text: Text, shorten: Shortener, random: Random) -> Iterator[str]:
    """Sentences that are given an abbreviation, each with the next, and again in one case."""
    for name, documents in text.known.items():
        share = min(1.0, 2 * _share(name))
        for document in documents:
            sentences = list(filter(ends_with_mark, chain(*document)))
            for sentence, following in pairwise(sentences):
                if random.random() < share and (short := shorten(sentence)):
                    found = _joined([[short], [shorten.titled(following)]], " ")
                    yield from (found, random.choice([found.lower(), found.upper()]))


def _title(material: Material, headings: Sequence[str], random: Random) -> str:
    """A real heading, a phrase, or a headline made of a sentence's first words."""
    kind = random.random()
    if kind < 0.4:
        return random.choice(headings)
    words = _LIGHT_WORDS.sub("", material.clause()).split()[: random.randint(3, 8)]
    is_plain = "".join(words).isalpha() and material.tag(words[-1]) in ("noun", "plural", "proper")
    title = " ".join(words) if kind < 0.8 and is_plain else material.phrase()
    return title.title() if random.random() < 0.4 else title[0].upper() + title[1:]


def _article(
    paragraphs: Iterator[list[str]], material: Material, headings: Sequence[str], random: Random
) -> list[Block]:
    blocks = []
    for _ in range(_PARAGRAPHS_LAID_OUT // 3):
        blocks.append(Block("heading", [_title(material, headings, random)]))
        kind = random.choice(["paragraph"] * 8 + ["item", "numbered", "quotation"])
        blocks.append(Block("paragraph", next(paragraphs)))
        for _ in range(random.randint(1, 3)):
            is_listed = kind in ("item", "numbered")
            blocks.append(Block(kind, next(paragraphs)[: 1 if is_listed else None]))
    return blocks


def laid_out(text: Text, material: Material, random: Random, cache: Path) -> list[str]:
    """Written prose under headings, as each tool lays it out. It is kept in the file `cache`."""
    if not cache.is_file():
        prose = [
            paragraph
            for name, documents in text.known.items()
            if is_written(name)
            for paragraph in chain(*documents)
            if len(paragraph) < 9
            and ends_with_mark(paragraph[-1])
            and random.random() < _share(name)
            if not paragraph[0][0].islower() and "•" not in "".join(paragraph)
        ]
        blocks = chain.from_iterable(map(layouts.blocks_of, chain(*text.labelled.values())))
        titles = (block.sentences[0] for block in blocks if block.kind == "heading")
        headings = [t for t in titles if t[0].isupper() and t[-1].isalpha() and "," not in t]
        paragraphs = iter(lambda: random.choice(prose), None)
        found: list[Document] = []
        for layout in _LAID_OUT * 2:
            article = _article(paragraphs, material, headings, random)
            width = random.choice([random.randint(36, 60), 66, 72, 72, 79, random.randint(60, 110)])
            page = layouts.lay_out(article, layout, width, random.randrange(1000))
            found += layouts.align(page, layouts.sentences_of(article))
        write_bytes(cache, json.dumps(list(map(marked.mark, found))).encode())
    pages: list[str] = json.loads(cache.read_bytes())
    return pages


def filled(text: Text, random: Random) -> Iterator[str]:
    """Paragraphs that `fmt` has wrapped, with its uneven lines. It is fast enough for many."""
    paragraphs = [
        (name, paragraph)
        for name, documents in text.known.items()
        if is_written(name)
        for paragraph in chain(*documents)
        if ends_with_mark(paragraph[-1]) and random.random() < _share(name) * _FILLED_SHARE
    ]
    random.shuffle(paragraphs)
    for start in range(0, len(paragraphs), _PARAGRAPHS_LAID_OUT):
        blocks = []
        for name, paragraph in paragraphs[start : start + _PARAGRAPHS_LAID_OUT]:
            found = _joined([paragraph], " ")
            found = (
                styles.coded(found, random) if "docs" in name and random.random() < 0.3 else found
            )
            blocks.append(Block("paragraph", marked.unmark(found).sentences()))
        layout, width = random.choice(["fmt", "fmt", "fmt", "mail"]), random.randint(32, 80)
        page = layouts.lay_out(blocks, layout, width, random.randrange(1000))
        yield from map(marked.mark, layouts.align(page, layouts.sentences_of(blocks)))


def wired(material: Material, random: Random) -> Iterator[str]:
    """The openings of stories under their headlines, as a news agency sends them."""
    sentences = [s for s in material.sentences if 80 < len(s) < 260 and s[0].isupper()]
    for _ in range(_WIRES):
        blocks = []
        for _ in range(_STORIES):
            words = _LIGHT_WORDS.sub("", material.clause()).split()[: random.randint(4, 10)]
            blocks.append(Block("heading", [" ".join(words).rstrip(".,;:?!")]))
            blocks.append(Block("paragraph", [random.choice(sentences)]))
        page = layouts.lay_out(blocks, "newswire", random.randint(56, 76), random.randrange(1000))
        yield from map(marked.mark, layouts.align(page, layouts.sentences_of(blocks)))


def varied(pages: Iterable[str], random: Random) -> Iterator[str]:
    """Each page as it is and, for some, again with more line breaks or in one case."""
    for page in pages:
        yield page
        kind = random.random()
        if kind < 0.25 and not re.search(r"\n *[^\w\s>]", page):
            yield interrupted(page, random)
        elif kind > 0.85:
            yield page.lower() if kind < 0.95 else page.upper()
