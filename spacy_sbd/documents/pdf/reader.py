"""Writes the prose of a PDF's blocks, and mends what the typesetter has done to the words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from ...errors import InputError
from ...lexicon.lexicon import Lexicon
from ..prose import CODE, FURNITURE, MATHEMATICS, RUNNING, TABLE_ROW, Prose, Span
from ..writer import SPACE, WRAP, Writer
from .blocks import BULLET, HYPHENS, LEADERS, Block, Line, with_ligatures
from .extracted import REFERENCE, guess_blocks
from .headings import mark_headings
from .joins import joined
from .tagged import TAG, read_blocks
from .words import LIGATURES, Words

#: TeX sets an accent as a glyph of its own, before the letter. The acute and the grave are also
#: typed for apostrophes and quotation marks.
_ACCENTS = "¨´`ˆ˜ˇ˘˙˚˝¯¸˛"
_COMBINING = "\u0308\u0301\u0300\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328"
_ACCENTED = (
    r"[¨ˆ˜ˇ˘˙˚˝¯¸˛][A-Za-zı](?:(?=[a-z])|(?<=[a-zA-Z]{2}..))|[cCsS]¸|´(?:[aeiouyıcnz]|s(?=[a-z]))"
    r"|(?<!\w)´[AEIOU]|(?<=\w)`[aeiouı](?!\w*`)|`a(?= [^`]*\Z)"
)
#: What stands for a ligature, or for a quotation mark or dash in one of TeX's bitmap fonts.
_PLAIN = LIGATURES | str.maketrans("\x10\x11\x15\x16", "“”–—")
_SPECIAL = re.compile(
    rf"[\ufb00-\ufb06\ufffe\x02\x15\x16]|\x10(?= ?\w)|(?<=\S)\x11|{_ACCENTED}"
    rf"|{LEADERS.pattern}"
)
_ANY_SPECIAL = re.compile(rf"[\ufb00-\ufb06\ufffe\x02-\x08\x10-\x16{_ACCENTS}]|\. ?\.")
#: Some extractors lose the space after a mark in tight lines.
_GLUED = re.compile(
    r"(?<=[a-z]{2},)(?=[A-Za-z])|(?<= [A-Z]\.)(?=[\"“]?[A-Z][a-z])"
    r"|(?:(?<=[a-z]{2}[.?!])|(?<=[A-Z]{2}[.?!])|(?<=[ ,][A-Z][a-z]\.)|(?<=^\.))"
    r"(?:”|\"(?!\w))?(?=[\"“]?[A-Z]|- ?[A-Z])"
)
_GLUED_TITLE = re.compile(r"[A-Z](?<=[a-z]{2}.)[a-z]{1,3}\.")  # as in "ofMr. Lee"
_GAPS = {TABLE_ROW: re.compile("\t"), CODE: re.compile("  +")}  # which keep columns apart
_LEFT, _RIGHT = re.compile(r"(-?)([^\W_]+)\Z"), re.compile(r"([^\W_]+)(-?)")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*(?<=[/.:_=-])\Z")
_REST_OF_ADDRESS = re.compile(r"[^\s(]*\w[/.=_]\w|//|[a-z0-9-]+/|[a-z0-9]+-[a-z0-9-]+\)")
_RAISED = "[⁰¹²³⁴-⁹]"
#: A raised number after a mark or a word. After a digit or a unit such as `cm`, it is a power.
_MARK = re.compile(rf"(?:(?<=[a-zà-ÿ]{{3}})|(?<=[.,;:?!”\"’])){_RAISED}{{1,3}}(?!{_RAISED})")
_NOTE = re.compile(rf"{_RAISED}{{1,3}}|\d{{1,3}}(?![\d.,)])")

_Edits = list[tuple[int, int, str]]


def read_pdf(source: str, lexicon: Lexicon | None) -> Prose:
    """The prose of a PDF's text, whose pages are parted by form feeds."""
    if source.startswith("%PDF-"):
        raise InputError(
            "this is a PDF file's own content, but format='pdf' takes the text extracted from it: "
            "use spacy_sbd.documents.read_file(path), or pdftotext"
        )
    source = with_ligatures(source)
    out, words, is_tagged = Writer(source), Words(source, lexicon), bool(TAG.search(source))
    body = []
    for block in read_blocks(source) if is_tagged else guess_blocks(source, words):
        if block.kind == FURNITURE:
            out.leave_out(block.lines[0].start, block.lines[-1].start + len(block.lines[-1].text))
        else:
            body.append(block)
    edits: defaultdict[int, _Edits] = defaultdict(list)
    for line, (start, end) in _note_marks(body, words, is_tagged):
        out.leave_out(line.start + start, line.start + end)
        edits[line.start].append((start, end, ""))
    body = list(joined(body, words, is_tagged))
    if not is_tagged:
        mark_headings(body)
        for line in (line for block in body if block.kind in RUNNING for line in block.lines):
            edits[line.start] += [(at, at, " ") for at in _lost_spaces(line.text, words)]
    for block in body:
        _write(out, block, words, edits)
    prose = out.finish()
    prose.page_starts = [0, *(match.end() for match in re.finditer("\f", source))]
    return prose


def _lost_spaces(text: str, words: Words) -> Iterator[int]:
    for at in (match.end() for match in _GLUED.finditer(text)):
        is_name = words.leads_on(text[: at - 1])  # such as `as.Date`
        if words.loses_spaces or (words.opens_sentence(text[at:]) and not is_name):
            yield at
    for match in _GLUED_TITLE.finditer(text) if words.loses_spaces else ():
        if words.is_abbreviation(match[0]):
            yield match.start()


def _note_marks(blocks: list[Block], words: Words, is_tagged: bool) -> Iterator[tuple[Line, Span]]:
    """The number that opens each footnote, and its one sure mark in the text above."""
    marks: defaultdict[tuple[int, str], list[tuple[Line, Span] | None]] = defaultdict(list)
    for block in (block for block in blocks if block.kind not in (CODE, MATHEMATICS)):
        first = block.lines[0]
        if block.aside and (note := _NOTE.match(first.text)) and len(block.text) > note.end():
            found = marks.pop((first.page, unicodedata.normalize("NFKC", note[0])), [])
            if len(found) == 1 or (found and not is_tagged):
                yield first, note.span()
            if len(found) == 1 and found[0]:
                yield found[0]
        for line in block.lines:
            if not is_tagged:
                for match in REFERENCE.finditer(line.text):
                    is_sure = match[1].islower() and not words.may_be_abbreviation(match[1] + ".")
                    marks[line.page, match[2]].append((line, match.span(2)) if is_sure else None)
            elif not line.text.isascii():
                for match in _MARK.finditer(line.text):
                    number = unicodedata.normalize("NFKC", match[0])
                    marks[line.page, number].append((line, match.span()))


def _write(out: Writer, block: Block, words: Words, edits: dict[int, _Edits]) -> None:
    lines, mark = block.lines, None
    out.begin(block.kind, block.level)
    bullet = BULLET.match(lines[0].text) if block.kind in RUNNING else None
    start = bullet.end() if bullet else 0
    if block.kind == TABLE_ROW:
        out.cell()
    if block.kind != TABLE_ROW or block.level:
        out.header = None
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        text, stop, gap = line.text, len(line.text), WRAP
        if mark is None and line.inset:
            mark = out.mark()
        if following and block.kind not in (CODE, MATHEMATICS) and not line.inset:
            stop, gap = _joint(line, following, words)
        changes = edits.get(line.start, [])
        if _ANY_SPECIAL.search(text):
            changes += [(*m.span(), _plain(m[0])) for m in _SPECIAL.finditer(text, start, stop)]
        if block.kind == CODE:
            start = len(text) - len(text.lstrip(" "))
            out.gap(SPACE, "\n" + text[:start])
        if block.kind in _GAPS:
            changes += [(*m.span(), m[0]) for m in _GAPS[block.kind].finditer(text, start)]
        for first, last, plain in sorted(changes):
            out.copy(line.start + start, line.start + first)
            if plain == "\t":
                out.cell()
            elif plain.startswith("  "):
                out.gap(SPACE, plain)
            else:
                out.replace(plain, line.start + first, line.start + last)
            start = max(start, last)
        out.copy(line.start + start, line.start + stop)
        if mark is not None and not (following and following.inset):
            out.literal(mark, line.inset)
            mark = None
        out.gap(gap)
        start = 0


def _joint(line: Line, following: Line, words: Words) -> tuple[int, int]:
    """How much of a line is kept, and the gap after it, if any."""
    text, size = line.text, len(line.text)
    if text[-1] not in HYPHENS + "/.:_=—–":
        return size, WRAP
    if _OPEN_ADDRESS.search(text[-200:]) and _REST_OF_ADDRESS.match(following.text[:200]):
        return size, 0
    if text[-1] in "—–" and text[-2:-1].isalnum():
        return size, 0
    left, right = _LEFT.search(text[-60:-1]), _RIGHT.match(following.text)
    if not (line.hyphenated and left and right):
        return size, WRAP
    if words.is_coordinator(right[1]) and not words.is_word(left[2] + right[1]):
        return size, WRAP
    keeps = text[-1] != "\xad" and words.keeps_hyphen(left[2], right[1], bool(left[1] or right[2]))
    return size - (not keeps), 0


def _plain(special: str) -> str:
    if len(special) == 2:
        accent, letter = sorted(special, key=lambda sign: sign not in _ACCENTS)
        whole = unicodedata.normalize(
            "NFC", letter.replace("ı", "i") + _COMBINING[_ACCENTS.index(accent)]
        )
        return whole if len(whole) == 1 else special
    return "-" if special in HYPHENS else special.translate(_PLAIN) if len(special) == 1 else " "
