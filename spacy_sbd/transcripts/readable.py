"""A whole text with its marks and capitals restored: where to cut, and what to leave alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..engine.detection import BLOCK
from ..engine.factory import detector_factory
from ..model import Model
from ..options import Options
from . import UNPUNCTUATED
from .restoring import is_finished, restore_sentences, restorer

_BLANK_LINE = re.compile(r"[^\S\n]*\n\s*\n|\s*\u2029")


def _cuts(text: str, model: Model, options: Options, mode: str) -> list[int]:
    """The offsets at which sentences end, from 0 to the text's end."""
    detector = detector_factory(model, replace(options, mode=mode, max_length=None))()
    cuts = {0, len(text)}
    for at in range(0, len(text), BLOCK):
        cuts.update(detector.feed(text[at : at + BLOCK], at + BLOCK >= len(text)).ends(options.t1))
    return sorted(cuts)


def sentence_ends(text: str, model: Model, options: Options) -> list[int]:
    """As the mode has them; but in "auto" mode whatever is not finished is a transcript."""
    cuts = _cuts(text, model, options, options.mode)
    if options.mode != "auto" or UNPUNCTUATED not in model.files:
        return cuts
    unfinished = [(a, b) for a, b in pairwise(cuts) if not is_finished(text[a:b])]
    more = _cuts(text, model, options, "unpunctuated") if unfinished else []
    inner = (more[bisect_right(more, a) : bisect_left(more, b)] for a, b in unfinished)
    return sorted([*cuts, *(cut for found in inner for cut in found)])


def _paragraphs(text: str, cuts: list[int]) -> Iterator[list[str]]:
    """The sentences of each paragraph, with the whitespace before them."""
    sentences: list[str] = []
    for start, end in pairwise(cuts):
        if sentences and _BLANK_LINE.match(text, start):
            yield sentences
            sentences = []
        sentences.append(text[start:end])
    yield sentences


def _is_title(paragraph: list[str], following: list[str]) -> bool:
    """Whether it is one line that does not open in lower case, over text with its punctuation."""
    over_prose = bool(following and following[0].strip()) and is_finished(following[0])
    first = paragraph[0].lstrip("\ufeff").lstrip()[:1] if len(paragraph) == 1 else ""
    return first.isalpha() and not first.islower() and over_prose


def restore(text: str, model: Model, options: Options) -> str:
    """The same words and whitespace, with full stops, question marks, commas and capitals."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    restorer(model)  # refuses a model that cannot, whatever the text
    bom, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    paragraphs = [*_paragraphs(text, sentence_ends(text, model, options)), []]
    return bom + "".join(
        "".join(own if _is_title(own, following) else restore_sentences(model, own))
        for own, following in pairwise(paragraphs)
    )
