"""`Splitter`: sentences and their offsets, with no spaCy pipeline."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from . import bundled
from .engine.detection import Detector, Scored
from .engine.factory import detector_factory, whole_text
from .labels import label
from .lazy import lazy
from .model import Model
from .options import Options, saved_options
from .stream import Stream
from .transcripts.timings import TimedSentence

if TYPE_CHECKING:
    from .documents import DocumentSentence
    from .explain import Explanation
    from .speech import Speech


class Boundary(NamedTuple):
    """A candidate for the end of a sentence."""

    offset: int  #: just after the last character of the would-be sentence
    probability: float
    label: str  #: "boundary", "no boundary" or "no opinion"


_Init = TypeVar("_Init", bound=Callable[..., None])


def _with_saved_options(init: _Init) -> _Init:
    """Gives `__init__` a saved pipeline's options, but not for those that its caller names."""

    @wraps(init)
    def initialize(*args: Any, **keywords: Any) -> None:
        if isinstance(keywords.get("model"), str | os.PathLike):
            named = inspect.signature(init).bind(*args, **keywords).arguments
            args, keywords = (named.pop("self"),), saved_options(keywords["model"], **named)
        init(*args, **keywords)

    return cast(_Init, initialize)


class Splitter:
    """Splits text into sentences. It pickles small and can be shared between threads.

    Args:
        lang: The language whose bundled model is used.
        mode: "punctuated", "unpunctuated" for transcripts, or "auto": punctuated, except in long
            stretches that have no punctuation.
        t0: A probability below this is no boundary.
        t1: A probability from this up is a boundary. Between the two is "no opinion", where
            `split` does not cut. A threshold left at 0.5 gives way to the other.
        abbreviations: More abbreviations: a list, or a mapping from each to its class.
        keep_quotes: Never cut inside a quotation.
        keep_brackets: Never cut inside brackets.
        line_breaks: Whether a single line break ends a sentence: "always", "never", or "auto".
        max_length: Cut sentences of more characters than this at their most natural gaps.
        marks: More characters that end a sentence, such as ";", except within a number or address.
        model: A model, or its folder, to use in place of the bundled one. A saved pipeline also
            brings its options, where the caller names no others.
    """

    @_with_saved_options
    def __init__(
        self,
        lang: str = "en",
        mode: str = "auto",
        t0: float = 0.5,
        t1: float = 0.5,
        abbreviations: Iterable[str] | Mapping[str, str] | None = None,
        *,
        keep_quotes: bool = False,
        keep_brackets: bool = False,
        line_breaks: str = "auto",
        max_length: int | None = None,
        marks: str = "",
        model: Model | str | os.PathLike[str] | None = None,
    ) -> None:
        self.options = Options(
            mode,
            t0,
            t1,
            abbreviations,  # type: ignore[arg-type]  # Options converts it
            keep_quotes,
            keep_brackets,
            line_breaks,
            max_length,
            marks,
        )
        if model is not None and not isinstance(model, Model):
            model = Model.load(model)
        self.lang = model.language.code if model else lang
        self._own_model = model
        self.model = model or bundled.load(lang)
        self._new_detector, self._whole = whole_text(self.model, self.options)

    @classmethod
    def load(cls, path: str | os.PathLike[str], **options: Any) -> "Splitter":
        """A splitter for a trained model's folder, or for a saved pipeline with its options."""
        return cls(model=os.fspath(path), **options)

    def __getstate__(self) -> dict[str, Any]:
        return {"lang": self.lang, "model": self._own_model, **vars(self.options)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__init__(**state)  # type: ignore[misc]

    def __repr__(self) -> str:
        return f"Splitter(lang={self.lang!r}, mode={self.options.mode!r})"

    @lazy
    def _new_hasty_detector(self) -> Callable[[], Detector]:
        return detector_factory(self.model, self.options, hasty=True)

    def detector(self, hasty: bool = False) -> Detector:
        """A detector for one text: what every front end is built on."""
        return self._new_hasty_detector() if hasty else self._new_detector()

    def score(self, text: str) -> Scored:
        """The candidates of a text as parallel lists."""
        return self._whole.score(text)

    def label(self, probability: float) -> str:
        """What the thresholds make of a probability."""
        return label(probability, self.options.t0, self.options.t1)

    def boundaries(self, text: str) -> list[Boundary]:
        """Every candidate, in order. The ends of paragraphs and of the text have probability 1."""
        offsets, probabilities, _ = self.score(text)
        return list(map(Boundary, offsets, probabilities, map(self.label, probabilities)))

    def spans(self, text: str) -> list[tuple[int, int]]:
        """(start, end) of each sentence. Only whitespace lies outside them."""
        return self._whole.cut(text, True)

    def split(self, text: str) -> list[str]:
        """The sentences, stripped. Each is a substring of the text."""
        return self._whole.cut(text, False)

    def stream(self, hasty: bool = False) -> Stream:
        """A stream for text that arrives in pieces. Its sentences equal those of `split`, unless
        it is `hasty`: then it decides on the next sentence's first word, and errs more often."""
        return Stream(partial(self.detector, hasty), self.options.t1)

    def sentences(
        self, text: str, format: str = "text", *, restore: bool = False, furniture: bool = False
    ) -> list["DocumentSentence"]:
        """The sentences of a document, each with its clean text, its span in the source, its
        kind, the headings above it, and its page or times.

        Args:
            format: "text", "markdown", "html", "pdf" (the text extracted from one), or
                "subtitles" (SRT or WebVTT).
            restore: Give the clean text of unpunctuated prose marks and capitals.
            furniture: Also give what the reader left out, such as navigation, running heads and
                struck-out text, with the kind "furniture".
        """
        from .documents.sentences import divide, restored

        more_ends = None
        if restore:
            from .transcripts.readable import sentence_ends

            more_ends = partial(sentence_ends, model=self.model, options=self.options)
        document = divide(text, format, self.score, self.model, self.options, more_ends)
        found = document.sentences(furniture)
        return restored(found, self.model) if restore else found

    def speech(self, **settings: Any) -> "Speech":
        """A stream that turns a language model's Markdown into text that is ready to be spoken.

        The settings are those of `Speech`: `first_words`, `min_length`, `max_length`, `announce`
        and `tags`.
        """
        from .speech import Speech  # on first use: it needs asyncio and the Markdown parser

        return Speech(self.model, self.options, **settings)

    def chunks(
        self,
        text: str,
        max_chars: int | None = None,
        *,
        limit: int | None = None,
        length: Callable[[str], float] | None = None,
        overlap: int = 0,
        format: str | None = None,
    ) -> list[Any]:
        """(start, end) of runs of whole sentences, cut at headings and paragraphs if possible.

        Only a sentence or code fence that is itself over the limit is cut.

        Args:
            max_chars: The most characters in a chunk: 1000, unless `length` is given.
            limit: The most that `length` may give for a chunk.
            length: Measures a string, as a token counter does.
            overlap: Repeat whole sentences of the last chunk up to this size, which is in the
                units of `length` if that is given, and otherwise in characters.
            format: As for `sentences`. Each pair is then a `Chunk`, which also has the clean
                text that the limit measures, and its headings, pages and times.
        """
        from .cutting.chunks import Budget, chunk_spans
        from .documents.chunks import chunk_document
        from .documents.sentences import divide

        budget = Budget(max_chars, limit, length, overlap)
        if format is None:
            return chunk_spans(text, self.spans(text), budget, self.model, self.score)
        document = divide(text, format, self.score, self.model, self.options)
        return chunk_document(document, budget, self.model, self.score)

    def restore(self, text: str) -> str:
        """The same words and whitespace, with full stops, question marks, commas and capitals.

        Marks and capitals that are there stay, and a sentence that has both is left alone.
        """
        from .transcripts.readable import restore

        return restore(text, self.model, self.options)

    def split_timed(self, words: Any, *, restore: bool = False) -> list[TimedSentence]:
        """The sentences of a recogniser's words, with their times. Pauses favour a boundary.

        Args:
            words: Dicts or objects with `word` (or `text`), `start` and `end` in seconds, or a
                result of Whisper, whisper.cpp, OpenAI, Deepgram, AssemblyAI, Vosk, AWS or Google,
                or its JSON.
            restore: Add marks and capitals, as `restore` does.
        """
        from .transcripts.timings.sentences import split_timed

        return split_timed(words, self.model, self.options, restore)

    def explain(self, text: str) -> "Explanation":
        """`boundaries`, with the priors around each and what weighed most. A notebook shows it."""
        from .explain.evidence import explain

        return explain(self.model, self.options, text, self.score(text), self.lang)


@lru_cache(maxsize=32)
def _default_splitter(lang: str) -> Splitter:
    return Splitter(lang)


def split(text: str, lang: str = "en", **options: Any) -> list[str]:
    """The sentences of a text. The options are those of `Splitter`."""
    return (Splitter(lang, **options) if options else _default_splitter(lang)).split(text)
