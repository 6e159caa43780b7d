"""Split the tokens in which a sentence ends, such as `left?Then`.

`Doc.retokenize` moves all the later tokens for each split, which takes quadratic time in a text
without spaces, and leaves `doc.spans` behind. So the Doc is filled anew, once.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from spacy import attrs
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, SpanGroup, Token

_ANNOTATIONS: list[int | str] = [attrs.TAG, attrs.POS, attrs.MORPH, attrs.LEMMA, attrs.DEP]
_ANNOTATIONS += [attrs.ENT_TYPE, attrs.ENT_KB_ID, attrs.ENT_ID]
_COPIED = [*_ANNOTATIONS, attrs.ENT_IOB, attrs.NORM, attrs.HEAD, attrs.SENT_START]
_BEGINS, _INSIDE = 3, 1  # values of ENT_IOB
#: What `Doc.__init__` forgets.
_KEPT = ["cats", "sentiment", "has_unknown_spaces", "noun_chunks_iterator"]
_KEPT += ["user_hooks", "user_token_hooks", "user_span_hooks"]


def split_tokens(doc: Doc, ends: Iterable[int], annotated: bool = False) -> bool:
    """Split, in place, each token that holds one of these rising offsets. True if there was one.

    A token with a tag, an entity or the like is split only if `annotated`, and even then not if
    it was merged from several words. One with a value of an extension is never split.
    """
    offsets = doc.to_array(attrs.IDX).view(np.int64)
    has_annotation = np.count_nonzero(doc.to_array(_ANNOTATIONS), axis=1) > 0
    has_annotation |= doc.tensor.size > 0
    extended = _with_extensions(doc)
    cuts: dict[int, list[int]] = defaultdict(list)
    for end in ends:
        index = int(offsets.searchsorted(end)) - 1
        token = doc[index]
        if end < token.idx + len(token) and token.idx not in extended:
            cuts[index].append(end - token.idx)
    pieces = {}
    for index, places in cuts.items():
        word = doc[index].text
        if has_annotation[index] and (not annotated or " " in word):
            continue
        solid = len(word.rstrip())
        if places := [place for place in places if place < solid]:
            pieces[index] = list(_pieces(word, places))
    if pieces:
        _refill(doc, pieces)
    return bool(pieces)


def _with_extensions(doc: Doc) -> set[int]:
    """The offsets of the tokens that have a value of an extension, other than the component's."""
    keys: Iterable[Any] = (key for key in doc.user_data if isinstance(key, tuple) and len(key) == 4)
    return {
        start
        for mark, name, start, end in keys
        if mark == "._." and end is None and not name.startswith("sbd_")
    }


def _pieces(word: str, cuts: list[int]) -> Iterator[str]:
    """The parts of a token. Whitespace and punctuation beside a cut are parts of their own."""
    for start, end in pairwise([0, *cuts, len(word)]):
        part = word[start:end]
        body = part.strip()
        before = part[: len(part) - len(part.lstrip())]
        first, last = 0, len(body)
        while end < len(word) and last and _is_punctuation(body[last - 1]):
            last -= 1
        while start and first < last and _is_punctuation(body[first]):
            first += 1
        if body[last : last + 1] == "." and "." in body[first:last]:  # as in `U.S.`
            last += 1
        found = before, *_runs(body[:first]), body[first:last], *_runs(body[last:])
        yield from filter(None, (*found, part[len(before) + len(body) :]))


def _is_punctuation(char: str) -> bool:
    return unicodedata.category(char)[0] == "P"


def _runs(marks: str) -> list[str]:
    return ["".join(run) for _, run in groupby(marks)]


def _refill(doc: Doc, pieces: dict[int, list[str]]) -> None:
    """Put pieces in place of some tokens, and keep all else that the Doc holds."""
    words: list[str] = []
    spaces: list[bool] = []
    firsts = []  # the new index of each old token
    for token in doc:
        firsts.append(len(words))
        for piece in pieces.get(token.i) or [token.text]:
            if piece == " " and len(words) > firsts[-1] and not spaces[-1]:
                spaces[-1] = True
            else:
                words.append(piece)
                spaces.append(False)
        if token.whitespace_ and spaces[-1]:
            words.append(" ")
            spaces.append(False)
        elif token.whitespace_:
            spaces[-1] = True
    firsts.append(len(words))
    values = _spread(doc.to_array(_COPIED), np.array(firsts))
    tensor = doc.tensor.repeat(np.diff(firsts).tolist(), axis=0) if doc.tensor.size else doc.tensor

    kept = {name: getattr(doc, name) for name in _KEPT}
    groups = {
        key: (group, [(s.start, s.end, s.label, s.kb_id, s.id) for s in group])
        for key, group in doc.spans.items()
    }
    memory = doc.mem
    doc.__init__(doc.vocab, words, spaces, user_data=doc.user_data)  # type: ignore[misc]
    doc.mem.refs.append(memory)  # type: ignore[attr-defined]  # the caller's Tokens point into it
    doc.from_array(_COPIED, values)  # type: ignore[arg-type]
    doc.tensor = tensor
    for index in pieces:
        for token in doc[firsts[index] : firsts[index + 1]]:
            _annotate_piece(token)
    for name, value in kept.items():
        setattr(doc, name, value)
    for key, (group, spans) in groups.items():
        moved = [
            Span(doc, firsts[start], firsts[end], label, kb_id=kb_id, span_id=span_id)
            for start, end, label, kb_id, span_id in spans
        ]
        doc.spans[key] = SpanGroup(doc, name=group.name, attrs=group.attrs, spans=moved)


def _spread(values: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    """A row for each new token. The first piece of a token takes its arcs, and heads the others."""
    sizes = np.diff(firsts)
    rows = values.repeat(sizes, axis=0)
    old, new = dict(zip(_COPIED, values.T, strict=True)), dict(zip(_COPIED, rows.T, strict=True))
    first = firsts[:-1].repeat(sizes)
    later = first != np.arange(len(rows))
    new[attrs.SENT_START][later] = 0
    new[attrs.NORM][(sizes > 1).repeat(sizes)] = 0
    new[attrs.ENT_IOB][later & (new[attrs.ENT_IOB] == _BEGINS)] = _INSIDE
    if old[attrs.DEP].any():
        heads = firsts[np.arange(len(sizes)) + old[attrs.HEAD].view(np.int64)].repeat(sizes)
        new[attrs.HEAD][:] = (np.where(later, first, heads) - np.arange(len(rows))).view(np.uint64)
        new[attrs.DEP][later] = get_string_id("dep")
    return rows


def _annotate_piece(token: Token) -> None:
    """A piece has the tags of the whole, as after `Doc.retokenize`, unless it is no word."""
    if token.lemma:
        token.lemma_ = token.text
    if token.is_punct or token.is_space:
        token.tag = 0
        token.set_morph(None)  # type: ignore[attr-defined]
        if token.pos:
            token.pos_ = "PUNCT" if token.is_punct else "SPACE"
        if token.is_punct and token.dep_ == "dep":
            token.dep_ = "punct"
