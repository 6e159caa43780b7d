"""The formulas of a page as a line of text: MathML, MathJax, KaTeX and MediaWiki's."""

import re

from turbohtml import Element, Node, Text

from .elements import names
from .page import elements_in, plain
from .scripts import grouped, lowered, raised

#: These hold a formula twice: drawn, and as MathML.
_WRAPPERS = re.compile(r"(?<!\S)(?:katex(?:-display)?|mwe-math-element|MathJax\w*)(?!\S)")
_PICTURES = re.compile(r"(?<!\S)(?:math|tex|latex|mwe-math-fallback-image-\w+)(?!\S)")
_TEX = re.compile(
    r"(?:\\[(\[]|\$\$?|\{\\(?:display|text)style(?P<style>))?(.*?)(?(style)\}|(?:\\[)\]]|\$\$?)?)"
)
_RELATIONS = names("= < > ≤ ≥ ≠ ≈ ≡ ∈ → ⇒ ⇔")
_INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))  # the operators of application and product
_ACCENTS = dict(
    zip("¯‾^ˆ~˜˙¨→", "\u0304\u0304\u0302\u0302\u0303\u0303\u0307\u0308\u20d7", strict=True)
)
_JOINTS = {"mtable": "; ", "mtr": " | ", "mfenced": ", "}
_LOOSE = re.compile(r" ([.,;)\]])|([(\[]) ")
_DEEPEST = 100


def formula(element: Element, tag: str, classes: str) -> tuple[str, bool] | None:
    """The text of an element that is a formula, and whether it is displayed on its own line."""
    if tag == "script":
        kind = element.attr("type") or ""
        return (plain(element.text), "display" in kind) if kind.startswith("math/tex") else None
    if tag in ("math", "mjx-container") or _WRAPPERS.search(classes):
        if "MathJax" in classes and _has_script(element):
            return "", False
        if math := element if tag == "math" else element.select_one("math"):
            text = " ".join(_linear(math, 0).translate(_INVISIBLE).split())
            text = _LOOSE.sub(r"\1\2", text)
            return text, math.attr("display") == "block"
    elif tag == "img" and _PICTURES.search(classes):
        return _bare(element.attr("alt")), "display" in classes
    elif tag in ("span", "div") and "math" in classes.split() and not elements_in(element):
        return _bare(element.text), tag == "div" or "display" in classes
    return None


def _has_script(element: Element) -> bool:
    """Whether MathJax drew this from a script that follows."""
    for _, node in zip(range(4), element.next_siblings, strict=False):
        if isinstance(node, Element) and node.matches("script[type^='math/tex']"):
            return True
    return False


def _bare(tex: str | None) -> str:
    match = _TEX.fullmatch(plain(tex))
    return match[2].strip() if match else ""


def _linear(element: Node, depth: int) -> str:
    if not isinstance(element, Element):
        return plain(element.text)
    tag = element.tag
    children = [
        c for c in element if isinstance(c, Element) or (isinstance(c, Text) and c.data.strip())
    ]
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if not children or tag in ("mi", "mn", "mo", "mtext") or depth > _DEEPEST:
        text = plain(element.text)
        is_apart = tag in ("mtext", "mspace") or text in _RELATIONS
        return f" {text} " if is_apart or (tag == "mi" and len(text) > 1) else text
    parts = [_linear(child, depth + 1) for child in children]
    first, second, third = (part.strip() for part in [*parts, "", ""][:3])
    if tag == "mover" and second in _ACCENTS:
        return first + _ACCENTS[second]
    if tag in ("msup", "mover"):
        return first + _closed(raised(second))
    if tag in ("msub", "munder", "msubsup", "munderover"):
        return first + _closed(lowered(second) + raised(third))
    if tag == "mfrac":
        bar = " choose " if re.fullmatch("0[a-z]*", element.attr("linethickness") or "") else "/"
        return f" {grouped(first)}{bar}{grouped(second)} "
    if tag == "mroot":
        return f"{raised(second)}√{grouped(first)} "
    text = parts[0]
    for part in parts[1:]:  # two numbers never become one
        text += _JOINTS.get(tag, " " * (text[-1:].isdecimal() and part[:1].isdecimal())) + part
    if tag == "mfenced":
        return f"{element.attr('open', '(')}{text}{element.attr('close', ')')}"
    if tag == "mtr":  # an equation that is aligned at its sign is no row of a matrix
        return re.sub(r"\|\s+(?=[=<>≤≥])", "", text)
    return f"√{grouped(text.strip())} " if tag == "msqrt" else text


def _closed(scripts: str) -> str:
    """Scripts, parted from what follows where that would seem to be one of them."""
    return scripts + " " * ("^" in scripts or "_" in scripts)
