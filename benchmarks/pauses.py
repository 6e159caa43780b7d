"""What word times add, on a real recogniser's output: `python -m benchmarks --only pauses`."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from benchmarks.report import Report, Target, number, table
from corpora import timed
from corpora.sources import Sources
from corpora.timed import Call
from spacy_sbd import Splitter

#: The usual fixed rules: cut at every silence of so many seconds.
_SILENCES = (0.2, 0.3, 0.4, 0.5, 0.7, 1.0)
_PASSAGE, _HESITANT = 500, 0.04  # words, and the least share of them that are "uh" or "um"


def _faster(call: Call) -> Call:
    return call._replace(starts=call.starts / 1.5, ends=call.ends / 1.5)


TIMES: dict[str, Callable[[Call], Call]] = {
    "none": timed.untimed,
    "as recognised": lambda call: call,
    "1.5 times as fast": _faster,
    "abutting, silence in the word before": lambda call: timed.abutting(call, 1),
    "abutting, silence in the word after": lambda call: timed.abutting(call, 0),
}


def stops(splitter: Splitter, call: Call, speakers: bool = False) -> np.ndarray:
    """Tell for each word whether `split_timed` ends a sentence after it."""
    found = np.zeros(len(call.words), bool)
    found[[sentence.stop - 1 for sentence in splitter.split_timed(call.result(speakers))]] = True
    return found


def _scores(calls: list[Call], found: list[np.ndarray]) -> list[float]:
    """Return F1 over all the words, and over the passages of unscripted speech."""
    passages = [
        (call.part(where), guess[where])
        for call, guess in zip(calls, found, strict=True)
        for at in range(0, len(guess), _PASSAGE)
        for where in [slice(at, at + _PASSAGE)]
        if sum(map(call.words[where].count, ("uh", "um"))) >= _HESITANT * _PASSAGE
    ]
    return [timed.f1(calls, found), timed.f1([p[0] for p in passages], [p[1] for p in passages])]


def measure(calls: list[Call]) -> Report:
    """Score the English model with each kind of times, and the times without the words."""
    english = Splitter()
    rows = {
        name: _scores(calls, [stops(english, change(call)) for call in calls])
        for name, change in TIMES.items()
    }
    rows["as recognised, with true speakers"] = _scores(
        calls, [stops(english, call, speakers=True) for call in calls]
    )
    general = Splitter("xx")
    rows["times alone, no word network"] = _scores(calls, [stops(general, c) for c in calls])
    gaps = [np.append(call.starts[1:] - call.ends[:-1], 0) for call in calls]
    fixed = {least: _scores(calls, [own >= least for own in gaps]) for least in _SILENCES}
    best = max(fixed, key=fixed.__getitem__)
    rows[f"the best fixed rule: a silence of {best} s"] = fixed[best]
    lines = [[name, *(number(value, ".1f") for value in row)] for name, row in rows.items()]
    title = f"Boundary F1 on {sum(len(call.words) for call in calls):,} recognised words"
    gain = Target("gain from times", rows["as recognised"][0] - rows["none"][0], 8)
    return Report(rows, [table(title, ["times", "all", "unscripted"], lines)], [gain])


def run(sources: Sources) -> Report:
    """Measure on a Kaldi system's output for Earnings-21."""
    return measure(timed.recognised(sources))
