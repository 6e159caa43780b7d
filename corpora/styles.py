"""Raw sentences, and the styles in which recognisers write them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from corpora import raw
from corpora.documents import documents
from corpora.sources import Sources
from spacy_sbd import Splitter
from spacy_sbd.core.schema.marks import MARKS

#: The languages that have enough text.
LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "ru", "pl", "zh", "ja", "cs", "sv", "uk")
#: A long sentence has at least so many words, or twice as many characters if it has no spaces.
LONG = 30

_SPOKEN = re.compile(
    "podcast|meetings|whitehouse|senedd|sgd|taskmaster|chat|bundestag|assemblee|chambre|debates"
    "|congreso|mananeras|europarl|senado|kamer|plays|sejm|talks|snemovna|interpellations"
)
_PARTED = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_JOINED = re.compile(r"[^\W_](?:[\w'’.-]*[^\W_])?")
_LAST_MARK = re.compile(rf"[{re.escape(MARKS)};:,；：，、\s]+(?=[\"”’»)」]*\Z)")


def is_spoken(name: str) -> bool:
    """Whether a source is a record of speech."""
    return bool(_SPOKEN.search(name))


def sentences(sources: Sources, lang: str, part: str, most: int) -> dict[str, list[str]]:
    """Up to `most` sentences of each raw source, in order. Laws and rulings are for training."""
    found = {
        name: [paragraph for text in raw.texts(sources, name, part) for paragraph in text]
        for name in raw.names(sources, lang)
    }
    for name in sources.names(lang, "ship"):
        if "/legal-" in name and part == "train":
            found[name] = [document.text for document in documents(sources, name)]
    split = Splitter(lang, mode="punctuated").split
    return {
        name: list(islice((" ".join(s.split()) for text in texts for s in split(text)), most))
        for name, texts in found.items()
    }


def length(text: str, spaced: bool) -> int:
    """In words."""
    return len(text.split()) if spaced else len(text) // 2


def unmarked(sentence: str) -> str:
    """Without its last mark."""
    return _LAST_MARK.sub("", sentence)


def _words(sentence: str, random: Random) -> list[str]:
    return (_PARTED if random.random() < 0.6 else _JOINED).findall(sentence)


def _cased(run: Sequence[str], random: Random) -> list[str]:
    return [word for sentence in run for word in _words(sentence, random)]


def _lower(run: Sequence[str], random: Random) -> list[str]:
    return [word.lower() for word in _cased(run, random)]


def _names(run: Sequence[str], random: Random) -> list[str]:
    """As in automatic captions."""
    return _cased([s if re.match(r"I\b", s) else s[0].lower() + s[1:] for s in run], random)


def _first(run: Sequence[str], random: Random) -> list[str]:
    first, *rest = _lower(run, random) or [""]
    return [first.capitalize(), *rest]


#: Each gives the words of some sentences.
STYLES: dict[str, Callable[[Sequence[str], Random], list[str]]] = {
    "lower case": _lower,
    "upper case": lambda run, random: [word.upper() for word in _cased(run, random)],
    "cased": _cased,
    "names capitalised": _names,
    "first word capitalised": _first,
    "stray commas": _lower,
}


def transcript(run: Sequence[str], style: str, spaced: bool, random: Random) -> str:
    """The sentences in one of the STYLES."""
    words = STYLES[style](run, random)
    if style == "stray commas":
        share, comma = random.uniform(0.02, 0.1) / (2 - spaced), "," if spaced else "，"
        units = words if spaced else "".join(words)
        words = [unit + comma * (random.random() < share) for unit in units]
    return (" " * spaced).join(words)


def runs(found: Sequence[str], least: int, spaced: bool, random: Random) -> Iterator[list[str]]:
    """Without end, two or more sentences in a row that have at least so many words."""
    while True:
        start, size = random.randrange(len(found)), 0
        run: list[str] = []
        while size < least or len(run) < 2:
            run.append(found[(start + len(run)) % len(found)])
            size += length((" " * spaced).join(_PARTED.findall(run[-1])), spaced)
        yield run
