"""Inline Markdown: emphasis, links, code, entities and tags, with their places in the source."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from . import mdx
from .elements import BLOCKS, ELEMENTS, LITERALS, STRUCK, SWALLOWING, VOID
from .prose import ADDRESS, CODE, MATHEMATICS, TABLE_ROW
from .writer import APART, BREAK, WRAP, Writer

_Rule = Callable[[StateInline, bool], bool]

_MARKUP = re.compile(r"[\\`*_~\[<&${]|  \n")
#: As pandoc has it, so that two prices are no formula.
_FORMULA = re.compile(r"\$\$([^$]{1,2000})\$\$|\$(?!\s)((?:[^$\\`]|\\.){1,500})(?<!\s)\$(?!\w)")
_TEX = re.compile(r"[\\^_={]")
_WORD = re.compile(r"\s[^\W\d_]{2,}[.,;]?\s|\w\w[.?!]\s|[\u3001\u3002\uff0c]")
_AMOUNT = re.compile(r"\s?\d")
#: `\(` is also an escaped bracket, so this form must look like mathematics.
_LATEX = re.compile(r"\\\(((?=[^()]{0,200}?(?:[=^_]|\\[a-zA-Z]))(?:[^\\]|\\[^()]){1,500})\\\)")
_TIMES = re.compile(r"(?<=\d)\*\*?(?=\d)")  # as emphasis it would make 234 of 2*3*4
_NOTE = re.compile(r"\[\^[^\s\[\]]{1,80}\]")
#: pandoc's and kramdown's attributes: `{#id .class key=value}`.
_ATTRIBUTE = r"""(?:[#.][\w:.-]{1,200}|[\w-]{1,40}=(?:"[^"]{0,200}"|[^\s"{}]{1,200}))"""
ATTRIBUTES = rf"\{{:? ?{_ATTRIBUTE}(?:\s{{1,40}}{_ATTRIBUTE}){{0,20}} ?:?\}}"
_ATTRIBUTES = re.compile(rf"(?<=[)`]){ATTRIBUTES}")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w.-]*)")
_TAKEN = STRUCK | {"sup", "sub"}
_DEEPEST = 8  # brackets within brackets; each level costs a pass, and deeper ones stay as text
_SHORTEST_CAPTION = 5  # words in the description of an image that stands alone


def _is_formula(state: StateInline, match: re.Match[str]) -> bool:
    """Whether the dollar signs are no currency, as in `$5 … US$ 20` and `5$ or 6$`."""
    inner, before = match[match.lastindex or 0], state.src[match.start() - 1 : match.start()]
    if inner[0].isdecimal() and _AMOUNT.match(state.src, match.end()) and "\\" not in inner:
        return False
    return bool(_TEX.search(inner)) or not (
        _WORD.search(inner) or (before.isascii() and before.isalnum())
    )


def _is_note(state: StateInline, match: re.Match[str]) -> bool:
    """Whether `[^x]` refers to a footnote, rather than being a set of characters."""
    label = match[0][2:-1]
    return label.isdigit() or f":{label}" in state.env.get("footnotes", {}).get("refs", ())


def _is_component(state: StateInline, match: re.Match[str]) -> bool:
    return mdx.is_component(match[0], state.env)


#: What CommonMark lacks, by its first character: the token, its pattern, and a further test.
_EXTENSIONS: dict[str, list[tuple[str, re.Pattern[str], Any]]] = {
    "$": [("formula", _FORMULA, _is_formula)],
    "\\": [("formula", _LATEX, None)],
    "*": [("text_special", _TIMES, None)],
    "[": [("note", _NOTE, _is_note)],
    "<": [("component", mdx.TAG, _is_component)],
    "{": [
        ("unseen", _ATTRIBUTES, lambda state, _: not state.pending),
        ("unseen", mdx.COMMENT, None),
        ("softbreak", mdx.SPACE, None),
    ],
}


def _extension(state: StateInline, silent: bool) -> bool:
    for name, pattern, holds in _EXTENSIONS.get(state.src[state.pos], ()):
        match = pattern.match(state.src, state.pos, state.posMax)
        if match and (not holds or holds(state, match)):
            state.pos = match.end()
            if not silent:
                token = state.push(name, "", 0)
                token.content = match[0]
                token.meta = {"inner": match.span(match.lastindex or 0), "end": state.pos}
            return True
    return False


def _placed(rule: _Rule) -> _Rule:
    """The rule, made to note where its last token ends: markdown-it keeps no inline offsets."""

    def placed(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        found = rule(state, silent)
        if found and len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return found

    return placed


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("strikethrough")
    ruler = parser.inline.ruler
    ruler.before("escape", "extension", _extension)
    ruler.at("backticks", _placed(rules_inline.backtick))
    for name in ("newline", "escape", "link", "image", "autolink", "html_inline", "entity"):
        ruler.at(name, _placed(getattr(rules_inline, name)))
    parser.normalizeLink = str  # type: ignore[method-assign,assignment]  # addresses are dropped
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.parse("a *b*")  # compiles the rules, which must not happen in two threads at once
    return parser


def write_inline(out: Writer, text: str, base: int, env: Any) -> None:
    """Add the prose of inline Markdown that stands at offset `base` of the source."""
    if not _MARKUP.search(text):
        out.copy(base, base + len(text), text)
        return
    tokens: list[Token] = _parser().inline.parse(text, _parser(), env, [])
    at, address, literal = 0, False, None
    outer: list[tuple[Writer, str]] = []  # around each open superscript or struck text
    closers = {match[1]: match.start() for match in mdx.CLOSER.finditer(text)}
    for token in tokens:
        kind, end = token.type, token.meta.get("end", at + len(token.markup))
        tag = _TAG.match(token.content) if kind in ("html_inline", "component") else None
        name = tag[2] if tag else "~" if kind in ("s_open", "s_close") else ""
        if outer and name == outer[-1][1] and (tag[1] if tag else kind == "s_close"):
            outer[-1][0].take(out, name.lower())
            out, literal = outer.pop()[0], None
            out.closes(base + end if name.lower() in ("sup", "sub") else None)
        elif kind == "s_open" or (
            tag and not tag[1] and name.lower() in _TAKEN and closers.get(name, 0) > at
        ):
            outer.append((out, name))
            out, literal = Writer(out.source), None
        elif kind == "text":
            end = text.index(">", at) if address else at + len(token.content)
            mark = out.mark()
            out.copy(base + at, base + end, text[at:end])
            if address:
                out.literal(mark, ADDRESS)
        elif kind.endswith("_open"):
            out.opens(base + at)
            if kind == "link_open":
                end, address = at + 1, token.markup == "autolink"
        elif kind.endswith("_close") or kind in ("note", "unseen"):
            if kind == "note" and out.kind == TABLE_ROW:  # where it may be all that a cell holds
                out.replace(token.content.replace("^", "", 1), base + at, base + end)
            elif kind == "note":
                out.leave_out(base + at, base + end, token.content[2:-1])
            out.closes(base + end)
            address = False
        elif kind in ("softbreak", "hardbreak"):
            out.gap(WRAP if kind == "softbreak" else BREAK)
        elif kind == "text_special":
            out.replace(token.content, base + at, base + end)
        elif kind in ("code_inline", "formula"):
            width = len(token.markup)
            first, last = token.meta.get("inner", (at + width, end - width))
            out.opens(base + at)
            inner, mark = text[first:last], out.mark()
            first += len(inner) - len(inner.lstrip())
            out.copy(base + first, base + last, inner.strip())
            out.literal(mark, CODE if width else MATHEMATICS)
            out.closes(base + end)
        elif kind == "image":
            if len(tokens) == 1 and len(token.content.split()) >= _SHORTEST_CAPTION:
                write_inline(out, token.content, base + at + 2, env)
            else:
                out.leave_out(base + at, base + end, token.content)
        elif tag:
            is_closed = name in closers or name in env.get("closed", ())
            literal = _write_tag(out, tag, base + at, is_closed, literal)
        at = end
    for around, name in reversed(outer):  # its end tag was in code, or crossed another
        around.take(out, name.lower())
        out = around


def _write_tag(
    out: Writer, match: re.Match[str], start: int, is_closed: bool, literal: int | None
) -> int | None:
    """Act on an inline tag. `literal`, and the result, mark where an open `<code>` began."""
    tag, closing, name = match.string, match[1], match[2].lower()
    is_markup = name in ELEMENTS and name not in SWALLOWING and (name in VOID or " " not in tag)
    if not (is_markup or closing or is_closed or "=" in tag or tag.endswith("/>")):
        out.copy(start, start + len(tag), tag)  # as in `git clone <url>`, or `a<b and c>d`
    elif name == "br":
        out.gap(BREAK)
    elif name in BLOCKS:
        out.part()
    elif closing:
        out.closes(start + len(tag))
        if name in LITERALS and literal is not None:
            out.literal(literal, CODE)
            return None
    elif name != "img":
        for first, last in mdx.labels(tag):
            out.gap(APART)
            out.copy(start + first, start + last, tag[first:last])
            out.gap(BREAK)
        out.opens(start)
        if name in LITERALS:
            return out.mark()
    return literal
