"""A recogniser's words, and the text that they spell.

Once a word has been through this module, its text starts with a space if one stands before it,
and never ends with one. So the words of a result, end to end, are its text.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.schema.marks import (
    CLOSING_BRACKETS,
    CLOSING_QUOTES,
    DOUBLE_QUOTES,
    LEFT_OF_PAIRS,
    MARKS,
    char_set,
)

#: The first character of each range, and the first after it.
_CJK = "\u3001\u3100\u3400\ua000\uf900\ufb00\uff01\uffa0\U00020000\U00031350"
#: With Thai, Lao, Tibetan, Burmese and Khmer, where a space parts phrases and not words.
_UNSPACED = "\u0e00\u10a0\u1780\u1800" + _CJK
_CLOSING = char_set(MARKS + CLOSING_BRACKETS + CLOSING_QUOTES + ",;:%，、；：،؛")
_CLOSES = re.compile(rf"{_CLOSING}+\Z|(?:['’](?:s|re|ve|m|ll|d)|n['’]t)\W*\Z")
_OPENS = LEFT_OF_PAIRS + "¿¡$£#"
#: What goes with the word after it: from the last space on, and any opening marks before that.
_BEFORE_WORD = re.compile(rf"(?:(?: {char_set(LEFT_OF_PAIRS)})* \S*|{char_set(_OPENS)}*)\Z")
#: The last character of a word, a line break, and a piece that can only go on with that word.
_GOES_ON = re.compile(r"\d\n(?:[.,:]\d|%)|\w\n-[^\W\d]|[A-Za-z]\n\.[A-Za-z]\b")
_NOT_LETTER = re.compile(r"[\W_]+")
#: After a mismatch, a word is looked for with so many letters, at most so far on.
_ANCHOR, _NEAR, _FAR = 8, 60, 2000


class Word(NamedTuple):
    """One item of a result: a word, a piece of one, a mark, or a segment that lists no words."""

    text: str
    start: float | None
    end: float | None
    speaker: str | None = None
    channel: str | None = None

    @property
    def labels(self) -> tuple[str | None, str | None]:
        """Its speaker and its channel."""
        return self.speaker, self.channel

    def labelled(self, speaker: str | None, channel: str | None) -> "Word":
        """With these labels where it has none of its own."""
        return Word(*self[:3], self.speaker or speaker, self.channel or channel)


def lengths(words: list[Word]) -> list[tuple[str, float]]:
    """The text and the duration of each word that has both its times."""
    return [(w.text, w.end - w.start) for w in words if w.start is not None and w.end is not None]


def _is_cjk(text: str) -> bool:
    return bisect_right(_CJK, text[:1]) % 2 == 1


def is_unspaced(text: str) -> bool:
    """Whether it starts in a script that puts no spaces between words."""
    return bisect_right(_UNSPACED, text[:1]) % 2 == 1


def _spaced(word: Word, space: bool) -> Word:
    text = word.text.strip()
    return word._replace(text=" " + text if space and text else text)


def joined(parts: Iterable[list[Word]]) -> list[Word]:
    """The words of several segments, with the spaces that part the segments."""
    found, last = [], " "
    for words in parts:
        solid = [at for at, word in enumerate(words) if word.text]
        found += words
        if solid:
            first = words[solid[0]]
            unspaced = is_unspaced(last) and is_unspaced(first.text[0])
            found[solid[0] - len(words)] = _spaced(first, not unspaced)
            last = words[solid[-1]].text[-1]
    return found


def with_spaces(words: Sequence[Word], verbatim: bool = False) -> list[Word]:
    """The words of one list, spaced by what they themselves show.

    Whisper puts the space before a word, so that a piece without one goes on with the last. Most
    other recognisers give no spaces at all. `verbatim` words are known to be of the first kind.
    """
    solid, own, space = [], [], False
    for at, word in enumerate(words):
        if word.text.strip():
            solid.append(at)
            own.append(space or word.text[0].isspace())
            space = False
        space = space or word.text[-1:].isspace()
    texts = [words[at].text.strip() for at in solid]
    plain = [
        has
        for text, has in zip(texts[1:], own[1:], strict=True)
        if text[0].isalnum() and not is_unspaced(text)
    ]
    trusted = verbatim or (any(own) and 2 * sum(plain) >= len(plain))
    by_letter = any(map(_is_cjk, texts)) and max(map(len, texts)) == 1
    found = [_spaced(word, False) for word in words]
    for at, has, goes_on in zip(solid, own, _going_on(texts), strict=True):
        found[at] = _spaced(words[at], has or not (trusted or by_letter or goes_on))
    return found


def _going_on(texts: list[str]) -> Iterator[bool]:
    """Whether each piece follows the last without a space, going by their characters."""
    last, opened, quoted = " ", False, False
    for text in texts:
        closes = text in CLOSING_QUOTES and (quoted or (last in MARKS and text not in _OPENS))
        opens = len(text) == 1 and text in _OPENS + DOUBLE_QUOTES and not closes
        yield bool(
            opened
            or (is_unspaced(text) and is_unspaced(last))
            or (not opens and _CLOSES.match(text))
            or _GOES_ON.match(f"{last}\n{text[:3]}")
        )
        last, opened = text[-1], opens
        quoted ^= sum(map(text.count, DOUBLE_QUOTES)) % 2 == 1


def as_written(words: list[Word], text: str) -> list[Word]:
    """The words with the spaces, marks and capitals of `text`, where that tells more than they do.

    A text that is poorer than the words, is not theirs, or mixes channels changes nothing.
    """
    own = "".join(word.text for word in words)
    tokens = text.split()
    if not tokens or own.split() == tokens or len({word.channel for word in words} - {None}) > 1:
        return words
    bare, text = "".join(own.split()), " ".join(tokens)
    if bare == "".join(tokens):
        return _with_spaces_of(words, text)
    if _richness(text) <= _richness(own) and own.count("\ufffd") <= text.count("\ufffd"):
        return words
    return _aligned(words, text) or words


def _richness(text: str) -> int:
    marks = sum(unicodedata.category(char)[0] == "P" for char in text if not char.isalnum())
    return marks + sum(map(str.isupper, text))


def _with_spaces_of(words: list[Word], text: str) -> list[Word]:
    """For a text that differs from the words only in its spaces."""
    # Vosk puts a space between any two words, even in Chinese.
    listed = text == " ".join(word.text.strip() for word in words)
    found, at = [], 0
    for word in words:
        size = len("".join(word.text.split()))
        space = size > 0 and text[at] == " "
        if space and listed and _is_cjk(text[at - 1]) and _is_cjk(text[at + 1]):
            space = False
        found.append(_spaced(word, space) if at else word)
        while size:
            size, at = size - (text[at] != " "), at + 1
    return found


def letters_of(text: str) -> str:
    """Its letters and digits, without their case."""
    return _NOT_LETTER.sub("", text.casefold())


def _places(keys: list[str], letters: str) -> dict[int, int]:
    """Where in `letters` each key stands, by its index, if it does. Time is linear."""
    places, at, missed = {}, 0, 0
    for index, key in enumerate(keys):
        if not key:
            continue
        found = at
        if missed or not letters.startswith(key, at):
            anchor = key
            for following in keys[index + 1 : index + _ANCHOR]:
                if len(anchor) < _ANCHOR:
                    anchor += following
            found = letters.find(anchor, at, at + len(anchor) + min(_NEAR + 4 * missed, _FAR))
        if found < 0:
            missed += len(key)
        else:
            places[index], at, missed = found, found + len(key), 0
    return places


def _aligned(words: list[Word], text: str) -> list[Word]:
    """The text, shared out among the words by their letters; nothing if few of these agree."""
    keys, folded = [letters_of(word.text) for word in words], list(map(letters_of, text))
    offsets = [at for at, key in enumerate(folded) for _ in key]  # of each letter
    places = _places(keys, "".join(folded))
    matched = sum(len(keys[index]) for index in places)
    if not matched or 2 * matched < max(len(offsets), sum(map(len, keys))):
        return []
    words, starts, unwritten, letter, previous = list(words), {}, [], 0, -1
    for index, place in [*places.items(), (len(words), len(offsets))]:
        # Words that are spelt otherwise, such as "twenty one" for "21": the first stands for all.
        others = [at for at in range(previous + 1, index) if keys[at]]
        if others and place > letter:
            starts[others[0]] = _word_start(text, offsets, letter)
            words[others[0]] = words[others[0]]._replace(end=words[others[-1]].end)
        else:
            unwritten += others
        if index < len(words):
            starts[index] = _word_start(text, offsets, place)
            letter, previous = place + len(keys[index]), index
    bounds = [0, *list(starts.values())[1:], len(text)]
    texts = {index: text[a:b] for index, a, b in zip(starts, bounds, bounds[1:], strict=False)}
    if unwritten and unwritten[0] < (first := min(texts)):
        texts[first] = _spaced(Word(texts[first], None, None), not is_unspaced(text)).text
    texts |= {index: words[index].text for index in unwritten}  # such as "um": no word is lost
    return [word._replace(text=texts.get(index, "")) for index, word in enumerate(words)]


def _word_start(text: str, offsets: list[int], letter: int) -> int:
    """Where the word with this first letter starts, with the space and opening marks before it."""
    at, least = offsets[letter], offsets[letter - 1] + 1 if letter else 0
    marks = _BEFORE_WORD.search(text, max(least, at - _NEAR), at)
    return marks.start() if marks else at
