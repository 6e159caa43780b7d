"""How natural a cut is at each gap of a sentence, by its words and by its marks.

Scores are on the scale of logits. The weights here are rules of thumb, not fitted to data;
`python -m benchmarks.cuts` holds the cuts against treebanks.
"""

import re

import numpy as np

from ..core.schema.categories import TAGS
from ..core.schema.marks import CLOSING_QUOTES, MARKS, OPENING_BRACKETS, UNSPACED_SET, char_set
from ..lexicon.lexicon import USAGES
from ..lexicon.priors import look_up
from ..model import LEXICON, Model
from ..networks.window import ACTIVATION_SCALE
from ..transcripts import UNPUNCTUATED
from ..transcripts.features import core
from ..transcripts.gaps import Gaps
from ..transcripts.network import word_model
from ..transcripts.units import Characters, Words

_CLOSER = char_set(CLOSING_QUOTES + ")]）")
_CLOSED = rf"(?:{_CLOSER}|[*_]){{0,3}}"
#: Scripts without spaces part their clauses with these.
UNSPACED_MARKS = "，、；：。！？"
UNSPACED_GAP = re.compile(rf"[{UNSPACED_MARKS}]{_CLOSED}(?=[\w「『（“])")
#: What a comma adds to the gap after it.
COMMA = 3.5
#: What ends at a gap, or follows it, with what that adds to the gap's score.
_CUES = [
    (re.compile(pattern), bonus)
    for pattern, bonus in (
        (rf"[;:—–；：؛፤]{_CLOSED}|(?<=\s)--?(?=\s)|{char_set(MARKS)}{_CLOSER}{{1,3}}", 5),
        (rf"[,，、،፣၊]{_CLOSED}", COMMA),
        (rf"[)\]）]|\S(?= {char_set(OPENING_BRACKETS)})", 1.5),
        (r"\S(?=[\xa0\u202f\u2007])|\S(?= [,.;:!?%»)\]—–])", -6),
        # After a number or a letter that another follows: a date, a list, a verse.
        (r"(?:\d%?|(?<!\S)[a-zA-Z])[,:，：](?!\s*[^\W\d_]{2})", -COMMA),
    )
]
_UNSPACED = re.compile(f"[{UNSPACED_SET}]")


def _over_tags(*groups: tuple[str, float]) -> np.ndarray:
    weights = {tag: weight for tags, weight in groups for tag in tags.split()}
    return np.array([weights.get(tag, 0) for tag in TAGS], np.float32)


#: How well a word of each tag closes a phrase, and how well it opens one.
_CLOSES = _over_tags(
    ("noun plural proper", 1), ("pronoun adverb interjection", 0.7), ("adjective number", 0.55)
)
_OPENS = _over_tags(
    ("subordinator wh-pronoun wh-adverb", 1),
    ("coordinator", 0.9),
    ("subject modal", 0.6),
    ("auxiliary", 0.55),
    ("particle", 0.5),
)
#: A verb keeps its preposition, but may be parted from a clause.
_VERB = _over_tags(("infinitive participle past present gerund", 0.55))
#: How much a word needs the next one.
_LEANS = _over_tags(
    ("article possessive-pronoun preposition coordinator subordinator", 3),
    ("determiner subject wh-pronoun", 2),
    ("particle modal", 1.5),
    ("adjective auxiliary number", 1),
)
_PREPOSITION, _ADJECTIVE = _over_tags(("preposition", 0.65)), _over_tags(("adjective", 1))
_JOINS = _over_tags(("coordinator", 1))
_NOMINAL = _over_tags(("noun plural proper adjective number", 1))
#: A preposition that opens this share of its sentences or more opens phrases too. One that
#: seldom does, such as "of" or a postposition, belongs to the word before it.
_FREE = 0.02
#: The score of a gap where one phrase surely closes and the next surely opens.
BETWEEN_PHRASES = 4


def by_marks(text: str, offsets: list[int]) -> np.ndarray:
    """What punctuation adds to the score of each offset."""
    bonuses = dict.fromkeys(offsets, 0.0)
    for cue, bonus in _CUES:
        for match in cue.finditer(text):
            if match.end() in bonuses:
                bonuses[match.end()] += bonus
    return np.array(list(bonuses.values()))


def units(model: Model) -> type[Words | Characters]:
    """What cuts a text into the words that `by_words` takes; some networks read characters."""
    return word_model(model).units if UNPUNCTUATED in model.files else Words


def by_words(model: Model, words: list[str]) -> np.ndarray:
    """The score of the gap after each word: the word network's, or else `by_tags`."""
    if UNPUNCTUATED not in model.files:
        return by_tags(model, words)
    scores = Gaps(word_model(model)).feed(words, True)
    return (scores @ np.array([0.2, 0.5]) / ACTIVATION_SCALE + 3).clip(-6, 6)


def by_tags(model: Model, words: list[str]) -> np.ndarray:
    """The score of the gap after each word, by the priors of the words on either side."""
    if LEXICON not in model.files or not words:
        return np.zeros(len(words))
    cores = list(map(core, words))
    priors = look_up(model.lexicon, cores)
    tags, initial = priors.fine, priors.usage[:, USAGES.index("initial")]
    free = np.minimum(initial / np.maximum(priors.seen, 1) / _FREE, 1)
    opens = tags @ _OPENS
    opens[:-1] *= 1 - 0.7 * (tags[:-1] @ _JOINS) * (tags[1:] @ _NOMINAL)  # salt and pepper
    # A character of a script without spaces is seldom a whole word, and a capital is in a title.
    usable = (priors.seen > 0) & [not (c[0].isupper() or _UNSPACED.match(c)) for c in cores]
    closes, verbs, prepositions = tags @ _CLOSES, tags @ _VERB, tags @ _PREPOSITION * free
    between = (closes + verbs)[:-1] * opens[1:] + closes[:-1] * prepositions[1:]
    adjective = tags @ _ADJECTIVE > 0.5
    listed = adjective[:-1] * adjective[1:] * [word[-1] == "," for word in words[:-1]]
    scores = np.append(BETWEEN_PHRASES * between * usable[1:] - COMMA * listed, 0)
    return scores - tags @ _LEANS * [word[-1].isalnum() for word in words]
