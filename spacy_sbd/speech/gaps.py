"""Where a sentence that is still being written can be cut, so that speech may start."""

import re
from typing import NamedTuple

import numpy as np

from ..core.marks import CLOSING_BRACKETS, OPENING_BRACKETS, UNSPACED_SET
from ..lexicon.lexicon import USAGES, Lexicon
from ..lexicon.priors import look_up
from ..lexicon.tags import TAGS

_CLOSERS = "\"'”’»)]」』）"
_UNSPACED_MARKS = "，、；："
#: A word is complete once something follows it. Where there are no spaces, a character is one.
_WORD = re.compile(
    rf"(?:[{UNSPACED_SET}]|[^\s{UNSPACED_SET}{_UNSPACED_MARKS}]+)[{_UNSPACED_MARKS}]?[”’」』）]*"
    r"(?:[^\S\n][;:–—-]{1,2}(?=\s))?"
)
_UNSPACED = re.compile(f"[{UNSPACED_SET}]")
_CLAUSE_MARK = re.compile(rf"(?:[,;:—–،؛፣፤၊{_UNSPACED_MARKS}]|\s--?)[{re.escape(_CLOSERS)}]*\Z")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
#: A number or a letter before a comma, which another may follow: a date, a list, a verse.
_ITEM = re.compile(r"(?:\d%?|^[a-zA-Z])[,:，：]\Z")
_QUOTES = re.compile('["“”„«»「」『』]')


def _over_tags(weights: dict[str, float]) -> np.ndarray:
    return np.array([weights.get(tag, 0) for tag in TAGS], np.float32)


#: How well a word of each tag closes a phrase, and how well it opens one.
_CLOSES = _over_tags(
    dict.fromkeys(("noun", "plural", "proper"), 1)
    | dict.fromkeys(("pronoun", "adverb", "interjection"), 0.7)
    | dict.fromkeys(("adjective", "number"), 0.55)
)
#: A verb keeps its preposition, but may be parted from a clause.
_VERB = _over_tags(dict.fromkeys(("infinitive", "participle", "past", "present", "gerund"), 0.55))
_OPENS = _over_tags(
    dict.fromkeys(("subordinator", "wh-pronoun", "wh-adverb"), 1)
    | {"coordinator": 0.65, "subject": 0.6, "modal": 0.6, "auxiliary": 0.55, "particle": 0.5}
)
_PREPOSITION = _over_tags({"preposition": 0.75})
_ADJECTIVE = _over_tags({"adjective": 1})
_JOINS = _over_tags({"coordinator": 1})
_NOMINAL = _over_tags(dict.fromkeys(("noun", "plural", "proper", "adjective", "number"), 1))
#: A preposition that opens this share of its sentences or more opens phrases too. One that
#: seldom does, such as "of" or a postposition, belongs to the word before it.
_FREE = 0.02
_AT_MARK, _NATURAL = 2.0, 0.3
#: A clause has at least so many words, and so many are seen to follow it.
_SHORTEST, _AFTER = 3, 2
#: Only the gaps among the last so many words are weighed; earlier ones were found wanting.
_WINDOW = 24


class _Word(NamedTuple):
    text: str
    end: int
    total: float  #: the words up to and with this one
    bracketed: bool  #: whether the gap after it lies inside brackets
    quoted: bool


def count_words(text: str) -> float:
    """The number of words, where two Chinese or Japanese characters make one."""
    return sum(_weight(word) for word in _WORD.findall(text))


def early_cut(text: str, lexicon: Lexicon | None, patience: float, least: int) -> int:
    """The length of an opening clause of at least `least` characters, or 0 to wait for more.

    A clause that ends in punctuation is taken once two more words show that the sentence goes on.
    When the text has `patience` words, a gap between phrases will do as well.
    """
    words = _words(text)[-_WINDOW:]
    if not words:
        return 0
    count = words[-1].total
    due = count >= patience
    marked = [bool(_CLAUSE_MARK.search(word.text)) for word in words]
    if not due and not any(marked):
        return 0
    scores, adjectives = _phrase_gaps(words, lexicon)
    best, cut = _NATURAL, 0
    for index, word in enumerate(words):
        following = words[index + 1].text if index + 1 < len(words) else ""
        seen = count - word.total >= _AFTER
        if word.bracketed or word.end < least or word.total < min(_SHORTEST, patience):
            continue
        if marked[index]:
            in_number = _ITEM.search(word.text) and not following[:2].isalpha()
            in_list = word.text.endswith(",") and adjectives[index : index + 2].min() > 0.5
            score = 0 if in_number or in_list or not (seen or due) else _AT_MARK
        elif not due or not seen or word.quoted or word.text[-1] == ".":
            continue
        else:
            score = scores[index]
        score *= 0.7 + 0.3 * word.total / count  # of two like gaps, the later
        if score > best:
            best, cut = score, word.end
    return cut


def _weight(word: str) -> float:
    return 0.5 if _UNSPACED.match(word) else float(any(map(str.isalnum, word)))


def _words(text: str) -> list[_Word]:
    words, count, depth, quotes = [], 0.0, 0, 0
    for match in _WORD.finditer(text):
        if match.end() == len(text):
            break
        word = match[0]
        count += _weight(word)
        depth += sum(map(word.count, OPENING_BRACKETS)) - sum(map(word.count, CLOSING_BRACKETS))
        depth, quotes = max(depth, 0), quotes + len(_QUOTES.findall(word))
        words.append(_Word(word, match.end(), count, depth > 0, quotes % 2 == 1))
    return words


def _phrase_gaps(words: list[_Word], lexicon: Lexicon | None) -> tuple[np.ndarray, np.ndarray]:
    """For each word, how natural the gap after it is, and the chance that it is an adjective."""
    if lexicon is None:
        return np.zeros(len(words)), np.zeros(len(words))
    cores = [_EDGES.sub("", word.text) or word.text for word in words]
    priors = look_up(lexicon, cores)
    tags, initial = priors.fine, priors.usage[:, USAGES.index("initial")]
    free = np.minimum(initial / np.maximum(priors.seen, 1) / _FREE, 1)
    opens = tags @ _OPENS
    opens[:-1] *= 1 - 0.6 * (tags[:-1] @ _JOINS) * (tags[1:] @ _NOMINAL)  # salt and pepper
    # A character of a script without spaces is seldom a whole word, and a capital is in a title.
    usable = (priors.seen > 0) & [not (c[0].isupper() or _UNSPACED.match(c)) for c in cores]
    closes, verbs, prepositions = tags @ _CLOSES, tags @ _VERB, tags @ _PREPOSITION * free
    scores = (closes + verbs)[:-1] * opens[1:] + closes[:-1] * prepositions[1:]
    return np.append(scores * usable[1:], 0), tags @ _ADJECTIVE
