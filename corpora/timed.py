"""Calls with the time of every word: aligned transcripts, and a recogniser's own output."""

from __future__ import annotations

import csv
import io
import json
import math
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from corpora.sources import Sources

ALIGNED = "en/earnings22-timed.tar.gz"
RECOGNISED, _REFERENCES = "en/earnings21-recognised.tar.gz", "en/earnings21.tar.gz"
CONVERSATIONS = "en/coraal-dev-timed.tar.gz"
#: Notes that the aligner took for words, and over how many words its failures spread.
_NOTES, _SMEARED = ("inaudible", "crosstalk", "unintelligible"), 8
#: A note such as "(laughs)", or else a word.
_NOTE_OR_WORD = re.compile(r"\([^()]*\)|\[[^][]*\]|(\w(?:[^\s(\[]*\w)?)")
_WINDOW = 400  # words that are aligned at a time


class Call(NamedTuple):
    """Words in lower case without marks. A time that is not known is NaN."""

    words: list[str]
    starts: np.ndarray
    ends: np.ndarray
    stops: np.ndarray  #: whether a sentence ends after the word
    speakers: np.ndarray

    def result(self, speakers: bool = False) -> list[dict[str, Any]]:
        """Return the words as a recogniser would."""
        labels = self.speakers.tolist() if speakers else [None] * len(self.words)
        rows = zip(self.words, self.starts.tolist(), self.ends.tolist(), labels, strict=True)
        return [dict(zip(("word", "start", "end", "speaker"), row, strict=True)) for row in rows]

    def part(self, where: slice) -> Call:
        """Return some of the words."""
        return Call(*(column[where] for column in self))  # type: ignore[arg-type]


def untimed(call: Call, share: float = 1.0) -> Call:
    """Forget the times of this share of the words."""
    kept = np.where(np.random.default_rng(0).random(len(call.words)) < share, np.nan, 1)
    return call._replace(starts=call.starts * kept, ends=call.ends * kept)


def abutting(call: Call, share: float | np.ndarray) -> Call:
    """Give this share of every silence to the word before it, and the rest to the word after."""
    gaps = call.starts[1:] - call.ends[:-1]
    meeting, known = call.ends[:-1] + share * gaps, ~np.isnan(gaps)
    starts, ends = call.starts.copy(), call.ends.copy()
    starts[1:][known] = ends[:-1][known] = meeting[known]
    return call._replace(starts=starts, ends=ends)


def jittered(call: Call, seconds: float) -> Call:
    """Make the words abut at a random point of each silence, and move that by about so much."""
    random = np.random.default_rng(0)
    call = abutting(call, random.random(len(call.words) - 1))
    noise = random.normal(0, seconds, len(call.words) + 1)
    starts = call.starts + noise[:-1]
    return call._replace(starts=starts, ends=np.maximum(starts, call.ends + noise[1:]))


def rounded(call: Call, step: float) -> Call:
    """Round the times to so many seconds."""
    starts, ends = (np.round(times / step) * step for times in (call.starts, call.ends))
    return call._replace(starts=starts, ends=ends)


def only_timed(call: Call) -> Call:
    """Leave out the words without times, as a recogniser that missed them would."""
    kept = ~np.isnan(call.starts + call.ends)
    stops = np.zeros(kept.sum(), bool)
    stops[(np.cumsum(kept) - 1).clip(0)[call.stops]] = True
    words = np.array(call.words, object)[kept].tolist()
    return Call(words, call.starts[kept], call.ends[kept], stops, call.speakers[kept])


def f1(calls: list[Call], found: list[np.ndarray]) -> float:
    """Return boundary F1, from 0 to 100, of a guess for each word. A call's end is free."""
    if not calls:
        return math.nan
    gold = np.concatenate([call.stops[:-1] for call in calls])
    guessed = np.concatenate([stops[:-1] for stops in found])
    return float(200 * (gold & guessed).sum() / max(gold.sum() + guessed.sum(), 1))


def _transcript(data: bytes, with_times: bool = True) -> Call:
    """Read a table of words, without notes such as <inaudible>."""
    words: list[str] = []
    rows: list[list[float]] = []
    table = io.StringIO(data.decode("utf-8-sig"))
    for row in csv.DictReader(table, delimiter="|", quoting=csv.QUOTE_NONE):
        word = row["token"].lower().strip(".-")
        if word and not word.startswith("<"):
            times = [float((with_times and row[name]) or math.nan) for name in ("ts", "endTs")]
            words.append(word)
            rows.append([*times, False, int(row["speaker"] or 0)])
        if rows and any(mark in row["punctuation"] for mark in ".?!"):
            rows[-1][2] = True
    starts, ends, stops, speakers = np.array(rows).T
    return Call(words, starts, ends, stops > 0, speakers.astype(int))


def _trusted(call: Call) -> Call:
    """Forget the times near words that were not aligned: most long silences there are false."""
    lost = np.isnan(call.starts) | np.isin(call.words, _NOTES)
    near = np.convolve(lost, np.ones(2 * _SMEARED + 1))[_SMEARED:-_SMEARED] > 0
    starts, ends = (np.where(near, np.nan, times) for times in (call.starts, call.ends))
    return call._replace(starts=starts, ends=ends)


def aligned(sources: Sources) -> list[Call]:
    """Return the calls of Earnings-22 in which forced alignment timed most words well."""
    calls = (_trusted(_transcript(data)) for _, data in sources.members(ALIGNED))
    return [call for call in calls if np.isnan(call.starts).mean() < 0.5]


def _interview(data: bytes) -> Call:
    """Read turns that are lists of spans of text, of which some have times."""
    words: list[str] = []
    rows: list[list[float | None]] = []
    for turn in json.loads(data)["monologues"]:
        text = "".join(span["value"] for span in turn["spans"])
        spans = [span for span in turn["spans"] for _ in span["value"]]
        found = [match for match in _NOTE_OR_WORD.finditer(text) if match[1]]
        for word, after in zip(found, [*found[1:], None], strict=False):
            marks = text[word.end() : after and after.start()].replace("...", "")
            times = spans[word.start()].get("ts"), spans[word.end() - 1].get("endTs")
            words.append(word[1].lower())
            rows.append([*times, any(mark in marks for mark in ".?!"), turn["speaker"]])
    starts, ends, stops, speakers = np.array(rows, float).T
    return Call(words, starts, ends, stops > 0, speakers.astype(int))


def conversations(sources: Sources) -> list[Call]:
    """Return ten interviews of CORAAL. They are for measuring: nothing may be fitted to them."""
    return [_interview(data) for _, data in sources.members(CONVERSATIONS)]


def _call_name(path: str) -> str:
    return PurePosixPath(path).name.partition(".")[0]


def _runs(heard: list[str], said: list[str]) -> Iterator[tuple[int, int, int]]:
    """Yield where each run of equal words starts in both lists, and its length."""
    i = j = 0
    size = _WINDOW
    while True:
        matcher = SequenceMatcher(None, heard[i : i + size], said[j : j + size], autojunk=False)
        runs = [(i + a, j + b, length) for a, b, length in matcher.get_matching_blocks()]
        if i + size >= len(heard) and j + size >= len(said):
            yield from runs
            return
        sure = [at for at, run in enumerate(runs) if run[2] >= 5]
        if sure:
            yield from runs[: sure[-1] + 1]
            a, b, length = runs[sure[-1]]
            i, j, size = a + length, b + length, _WINDOW
        else:
            size *= 2


def counterparts(heard: list[str], said: list[str]) -> np.ndarray:
    """Return, for each word that was said, the index of the heard word that ends where it does.

    Between equal runs, words are paired in proportion. The times play no part.
    """
    places, i, j = np.zeros(len(said), int), 0, 0
    for a, b, length in _runs(heard, said):
        places[j:b] = i - 1 + np.rint(np.arange(1, b - j + 1) * (a - i) / max(b - j, 1))
        places[b : b + length] = np.arange(a, a + length)
        i, j = a + length, b + length
    return places.clip(0)


def recognised(sources: Sources) -> list[Call]:
    """Return a Kaldi system's words for Earnings-21, with the references' ends and speakers."""
    references = {_call_name(path): data for path, data in sources.members(_REFERENCES)}
    calls = []
    for path, data in sources.members(RECOGNISED):
        if _call_name(path) not in references:  # one of the 45 has none
            continue
        rows = [line.split() for line in data.decode().splitlines() if line.strip()]
        starts, lengths = np.array([row[2:4] for row in rows], float).T
        words = [row[4] for row in rows]
        said = _transcript(references[_call_name(path)], with_times=False)
        places = counterparts(words, said.words)
        stops = np.zeros(len(words), bool)
        stops[places[said.stops]] = True
        own = places.searchsorted(np.arange(len(words))).clip(max=len(places) - 1)
        calls.append(Call(words, starts, starts + lengths, stops, said.speakers[own]))
    return calls
