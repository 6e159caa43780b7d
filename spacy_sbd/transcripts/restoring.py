"""Full stops, question marks, commas and capitals for sentences whose ends are known.

Marks are only added and letters only raised, so the words and the whitespace stay as they are.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from unicodedata import category, normalize
from weakref import WeakKeyDictionary

import numpy as np

from .. import arrays, bundled
from ..core.schema.marks import CLOSING_BRACKETS, CLOSING_QUOTES, MARKS, char_set
from ..errors import ModelError
from ..model import Model
from ..networks.word import ACTIVATION_SCALE, CAPITAL, COMMA, OUTPUTS, QUESTION
from . import UNPUNCTUATED
from .capitals import KEYS, Acronyms
from .casing import Casing
from .features import LONGEST_WORD, UNSPACED
from .gaps import Gaps
from .network import WordModel, word_model
from .reader import Enclosed
from .stretches import is_unit
from .writing import HYPHEN, Writing

#: The logits from which a comma, a question mark and a capital are added, unless the network's
#: file has its own: the best on the English dev sets.
_LEAST = (-0.7, -0.4, -0.4)

_CLOSERS = CLOSING_QUOTES + CLOSING_BRACKETS + "*_ \xa0\u202f"
_GOES_ON = ",;:-–—،，、；："
_WORD = re.compile(r"(\S+)")
#: A heading, or a note such as "[music]".
_NOT_SAID = re.compile(r"[\s\ufeff]*(?:#{1,6} |\[[^][]*\]\s*\Z|【[^【】]*】\s*\Z)")
_ITEM_NUMBER = re.compile(r"\W?\d{1,3}[.)]")
_TAKES_NO_COMMA = re.compile(rf"{char_set(MARKS + _GOES_ON + CLOSING_BRACKETS + '»')}+(?!\w)|%")
_UNSPACED = re.compile(UNSPACED)


def _last(text: str) -> str:
    """The last character before any closing quotes and brackets."""
    return text.rstrip().rstrip(_CLOSERS)[-1:] or " "


def _first(text: str) -> str:
    return next(filter(str.isalnum, text), "")


def is_finished(sentence: str) -> bool:
    """Whether it has its capital and its end mark, or is no prose. Then nothing is added to it."""
    first = _first(sentence)
    if not first or is_unit(sentence, True) or _NOT_SAID.match(sentence):
        return True
    return _last(sentence) in MARKS and (not first.islower() or bool(_UNSPACED.search(sentence)))


class Restorer:
    """A word network that restores, with what it takes to write its language."""

    def __init__(self, model: Model, reader: WordModel) -> None:
        self._reader, self._language = reader, model.language
        self._writing = Writing(model.language)
        self._least, self._acronyms = model.read(UNPUNCTUATED, _settings)
        usual = _bundled(model)
        if usual and not self._acronyms:  # as in a model that was saved before there were any
            self._acronyms = usual.read(UNPUNCTUATED, _settings)[1]

    def restore(self, items: Sequence[str], cuts: Sequence[int]) -> list[str]:
        """The items with their marks. `cuts` run from 0 to their number, by sentences."""
        glue = "" if self._reader.characters else " "
        finished = [is_finished(glue.join(items[a:b])) for a, b in pairwise(cuts)]
        if all(finished):
            return list(items)
        pieces, units = zip(*map(self._cut, items), strict=True)
        edges = [0, *accumulate(len(own) // 2 for own in pieces)]
        words = [word for own in pieces for word in own[1::2]]
        scores, casing = self._read([unit for own in units for unit in own])
        code, joined = _enclosed(words, glue)
        commas = (scores[:, COMMA] >= self._least[0]) & ~joined
        opens = True
        for (a, b), done in zip(pairwise(cuts), finished, strict=True):
            own = range(edges[a], edges[b])
            if done:
                opens = True
                continue
            first = next(at for at in own if _first(words[at]))
            first += first < own[-1] and bool(_ITEM_NUMBER.fullmatch(words[first]))
            initial = first + self._writing.is_elided(words[first]) if opens else -1
            for at in range(first, own.stop):
                if casing and not code[at] and not self._writing.is_elided(words[at]):
                    words[at] = casing.spell(words[at], at, own, at == initial)
                if commas[at] and at < own[-1] and _takes_comma(words[at], words[at + 1]):
                    listed = not casing and scores[at, CAPITAL] >= 0
                    words[at] += self._writing.list_comma if listed else self._writing.comma
            opens = _last(" ".join(words[own.start : own.stop])) not in _GOES_ON
            if opens and not joined[own[-1]]:  # a mark that is there outranks the cut
                self._end(words, range(first, own.stop), scores[:, QUESTION])
        for own_pieces, start, stop in zip(pieces, edges, edges[1:], strict=False):
            own_pieces[1::2] = words[start:stop]
        return list(map("".join, pieces))

    def _cut(self, item: str) -> tuple[list[str], list[str]]:
        """Whitespace and words by turns, and the words as the network reads them."""
        if not self._reader.characters:
            pieces = _WORD.split(item)
            return pieces, pieces[1::2]
        units, ends = self._reader.units(1).feed(item, True)
        pieces = []
        for start, end in pairwise([1, *ends]):
            word = item[start - 1 : end - 1].lstrip()
            pieces += [item[start - 1 : end - 1 - len(word)], word]
        return [*pieces, item[len(item.rstrip()) :]], units

    def _read(self, words: list[str]) -> tuple[np.ndarray, Casing | None]:
        """The logits of each word's last part, and the capitals, if the script has any."""
        reader = self._reader
        lower = (word[:LONGEST_WORD].lower() for word in words)
        split = ([word] if reader.characters else HYPHEN.split(word) for word in lower)
        parts = [[normalize("NFC", part) for part in own] for own in split]
        scores = Gaps(reader, OUTPUTS).feed([part for own in parts for part in own], True)
        logits = scores / ACTIVATION_SCALE
        if reader.characters:
            return logits, None
        spelling = reader, self._writing, self._acronyms
        casing = Casing(
            *spelling, parts, logits[:, CAPITAL], self._least[2], self._language.capital_nouns
        )
        return logits[np.cumsum([len(own) for own in parts]) - 1], casing

    def _end(self, words: list[str], own: range, logits: np.ndarray) -> None:
        """Add a sentence's last mark, and the opening one of a question, where they are missing."""
        writing, text = self._writing, " ".join(words[own.start : own.stop])
        opener, last = writing.question_opener, _last(text)
        opened = bool(opener) and text.count(opener) > text.count(writing.question_mark)
        # The network sees only so far, so both ends of the sentence have a say.
        low, high = sorted((logits[own[0]], logits[own[-1]]))
        asks = last == writing.question_mark
        if last not in MARKS:
            asks = opened or 0.7 * high + 0.3 * low >= self._least[1]
            words[own[-1]] += writing.question_mark if asks else writing.full_stop
        if asks and opener and opener not in text:
            starts = [own[0], *(at + 1 for at in own[:-1] if words[at].endswith(writing.comma))]
            clauses = pairwise([*starts, own.stop])
            likely = [start for start, stop in clauses if writing.asks(words[start:stop])]
            at = [*likely, *(at for at in starts if logits[at] >= self._least[1]), starts[-1]][0]
            rest = words[at].lstrip("-–—")
            words[at] = words[at].removesuffix(rest) + opener + rest


def _settings(data: bytes) -> tuple[Sequence[float], Acronyms | None]:
    stored = arrays.unpack(data)
    comma, question, capital = map(float, stored.get("restoring", _LEAST))
    return (comma, question, capital), Acronyms(stored) if KEYS in stored else None


def _bundled(model: Model) -> Model | None:
    """The bundled model of the same language, if it is another one and has a word network."""
    code = model.language.code
    usual = bundled.read(code) if code in bundled.languages() else model
    return usual if usual is not model and UNPUNCTUATED in usual.files else None


_LOADED: WeakKeyDictionary[Model, Restorer] = WeakKeyDictionary()


def restorer(model: Model) -> Restorer:
    """With the model's word network or, if that cannot restore, the bundled one of its language."""
    if model in _LOADED:
        return _LOADED[model]
    if UNPUNCTUATED in model.files and word_model(model).network.outputs == OUTPUTS:
        return _LOADED.setdefault(model, Restorer(model, word_model(model)))
    if usual := _bundled(model):
        return restorer(usual)
    raise ModelError(
        "restoring needs a model with a part for transcripts, and this one, for "
        f"{model.language.code!r}, has none that restores. `spacy-sbd train --mode unpunctuated` "
        "makes one from any punctuated text."
    )


def _enclosed(words: Sequence[str], glue: str) -> tuple[np.ndarray, np.ndarray]:
    """Which words start in inline code or a link, and which of their gaps lie in one."""
    sizes = np.fromiter(map(len, words), np.intp, len(words))
    ends = np.cumsum(sizes + len(glue)) - len(glue)
    enclosed = Enclosed(0, "")
    enclosed.feed(glue.join(words), True)
    edges = np.array(enclosed.spans, np.intp).reshape(-1, 2)
    code = edges.ravel().searchsorted(ends - sizes, "right") % 2 > 0
    return code, edges[:, 0].searchsorted(ends) > edges[:, 1].searchsorted(ends, "right")


def _takes_comma(word: str, following: str) -> bool:
    last = _last(word)
    return (category(last)[0] in "LMN" or last == "%") and not _TAKES_NO_COMMA.match(following)


def restore_sentences(model: Model, sentences: Sequence[str]) -> list[str]:
    """Sentences that follow each other, each with its marks and capitals."""
    return restore_words(model, sentences, range(len(sentences)))


def restore_words(model: Model, words: Sequence[str], stops: Iterable[int]) -> list[str]:
    """The words, each with its marks and capitals. A sentence ends before each index in `stops`.

    An item may be empty, hold several words, or have whitespace around it.
    """
    cuts = sorted({0, len(words), *stops})
    if cuts[0] < 0 or cuts[-1] > len(words):
        raise ValueError(f"stops must lie between 0 and the number of words, {len(words)}")
    return restorer(model).restore(words, cuts)
