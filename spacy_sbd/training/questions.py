"""Choose what to ask a person: the candidates of raw text that a model is least sure of."""

from collections import Counter
from collections.abc import Iterable

from ..core.schema.candidates import Kind
from ..lexicon.lexicon import fold
from ..options import whole_number
from ..splitter import Splitter
from .corpus.review import Question
from .raw import Block

_BEFORE, _AFTER = 300, 140  # characters of context: enough for every slot of the window
_SAME_WORD = 3  # questions about one word


def least_certain(splitter: Splitter, blocks: Iterable[Block], count: int = 100) -> list[Question]:
    """The candidates whose probability is nearest to one half, at most three for any word."""
    count = whole_number("count", count)
    kept: list[Question] = []
    for block in blocks:
        offsets, probabilities, kinds = splitter.score(block.text)
        limit = _certainty(kept[-1]) if len(kept) == count else 1
        found, starts, line, counted = [], [0], block.line, 0
        for offset, probability, kind in zip(offsets, probabilities, kinds, strict=True):
            if kind != Kind.AT_STRUCTURE and abs(probability - 0.5) < limit:
                line += block.text.count("\n", counted, offset)
                counted = offset
                start, end = _passage(block.text, offset, starts)
                place = f"{block.file.name}, line {line}"
                found.append(Question(block.text[start:end], offset - start, probability, place))
            if kind == Kind.AT_STRUCTURE:
                starts = [offset]
            elif probability > 0.9:
                starts = [*starts[-8:], offset]
        kept = _varied(sorted([*kept, *found], key=_certainty))[:count]
    return kept


def _certainty(question: Question) -> float:
    return abs(question.probability - 0.5)


def _passage(text: str, offset: int, starts: list[int]) -> tuple[int, int]:
    """The span to show: from a sentence start if one is near, and within the paragraph."""
    start = next((start for start in starts if start >= offset - _BEFORE), None)
    if start is None:
        start = max(text.find(" ", offset - _BEFORE, offset - _BEFORE // 2), offset - _BEFORE)
    start = offset - len(text[start:offset].lstrip())
    after = text[offset : offset + _AFTER].partition("\n\n")[0]
    if len(after) == _AFTER and " " in after[_AFTER // 2 :]:
        after = after.rpartition(" ")[0]
    return start, offset + len(after.rstrip())


def _varied(questions: list[Question]) -> list[Question]:
    """Without repeats, which cost the reviewer time and teach nothing more."""
    asked: Counter[str] = Counter()
    pairs = set()
    varied = []
    for question in questions:
        word = fold("".join(question.text[: question.offset].split()[-1:]))[-12:]
        pair = word, *question.text[question.offset :].split()[:1]
        if asked[word] < _SAME_WORD and pair not in pairs:
            asked[word] += 1
            pairs.add(pair)
            varied.append(question)
    return varied
