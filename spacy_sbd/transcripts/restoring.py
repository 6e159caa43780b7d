"""Full stops, question marks, commas and capitals for sentences whose ends are known.

Marks are only added and letters only raised, so the words and the whitespace stay as they are.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from unicodedata import normalize

import numpy as np

from .. import bundled
from ..core.marks import CLOSING_BRACKETS, DOUBLE_QUOTES, MARKS, SINGLE_QUOTES, char_set
from ..errors import ModelError
from ..model import Model
from ..networks.word import ACTIVATION_SCALE, CAPITAL, COMMA, OUTPUTS, QUESTION
from . import UNPUNCTUATED
from .features import LONGEST_WORD
from .gaps import Gaps
from .network import WordModel, word_model
from .reader import Enclosed
from .stretches import is_unit

#: The scores from which something is added: the best on the dev sets.
_COMMA, _QUESTION, _CAPITAL = (round(logit * ACTIVATION_SCALE) for logit in (-0.7, -0.4, -0.4))
#: A sentence's first word has a capital anyway, so "IT" for "It" needs a score as high as this.
_SURELY_A_NAME = 2 * ACTIVATION_SCALE

_CLOSERS = DOUBLE_QUOTES + SINGLE_QUOTES + CLOSING_BRACKETS + "*_"
_GOES_ON = ",;:-–—،，、"
_WORD = re.compile(r"(\S+)")
_LETTERS = r"(?:[^\W_][\u0300-\u036f]*)+"  # with any combining accents
#: A word of prose: not an address, a path, a file name or an identifier.
_PLAIN = re.compile(
    rf"([^\w@#$/\\.<`]{{0,4}})({_LETTERS}(?:(?:['’&-]|\.(?=\w\b)){_LETTERS})*)(\W*)"
)
#: A heading, or a note such as "[music]".
_NOT_SAID = re.compile(r"[\s\ufeff]*(?:#{1,6} |\[[^][]*\]\s*\Z)")
_HYPHEN = re.compile(r"-(?<=[\w\u0300-\u036f]-)(?=[^\W_])")
_ITEM_NUMBER = re.compile(r"\W?\d{1,3}[.)]")
_TAKES_NO_COMMA = re.compile(rf"{char_set(MARKS + _GOES_ON + CLOSING_BRACKETS)}+(?!\w)|%")


def _last(text: str) -> str:
    """The last character before any closing quotes and brackets."""
    return text.rstrip().rstrip(_CLOSERS)[-1:] or " "


def _first(text: str) -> str:
    return next(filter(str.isalnum, text), "")


def is_finished(sentence: str) -> bool:
    """Whether it has its capital and its end mark, or is no prose. Then nothing is added to it."""
    first = _first(sentence)
    if not first or is_unit(sentence) or _NOT_SAID.match(sentence):
        return True
    return not first.islower() and _last(sentence) in MARKS


def restorer(model: Model) -> WordModel:
    """The model's word network or, if that cannot restore, the bundled one of its language."""
    if UNPUNCTUATED in model.files and word_model(model).network.outputs == OUTPUTS:
        return word_model(model)
    code = model.language.code
    if code in bundled.languages() and (default := bundled.load(code)) is not model:
        return restorer(default)
    raise ModelError(
        f"restoring needs a model with a part for transcripts, and this one, for {code!r}, has "
        "none that restores. The bundled English model has one, and `spacy-sbd train --mode "
        "unpunctuated` makes one from any punctuated text."
    )


def _capitalised(word: str, forms: dict[str, str], raised: Sequence[bool]) -> str:
    """The word with capitals on the `raised` parts, unless it has some or is not prose."""
    found = _PLAIN.fullmatch(word) if word.islower() and len(word) <= LONGEST_WORD else None
    if not found:
        return word
    before, own, after = found.groups()
    parts = _HYPHEN.split(own)
    raised = raised[-len(parts) :]  # a stray accent and a hyphen can come before the word
    form = forms.get(own.replace("’", "'")) if raised[0] else None
    form = form or "-".join(
        forms.get(part) or part[0].title() + part[1:] if up else part
        for part, up in zip(parts, raised, strict=True)
    )
    form = form.replace("'", "’") if "’" in own else form
    return before + form + after if form.lower() == own else word  # "ß" has no capital of its own


def _read(reader: WordModel, words: Sequence[str]) -> tuple[np.ndarray, list[list[int]]]:
    """The scores of each word's last part, and of a capital on each part: "Paris-based"."""
    parts = [_HYPHEN.split(word[:LONGEST_WORD].lower()) for word in words]
    composed = [normalize("NFC", part) for own in parts for part in own]
    scores = Gaps(reader, OUTPUTS).feed(composed, True)
    edges, capitals = [0, *accumulate(map(len, parts))], scores[:, CAPITAL].tolist()
    return scores[np.array(edges[1:]) - 1], [capitals[a:b] for a, b in pairwise(edges)]


def _enclosed(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Which words start in inline code or a link, and which of their gaps lie in one."""
    sizes = np.fromiter(map(len, words), np.intp, len(words))
    ends = np.cumsum(sizes + 1) - 1
    enclosed = Enclosed(0, "")
    enclosed.feed(" ".join(words), True)
    edges = np.array(enclosed.spans, np.intp).ravel()
    return edges.searchsorted(ends - sizes, "right") % 2 > 0, edges.searchsorted(
        ends, "right"
    ) % 2 > 0


def _restore(reader: WordModel, sentences: Sequence[Sequence[str]]) -> list[str]:
    """The words of some sentences that follow each other, end to end. No word holds whitespace."""
    words = [word for sentence in sentences for word in sentence]
    finished = [is_finished(" ".join(sentence)) for sentence in sentences]
    if all(finished):
        return words
    scores, capitals = _read(reader, words)
    code, joined = _enclosed(words)
    commas = ((scores[:, COMMA] >= _COMMA) & ~joined).tolist()
    questions, forms, opens = scores[:, QUESTION].tolist(), reader.network.forms, True
    bounds = pairwise(accumulate(map(len, sentences), initial=0))
    for (start, stop), done in zip(bounds, finished, strict=True):
        if done:
            opens = True
            continue
        first = next(at for at in range(start, stop) if _first(words[at]))
        first += first < stop - 1 and bool(_ITEM_NUMBER.fullmatch(words[first]))
        for at in range(first, stop):
            word, initial = words[at], opens and at == first
            if (initial or max(capitals[at]) >= _CAPITAL) and not code[at]:
                raised = [score >= _CAPITAL for score in capitals[at]]
                raised[0] |= initial
                usual = not initial or capitals[at][0] >= _SURELY_A_NAME
                word = _capitalised(word, forms if usual else {}, raised)
            if commas[at] and at < stop - 1 and _takes_comma(word, words[at + 1]):
                word += ","
            words[at] = word
        last = _last(" ".join(words[start:stop]))
        opens = last not in _GOES_ON  # a mark that is there outranks the cut
        if opens and last not in MARKS and not joined[stop - 1]:
            words[stop - 1] += "?" if _is_question(questions[first], questions[stop - 1]) else "."
    return words


def _takes_comma(word: str, following: str) -> bool:
    last = _last(normalize("NFC", word))
    return (last.isalnum() or last == "%") and not _TAKES_NO_COMMA.match(following)


def _is_question(first: int, last: int) -> bool:
    """From the scores of a sentence's first and last word: the network sees only so far."""
    return 0.7 * max(first, last) + 0.3 * min(first, last) >= _QUESTION


def restore_sentences(model: Model, sentences: Sequence[str]) -> list[str]:
    """Sentences that follow each other, each with its marks and capitals."""
    return restore_words(model, sentences, range(len(sentences)))


def restore_words(model: Model, words: Sequence[str], stops: Iterable[int]) -> list[str]:
    """The words, each with its marks and capitals. A sentence ends before each index in `stops`.

    An item may be empty, hold several words, or have whitespace around it.
    """
    pieces = [_WORD.split(word) for word in words]
    cuts = sorted({0, len(words), *stops})
    if cuts[0] < 0 or cuts[-1] > len(words):
        raise ValueError(f"stops must lie between 0 and the number of words, {len(words)}")
    sentences = [[w for parts in pieces[a:b] for w in parts[1::2]] for a, b in pairwise(cuts)]
    restored = iter(_restore(restorer(model), sentences))
    for parts in pieces:
        parts[1::2] = [next(restored) for _ in parts[1::2]]
    return list(map("".join, pieces))
