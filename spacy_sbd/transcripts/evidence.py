"""Whether a run of words with hardly a mark is several sentences of speech, or a written one.

A logistic regression reads its marks, its capitals and what the lexicon knows of its words.
`recipes/stretches.py` fits the weights: some languages have their own, and the rest share one set.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ..core.schema.marks import UNSPACED_SET
from ..lexicon.lexicon import TAGS, Lexicon, fold
from ..lexicon.priors import look_up
from ..model import Model
from .stretches import COMMAS, ENOUGH, WRITTEN, opens_a_sentence

WEIGHTS = Path(__file__).with_name("evidence.json")
#: The key of the weights for a language that has none of its own. They leave out the tags and
#: the keywords, since such a lexicon may take every word for a noun.
SHARED = "xx"
FEATURES = (
    *("bias", "words", "log words", "has comma", "commas", "last is comma", "written", "numbered"),
    *("hyphens", "digits", "opens", "opens alone", "has starter", "starters", "has lowered"),
    *("lowered", "capitals", "upper", "ends", "likeliest end", "second end", "openers", "closers"),
    *("first opens", "last closes", "word length", "different", "commas fit", "commas misfit"),
    *TAGS,
)

_NUMBERED = re.compile(r"\W+\Z|\W?\w{1,4}[.)]\Z")
#: A word's rates of opening and closing a sentence are drawn to _RATE by so many imagined words.
_RATE, _IMAGINED = 0.05, 4


@cache
def _token(unspaced: bool) -> re.Pattern[str]:
    """A word and what follows it. The pattern for scripts without spaces is slow to compile."""
    alone, letters = f"[{UNSPACED_SET}]|" * unspaced, rf"[^\W_{UNSPACED_SET * unspaced}]+"
    return re.compile(rf"({alone}{letters}(?:['’]{letters})?)(\W*)")


def features(lexicon: Lexicon, words: Sequence[str]) -> np.ndarray:
    """A value for each of FEATURES. There must be a few words with letters."""
    text = " ".join(words)
    tokens, after = zip(*_token(max(text) >= UNSPACED_SET[0]).findall(text), strict=True)
    folded = list(map(fold, tokens))
    priors = look_up(lexicon, folded)
    initial, final, lower, capitalised = priors.usage[:, :4].T.astype(float)
    seen = np.maximum(priors.seen, initial + lower + capitalised) + _IMAGINED
    opens, closes = ((count + _RATE * _IMAGINED) / seen for count in (initial, final))
    ends = np.sort(closes[2:-3] * opens[3:-2]) / _RATE
    # A writer's commas stand where a sentence could end, and a recogniser's stray ones anywhere.
    fits = np.log(closes[:-1] * opens[1:] / _RATE**2)[[bool(COMMAS.match(a)) for a in after[:-1]]]

    upper = text.isupper()
    raised = np.array([token.istitle() and not upper for token in tokens])
    unmarked = np.array([between in (" ", ", ") for between in after[1:-1]])  # no colon or quote
    starters = np.sum((raised & (initial >= 3) & (initial > 2 * capitalised))[2:] & unmarked)
    lowered = np.sum(
        np.array([token.islower() for token in tokens]) & (capitalised > 5 * lower + 2)
    )
    capital, commas, size = opens_a_sentence(text), len(COMMAS.findall(text)), len(words)
    own = (
        *(1, size / ENOUGH, np.log(size / ENOUGH), commas > 0, 10 * commas / size),
        *(bool(COMMAS.match(text[-1] + " ")), len(WRITTEN.findall(text))),
        *(bool(_NUMBERED.match(words[0])), 10 * text.count("-") / size),
        *(10 * sum(map(str.isdigit, tokens)) / size, capital, capital and not starters + lowered),
        *(starters > 0, np.log1p(starters), lowered > 0, np.log1p(lowered)),
        *(raised.mean(), upper, *np.log([ends.mean(), ends[-1], ends[-2]])),
        *np.log([opens[1:].mean(), closes[:-1].mean(), opens[0], closes[-1]]),
        *(np.log(len(text) / size), len(set(folded)) / len(folded)),
        *(np.log1p((fits + 1).clip(0).sum()), np.log1p((-1 - fits).clip(0).sum())),
    )
    return np.concatenate([own, 3 * np.sqrt(priors.fine.mean(axis=0))])


@cache
def _weights() -> dict[str, np.ndarray]:
    """For each language, a row against sentences, and perhaps one against keywords."""
    return {code: np.array(rows) for code, rows in json.loads(WEIGHTS.read_bytes()).items()}


def reads_as_speech(model: Model, words: Sequence[str]) -> bool:
    """Whether these words are more likely a transcript than a sentence, or a list of keywords."""
    weights = _weights().get(model.language.code, _weights()[SHARED])
    return bool((features(model.lexicon, words) * weights).sum(axis=1).min() >= 0)
