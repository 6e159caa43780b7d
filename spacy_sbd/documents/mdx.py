"""MDX: components, whose content is Markdown however it is indented, and code that is not shown."""

import re
from collections.abc import Container

from markdown_it.rules_block import StateBlock, paragraph

from .elements import ELEMENTS, names
from .prose import Span

_BRACES = r"\{[^{}]{0,2000}\}"
for _ in range(4):
    _BRACES = rf"\{{(?:[^{{}}]|{_BRACES}){{0,2000}}\}}"
_ATTRIBUTE = rf"""[\w:@.-]+(?:\s*=\s*(?:"[^"]{{0,2000}}"|'[^']{{0,2000}}'|{_BRACES}))?|{_BRACES}"""
TAG = re.compile(rf"</?(?:[a-zA-Z][\w.-]*(?:\s+(?:{_ATTRIBUTE})){{0,40}}\s*/?)?>")
CLOSER = re.compile(r"</([\w.-]+)")
COMMENT = re.compile(r"\{\s*/\*.{0,5000}?\*/\s*\}", re.DOTALL)
SPACE = re.compile(r"""\{["'] ["']\}""")
_NAME = re.compile(r"</?([\w.-]*)")
#: The attributes that components show.
_LABEL = re.compile(r"""\s(?:title|label|caption|description|summary)=(?:"([^"]+)"|'([^']+)')""")
_MODULE = re.compile(
    r"""import\s+(?:(?:type )?(?:\w+\s*,\s*)?(?:\w+|\* as \w+|\{[\w\s,]{0,2000}\})\s*from\s*)?"""
    r"""(["'])[^"'\s]+\1;?[ \t]*$"""
    r"|export (?:(?:const|let|var) \w+ ?=|(?:default |async )*function ?\w* ?\("
    r"|default (?:[({]|[A-Z]\w*(?:[;(]|$))|[{*] )",
    re.MULTILINE,
)
#: In MDX these elements too hold Markdown.
_CONTAINERS = names("div section span p center details summary figure figcaption img br")


class State(StateBlock):
    """A parser's state, in which indentation means no code once the document shows it is MDX."""

    def is_code_block(self, line: int) -> bool:
        """Whether a line is indented code."""
        return self.sCount[line] - self.blkIndent >= 4 and "mdx" not in self.env


def is_component(tag: str, env: Container[str] = ()) -> bool:
    """Whether a tag is JSX and no HTML."""
    name = _NAME.findall(tag)[0]
    is_html = name.islower() or (name.isupper() and name.lower() in ELEMENTS)
    return "={" in tag or (not is_html if name else "mdx" in env)


def labels(tag: str) -> list[Span]:
    """Where in a tag the texts are that it shows."""
    found = _LABEL.finditer(tag) if tag[1].isupper() and is_component(tag) else ()
    return [match.span(match.lastindex or 0) for match in found]


def rule(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Pass over imports, exports, and tags and comments that open a line."""
    source, start = state.src, state.bMarks[first] + state.tShift[first]
    if not (silent or state.level) and _MODULE.match(source, start):
        state.line, state.env["mdx"] = _end_of_code(state, first, stop), True
        return True
    line, at, tags = first, start, []
    while (match := TAG.match(source, at) or COMMENT.match(source, at)) and _opens(state, match[0]):
        tags.append(match)
        line += match[0].count("\n")
        at = match.end()
        while source[at : at + 1] in (" ", "\t"):
            at += 1
    if not tags or line >= stop:
        return False
    rest = source[at : state.eMarks[line]]
    if silent:
        return not rest
    state.env["mdx"] = True
    if rest:  # a paragraph, whose own rules read the tags
        return indented_paragraph(state, first, stop, False) or paragraph(state, first, stop, False)
    state.line = line + 1
    for tag in tags:
        for low, high in labels(tag[0]):
            token = state.push("label", "", 0)
            number = first + source.count("\n", start, tag.start() + low)
            token.content = tag[0][low:high]
            token.map = [number, number + 1 + token.content.count("\n")]
    return True


def indented_paragraph(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """A paragraph, which a list, a fence or a tag that is indented as far may end."""
    indent = state.blkIndent
    if state.sCount[first] <= indent or "mdx" not in state.env:
        return False
    state.blkIndent = state.sCount[first]
    paragraph(state, first, stop, silent)
    state.blkIndent = indent
    return True


def _opens(state: StateBlock, tag: str) -> bool:
    if tag[0] == "{":
        return True
    name = _NAME.findall(tag)[0]
    if not is_component(tag, state.env):
        return "mdx" in state.env and name in _CONTAINERS
    return not name or name in state.env.get("closed", ()) or "=" in tag or tag.endswith("/>")


def _end_of_code(state: StateBlock, line: int, stop: int) -> int:
    """The first empty line outside all brackets, or else the first of all."""
    depth, empty = 0, []
    for number in range(line, min(stop, line + 300)):
        text = state.src[state.bMarks[number] : state.eMarks[number]]
        depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        if depth <= 0 and (state.isEmpty(number + 1) or text.rstrip()[-1:] in ";'\""):
            return number + 1
        empty += [number] * state.isEmpty(number)
    return [*empty, line + 1][0]
