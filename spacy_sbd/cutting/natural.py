"""The most natural place to cut a sentence that is too long, or that is still being written."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from ..core.schema.marks import (
    CLOSING_BRACKETS,
    DOUBLE_QUOTES,
    EMOJI_PART_SET,
    OPENING_BRACKETS,
    UNSPACED_SET,
)
from ..model import Model
from ..transcripts.reader import Enclosed
from ..transcripts.units import Words
from .gaps import (
    BETWEEN_PHRASES,
    COMMA,
    UNSPACED_GAP,
    UNSPACED_MARKS,
    by_marks,
    by_tags,
    by_words,
    units,
)

#: So many characters are read on either side of the places where a cut may fall.
CONTEXT = 100
#: Under a limit of several times so many characters, only about so many are searched for a gap.
_SEARCHED = 1000

_CLAUSE_END = re.compile(r"[,;:](?=\s)|[，、；：]")
_LINE_END = re.compile(r"\S(?=[^\S\r\n]{0,80}[\r\n])")
_LINE_BONUS, _CODE_LINE_BONUS, _CANDIDATE_BONUS, _ENCLOSED, _IN_WORD = 0.5, 14, 8, -12, -4
#: In a word that is too long: after a joining mark, and where Japanese begins a phrase.
_JOINT = re.compile(
    rf"[-/_.,;:&?=\\|—–\u200b](?=[^\W_])|[\u3041-\u309f](?=[\u30a1-\u30fa\u3400-\u9fff])"
    rf"|[」』）》](?=\w)|[{UNSPACED_SET}](?=[「『（《])"
)
_CLINGS = re.compile(
    rf"[{EMOJI_PART_SET}\U0001f3fb-\U0001f3ff\u1160-\u11ffー々，、；：。！？」』）]"
)
_FLAG_HALVES = re.compile("[\U0001f1e6-\U0001f1ff]{0,40}\\Z")
_UNSAFE = -30
_UNSPACED = re.compile(f"[{UNSPACED_SET}]")
#: An opening clause has at least so many words, and so many are seen to follow it.
_SHORTEST, _AFTER = 3, 2
#: Only the last so many gaps are weighed for it; earlier ones were found wanting.
_RECENT = 24
#: The least score of its end.
_NATURAL = 0.25 * BETWEEN_PHRASES


class Window(NamedTuple):
    """Part of a sentence. Offsets count from the start of `text`."""

    before: str  #: what the last cut left behind
    text: str  #: stripped; it is what remains of the sentence, or more than twice the limit
    candidates: dict[int, float]  #: the probabilities that were too low for a boundary
    code: bool  #: whether the sentence is a code fence


def best_cut(model: Model, window: Window, limit: int) -> int:
    """The length of the next part of the sentence: from 1 to `limit`, and not ending in a space."""
    text = window.text
    if len(text) <= limit:  # only whitespace is in sight after it
        return len(text)
    if limit > 4 * _SEARCHED and (cut := _near_the_best_length(model, window, limit)):
        return cut
    words, ends = units(model)(-len(window.before)).feed(window.before + text, True)
    first, stop = bisect_right(ends, 0), bisect_right(ends, limit)
    gaps = [match.end() for match in UNSPACED_GAP.finditer(text, 0, limit + 1)]
    scores = dict.fromkeys(gaps, 0.0)
    # Where the word that crosses the limit starts.
    last = max([0, *ends[first:stop][-1:], *gaps[-1:]])
    last = len(text) - len(text[last:].lstrip())
    after = UNSPACED_GAP.search(text, limit, ends[stop])
    if last < limit and (after.end() if after else ends[stop]) - last > limit:
        joints = (match.end() for match in _JOINT.finditer(text, last, limit + 1))
        scores |= {end: _IN_WORD for end in joints if _is_safe(text, end)}
        plain = limit if len(text) > 2 * limit else max(-(-len(text) // 2), last + 1)
        safe = (end for end in range(plain, max(last, plain - 40), -1) if _is_safe(text, end))
        if end := next(safe, 0 if last else plain):
            scores.setdefault(end, 2 * _IN_WORD)
    if stop - first + len(scores) == 1:
        return next(iter(scores)) if scores else ends[first]
    if stop > first:
        read = by_words(model, words[: stop + 12])[first:stop].tolist()
        pairs = zip(ends[first:stop], read, strict=True)
        scores |= {end: score + _UNSAFE * _clings(text, end) for end, score in pairs}
    offsets = sorted(scores)
    total = np.array([scores[offset] for offset in offsets], float)
    total += _marks(window, offsets, limit) + _balance(np.array(offsets), text, limit)
    return offsets[int(total.argmax())]


def early_cut(model: Model, text: str, patience: float, least: int) -> int:
    """The length of an opening clause of at least `least` characters, or 0 to wait for more.

    A clause that ends in punctuation is taken once two more words show that the sentence goes on.
    When the text has `patience` words, a gap between phrases will do as well. The word network
    is not asked, since it needs more of the sentence than has been written.
    """
    words, ends = Words(0).feed(text, False)
    offsets = sorted({*ends, *(gap.end() for gap in UNSPACED_GAP.finditer(text))})[-_RECENT:]
    count, marks = count_words(text), by_marks(text, offsets)
    due = count >= patience
    if not due and not (marks >= COMMA).any():
        return 0
    phrases = dict(zip(ends[-_RECENT:], by_tags(model, words[-_RECENT:]), strict=True))
    best, cut = _NATURAL, 0
    for end, mark in zip(offsets, marks, strict=True):
        clause, phrase = text[:end], phrases.get(end, 0)
        size = count_words(clause)
        depth = sum(map(clause.count, OPENING_BRACKETS)) - sum(map(clause.count, CLOSING_BRACKETS))
        if depth > 0 or end < least or size < min(_SHORTEST, patience):
            continue
        seen, quoted = count - size >= _AFTER, sum(map(clause.count, DOUBLE_QUOTES)) % 2
        if mark >= COMMA and phrase >= 0 and (seen or due):
            score = mark + BETWEEN_PHRASES
        elif due and seen and clause[-1] not in ".," and not quoted:
            score = phrase + min(mark, 0)
        else:
            continue
        score *= 0.7 + 0.3 * size / count  # of two like gaps, the later
        if score > best:
            best, cut = score, end
    return cut


def count_words(text: str) -> float:
    """The number of words, where two Chinese or Japanese characters make one."""
    spaced, characters = _UNSPACED.subn(" ", text)
    return characters / 2 + sum(any(map(str.isalnum, word)) for word in spaced.split())


def _near_the_best_length(model: Model, window: Window, limit: int) -> int:
    """The best gap near the limit, or near the middle of two last parts; 0 if there is none."""
    text = window.text
    skipped = min(limit, (len(text) + 1) // 2) - _SEARCHED
    part = text[skipped : skipped + 2 * _SEARCHED + CONTEXT * (len(text) > 2 * limit)]
    skipped += len(part) - len(part.lstrip())
    part, reach = part.strip(), min(limit - skipped, 3 * _SEARCHED // 2)
    if not 0 < reach < len(part):
        return 0
    candidates = {end - skipped: p for end, p in window.candidates.items() if end > skipped}
    near = Window(text[skipped - CONTEXT : skipped], part, candidates, window.code)
    cut = skipped + best_cut(model, near, reach)
    return cut if text[cut].isspace() or text[cut - 1] in UNSPACED_MARKS else 0


def _marks(window: Window, offsets: list[int], limit: int) -> np.ndarray:
    """What the punctuation and layout add to the score of each offset."""
    text = window.text[: offsets[-1] + 82]
    bonuses = {end: _CANDIDATE_BONUS * p for end, p in window.candidates.items()}
    for match in _LINE_END.finditer(text):
        bonus = _CODE_LINE_BONUS if window.code else _LINE_BONUS
        bonuses[match.end()] = bonuses.get(match.end(), 0) + bonus
    scores = by_marks(text, offsets) + [bonuses.get(offset, 0) for offset in offsets]
    if not window.code:
        enclosed = Enclosed(0, "")
        enclosed.feed(window.text, True)
        for start, end in enclosed.spans:
            if end - start <= limit:
                scores[bisect_right(offsets, start) : bisect_left(offsets, end)] += _ENCLOSED
    return scores


def _balance(sizes: np.ndarray, text: str, limit: int) -> np.ndarray:
    """Against short parts, more parts than are needed, and a few words left before a comma."""
    total = len(text)
    ideal = min(total / 2, 0.7 * limit)
    scores = 3 * np.log(np.minimum(np.minimum(sizes, total - sizes), ideal) / ideal)
    if total <= 2 * limit:
        scores -= 2 * (total - sizes > limit + 1)
    elif mark := _CLAUSE_END.search(text, limit):
        scores += 3 * np.log(np.minimum((mark.end() - sizes) / (0.4 * limit), 1))
    return scores


def _clings(text: str, at: int) -> bool:
    return not text[at].isspace() and not _is_safe(text, at)


def _is_safe(text: str, at: int) -> bool:
    """Whether a cut leaves whole a letter with its accents, an emoji, a conjunct or a flag."""
    before, after = text[at - 1], text[at]
    if unicodedata.category(after)[0] == "M" or _CLINGS.match(after):
        return False
    if before in "\u200d「『（" or unicodedata.combining(before) == 9:  # 9 is a virama's class
        return False
    flags = _FLAG_HALVES.search(text, max(at - 40, 0), at) if after > "\uffff" else None
    return not (flags and len(flags[0]) % 2)
