"""An explanation as plain text, and the wording that the page shares with it."""

from collections.abc import Iterable

from ..tables import table, visible
from .candidate import Candidate, Evidence

_CONTEXT = 36  # characters each way
_PRIORS_SHOWN, _LEAST_SHOWN = 3, 0.02


def top_priors(evidence: Evidence) -> list[str]:
    """The likeliest parts of speech, such as "noun 0.92"."""
    likeliest = [*evidence.priors.items()][:_PRIORS_SHOWN]
    return [f"{name} {p:.2f}" for name, p in likeliest if p >= _LEAST_SHOWN]


def verdict(candidate: Candidate) -> str:
    """Which evidence weighed most, or why none did; empty if no model was asked."""
    if most := candidate.weightiest:
        side = "for" if (most.weight or 0) > 0 else "against"
        return f"weighed most: {most.slot}, {side} a boundary"
    if any(each.weight is not None for each in candidate.evidence):
        return "hiding any one thing changes nothing"
    return "weights are not available here" if candidate.evidence else ""


def render(text: str, candidates: Iterable[Candidate]) -> str:
    """A heading and a table for each candidate."""
    return "\n\n".join(_block(text, candidate) for candidate in candidates)


def _block(text: str, candidate: Candidate) -> str:
    at = candidate.offset
    before, after = text[max(at - _CONTEXT, 0) : at], text[at : at + _CONTEXT]
    facts = f"{candidate.label}, probability {candidate.probability:.3f}, offset {at}"
    lines = [f"{visible(before)} ‖ {visible(after.lstrip(' '))}".rstrip()]
    lines.append(f"  {facts}: {candidate.reason}")
    most = candidate.weightiest
    rows = [
        (
            "   *" if each is most else "    ",
            each.slot,
            visible(each.text),
            "" if each.weight is None else f"{each.weight:+6.2f}",
            "; ".join(filter(None, [", ".join(top_priors(each)), *each.notes])),
        )
        for each in candidate.evidence
    ]
    if rows:
        lines += [table(rows), f"  {verdict(candidate)}"]
    return "\n".join(lines)
