"""The most natural place to cut a sentence that is too long. Scores are on the scale of logits."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from ..core.marks import EMOJI_PART_SET, MARKS, OPENING_BRACKETS, UNSPACED_SET, char_set
from ..lexicon.priors import look_up
from ..lexicon.tags import TAGS
from ..model import LEXICON, Model
from ..networks.window import ACTIVATION_SCALE
from ..transcripts import UNPUNCTUATED
from ..transcripts.features import core
from ..transcripts.gaps import Gaps, Words
from ..transcripts.network import word_model
from ..transcripts.reader import Enclosed

#: So many characters are read on either side of the places where a cut may fall.
CONTEXT = 100
#: Under a limit of several times so many characters, only about so many are searched for a gap.
_SEARCHED = 1000

_CLOSED = r"[\"'”’»)\]*_」』）]{0,3}"
#: What ends at a gap, or follows it, with what that adds to the gap's score.
_CUES = [
    (re.compile(pattern), bonus)
    for pattern, bonus in (
        (
            rf"[;:—–；：؛]{_CLOSED}|(?<=\s)--?(?=\s)|{char_set(MARKS)}(?:[\"'”’»)\]」』）]{{1,3}})",
            5,
        ),
        (rf"[,，、،]{_CLOSED}", 3.5),
        (rf"[)\]）]|\S(?= {char_set(OPENING_BRACKETS)})", 1.5),
        (r"\S(?=[\xa0\u202f\u2007])|\S(?= [,.;:!?%»)\]—–])", -6),
    )
]
_CLAUSE_END = re.compile(r"[,;:](?=\s)|[，、；：]")
_LINE_END = re.compile(r"\S(?=[^\S\r\n]{0,80}[\r\n])")
_LINE_BONUS, _CODE_LINE_BONUS, _CANDIDATE_BONUS, _ENCLOSED, _IN_WORD = 0.5, 14, 8, -12, -4
#: Scripts without spaces part their clauses with these.
_UNSPACED_MARKS = "，、；：。！？"
_UNSPACED_GAP = re.compile(rf"[{_UNSPACED_MARKS}]{_CLOSED}(?=[\w「『（“])")
#: In a word that is too long: after a joining mark, and where Japanese begins a phrase.
_JOINT = re.compile(
    rf"[-/_.,;:&?=\\|—–\u200b](?=[^\W_])|[\u3041-\u309f](?=[\u30a1-\u30fa\u3400-\u9fff])"
    rf"|[」』）》](?=\w)|[{UNSPACED_SET}](?=[「『（《])"
)
_CLINGS = re.compile(
    rf"[{EMOJI_PART_SET}\U0001f3fb-\U0001f3ff\u1160-\u11ffー々，、；：。！？」』）]"
)
_FLAG_HALVES = re.compile("[\U0001f1e6-\U0001f1ff]{0,40}\\Z")

# Without a word network: how a gap suits the tags of the words before and after it.
_BEFORE: dict[str, float] = {
    "article": -3,
    "determiner": -2,
    "possessive-pronoun": -3,
    "preposition": -3,
}
_BEFORE |= {"coordinator": -3, "subordinator": -3, "particle": -1.5, "adjective": -1}
_BEFORE |= {"subject": -2, "auxiliary": -1, "modal": -1.5, "number": -1, "wh-pronoun": -2}
_AFTER = {"coordinator": 2, "subordinator": 2.5, "wh-pronoun": 2, "wh-adverb": 2}
_AFTER |= {"preposition": 1, "subject": 1, "article": 0.5, "noun": -0.5, "proper": -0.5}
_SUITS = np.array([[side.get(tag, 0) for side in (_BEFORE, _AFTER)] for tag in TAGS])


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
    words, ends = Words(-len(window.before)).feed(window.before + text, True)
    first, stop = bisect_right(ends, 0), bisect_right(ends, limit)
    gaps = [match.end() for match in _UNSPACED_GAP.finditer(text, 0, limit + 1)]
    scores = dict.fromkeys(gaps, 0.0)
    # Where the word that crosses the limit starts.
    last = max([0, *ends[first:stop][-1:], *gaps[-1:]])
    last = len(text) - len(text[last:].lstrip())
    after = _UNSPACED_GAP.search(text, limit, ends[stop])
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
        read = _score_words(model, words[: stop + 12])[first:stop].tolist()
        scores |= zip(ends[first:stop], read, strict=True)
    offsets = sorted(scores)
    total = np.array([scores[offset] for offset in offsets], float)
    total += _marks(window, offsets, limit) + _balance(np.array(offsets), text, limit)
    return offsets[int(total.argmax())]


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
    return cut if text[cut].isspace() or text[cut - 1] in _UNSPACED_MARKS else 0


def _score_words(model: Model, words: list[str]) -> np.ndarray:
    """How well the gap after each word suits a cut, by the words alone."""
    if UNPUNCTUATED in model.files:
        scores = Gaps(word_model(model)).feed(words, True)
        return (scores @ np.array([0.2, 0.5]) / ACTIVATION_SCALE + 3).clip(-6, 6)
    if LEXICON not in model.files:
        return np.zeros(len(words))
    suits = look_up(model.lexicon, list(map(core, words))).fine @ _SUITS
    return suits[:, 0] + np.append(suits[1:, 1], 0)


def _marks(window: Window, offsets: list[int], limit: int) -> np.ndarray:
    """What the punctuation and layout add to the score of each offset."""
    text = window.text[: offsets[-1] + 82]
    bonuses = {end: _CANDIDATE_BONUS * p for end, p in window.candidates.items()}
    for cue, bonus in (*_CUES, (_LINE_END, _CODE_LINE_BONUS if window.code else _LINE_BONUS)):
        for match in cue.finditer(text):
            bonuses[match.end()] = bonuses.get(match.end(), 0) + bonus
    scores = np.array([bonuses.get(offset, 0) for offset in offsets], float)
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


def _is_safe(text: str, at: int) -> bool:
    """Whether a cut leaves whole a letter with its accents, an emoji, a conjunct or a flag."""
    before, after = text[at - 1], text[at]
    if unicodedata.category(after)[0] == "M" or _CLINGS.match(after):
        return False
    if before in "\u200d「『（" or unicodedata.combining(before) == 9:  # 9 is a virama's class
        return False
    flags = _FLAG_HALVES.search(text, max(at - 40, 0), at) if after > "\uffff" else None
    return not (flags and len(flags[0]) % 2)
