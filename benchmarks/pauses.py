"""What word times add, on calls and in conversation: `python -m benchmarks --only pauses`."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from benchmarks.report import Report, Target, number, table
from corpora import timed
from corpora.sources import Sources
from corpora.timed import Call
from spacy_sbd import Splitter

_SILENCE = 0.5  # seconds: of the fixed rules, the best on Earnings-21
EARNINGS, CONVERSATION, WITH_UNTIMED = "Earnings-21", "conversation", "with its untimed words"
_GAINS = {EARNINGS: 5, CONVERSATION: 2}

TIMES: dict[str, Callable[[Call], Call]] = {
    "none": timed.untimed,
    "as given": lambda call: call,
    "abutting, silence in the word before": lambda call: timed.abutting(call, 1),
    "abutting, silence in the word after": lambda call: timed.abutting(call, 0),
    "abutting, and off by 0.12 s": lambda call: timed.jittered(call, 0.12),
    "rounded to 0.1 s": lambda call: timed.rounded(call, 0.1),
    "rounded to 1 s": lambda call: timed.rounded(call, 1),
    "missing for 30% of words": lambda call: timed.untimed(call, 0.3),
}


def stops(splitter: Splitter, call: Call, speakers: bool = False) -> np.ndarray:
    """Tell for each word whether `split_timed` ends a sentence after it."""
    found = np.zeros(len(call.words), bool)
    found[[sentence.stop - 1 for sentence in splitter.split_timed(call.result(speakers))]] = True
    return found


def _scores(calls: list[Call]) -> dict[str, float]:
    """Score the English model with each kind of times, and the times without the words."""
    english, general = Splitter(), Splitter("xx")
    found = {name: [stops(english, change(c)) for c in calls] for name, change in TIMES.items()}
    found["as given, with true speakers"] = [stops(english, call, speakers=True) for call in calls]
    found["times alone, no word network"] = [stops(general, call) for call in calls]
    gaps = [np.append(call.starts[1:] - call.ends[:-1], 0) for call in calls]
    found[f"a cut at every silence of {_SILENCE} s"] = [own >= _SILENCE for own in gaps]
    return {name: timed.f1(calls, guesses) for name, guesses in found.items()}


def measure(sets: dict[str, list[Call]]) -> Report:
    """Score each set of calls."""
    scores = {name: _scores(calls) for name, calls in sets.items()}
    columns = list(scores.values())
    lines = [[row, *(number(own[row], ".1f") for own in columns)] for row in columns[0]]
    targets = [
        Target(f"gain from times, {name}", own["as given"] - own["none"], _GAINS[name])
        for name, own in scores.items()
        if name in _GAINS
    ]
    least = min(own[row] - own["none"] for own in columns for row in list(TIMES)[1:])
    targets.append(Target("least gain from any times", least, 0))
    return Report(scores, [table("Boundary F1", ["times", *scores], lines)], targets)


def run(sources: Sources) -> Report:
    """Measure on a Kaldi system's output for Earnings-21, and on CORAAL's interviews."""
    talks = timed.conversations(sources)
    sets = {EARNINGS: timed.recognised(sources), CONVERSATION: list(map(timed.only_timed, talks))}
    return measure(sets | {WITH_UNTIMED: talks})
