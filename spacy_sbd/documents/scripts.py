"""Superscripts and subscripts as plain text that means the same: 10⁶, never 106."""

import re

_SIGNS = "0123456789+-−–=(),"
_RAISED = str.maketrans(
    _SIGNS + "abcdefghijklmnoprstuvwxyzMT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾,ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴹᵀ", " "
)
_LOWERED = str.maketrans(_SIGNS + "aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", " ")
#: What reads the same on the line: the ending of an ordinal, a note in brackets, a sign like ®.
_LEVEL = re.compile(r"st|nd|rd|th|[eè]re?|[eè]me|\[.*\]|[^\w+−–-]*|[ªº]")
_WORD = re.compile(r"[^\W\d_]{3}|\d \d")


def raised(text: str) -> str:
    """A superscript in Unicode's forms, or after `^` where it has none."""
    return text if _LEVEL.fullmatch(text) else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    """A subscript in Unicode's forms, or after `_` where it has none."""
    return _shifted(text, _LOWERED, "_") if any(map(str.isalnum, text)) else text


def grouped(text: str) -> str:
    """A term, in brackets unless it is one number or one word."""
    return text if re.fullmatch(r"\d+(?:\.\d+)?|[^\W\d_]+|.?|\([^()]*\)", text) else f"({text})"


def _shifted(text: str, forms: dict[int, int | None], sign: str) -> str:
    if all(ord(character) in forms for character in text) and not _WORD.search(text):
        return text.translate(forms)
    return sign + grouped(text)
