"""The scan loop: the candidates in one paragraph, each with the keys of its window.

This is the only code that runs for every candidate, so it is written for speed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from . import enclosures
from .context import (
    AT_LINE_BREAK,
    AT_MARK,
    AT_MISSING_SPACE,
    AT_SPACE,
    AT_STRUCTURE,
    DISTANCES,
    FAR,
    MARK_PREFIX,
    NO_LINE,
    NOTHING,
    UNREAD,
    Candidates,
    Key,
    ending,
    line_key,
)
from .events import (
    BARE_LINE,
    BULLET,
    CAPITAL,
    EVENT,
    GLUED,
    INNER,
    LOOSE,
    MARKED_LINE,
    PAIRED,
    PLAIN,
    REACH,
    SINGLE,
    SPACED,
    TAIL,
    list_event,
)
from .lists import next_marker
from .marks import STRONG_MARKS, UNSPACED_SET
from .pairs import Pairs

#: How far back the scan can read from an event.
LOOK_BACK = 500
_LEFT, _RIGHT, _NEXT_LINE, _LINE_START = 60, 48, 130, 300
_UNSPACED_TOKEN = re.compile(rf"[{UNSPACED_SET}\u3001-\u303f\uff01-\uff0f]|[^\s{UNSPACED_SET}]+")
_PERIOD = MARK_PREFIX + "."
_LINE_ENDS = frozenset((MARKED_LINE, BARE_LINE))
_POSITIONS = ("start", "position", "proposed", "last_mark", "protected", "line_start", "item_start")
_PADDING = [NOTHING] * 4


@dataclass(frozen=True)
class Rules:
    """What decides which candidates are proposed and what is read around them."""

    starters: frozenset[str]  #: capitalised words before which a mark may be missing
    opening_quotes: str
    spaced: bool = True
    kept_whole: str = ""  #: the quotes and brackets inside which nothing is proposed
    line_breaks: str = "auto"
    hasty: bool = False

    @property
    def tokenize(self) -> Callable[[str], list[str]]:
        """Cuts text into the tokens that fill a window."""
        return str.split if self.spaced else _UNSPACED_TOKEN.findall


class Paragraph:
    """The state of the scan of one paragraph. Positions are in the scanner's buffer."""

    def __init__(self, rules: Rules, text: str, start: int) -> None:
        self.rules = rules
        self.start = self.position = start
        self.proposed = start  # the end of the last candidate
        self.last_mark = start
        self.first_word: str | None = None  # after the last mark
        self.protected = start  # no candidate ends before this
        self.pairs = Pairs(rules.opening_quotes)
        self.line_start = self.item_start = start  # a list's item counts its words anew
        self.marker: str | None = None  # of the next item, if the paragraph opens a list
        margin = text[max(start - 200, 0) : start].rpartition("\n")[2]
        self.indent = len(margin) if margin.isspace() else 0
        self.widths = (0, 0, 0)  # of the last lines
        self.last_ending = 0

    def shift(self, dropped: int) -> None:
        """Follow the text when its first characters are dropped."""
        for name in _POSITIONS:
            setattr(self, name, getattr(self, name) - dropped)
        self.pairs.shift(dropped)

    def _horizon(self, text: str, stop: int) -> int:
        """The last position in an unfinished paragraph after which a whole window has arrived."""
        wanted = 1 if self.rules.hasty else 3
        floor = max(stop - REACH, self.position)
        for size in (100, REACH):
            recent = text[max(stop - size, floor) : stop]
            tokens = self.rules.tokenize(recent)
            whole = len(tokens) - (not recent[-1:].isspace())
            if whole > 0 and tokens[whole - 1] == '"':  # what follows tells whose it is
                whole -= 1
            if whole >= wanted:
                found = len(recent)
                for token in reversed(tokens[whole - wanted :]):
                    found = recent.rindex(token, 0, found)
                return stop - len(recent) + found
        return stop - REACH

    def scan(self, text: str, stop: int, closed: bool, base: int, out: Candidates) -> None:
        """Add the candidates before `stop` whose windows are known. `base` is text's offset."""
        rules, pairs, first = self.rules, self.pairs, self.start
        tokenize, starters = rules.tokenize, rules.starters
        hasty, spaced = rules.hasty, rules.spaced
        offsets, kinds, keys = out.offsets, out.kinds, out.keys
        horizon = stop if closed else self._horizon(text, stop)
        if horizon <= self.position:
            return
        if self.marker is None:
            self.marker = next_marker(text, first)
        for match in (list_event() if self.marker else EVENT).finditer(text, self.position, stop):
            event = match.lastindex
            if event == CAPITAL and match[0] not in starters:
                continue
            start, after = match.span()
            if after > horizon:
                break
            quotation = bracket = 0

            if event == PLAIN:
                kind, mark, end = AT_MARK, _PERIOD, after
            elif event in (CAPITAL, BULLET):
                if text[start] == " ":
                    start += 1
                    if not (self.marker and text.startswith(self.marker, start, stop)):
                        continue
                    self.marker, self.item_start = next_marker(text, start), start
                if start - 1 <= self.proposed:
                    continue
                kind, mark, after = AT_SPACE, MARK_PREFIX, start
                start = end = start - 1
            elif event in (PAIRED, SINGLE):
                if not self._open_or_close(text, start, stop, closed):
                    break
                continue
            elif event == BARE_LINE:
                if not (closed or hasty or _has_line(text, after, stop)):
                    break
                behind = text[max(start - 200, first) : start]
                kind, mark = AT_LINE_BREAK, MARK_PREFIX
                start = end = start - len(behind) + len(behind.rstrip())
            else:
                kind = AT_MARK
                tail, end = match.span(TAIL)
                if tail != end:
                    quotation, bracket = pairs.close(text[tail:end])
                if end != after and (loose := match[LOOSE]):
                    if pairs.quoted:
                        quotation, end = pairs.close(loose)[0], end + len(loose)
                    else:
                        pairs.quoted, after = 2, end
                if event != SPACED and event != MARKED_LINE and text[start] not in STRONG_MARKS:
                    if event == INNER or (event == GLUED and _is_inner(text, first, start, end)):
                        continue
                    kind = AT_MISSING_SPACE
                mark = MARK_PREFIX + text[start - (text[start - 1] == " ") : end]

            behind = text[start - _LEFT if start - _LEFT > first else first : start]
            ahead = text[after : after + _RIGHT if after + _RIGHT < stop else stop]
            if spaced:
                left, right = behind.rsplit(None, 4)[-4:], ahead.split(None, 3)[:3]
            else:
                left, right = tokenize(behind)[-4:], tokenize(ahead)[:3]
            line, line_head, in_line = NO_LINE, NOTHING, start - self.item_start
            column = len(tokenize(text[self.item_start : start])[:4]) if in_line < 40 else 4
            if event in _LINE_ENDS:
                read_on = event == BARE_LINE and not hasty
                line, line_head = self._end_line(text, end, after, stop, right, read_on)
                if rules.line_breaks == "always":
                    right = []
                elif rules.line_breaks == "never":
                    line, line_head = NO_LINE, NOTHING
                    if event == BARE_LINE:
                        continue
            if end <= self.proposed or end < self.protected or (right and not left):
                continue
            self.proposed = end
            offsets.append(base + end)
            if not right:  # the paragraph's end, or a gap too wide to be anything else
                kinds.append(AT_STRUCTURE)
                continue

            first_word, since = self.first_word, start - self.last_mark
            if opening := first_word is None:
                first_word = tokenize(text[first : first + 30])[0] if since < 400 else UNREAD
                first_word = first_word[: end - first]
            if kind <= AT_MISSING_SPACE:
                self.last_mark, self.first_word = end, right[0]
            kinds.append(kind)
            if len(left) < 4:
                keys += _PADDING[len(left) :]
            keys += left
            keys += (right[0], UNREAD, UNREAD) if hasty else right
            if len(right) < 3 and not hasty:
                keys += _PADDING[len(right) + 1 :]
            context = (
                kind,
                quotation or pairs.quoted > 0,
                bracket or (pairs.depth(end) if pairs.brackets else 0),
                DISTANCES[since if since < FAR else FAR] if since > 0 else 0,
                opening,
                column,
            )
            keys += (mark, first_word, line_head, context, line)
        else:
            start = horizon
        self.position = max(self.position, min(start, horizon))

    def _open_or_close(self, text: str, at: int, stop: int, closed: bool) -> bool:
        """Follow a quote, bracket or the like. False if only more text can tell what it opens."""
        opens = self.pairs.opens(text, at, self.start, stop)
        if opens and at >= self.protected:
            end = enclosures.markup_end(text, at, stop, closed) if text[at] in "`[<" else 0
            if not end and text[at] in self.rules.kept_whole:
                end = enclosures.pair_end(text, at, stop, closed)
            if end == enclosures.UNDECIDED:
                return False
            if end:
                self.protected = end
        self.pairs.follow(text[at], at, opens, fresh=at - self.proposed <= 2)
        return True

    def _end_line(
        self, text: str, end: int, after: int, stop: int, right: list[str], read_on: bool
    ) -> tuple[Key, str]:
        """Move to the line whose text starts at `after`; the key and first token of the last."""
        length = self.indent + end - self.line_start
        line = text[max(self.line_start, end - _LINE_START) : end]
        indent = after - text.rindex("\n", end, after) - 1
        following = ""
        if read_on:
            following = text[after : min(after + _NEXT_LINE, stop)].partition("\n")[0].rstrip()
        word = right[0] if right else NOTHING
        width, indents = max(self.widths), (self.indent, indent)
        key = line_key(line, length, word, width, self.last_ending, indents, following)
        head = self.rules.tokenize(line[:30]) if length < _LINE_START else []
        self.line_start, self.indent, self.last_ending = after, indent, ending(line)
        self.widths = (*self.widths[1:], length)
        self.item_start, self.marker = after, ""
        return key, head[0] if head else NOTHING


def _has_line(text: str, start: int, stop: int) -> bool:
    """Whether as much has arrived of the line at `start` as will be read."""
    return stop - start >= _NEXT_LINE or text.find("\n", start, stop) >= 0


def _is_inner(text: str, first: int, start: int, end: int) -> bool:
    """Whether a mark with no space after it is in an address, or follows an initial."""
    if text[end] > "\u3000":  # a script that has no spaces to miss
        return False
    before = text[max(start - 200, first) : start]
    if not before[-1:].strip():
        return True
    word = before.split()[-1]
    if text[start] == "<" or text[end] == "<":
        return False
    following = text[end : end + _RIGHT].split()[0]
    is_initial = word[-2:-1] in ("", ".") and word[-1].isalpha()
    return is_initial or enclosures.is_address(word, following)
