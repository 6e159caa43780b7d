"""Inline Markdown: emphasis, links, code, entities and tags, with their places in the source."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .elements import BLOCKS, ELEMENTS, LITERALS
from .prose import ADDRESS, CODE, MATHEMATICS
from .writer import BREAK, WRAP, Writer

_Rule = Callable[[StateInline, bool], bool]

_MARKUP = re.compile(r"[\\`*_~\[<&$]|  \n")
#: As pandoc has it, so that two prices are no formula.
_FORMULA = re.compile(r"\$\$([^$]{1,2000})\$\$|\$(?!\s)((?:[^$\\`]|\\.){1,500})(?<!\s)\$(?!\w)")
#: `\(` is also an escaped bracket, so this form must look like mathematics.
_LATEX = re.compile(r"\\\(((?=[^()]{0,200}?(?:[=^_]|\\[a-zA-Z]))(?:[^\\]|\\[^()]){1,500})\\\)")
_NOTE = re.compile(r"\[\^[^\s\[\]]{1,80}\]")
#: pandoc's and kramdown's attributes: `{#id .class key=value}`.
_ATTRIBUTE = r"""(?:[#.][\w:.-]{1,200}|[\w-]{1,40}=(?:"[^"]{0,200}"|[^\s"{}]{1,200}))"""
ATTRIBUTES = rf"\{{:? ?{_ATTRIBUTE}(?:\s{{1,40}}{_ATTRIBUTE}){{0,20}} ?:?\}}"
_ATTRIBUTES = re.compile(rf"(?<=[)`]){ATTRIBUTES}")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_DEEPEST = 8  # brackets within brackets; each level costs a pass, and deeper ones stay as text
_SHORTEST_CAPTION = 5  # words in the description of an image that stands alone


def _pattern_rule(name: str, *patterns: re.Pattern[str]) -> _Rule:
    def rule(state: StateInline, silent: bool) -> bool:
        for pattern in patterns:
            if match := pattern.match(state.src, state.pos, state.posMax):
                if name == "note" and not _is_note(state, match):
                    return False
                if not silent:
                    state.push(name, "", 0).meta["inner"] = match.span(match.lastindex or 0)
                state.pos = match.end()
                return True
        return False

    return rule


def _is_note(state: StateInline, match: re.Match[str]) -> bool:
    """Whether `[^x]` refers to a footnote, rather than being a set of characters."""
    label = match[0][2:-1]
    return label.isdigit() or f":{label}" in state.env.get("footnotes", {}).get("refs", ())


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
    ruler.before("escape", "formula", _placed(_pattern_rule("formula", _FORMULA, _LATEX)))
    ruler.before("link", "note", _placed(_pattern_rule("note", _NOTE)))
    ruler.push("attributes", _placed(_pattern_rule("attributes", _ATTRIBUTES)))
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
    for token in tokens:
        kind, end = token.type, token.meta.get("end", at + len(token.markup))
        if kind == "text":
            end = text.index(">", at) if address else at + len(token.content)
            mark = out.mark()
            out.copy(base + at, base + end, text[at:end])
            if address:
                out.literal(mark, ADDRESS)
        elif kind.endswith("_open"):
            out.opens(base + at)
            if kind == "link_open":
                end, address = at + 1, token.markup == "autolink"
        elif kind.endswith("_close") or kind in ("note", "attributes"):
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
        elif kind == "html_inline":
            literal = _write_tag(out, token.content, base + at, literal)
        at = end


def _write_tag(out: Writer, tag: str, start: int, literal: int | None) -> int | None:
    """Act on an inline tag. `literal`, and the result, mark where an open `<code>` began."""
    match = _TAG.match(tag)
    if not match:  # a comment
        return literal
    closing, name = match[1], match[2].lower()
    if name not in ELEMENTS and not (closing or "=" in tag or tag.endswith("/>")):
        out.copy(start, start + len(tag), tag)  # a placeholder, as in `git clone <url>`
    elif name == "br" or name in BLOCKS:
        out.gap(BREAK)
    elif closing:
        out.closes(start + len(tag))
        if name in LITERALS and literal is not None:
            out.literal(literal, CODE)
            return None
    elif name != "img":
        out.opens(start)
        if name in LITERALS:
            return out.mark()
    return literal
