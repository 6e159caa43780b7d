"""Markdown: CommonMark, with tables, footnotes, definitions, admonitions and mathematics."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from ..errors import InputError
from . import mdx
from .inline import ATTRIBUTES, write_inline
from .prose import CODE, HEADING, LIST_ITEM, MATHEMATICS, PROSE, TABLE_ROW, Prose, Span
from .writer import SPACE, Writer

#: Quotations may be nested so deep, and lists half as deep.
DEEPEST = 100

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
#: Each line of YAML is a key, or is indented, an item, a comment or blank. A blank line before a
#: capital shows a rule and prose.
_KEY = r"(?:[\w$.-]+(?: [\w-]+)?|\"[^\"\n]*\"|'[^'\n]*') ?:(?: .*)?\n"
_FRONT_MATTER = re.compile(
    rf"\s*(?:---[ \t]*\n(?!\s*\n[A-Z#])(?:#.*\n|\n)*{_KEY}(?:{_KEY}|(?:[ \t#\]}}]|- ).*\n|-?\n)*?"
    r"(?:---|\.\.\.)|\+\+\+[ \t]*\n(?=\s*(?:[#\[]|\S+ *=))(?:.*\n){1,500}?\+\+\+)[ \t]*$",
    re.MULTILINE,
)
#: `Note: it rained.` between two rules is prose, though it is YAML too.
_SENTENCES = re.compile(r"\s*---\s+(?:(?!Title|Description)[A-Z].*[.!?] *\n+)+---")
_TITLE = re.compile(r"^(?i:title) *[:=] *(?:[>|][+-]?(?=\n))?(.*(?:\n +\S.*)*)", re.MULTILINE)
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'""")
_BAR = re.compile(r"(?<!\\)\|")
#: The box of a task and the label of an alert, by the token that they must follow.
LABELS = {
    "list_item_open": re.compile(r"\[[ xX]\][ \t]+"),
    "blockquote_open": re.compile(r"\[![A-Za-z]{3,12}\]\s*"),
}
#: HTML that CommonMark lets run to the end of the document if its end is missing.
_OPEN_HTML = re.compile(r"<(?:!--|\?|(script|style|pre|textarea)(?![\w-]))", re.IGNORECASE)
_HTML_END = re.compile(r"-->|\?>|</(?:script|style|pre|textarea)>", re.IGNORECASE)
_BODY = re.compile(r"\s*\n[> ]*(?: {3}|\t)")
_YEAR = 4  # digits; such a number opens a sentence, and only by chance a list
_HEADING_ATTRIBUTES = re.compile(rf"{ATTRIBUTES}\Z")
#: Lines of site generators: the fences of containers, attributes, and a table of contents.
_DIRECTIVE = re.compile(
    r":{3,} ?(?:[\w-]+|\{[^{}]*\})?(?:\[(?P<label>.*)\]|\s+(?P<title>[^{\s].*))? ?(?:\{[^{}]*\})?"
    rf"|{ATTRIBUTES}|\[\[?(?i:_?toc_?)\]\]?|(?P<code>\{{%[^%]*%\}}|\{{\{{[<%][^{{}}]*[>%]\}}\}})"
)
FORMULA_ENDS = {"$$": "$$", "\\[": "\\]"}
_LONGEST_FORMULA = 60  # lines


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _directive(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    if not (match := _DIRECTIVE.fullmatch(_line(state, first))):
        return False
    if not silent:
        state.line = first + 1
        if match.lastgroup:
            token = state.push("shortcode" if match["code"] else "label", "", 0)
            token.content, token.map = match[match.lastgroup], [first, first + 1]
    return True


def _formula(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    line = _line(state, first)
    closer = FORMULA_ENDS.get(line[:2])
    if not closer:
        return False
    lines = [line[2:]]
    while closer not in lines[-1]:
        number = first + len(lines)
        if number >= stop or len(lines) > _LONGEST_FORMULA or state.isEmpty(number):
            return False
        lines.append(_line(state, number))
    if lines[-1].index(closer) != len(lines[-1]) - 2:
        return False
    content = "\n".join(lines)[:-2]
    if closer != "$$" and lines[0] and not re.search(r"[=^_]|\\[a-zA-Z]", content):
        return False  # escaped brackets
    if not silent:
        token = state.push("formula", "", 0)
        state.line = first + len(lines)
        token.content, token.map = content, [first, state.line]
    return True


def _false_start(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """A paragraph that opens like a comment or script but has no end, or a bodiless admonition."""
    line = _line(state, first)
    if html := _OPEN_HTML.match(line):
        end = f"</{html[1].lower()}>" if html[1] else "?>" if "?" in html[0] else "-->"
        is_false = state.env["ends"].get(end, -1) < state.bMarks[first]
    else:
        is_false = line[:3] in ("!!!", "???") and not _BODY.match(state.src, state.eMarks[first])
    return is_false and not silent and paragraph(state, first, stop, silent)


#: What CommonMark lacks, by the first character of its line.
_EXTENSIONS = {"$": [_formula], "\\": [_formula], ":": [_directive], "[": [_directive]}
_EXTENSIONS |= {"{": [mdx.rule, _directive], "<": [mdx.rule, _false_start]}
_EXTENSIONS |= {"i": [mdx.rule], "e": [mdx.rule], "!": [_false_start], "?": [_false_start]}


def _extension(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    if state.level > DEEPEST:  # past its own limit, markdown-it drops the text without a word
        raise InputError(
            f"line {first + 1} of the Markdown is nested too deeply: the limit is {DEEPEST} "
            f"quotations or {DEEPEST // 2} lists"
        )
    start = state.bMarks[first] + state.tShift[first]
    rules = _EXTENSIONS.get(state.src[start : start + 1])
    if not rules or state.is_code_block(first):
        return False
    return any(rule(state, first, stop, silent) for rule in rules)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST + 10})
    parser.enable("table").use(deflist_plugin).use(admon_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    parser.block.ruler.before("table", "extension", _extension, interrupts)
    parser.block.ruler.before("lheading", "indented", mdx.indented_paragraph)
    # The rules are compiled on first use, which must not happen in two threads at once.
    parser.parse("a")
    return parser


def read_markdown(source: str) -> Prose:
    """The prose of a Markdown document."""
    return _Reader(source).read()


def read_inline(source: str) -> Prose:
    """The prose of one run of inline Markdown, with no regard for what starts a line."""
    out = Writer(source)
    write_inline(out, source, 0, {})
    return out.finish()


class _Reader:
    """Walks markdown-it's blocks. They know only their lines, so their text is found in those."""

    def __init__(self, source: str) -> None:
        self._source, self._out = source, Writer(source)
        self._lines = [m.span(1) for m in _LINE.finditer(source, source.startswith("\ufeff"))]
        self._env: dict[str, Any] = {"closed": set(mdx.CLOSER.findall(source))}

    def read(self) -> Prose:
        text = "\n".join(self._source[start:end] for start, end in self._lines)
        if (matter := _FRONT_MATTER.match(text)) and not _SENTENCES.match(matter[0]):
            self._write_front_matter(matter[0])
            text = "\n" * matter[0].count("\n") + text[matter.end() :]
        self._env["ends"] = {end[0].lower(): end.start() for end in _HTML_END.finditer(text)}
        tokens: list[Token] = []
        state = mdx.State(text, _parser(), self._env, tokens)
        _parser().block.tokenize(state, 0, state.lineMax)
        items = 0
        for index, token in enumerate(tokens):
            kind = token.type
            if kind.startswith(("list_item_", "dd_", "dt_")):
                items += token.nesting
                if 0 < len(token.info) < _YEAR:
                    self._out.leave_out(*self._number(token))
            elif kind == "heading_open":
                self._write_heading(token, tokens[index + 1])
            elif kind == "paragraph_open":
                before = tokens[index - 1]
                self._write_paragraph(tokens[index + 1], LIST_ITEM if items else PROSE, before)
            if kind == "dt_open":
                self._write_paragraph(tokens[index + 1], LIST_ITEM)
            elif kind == "admonition_title_open" and '"' in tokens[index - 1].info:
                self._write_paragraph(tokens[index + 1], PROSE)
            elif kind == "label":
                self._write_paragraph(token, PROSE)
            elif kind == "shortcode":
                self._out.leave_out(*self._outer(token))
            elif kind == "table_open":
                self._out.header = None
            elif kind == "tr_open":
                self._write_row(token, tokens[index + 2], tokens[index + 1].tag == "th")
            elif kind in ("fence", "code_block", "formula"):
                self._write_verbatim(token)
            elif kind == "html_block":
                from .html import write_html  # on first use: speech has no need of its parser

                base, content = self._aligned(token)
                write_html(self._out, content, base, LIST_ITEM if items else PROSE)
        return self._out.finish()

    def _write_front_matter(self, matter: str) -> None:
        span = self._lines[0][0], self._lines[matter.count("\n")][1]
        self._out.leave_out(*span, matter.strip()[3:-3])
        if match := _TITLE.search(matter):
            title = " ".join(match[1].split())
            if quoted := _QUOTED.match(title):
                double, single = quoted.groups("")
                title = re.sub(r"\\(.)", r"\1", double) + single.replace("''", "'")
            self._out.title(title)

    def _number(self, item: Token) -> Span:
        at = self._source.find(item.info + item.markup, self._lines[(item.map or [0])[0]][0])
        return at, at + len(item.info) + 1

    def _outer(self, token: Token) -> Span:
        first, stop = token.map or (0, 1)
        start, end = self._lines[first][0], self._lines[max(stop - 1, first)][1]
        return start, start + len(self._source[start:end].rstrip())

    def _places(self, token: Token, skipped: int = 0) -> list[tuple[int, str, str]]:
        """For each line of a token's content: its offset, its indent, and the rest of it."""
        places = []
        first = (token.map or [0])[0] + skipped
        for number, line in enumerate(token.content.removesuffix("\n").split("\n"), first):
            start, end = self._lines[min(number, len(self._lines) - 1)]
            rest = line.lstrip(" \t")
            at = self._source.rfind(rest, start, end)
            places.append((max(at, start), line[: len(line) - len(rest)], rest))
        return places

    def _aligned(self, token: Token) -> tuple[int, str]:
        """An offset, and the content padded so that it lies over the source from there."""
        places = self._places(token)
        parts: list[str] = []
        at = places[0][0]
        for start, _, rest in places:
            parts.append(("\n".ljust(start - at) if parts else "") + rest)
            at = start + len(rest)
        return places[0][0], "".join(parts)

    def _write_heading(self, token: Token, inline: Token) -> None:
        self._out.begin(HEADING, int(token.tag[1]), self._outer(token))
        base, content = self._aligned(inline)
        if attributes := _HEADING_ATTRIBUTES.search(content, max(len(content) - 500, 0)):
            content = content[: attributes.start()]
        write_inline(self._out, content, base, self._env)

    def _write_paragraph(self, inline: Token, kind: str, before: Token | None = None) -> None:
        self._out.begin(kind, outer=self._outer(inline))
        base, content = self._aligned(inline)
        if before and before.type == "list_item_open" and len(before.info) >= _YEAR:
            self._out.copy(*self._number(before))
            self._out.gap()
        match = LABELS[before.type].match(content) if before and before.type in LABELS else None
        if skipped := match.end() if match else 0:
            self._out.leave_out(base, base + skipped)
        write_inline(self._out, content[skipped:], base + skipped, self._env)

    def _write_row(self, token: Token, first_cell: Token, is_header: bool) -> None:
        """The cells are read from the line, because markdown-it drops those beyond the header's."""
        start, end = outer = self._outer(token)
        self._out.begin(TABLE_ROW, is_header, outer)
        bars = [bar.start() for bar in _BAR.finditer(self._source, start, end)]
        lead = first_cell.content.partition("|")[0].rstrip("\\")
        at = self._source.rfind(lead, start, bars[0] if bars else end) if lead else -1
        edges = [at - 1] * (at >= 0) + bars + [end] * (bars[-1:] != [end - 1])
        for before, after in pairwise(edges):
            self._out.cell()
            text = self._source[before + 1 : after].replace("\\|", "\ufeff|")  # in code too
            write_inline(self._out, text, before + 1, self._env)

    def _write_verbatim(self, token: Token) -> None:
        is_formula = token.type == "formula" or token.info.strip() == "math"
        self._out.begin(MATHEMATICS if is_formula else CODE, outer=self._outer(token))
        blank = 0
        for start, indent, rest in self._places(token, token.type == "fence"):
            blank += 1
            if rest := rest.rstrip():
                self._out.gap(SPACE, "\n" * blank + indent)
                self._out.put(rest, start, start + len(rest))
                blank = 0
