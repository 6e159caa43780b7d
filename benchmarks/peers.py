"""The systems that are compared, behind one interface: texts in, lists of sentences out."""

from __future__ import annotations

import pickle
import re
import signal
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from itertools import islice
from typing import TYPE_CHECKING, Any

import spacy_sbd
from spacy_sbd.errors import ModelError

if TYPE_CHECKING:
    from spacy.language import Language

    from corpora.sources import Sources

Split = Callable[[Sequence[str]], list[list[str]]]

PRODUCT = "spacy-sbd"
_PUNKT_LANGUAGES = {
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "et": "estonian",
    "fi": "finnish",
    "fr": "french",
    "it": "italian",
    "ml": "malayalam",
    "nl": "dutch",
    "nn": "norwegian",
    "no": "norwegian",
    "pl": "polish",
    "pt": "portuguese",
    "ru": "russian",
    "sl": "slovene",
    "sv": "swedish",
    "tr": "turkish",
}


class Unavailable(Exception):
    """A system is not installed. The message says how to get it."""


@dataclass(frozen=True)
class System:
    """A splitter. `build` loads it for a language, or returns None if it has no such language.

    `package` is a peer's distribution. A system without one is ours or the user's: it may change
    between runs, so its scores are never cached.
    """

    name: str
    build: Callable[[str], Split | None]
    package: str | None = None
    slow: bool = False

    def version(self) -> str | None:
        """Return the installed version of a peer."""
        try:
            return version(self.package) if self.package else None
        except PackageNotFoundError:
            return None

    def load(self, lang: str = "en") -> Split | None:
        """Build the system, or say why it is skipped and return None."""
        try:
            return self.build(lang)
        except (Unavailable, ModelError) as error:
            skip(self.name, str(error))
        except (ImportError, OSError) as error:
            if not self.package:
                raise
            skip(self.name, f"{error}. Get it with: pip install {self.package}")
        return None


@cache
def skip(name: str, reason: str) -> None:
    """Say, once, that a system is left out."""
    print(f"Skipping {name}: {reason}", file=sys.stderr)


def by_paragraph(split: Split) -> Split:
    """Give a peer its text a paragraph at a time, as its users would."""

    def split_texts(texts: Sequence[str]) -> list[list[str]]:
        groups = [[p for p in re.split(r"\r?\n\s*\n", text) if p.strip()] for text in texts]
        results = iter(split([paragraph for group in groups for paragraph in group]))
        return [[s for found in islice(results, len(group)) for s in found] for group in groups]

    return split_texts


def _each(split: Callable[[str], Any]) -> Split:
    return lambda texts: [list(split(text)) for text in texts]


def with_time_limit(
    name: str, split: Callable[[str], list[str]], seconds: float = 2
) -> Callable[[str], list[str]]:
    """Give up on a text after `seconds` of processor time, and as much again for each 5 KB.

    The text then counts as unsplit. Windows has no such timer, and so no limit.
    """
    if sys.platform == "win32":
        return split

    def give_up(*_: object) -> None:
        raise TimeoutError

    def limited(text: str) -> list[str]:
        previous = signal.signal(signal.SIGVTALRM, give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds * (1 + len(text) / 5000))
        try:
            return split(text)
        except TimeoutError:
            print(f"{name} did not finish {text[:40]!r}: counted as unsplit.", file=sys.stderr)
            return [text]
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)

    return limited


def _with_spacy(nlp: Language) -> Split:
    return lambda texts: [[s.text for s in doc.sents] for doc in nlp.pipe(texts, batch_size=16)]


def spacy_pipeline(component: str) -> Language:
    """Return an English pipeline with that one way to split sentences, and nothing else."""
    import spacy

    if component not in ("senter", "parser"):
        nlp = spacy.blank("en")
        nlp.add_pipe(component)
        return nlp
    if not spacy.util.is_package("en_core_web_sm"):
        raise Unavailable("get its model with: python -m spacy download en_core_web_sm")
    others = ["senter"] if component == "parser" else ["tok2vec", "parser"]
    nlp = spacy.load(
        "en_core_web_sm", exclude=["tagger", "attribute_ruler", "lemmatizer", "ner", *others]
    )
    nlp.enable_pipe(component)
    return nlp


def _spacy(component: str, lang: str) -> Split | None:
    return _with_spacy(spacy_pipeline(component)) if lang == "en" else None


def _punkt(lang: str) -> Split | None:
    import nltk

    if lang not in _PUNKT_LANGUAGES:
        return None
    name = _PUNKT_LANGUAGES[lang]
    try:
        return _each(nltk.tokenize.PunktTokenizer(name).tokenize)
    except LookupError:
        pass
    try:  # conda-forge's nltk_data has the same models in their older form
        with nltk.data.find(f"tokenizers/punkt/PY3/{name}.pickle").open() as file:
            return _each(pickle.load(file).tokenize)
    except LookupError:
        raise Unavailable(
            "get its models with: python -m nltk.downloader punkt_tab (or set NLTK_DATA)"
        ) from None


def _pysbd(lang: str) -> Split | None:
    import pysbd

    if lang not in pysbd.languages.LANGUAGE_CODES:
        return None
    # One of its patterns takes exponential time on a bracketed list of numbers.
    return _each(with_time_limit("pySBD", pysbd.Segmenter(language=lang, clean=False).segment))


def _blingfire(lang: str) -> Split:
    import blingfire

    return _each(lambda text: blingfire.text_to_sentences(text).split("\n"))


def _sentencex(lang: str) -> Split:
    import sentencex

    return _each(partial(sentencex.segment, lang))


def _sakurs(lang: str) -> Split | None:
    import sakurs

    return _each(sakurs.load(lang).split) if lang in sakurs.supported_languages() else None


def _nupunkt(lang: str) -> Split | None:
    import nupunkt

    return _each(nupunkt.sent_tokenize) if lang == "en" else None


def _yasbd(lang: str) -> Split | None:
    import yasbd

    if lang not in yasbd.get_supported_langs():
        return None
    return _each(yasbd.BoundaryDetector(lang=lang).segment)


def product(mode: str = "auto") -> System:
    """Return spacy-sbd in one of its modes."""

    def build(lang: str) -> Split:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the table says which have the general model
            return _each(spacy_sbd.Splitter(lang=lang, mode=mode).split)

    return System(PRODUCT if mode == "auto" else f"{PRODUCT}, {mode}", build)


def memory_based(sources: Sources, case: bool) -> System:
    """Return the learner of Stevenson & Gaizauskas, trained on 100,000 words of `ship` text."""

    def build(lang: str) -> Split:
        from benchmarks.memory_based import ship_model

        return _each(spacy_sbd.Splitter(model=ship_model(sources, case=case)).split)

    return System("memory-based" + ", with case" * case, build, "spacy-sbd", slow=True)


def saved_pipeline(name: str, path: str) -> System:
    """Return a spaCy pipeline on disk."""

    def build(lang: str) -> Split | None:
        import spacy

        nlp = spacy.load(path)
        return _with_spacy(nlp) if nlp.lang == lang else None

    return System(name, build)


PEERS = {
    system.name: system
    for system in (
        System("sentencizer", partial(_spacy, "sentencizer"), "spacy"),
        System("senter", partial(_spacy, "senter"), "en_core_web_sm"),
        System("parser", partial(_spacy, "parser"), "en_core_web_sm", slow=True),
        System("Punkt", _punkt, "nltk"),
        System("pySBD", _pysbd, "pysbd", slow=True),
        System("BlingFire", _blingfire, "blingfire"),
        System("sentencex", _sentencex, "sentencex"),
        System("sakurs", _sakurs, "sakurs"),
        System("nupunkt", _nupunkt, "nupunkt"),
        System("yasbd", _yasbd, "yasbd-lib"),
    )
}
