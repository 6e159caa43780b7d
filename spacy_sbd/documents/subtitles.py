"""Subtitles as running text with times: a sentence goes on from cue to cue."""

import re
from html import unescape
from itertools import pairwise

from ..core.schema.marks import MARKS
from .cues import TIME, Cue, read_cues, seconds
from .languages import by_language
from .prose import Prose, Span
from .writer import WRAP, Writer

_MARKUP = re.compile(
    rf"<{TIME}>|<v(?:\.[\w.-]+)?\s+(?P<voice>[^<>]{{1,200}})>|<rt>[^<>]{{0,200}}</rt>"
    r"|</?(?i:(?![ibus] [^<>=]{0,200}\w>)[ibucvs]|font|lang|ruby|rt|span|em|strong)"
    r"(?:[\s.][^<>]{0,200})?>"
    r"|\{\\[^{}]{1,200}\}|(?P<space><br ?/?>)|(?P<escape>\\[Nh])|(?P<entity>&#?\w{1,31};)"
)
_has_markup = re.compile(r"[<{&\\]").search
#: SRT that was made from SubStation Alpha may have its `\N` and `\h`, and then no other backslash.
_SUBSTATION = re.compile(r"\{\\|\\N(?![a-z])|\\h\\h|\s\\[Nh]|[,.?!]\\N")
_PATH = re.compile(r"(?<!\w)[A-Za-z]:\\\S*|(?<!\S)[^\s{}]*\\[^Nh\s][^\s{}]*")
#: What opens a speaker's turn: a dash, or the chevrons of captioners.
_TURN = re.compile(
    r"(?:<[^<>]{1,200}>|\{\\[^{}]{1,200}\}){0,4}(>>+|(?:&gt;){2,}|[-–—‐](?![-\d]))\s*"
)
_INNER_DASH = re.compile(r" (?<=[^\W\d_] )[-–—] (?=\w)")
_SPEAKER = re.compile(r"[A-Z][A-Z .'-]{1,30}\d?: ")
_SOUND = re.compile(r"\[[^\[\]]{1,80}\]|\([A-Z ]{3,80}\)|[♪♫][^♪♫]{0,200}[♪♫]?")
#: Dots that only show that a sentence goes on in the next cue.
_TRAILING, _LEADING = re.compile(r"(?:\.{3}|…)\Z"), re.compile(r"(?:\.{3}|…) ?(?=\w)")
_LONGEST_REPLY = 30  # characters
_PAUSE = 1.5  # seconds after which a capital opens a sentence
_LONGEST_SILENCE = 10.0  # seconds; no sentence goes on over a longer one


def read_subtitles(source: str) -> Prose:
    """The prose of an SRT or WebVTT file. Each speaker's turn is a block."""
    cues = [cue for cue in read_cues(source) if cue.lines]
    plain = {line: _plain(source[slice(*line)]) for cue in cues for line in cue.lines}
    reader = _Reader(source, cues, plain)
    for track in by_language(cues, plain):
        track = _without_repeats(track, plain, reader.out)
        for cue, following in zip(track, [*track[1:], None], strict=False):
            reader.write(cue, following)
        reader.out.begin()
    prose = reader.out.finish()
    for marks in reader.marks:
        for (start, began), (end, ended) in pairwise(marks):
            if words := prose.text[start:end].strip():
                start = prose.text.index(words[0], start)
                prose.timed.append((start, start + len(words), began, max(began, ended)))
    return prose


def _plain(line: str) -> str:
    return " ".join((_MARKUP.sub("", line) if _has_markup(line) else line).split())


def _without_repeats(cues: list[Cue], plain: dict[Span, str], out: Writer) -> list[Cue]:
    """In rolling captions, each cue opens with what the last one showed. Keep only what is new."""
    texts = [[plain[line] for line in cue.lines] for cue in cues]
    repeats = [0] + [
        _overlap(a, b) if later.start - earlier.end < 1 else 0
        for (a, b), (earlier, later) in zip(pairwise(texts), pairwise(cues), strict=True)
    ]
    grown = [text[n - 1] for n, text in zip(repeats, texts, strict=False) if 0 < n < len(text)]
    # People do repeat themselves, but seldom, and then in short and whole sentences.
    are_replies = all(line[-1:] in MARKS and len(line) < _LONGEST_REPLY for line in grown)
    if len(grown) < 2 and not re.search(f"<{TIME}>", out.source):
        return cues
    if 5 * len(grown) < len(cues) - 1 or 3 * sum(map(bool, repeats)) < len(cues) - 1 or are_replies:
        return cues
    fresh: list[Cue] = []
    for cue, count, text in zip(cues, repeats, texts, strict=True):
        if count:
            out.leave_out(cue.lines[0][0], cue.lines[count - 1][1], " ".join(text[:count]))
        if count < len(cue.lines):
            fresh.append(cue._replace(lines=cue.lines[count:]))
    # Such a cue may stay up while the next is spoken.
    ends = [min(a.end, max(a.start, b.start)) for a, b in pairwise(fresh)] + [fresh[-1].end]
    return [cue._replace(end=end) for cue, end in zip(fresh, ends, strict=True)]


def _overlap(earlier: list[str], later: list[str]) -> int:
    if later[0] not in earlier:
        return 0
    sizes = range(min(len(earlier), len(later), 4), 0, -1)
    return next((size for size in sizes if earlier[-size:] == later[:size]), 0)


class _Reader:
    def __init__(self, source: str, cues: list[Cue], plain: dict[Span, str]) -> None:
        self.out, self._source, self._plain = Writer(source), source, plain
        #: Where more dashes stand within lines than open them, one may do so by chance.
        inner = len(_INNER_DASH.findall(source))
        self._has_prose_dashes = inner and inner > sum(
            bool(_TURN.match(source, *at)) for at in plain
        )
        #: For each cue: the offsets in the clean text at which the time is known, with that time.
        self.marks: list[list[tuple[int, float]]] = []
        self._voice = ""
        self._goes_on = False
        #: A voice ends with its cue, unless sentences show that only its changes are marked.
        self._voices_last = any(
            source.startswith("<v", a.lines[0][0])
            and plain[a.lines[-1]][-1:] not in MARKS
            and plain[b.lines[0]][:1].isalnum()
            and not source.startswith("<v", b.lines[0][0])
            for a, b in pairwise(cues)
        )
        self._has_escapes = (
            "\\" in source and "WEBVTT" not in source[:20] and _SUBSTATION.search(source)
        )

    def write(self, cue: Cue, following: Cue | None) -> None:
        out, source = self.out, self._source
        self.marks.append([(out.length, cue.start)])
        if self._ended() and not self._voices_last:
            self._say(None)
        for index, (start, end) in enumerate(cue.lines):
            if self._goes_on and (dots := _LEADING.match(source, start, end)):
                start = dots.end()
            self._goes_on = False
            if index == len(cue.lines) - 1 and following:
                dots = _TRAILING.search(source, max(end - 3, start), end)
                if dots and _LEADING.match(source, *following.lines[0]):
                    end, self._goes_on = dots.start(), True
            self._write_line(start, end, self._plain[cue.lines[index]])
        end_time = cue.end
        if following and cue.start < following.start < cue.end:
            end_time = cue.end if self._is_new_turn(following) else following.start
        self.marks[-1].append((out.length, end_time))
        if following and self._parts(following.start - cue.end, following):
            out.begin()

    def _parts(self, silence: float, cue: Cue) -> bool:
        """Whether a cue starts afresh, as after a title card, which has no closing mark."""
        if _PAUSE <= silence < _LONGEST_SILENCE:
            text = self._plain[cue.lines[0]]
            return text[:1].isupper() and not text.isupper() and self._last() not in ",-–—"
        return abs(silence) >= _LONGEST_SILENCE

    def _is_new_turn(self, cue: Cue) -> bool:
        start, end = cue.lines[0]
        return bool(_TURN.match(self._source, start, end)) or self._source.startswith("<v", start)

    def _write_line(self, start: int, end: int, plain: str) -> None:
        out, source = self.out, self._source
        is_sound = _SOUND.fullmatch(plain)
        turn = _TURN.match(source, start, end)
        if turn and turn[1] in "-–—" and not self._ended():
            is_small = source[turn.end() : turn.end() + 1].islower()
            if is_small or (self._has_prose_dashes and self._last().isalnum()):
                turn = None  # a dash within a sentence
        if is_sound or turn or _SPEAKER.match(plain) or (plain[:1] == "[" and self._ended()):
            out.begin()
            self._say(None)
        at = turn.end() if turn else start
        for match in _MARKUP.finditer(source, at, end) if _has_markup(source, at, end) else ():
            if match["escape"] and not self._is_escape(match.start(), start, end):
                continue
            out.copy(at, match.start())
            at = match.end()
            if match[2]:
                self.marks[-1].append((out.length, seconds(*match.groups()[:4])))
            elif match["voice"]:
                if self._voice != (voice := " ".join(unescape(match["voice"]).split())):
                    out.begin()
                self._voice = voice
                self._say(voice)
            elif match[0] == "</v>" and self._ended():
                self._say(None)
            elif match["space"] or match["escape"]:
                out.gap(WRAP)
            elif match[0].startswith("<rt>"):
                out.leave_out(*match.span(), match[0][4:-5])
            elif match["entity"]:
                out.replace(unescape(match[0]).strip("\u200e\u200f"), *match.span())
        out.copy(at, end)
        out.gap(WRAP)
        if is_sound:
            out.begin()

    def _say(self, speaker: str | None) -> None:
        if self._voice:
            self.out.prose.voices.append((self.out.length, speaker))

    def _is_escape(self, at: int, start: int, end: int) -> bool:
        paths = _PATH.finditer(self._source, max(start, at - 200), min(end, at + 200))
        return bool(self._has_escapes) and not any(
            path.start() <= at < path.end() for path in paths
        )

    def _ended(self) -> bool:
        return self._last() in MARKS

    def _last(self) -> str:
        return self.out.last or "."
