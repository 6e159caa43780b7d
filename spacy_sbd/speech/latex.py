"""Inline LaTeX as the plain signs that a speech synthesiser reads in its own language."""

import re
import unicodedata

_SIGNS = dict(
    pair.split(":", 1)
    for pair in """
    times:× cdot:× ast:× div:÷ pm:± mp:∓ le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ geqslant:≥ ne:≠ neq:≠
    lt:< gt:> ll:≪ gg:≫ approx:≈ sim:≈ simeq:≈ cong:≅ equiv:≡ propto:∝ infty:∞ partial:∂ nabla:∇
    sum:∑ prod:∏ int:∫ oint:∮ in:∈ notin:∉ subset:⊂ subseteq:⊆ supset:⊃ supseteq:⊇ cup:∪ cap:∩
    setminus:∖ emptyset:∅ varnothing:∅ forall:∀ exists:∃ neg:¬ land:∧ wedge:∧ lor:∨ vee:∨ oplus:⊕
    otimes:⊗ to:→ rightarrow:→ longrightarrow:→ mapsto:→ leftarrow:← gets:← leftrightarrow:↔
    Rightarrow:⇒ implies:⇒ Leftarrow:⇐ Leftrightarrow:⇔ iff:⇔ ldots:… cdots:… dots:… circ:∘
    degree:° angle:∠ triangle:△ perp:⊥ parallel:∥ mid:∣ prime:′ ell:l hbar:ℏ langle:⟨ rangle:⟩
    lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ bmod:mod pmod:mod lambda:λ Lambda:Λ
    """.split()  # noqa: SIM905
)
#: Commands that only set type or make space.
_SILENT = re.compile(
    r"(?:text|math)\w*|[bB]igg?[lr]?|q?quad|\w+style|left|right|operatorname|boxed|boldsymbol|bm"
    r"|mbox|(?:wide)?(?:hat|tilde)|bar|vec|d?dot|(?:over|under)\w+|(?:no)?limits|rm|bf|it|ce|hline"
)
_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\.|\^\{?\\circ\}?|.", re.DOTALL)
_FRACTIONS = ("\\frac", "\\dfrac", "\\tfrac", "\\cfrac")
_SIMPLE = re.compile(r"-?[\w.,√∞]+")
_RAISED = {"2": "²", "3": "³", "′": "′", "*": ""}
_DEEPEST = 20


def plain(latex: str) -> str:
    r"""`\frac{a}{b} \le x^2` gives `a/b ≤ x²`. A command that has no sign gives its name."""
    tokens = _TOKEN.findall(latex)[::-1]
    parts = []
    while tokens:
        parts.append(_next(tokens, 0))
    return " ".join("".join(parts).split())


def _next(tokens: list[str], depth: int) -> str:
    """Take one token, group or command with its arguments from the end of the list."""
    token = tokens.pop() if tokens else ""
    if depth < _DEEPEST:
        if token == "{":
            return _group(tokens, "}", depth)
        if token in _FRACTIONS:
            return f" {_operand(tokens, depth)}/{_operand(tokens, depth)}"
        if token == "\\binom":
            return f" C({_argument(tokens, depth)}, {_argument(tokens, depth)})"
        if token == "\\sqrt":
            index = tokens[-1:] == ["["] and tokens.pop() and _group(tokens, "]", depth)
            root = {"3": "∛", "4": "∜"}.get(index, f"{index}√") if index else "√"
            return root + _operand(tokens, depth)
        if token == "^":
            power = _operand(tokens, depth)
            return _RAISED.get(power, f"^{power}")
        if token == "_":
            index = _argument(tokens, depth)
            return index if index.isdecimal() else f" {index}"
    return _sign(token)


def _group(tokens: list[str], closer: str, depth: int) -> str:
    parts = []
    while tokens and tokens[-1] != closer:
        parts.append(_next(tokens, depth + 1))
    del tokens[-1:]
    return "".join(parts)


def _argument(tokens: list[str], depth: int) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    return _next(tokens, depth + 1).strip()


def _operand(tokens: list[str], depth: int) -> str:
    text = _argument(tokens, depth)
    return text if not text or _SIMPLE.fullmatch(text) else f"({text})"


def _sign(token: str) -> str:
    if len(token) < 2:
        return " " if token in "{}&~$^_\\" else "×" if token == "*" else token
    name = token[1:]
    if token[0] == "^":
        return "°"
    if not name.isalpha():
        return name if name in "%$&" else "" if name == "!" else " "
    if name in _SIGNS:
        return f" {_SIGNS[name]} "
    if _SILENT.fullmatch(name):
        return " " if name.startswith(("text", "q", "mbox")) else ""
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.removeprefix('var')}")
    except KeyError:
        return f" {name} "
