"""The model that training starts from, and the settings of a language that has none yet."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from .. import bundled
from ..core.schema.marks import UNSPACED_SET
from ..errors import ModelError
from ..files import StrPath, read_text
from ..lexicon.language import Language, checked_settings
from ..lexicon.lexicon import Lexicon, Tagged
from ..model import ABBREVIATIONS, LANGUAGE, LEXICON, PUNCTUATED, WORDS, Model
from ..model.manifest import card_after
from ..options import saved_options
from .cards import with_lexicon
from .corpus.document import CorpusError
from .labelled import Corpus, Labelled, as_items, read_labelled

Settings = StrPath | Mapping[str, Any] | Language

_QUOTES = (("“", "”"), ("„", "“"), ("„", "”"), ("«", "»"), ("»", "«"), ("「", "」"))


def with_code(settings: dict[str, Any], lang: str | None) -> dict[str, Any]:
    """The settings with the bare code of `lang`, such as `pt` for `pt-BR`, if there is either."""
    codes = set()
    for given in (lang, settings.get("code")):
        if given is not None:
            bundled.resolve(given)  # what is no language is an error
            codes.add(bundled.bare_code(given))
    if len(codes) > 1:
        raise ValueError(f"lang is {lang!r}, but the settings are for {settings['code']!r}")
    return {**settings, "code": codes.pop()} if codes else settings


def load_model(name: Model | StrPath) -> Model:
    """A model, given as itself, as a folder or as the code of a bundled one."""
    if isinstance(name, Model):
        return name
    return bundled.read(bundled.resolve(str(name))) if bundled.is_code(name) else Model.load(name)


def options_of(base: Model | StrPath) -> dict[str, Any]:
    """The options of the starting model, if it is in a saved pipeline."""
    return {} if isinstance(base, Model) or bundled.is_code(base) else saved_options(base)


def load_base(base: Model | StrPath | None, code: str | None) -> Model:
    """The model to start from: `base`, or else the bundled one for a language."""
    model = bundled.read(bundled.resolve(code or "en")) if base is None else load_model(base)
    check_trainable(model, "training starts only from a default model")
    return model


def check_trainable(model: Model, advice: str) -> None:
    """Refuse a model of one of the papers' systems, which are trained once and for all."""
    if model.system != "default":
        raise ModelError(
            f"{model.source} is a model of the system {model.system!r}, which cannot be trained "
            f"further: {advice}"
        )


def read_settings(settings: Settings | None) -> dict[str, Any]:
    """The fields of `language.json` that a user gave, checked."""
    if settings is None or isinstance(settings, Language):
        return asdict(settings) if settings else {}
    source = "settings" if isinstance(settings, Mapping) else Path(settings)
    text = read_text(source) if isinstance(source, Path) else ""
    try:
        given = checked_settings(
            dict(settings) if isinstance(settings, Mapping) else json.loads(text)
        )
    except json.JSONDecodeError as error:
        raise CorpusError(f"not valid JSON: {error}", source) from error
    except ValueError as error:
        raise CorpusError(str(error), source) from error
    if given.get("quotes") == ():
        raise CorpusError("quotes must be pairs, and training needs at least one", source)
    return given


def read_corpus(corpus: Corpus, base: Model, settings: dict[str, Any]) -> tuple[Labelled, Language]:
    """The corpus and its language. What is not given of a new language is guessed."""
    items = corpus if isinstance(corpus, Labelled) else as_items(corpus)  # it may be read twice
    if settings.get("code", base.language.code) == base.language.code:
        language = replace(base.language, **settings)
        return read_labelled(items, spaced=language.spaced), language
    labelled = read_labelled(items)
    language = Language(**{**guess_settings(labelled), **settings})
    return labelled if language.spaced else read_labelled(items, spaced=False), language


def guess_settings(labelled: Labelled) -> dict[str, Any]:
    """The settings of a language, as far as its labelled text shows them."""
    sentences = [text for document in labelled.documents for text in document.sentences()][:20_000]
    text = "\n".join(sentences)
    letters = sum(map(str.isalpha, text))
    if not letters:
        return {}
    ordinals = len(re.findall(r"[^\W\d_] \d{1,2}\. [^\W\d_]", text))
    settings: dict[str, Any] = {
        "spaced": len(re.findall(f"[{UNSPACED_SET}]", text)) * 2 < letters,
        "cased": sum(char.islower() or char.isupper() for char in text) * 2 > letters,
        "capital_nouns": _has_capital_nouns(labelled.tagged()),
        "ordinal_period": ordinals >= max(3, len(sentences) / 400),
    }
    quotes = Counter(
        {
            (left, right): len(re.findall(rf"{left}[^\W_][^„“”«»\n]{{0,300}}(?<!\s){right}", text))
            for left, right in _QUOTES
        }
    )
    (commonest, count), *_ = quotes.most_common()
    if count >= 3:
        settings["quotes"] = (commonest,)
    return settings


def _has_capital_nouns(sentences: list[Tagged]) -> bool:
    nouns = [word for sentence in sentences for word, tag in sentence[1:] if tag == "noun"]
    return sum(word[0].isupper() for word in nouns) > 0.8 * len(nouns)


def for_language(base: Model, language: Language) -> Model:
    """The model with other settings. For another language, what it knew of its own is dropped."""
    settings = {LANGUAGE: language.to_json().encode()}
    if language.code == base.language.code:
        return base if language == base.language else base.replace(settings)
    kept = [LEXICON, PUNCTUATED]
    if base.language.code == bundled.GENERAL:
        kept += [ABBREVIATIONS, WORDS]
    files = {name: content for name, content in base.files.items() if name in kept}
    card = {part: entry for part, entry in base.card.items() if f"{part}.npz" in files}
    card["adapted"] = base.card.get("adapted", [])
    return Model.create(
        {**files, **settings},
        config=base.config,
        card=card_after(card, settings),
        version=base.manifest["format"],
    )


def with_counts(model: Model, counts: Lexicon, *, alone: bool = False) -> Model:
    """The model with the counts of the user's tagged text in its lexicon, or `alone` in it."""
    lexicon = counts if alone else model.lexicon + counts
    return with_lexicon(model, lexicon, "the user's own lexicon or tagged text", scratch=alone)
