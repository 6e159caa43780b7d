"""The models that come with the package: a folder for each language, loaded when first used."""

import re
import warnings
from functools import cache
from pathlib import Path

from .errors import ModelError
from .model import MANIFEST, Model

DATA = Path(__file__).parent / "data"
#: The model for every language that has none of its own.
GENERAL = "xx"
_TAG = re.compile(
    r"[a-z]{2,3}([-_](arab|cyrl|deva|guru|hans|hant|latn))?([-_]([a-z]{2}|\d{3}))?", re.IGNORECASE
)


def languages() -> list[str]:
    """The codes of the bundled models."""
    return sorted(path.parent.name for path in DATA.glob(f"*/{MANIFEST}"))


def resolve(lang: str) -> str:
    """The code of the model for a language. Case and region are ignored: `pt-BR` gives `pt`."""
    code = re.split("[-_]", lang.strip().lower())[0] if isinstance(lang, str) else ""
    if code.isalpha() and (DATA / code / MANIFEST).is_file():
        return code
    if code in _language_codes() and _TAG.fullmatch(lang.strip()):  # `my-model` is not Burmese
        return GENERAL
    raise ModelError(
        f"lang must be a language code such as 'en', not {lang!r}. There are models for "
        f"{', '.join(languages())}; other languages get the general one, {GENERAL!r}."
    )


def is_code(name: object) -> bool:
    """Whether what may be a language code or a model's folder is meant as a code."""
    return isinstance(name, str) and bool(_TAG.fullmatch(name)) and not Path(name).is_dir()


@cache
def _language_codes() -> frozenset[str]:
    lines = (DATA / "codes.txt").read_text("utf-8").splitlines()
    return frozenset(code for line in lines for code in line.partition("#")[0].split())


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
    """The bundled model for a language. The general one says so, once for each language."""
    code = resolve(lang)
    if code == GENERAL:
        _announce_general(lang)
    return read(code)
