"""Known sentences laid out by real tools, and found again in what the tools wrote.

It needs pandoc, groff, Ghostscript, Poppler and `fmt`.
"""

import html
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from corpora.sources import SourceError
from spacy_sbd.training.corpus.document import Document, ends_with_mark

PROGRAMS = ("pandoc", "groff", "ps2pdf", "pdftotext", "fmt")
LAYOUTS = (
    *("plain", "markdown", "rst", "html", "man", "pdf", "pdf-raw"),
    *("fmt", "mail", "comment", "newswire"),
)
_ELEMENTS = {"heading": "h2", "paragraph": "p", "quotation": "blockquote"}
_LISTS = {"item": "ul", "numbered": "ol"}
_LINK = "https://example.org/"
#: What a tool adds within a sentence: tags, entities and the addresses of links.
_MARKUP = re.compile(rf"</?[a-z][^<>]*>|&#?\w+;|\s+<{_LINK}\w+>|\({_LINK}[^()]*\)")
_UNDERLINE = re.compile(r"\n[=~^-]{3,}(?=\n)")
_LABEL = 4  # the letters and digits of the longest list marker or section number


class Block(NamedTuple):
    """A heading, paragraph, quotation, item or numbered item."""

    kind: str
    sentences: Sequence[str]


def missing_programs() -> list[str]:
    """Those of the `PROGRAMS` that are not installed."""
    return [name for name in PROGRAMS if not shutil.which(name)]


def blocks_of(document: Document) -> list[Block]:
    """A document's paragraphs. A short one with no mark is taken for a heading."""
    paragraphs: list[list[str]] = []
    for before, (start, end) in zip((0, *document.ends), document.spans(), strict=False):
        if not paragraphs or "\n" in document.text[before:start]:
            paragraphs.append([])
        paragraphs[-1].append(" ".join(document.text[start:end].split()))
    return [Block("heading" if _is_heading(found) else "paragraph", found) for found in paragraphs]


def _is_heading(sentences: Sequence[str]) -> bool:
    first = sentences[0]
    return (
        len(sentences) == 1 and len(first) < 80 and not ends_with_mark(first) and first[-1] != ":"
    )


def sentences_of(blocks: Iterable[Block]) -> list[str]:
    """The sentences of all the blocks."""
    return [sentence for block in blocks for sentence in block.sentences]


def _run(command: Sequence[str], data: str | bytes) -> bytes:
    try:
        given = data.encode() if isinstance(data, str) else data
        return subprocess.run(command, input=given, capture_output=True, check=True).stdout
    except FileNotFoundError:
        raise SourceError(f"Laying out text needs the program {command[0]}.") from None
    except subprocess.CalledProcessError as error:
        raise SourceError(f"{command[0]} failed: {error.stderr.decode()[-300:]}") from None


def _dressed(text: str, random: Random) -> str:
    """HTML in which a few words are emphasised, code or links."""

    def dress(match: re.Match[str]) -> str:
        if random.random() > 0.04:
            return match[0]
        link = f'a href="{_LINK}{match[1]}" class="reference external" title="{match[0].title()}"'
        tag = random.choice(["em", "strong", "code", "code", link])
        return f"<{tag}>{match[0]}</{tag.split()[0]}>"

    return re.sub(r"(?<!\S)([A-Za-z]{4,})(?: [a-z]+)?(?=[\s,.]|\Z)", dress, text)


def _pandoc(blocks: Sequence[Block], to: str, width: int, random: Random | None = None) -> str:
    parts, opened = [], None
    for kind, sentences in blocks:
        text = html.escape(" ".join(sentences), quote=False)
        text = _dressed(text, random) if random else text
        if (wanted := _LISTS.get(kind)) != opened:
            parts += [f"</{opened}>"] * bool(opened) + [f"<{wanted}>"] * bool(wanted)
        opened, tag = wanted, _ELEMENTS.get(kind, "li")
        parts.append(f"<{tag}>{text}</{tag}>")
    command = ["pandoc", "-f", "html-auto_identifiers", "-t", to, f"--columns={width}"]
    return _run(command, "\n".join(parts) + f"</{opened}>" * bool(opened)).decode()


def typeset(blocks: Sequence[Block], columns: int = 2, indented: bool = True) -> bytes:
    """A PDF set by groff: justified and hyphenated, with running heads and page numbers."""
    body = _pandoc(blocks, "ms", 72)
    body = body if indented else body.replace("\n.PP\n", "\n.LP\n")
    head = f".ds LH Collected Papers\n.ds CH\n.ds CF %\n.nr PD {0 if indented else 0.5}v\n.LP\n"
    source = head + ".2C\n" * (columns == 2) + body
    return _run(["ps2pdf", "-", "-"], _run(["groff", "-ms", "-Kutf8", "-Tps"], source))


def _nroff(source: str, *options: str) -> str:
    return _run(["groff", "-Kutf8", "-Tutf8", "-P-cbou", *options], source).decode()


def _newswire(blocks: Sequence[Block], width: int, random: Random) -> str:
    """Headlines in capitals over an indented body, with no blank line within a story.

    Archives often take out the dateline, which leaves the first line short.
    """
    dateline = random.choice(["", "", "PLACE, Month 00: ", "SOME OTHER PLACE, Month 00: "])
    margin, first = random.choice([(2, 4), (2, 4), (2, 0), (4, 0), (1, 3), (0, 4)])
    lines, opens = [f".pl 30000\n.ll {width}\n.na\n.nh\n.ss 12 0"], True
    for kind, sentences in blocks:
        text = " ".join(sentences)
        text = "\\&" + (text.upper() if kind == "heading" else text).replace("\\", "\\e")
        if kind == "heading":
            lines.append(f".sp\n.in 0\n.nf\n{text}\n.fi\n.in {margin}")
        else:
            lines.append(f".ti +{0 if opens else first}\n{dateline * opens}{text}")
        opens = kind == "heading"
    return _nroff("\n".join(lines) + "\n").replace(dateline, "").strip("\n") + "\n"


def lay_out(blocks: Sequence[Block], layout: str, width: int = 72, seed: int = 0) -> str:
    """The text in one of the `LAYOUTS`. The seed picks among its styles; 0 is the plainest."""
    random = Random(seed)
    if layout in ("plain", "markdown", "rst", "html"):
        to = {"markdown": "gfm"}.get(layout, layout)
        return _pandoc(blocks, to, width, random if seed else None)
    if layout == "man":
        source = ".TH PAGE 1\n" + _pandoc(blocks, "man", width)
        return _nroff(source, "-man", f"-rLL={width}n", "-rcR=1")
    if layout in ("pdf", "pdf-raw"):
        pdf = typeset(blocks, 2 - seed % 2, seed % 3 < 2)
        return _run(["pdftotext", *["-raw"] * (layout == "pdf-raw"), "-", "-"], pdf).decode()
    if layout == "newswire":
        return _newswire(blocks, width, random)
    prefixes = {"fmt": [""], "mail": ["> ", "> ", "> > ", ">> "], "comment": ["# ", "// ", " * "]}
    if layout not in prefixes:
        raise ValueError(f"layout must be one of {', '.join(LAYOUTS)}, not {layout!r}")
    prefix = random.choice(prefixes[layout]) if seed else prefixes[layout][0]
    paragraphs = (prefix + " ".join(block.sentences) + "\n" for block in blocks)
    text = f"{prefix.rstrip()}\n".join(paragraphs)
    return _run(["fmt", f"-w{width}", *[f"-p{prefix}"] * bool(prefix)], text).decode()


def letters(text: str) -> str:
    """The letters and digits of a text, in one case: what no layout changes."""
    return re.sub(r"[\W_]+", "", text).lower().replace("\u0307", "")


def align(text: str, sentences: Iterable[str]) -> list[Document]:
    """The stretches of a laid-out text that hold nothing but whole known sentences.

    A list marker goes with its item, and an underline with its heading. A running head, or a
    sentence that the tool has changed or parted, ends a stretch.
    """
    masked = _MARKUP.sub(lambda match: "\0" * len(match[0]), text)
    places = [at for word in re.finditer(r"[^\W_]+", masked) for at in range(*word.span())]
    stream = letters(masked)
    stretches: list[tuple[int, list[int]]] = []
    position, lost = 0, True
    for sentence in sentences:
        wanted = letters(sentence)
        reach = _LABEL if len(wanted) < 20 else 6000
        found = stream.find(wanted, position, position + reach + len(wanted)) if wanted else -1
        if found < 0 and reach > _LABEL:  # pdftotext may put a column too early
            found = stream.find(wanted, max(position - reach, 0), position)
        if found < 0:
            lost = True
            continue
        if lost or not 0 <= found - position <= _LABEL:
            line = masked.rfind("\n", 0, places[found]) + 1
            opens_line = not letters(masked[line : places[found]])
            stretches.append((line if opens_line else places[found], []))
        position, lost = found + len(wanted), False
        trailing = re.split(r"[^\W_]", sentence)[-1]
        tail = re.compile(rf"\S*(?:\s+\S+){{0,{trailing.count(' ')}}}")
        end = next(tail.finditer(masked, places[position - 1])).end()
        stretches[-1][1].append(rule.end() if (rule := _UNDERLINE.match(masked, end)) else end)
    return [
        Document.from_cuts(text[start : ends[-1]], (end - start for end in ends))
        for start, ends in stretches
    ]
