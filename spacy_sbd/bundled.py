"""The models that come with the package: a folder for each language, loaded when first used."""

import re
import warnings
from functools import cache
from pathlib import Path

from .errors import ModelError
from .model import MANIFEST, Model

DATA = Path(__file__).parent / "data"
#: The model for mixed text, and for every language that has none of its own.
GENERAL = "xx"


def languages() -> list[str]:
    """The codes of the bundled models."""
    return sorted(path.parent.name for path in DATA.glob(f"*/{MANIFEST}"))


def resolve(lang: str) -> str:
    """The code of the model for a language, given as `de`, `deu`, `deu_Latn` or `de-AT`.

    Case and region are ignored. A script that the language's model has not seen, as in `hi-Latn`,
    gets the general model.
    """
    code, script = _parsed(lang)
    is_known = script is None or any(row[0] == code and script in row for row in _table())
    return code if is_known and _has_model(code) else GENERAL


def bare_code(lang: str) -> str:
    """A language's usual code, whether or not it has a model: `deu_Latn` gives `de`."""
    return _parsed(lang)[0]


def is_code(name: object) -> bool:
    """Whether what may be a language code or a model's folder is meant as a code."""
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", name):
        return False
    is_short = len(name) <= 3  # if that is no language, the error should say so
    return not Path(name).is_dir() and (is_short or _language_tag(name) is not None)


def _parsed(lang: str) -> tuple[str, str | None]:
    """A language's code, which is that of its model if it has one, and its script if given."""
    tag = lang.strip().lower() if isinstance(lang, str) else ""
    if tag.isalpha() and _has_model(tag):  # the usual case needs no library
        return tag, None
    found = _language_tag(re.split("[.@]", tag)[0])  # a locale may name its encoding
    if found is None:
        raise ModelError(
            f"lang must be a language code such as 'en', not {lang!r}. `spacy-sbd info` lists the "
            f"{len(languages()) - 1} languages that have a model; others get the general one, "
            f"{GENERAL!r}."
        )
    code, script = found
    return next((row[0] for row in _table() if code in row), code), script


def _language_tag(tag: str) -> tuple[str, str | None] | None:
    """The standard code and the script in a valid BCP 47 tag."""
    import langcodes

    if re.fullmatch(rf"{GENERAL}([-_][a-z]{{2,4}})?", tag, re.IGNORECASE):
        return GENERAL, None
    if not langcodes.tag_is_valid(tag) or tag.lower().startswith("x-"):
        return None
    found = langcodes.Language.get(tag)
    return found.language or "und", found.script


def _has_model(code: str) -> bool:
    return bool(code) and (DATA / code / MANIFEST).is_file()


@cache
def _table() -> list[list[str]]:
    """A row for each model: its code, the other languages that it serves, and its scripts."""
    lines = (DATA / "codes.txt").read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


@cache
def read(code: str) -> Model:
    """The bundled model with exactly this code."""
    return Model.load(DATA / code)


@cache
def _announce_general(lang: str) -> None:
    warnings.warn(
        f"spacy-sbd uses its general model for {lang!r}. It knows the sentence marks of most "
        "scripts but few words and abbreviations; `spacy-sbd train` adapts it to a language.",
        stacklevel=4,
    )


def load(lang: str) -> Model:
    """The bundled model for a language. One that gets the general model is told so, once."""
    code = resolve(lang)
    if code == GENERAL and bare_code(lang) != GENERAL:
        _announce_general(lang)
    return read(code)
