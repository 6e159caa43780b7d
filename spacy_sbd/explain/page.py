"""An explanation as HTML. It has no script, fetches nothing, and styles only its own classes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..labels import BOUNDARY, NO_BOUNDARY, NO_OPINION
from .candidate import Candidate, Evidence
from .terminal import top_priors, verdict

_CLASSES = {BOUNDARY: "sbd-yes", NO_OPINION: "sbd-maybe", NO_BOUNDARY: "sbd-no"}
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_LINE_BREAK = re.compile(r"\r\n?|[\x0c\x85\u2028\u2029]")
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
html {{ color-scheme: light dark; background: light-dark(#fff, #17191d); }}
body {{ max-width: 60rem; margin: 0 auto; }}
h1 {{ margin: 1.5rem 1rem 0; font: 600 1.25rem system-ui, sans-serif; overflow-wrap: anywhere; }}
/* Near the foot of the window, the details of a sign that is pointed at open above it. */
@supports (anchor-scope: all) {{
  main .sbd-text {{ anchor-name: --text; }}
  main .sbd-sign:hover {{ anchor-name: --sign; }}
  main .sbd .sbd-sign:hover:not(:focus) > .sbd-panel {{
    position: fixed;
    position-anchor: --sign;
    inset: anchor(bottom) anchor(--text right) auto anchor(--text left);
    margin-block: 6px;
    position-try-fallbacks: flip-block;
  }}
}}
</style>
</head>
<body>
<main>
<h1><bdi>{title}</bdi></h1>
{fragment}
</main>
</body>
</html>
"""


def document(element: str, title: str) -> str:
    """A whole page around what `fragment` gives."""
    return _PAGE.format(title=_text(title), fragment=element)


def fragment(text: str, candidates: Sequence[Candidate], lang: str, t0: float, t1: float) -> str:
    """One element, for a page or a notebook."""
    lang = "" if lang == "xx" else escape(lang)
    parts, start = [], 0
    for candidate in candidates:
        parts += [_text(text[start : candidate.offset]), _marker(candidate, lang)]
        start = candidate.offset
    parts.append(_text(text[start:]))
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    legend = _legend(candidates, t0, t1)
    # The last two classes keep a notebook from reading "$5 or $6" as a formula.
    return (
        f'<div class="sbd tex2jax_ignore mathjax_ignore" dir="ltr"><style>\n{style}</style>\n'
        f'{legend}\n<div class="sbd-text" lang="{lang}">{"".join(parts)}</div></div>'
    )


def _text(text: str) -> str:
    return escape(_UNPRINTABLE.sub("\ufffd", _LINE_BREAK.sub("\n", text)))


def _span(name: str, content: str, attributes: str = "") -> str:
    return f'<span class="{name}"{attributes}>{content}</span>'


def _legend(candidates: Sequence[Candidate], t0: float, t1: float) -> str:
    counts = Counter(candidate.label for candidate in candidates)
    ranges = {
        BOUNDARY: f"from {t1:g}",
        NO_OPINION: f"{t0:g} to {t1:g}",
        NO_BOUNDARY: f"below {t0:g}",
    }
    if t0 == t1:
        del ranges[NO_OPINION]
    keys = [
        _span("sbd-key", f"{_sign(label, p)} {label}, {ranges[label]} ({counts[label]})")
        for label, p in ((BOUNDARY, 1), (NO_OPINION, 0.5), (NO_BOUNDARY, 0))
        if label in ranges
    ]
    hint = "The stronger the shade, the likelier a boundary. Point at a sign or tab to it for why."
    return f'<div class="sbd-legend">{"".join(keys)}{_span("sbd-hint", hint)}</div>'


def _sign(label: str, probability: float, content: str = "", attributes: str = "") -> str:
    shade = f' style="--sbd-p:{probability:.2f}"'
    return _span(f"sbd-sign {_CLASSES[label]}", content, shade + attributes)


def _marker(candidate: Candidate, lang: str) -> str:
    label, probability = candidate.label, candidate.probability
    facts = [f"probability {probability:.3f}", f"offset {candidate.offset}", candidate.reason]
    panel = _span("sbd-head", f"<b>{label}</b> · {' · '.join(facts)}")
    if candidate.evidence:
        most = candidate.weightiest
        scale = max(abs(most.weight or 0) if most else 0, 1)
        window: list[str] = []
        setting: list[str] = []
        for each in candidate.evidence:
            in_window = each.slot.startswith(("before", "mark", "after"))
            (window if in_window else setting).append(_card(each, each is most, scale, lang))
        direction = _direction("".join(each.text for each in candidate.evidence if each.priors))
        panel += _span("sbd-cards", "".join(window), f' dir="{direction}"')
        if setting:
            panel += _span("sbd-cards sbd-setting", "".join(setting))
        panel += _span("sbd-foot", verdict(candidate))
    name = f' tabindex="0" role="group" aria-label="{label}, probability {probability:.3f}"'
    return _sign(label, probability, _span("sbd-panel", panel, ' dir="ltr" lang="en" hidden'), name)


def _card(evidence: Evidence, most: bool, scale: float, lang: str) -> str:
    parts = [_span("sbd-slot", evidence.slot)]
    parts.append(_span("sbd-token", _text(evidence.text), f' dir="auto" lang="{lang}"'))
    if (weight := evidence.weight) is not None:
        side = "sbd-for" if weight > 0 else "sbd-against"
        size = f' style="--sbd-w:{abs(weight) / scale:.0%}"'
        parts.append(_span(f"sbd-weight {side}", f"{weight:+.2f}".replace("-", "−"), size))
    parts += [f"<span>{_text(line)}</span>" for line in (*top_priors(evidence), *evidence.notes)]
    return _span("sbd-card sbd-most" if most else "sbd-card", "".join(parts), ' dir="ltr"')


def _direction(text: str) -> str:
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"
