"""The cues of SRT and WebVTT: finding them in a file, and writing them."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from math import isfinite
from textwrap import wrap
from typing import Any, NamedTuple, Protocol

from ..errors import InputError
from .prose import FURNITURE, Span

TIME = r"(?:(\d{1,4})[:.])?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,6}))?"
_TIMING = re.compile(rf"{TIME}\s*(?:-{{1,3}} ?>|→)\s*{TIME}(?![\d:])")
_LIKE_TIMING = re.compile(r"[\d:.,\s-]*\d:\d.{0,30}-->")
_EXACT = re.compile(rf"(?=[\d:.]{{3,12}}(?:[.,]\d|:\d{{3}})){_TIMING.pattern}")
_SETTINGS = re.compile(r"(?:\s+\w+:\S+)*")
_LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|\Z)")
_WIDTH = 42  # characters in a line of a cue, as broadcasters' guidelines have it


class Cue(NamedTuple):
    """Some lines, and the seconds during which they are shown."""

    start: float
    end: float
    lines: list[Span]


class Timed(Protocol):
    """A sentence with its times."""

    @property
    def text(self) -> str: ...

    @property
    def start(self) -> Any: ...

    @property
    def end(self) -> Any: ...


def seconds(hours: str | None, minutes: str, whole: str, fraction: str | None) -> float:
    """The time that the groups of `TIME` give."""
    return round(int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{whole}.{fraction or 0}"), 3)


def _lines(source: str) -> Iterator[tuple[int, str, Span, bool]]:
    """The number, text and span of each line that has any, and whether an empty line precedes."""
    apart = True
    for number, match in enumerate(_LINE.finditer(source), 1):
        if text := match[1].strip().strip("\ufeff"):
            start = match.start() + match[1].index(text[0])
            yield number, text, (start, start + len(text)), apart
        apart = not text


def read_cues(source: str) -> list[Cue]:
    """The cues, in the order of the file. Blank lines may be missing, or stand inside a cue."""
    lines = list(_lines(source))
    is_vtt = bool(lines) and lines[0][1].upper().startswith("WEBVTT")
    cues: list[Cue] = []
    skipping, named = False, -1
    for index, (number, text, span, apart) in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else None
        # Times with no thousandths may be words of the cue, so they must stand where times do.
        is_due = not cues or (bool(cues[-1].lines) and apart) or index == named
        timing = _TIMING.match(text)
        if timing and (_EXACT.match(text) or (is_due and _SETTINGS.fullmatch(text, timing.end()))):
            start, end = seconds(*timing.groups()[:4]), seconds(*timing.groups()[4:])
            cues.append(Cue(start, max(start, end), []))
            skipping = False
        elif is_due and _LIKE_TIMING.match(text[:80]):
            problem = f"{text[:60]!r} is no pair of times like 00:01:02,500 --> 00:01:04,000"
            raise InputError(f"line {number} of the subtitles: {problem}")
        elif (
            following
            and _is_name(text, apart, following[3], is_vtt)
            and (_EXACT.match(following[1]) or (apart and _is_like_timing(following[1])))
        ):
            named = index + 1
        elif apart and (is_vtt or text == "WEBVTT") and _NO_CUE.match(text):
            skipping = True
        elif cues and not skipping:
            cues[-1].lines.append(span)
    if lines and not cues and not is_vtt:
        raise InputError(
            "these are not SRT or WebVTT subtitles: no line has times like "
            "00:01:02,500 --> 00:01:04,000"
        )
    return cues


def _is_like_timing(text: str) -> bool:
    return bool(_TIMING.match(text) or _LIKE_TIMING.match(text[:80]))


def _is_name(text: str, apart: bool, apart_from_times: bool, is_vtt: bool) -> bool:
    """Whether the line before a cue's times is its number or name, and no text of the last cue."""
    if is_vtt:
        return apart and not apart_from_times
    return text.isdecimal() and (apart or not apart_from_times)


def write_subtitles(sentences: Iterable[Timed], format: str = "srt") -> str:
    """An SRT or WebVTT file with a cue for each sentence.

    Cues come in the order of their starts, and last at least a millisecond. WebVTT keeps speakers.

    Args:
        sentences: From `Splitter.sentences` or `Splitter.split_timed`.
        format: "srt" or "vtt".
    """
    if format not in ("srt", "vtt"):
        raise ValueError(f"format must be 'srt' or 'vtt', not {format!r}")
    parts = ["WEBVTT\n\n"] if format == "vtt" else []
    said = (s for s in sentences if s.text.strip() and getattr(s, "kind", "") != FURNITURE)
    for number, sentence in enumerate(sorted(said, key=lambda s: _times(s)[0]), 1):
        start, end = _times(sentence)
        lines = _balanced(" ".join(sentence.text.split()))
        if format == "vtt":
            head = f"{_stamp(start, '.')} --> {_stamp(end, '.')}"
            lines = escape(lines, quote=False).replace("{\\", "&#123;\\")
            if speaker := " ".join((getattr(sentence, "speaker", None) or "").split()):
                lines = f"<v {escape(speaker, quote=False)}>{lines}</v>"
        else:  # SRT has no escapes, so a word joiner keeps text from being read as a tag or times
            head = f"{number}\n{_stamp(start, ',')} --> {_stamp(end, ',')}"
            lines = re.sub(r"(<(?=[/\w])|\{(?=\\)|-(?= ?>))", "\\1\u2060", lines)
        parts.append(f"{head}\n{lines}\n\n")
    return "".join(parts)


def _times(sentence: Timed) -> tuple[int, int]:
    """In milliseconds. A sentence of `split_timed` has seconds where a document's has offsets."""
    times = getattr(sentence, "times", (sentence.start, sentence.end))
    if times is None or None in times or not all(map(isfinite, times)):
        raise ValueError(f"a cue needs times, and {sentence.text[:40]!r} has none")
    start = max(round(times[0] * 1000), 0)
    return start, max(round(times[1] * 1000), start + 1)


def _balanced(text: str) -> str:
    """A text in the fewest lines that fit, of about equal length."""

    def lines(width: int) -> list[str]:
        return wrap(text, width, break_long_words=False, break_on_hyphens=False)

    fewest = lines(_WIDTH)
    if 1 < len(fewest) < 5:
        narrower = map(lines, range(len(text) // len(fewest), _WIDTH))
        fewest = next((found for found in narrower if len(found) == len(fewest)), fewest)
    return "\n".join(fewest)


def _stamp(time: int, mark: str) -> str:
    whole, thousandths = divmod(time, 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{mark}{thousandths:03}"
