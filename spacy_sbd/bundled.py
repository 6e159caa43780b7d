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
_SCRIPTS = (
    "arab armn beng cans cher cyrl deva ethi geor grek gujr guru hang hani hans hant hebr hira "
    "hrkt java jpan kana khmr knda kore laoo latn mlym mong mtei mymr nkoo olck orya sinh syrc "
    "taml telu tfng thaa thai tibt"
).replace(" ", "|")
_TAG = re.compile(
    rf"[a-z]{{2,3}}(?:[-_](?P<script>{_SCRIPTS}))?(?:[-_](?:[a-z]{{2}}|\d{{3}}))?", re.IGNORECASE
)


def languages() -> list[str]:
    """The codes of the bundled models."""
    return sorted(path.parent.name for path in DATA.glob(f"*/{MANIFEST}"))


def resolve(lang: str) -> str:
    """The code of the model for a language, given as `de`, `deu`, `deu_Latn` or `de-AT`.

    Case and region are ignored. A script that the language's model has not seen, as in `hi-Latn`,
    gets the general model.
    """
    tag = lang.strip().lower() if isinstance(lang, str) else ""
    if tag.isalpha() and _has_model(tag):
        return tag
    first, match = re.split("[-_]", tag)[0], _TAG.match(tag)
    script, whole = match and match["script"], bool(_TAG.fullmatch(tag))
    code, scripts = _codes().get(first, ("", ()))
    # Whatever follows a code is ignored, as in `de-CH-1996`; but `my-model` is not Burmese.
    if _has_model(code) and (whole or first != "my"):
        return code if not script or script in scripts else GENERAL
    if whole and (code or (script and len(first) == 3)):
        return GENERAL
    raise ModelError(
        f"lang must be a language code such as 'en', not {lang!r}. `spacy-sbd info` lists the "
        f"{len(languages()) - 1} languages that have a model; others get the general one, "
        f"{GENERAL!r}."
    )


def bare_code(lang: str) -> str:
    """A language's usual code, whether or not it has a model: `deu_Latn` gives `de`."""
    resolve(lang)  # what is no language is an error
    first = re.split("[-_]", lang.strip().lower())[0]
    code = _codes().get(first, ("",))[0]
    return code if code.isalpha() else first


def is_code(name: object) -> bool:
    """Whether what may be a language code or a model's folder is meant as a code."""
    return isinstance(name, str) and bool(_TAG.fullmatch(name)) and not Path(name).is_dir()


def _has_model(code: str) -> bool:
    return bool(code) and (DATA / code / MANIFEST).is_file()


@cache
def _codes() -> dict[str, tuple[str, tuple[str, ...]]]:
    """For each known code, that of its model, and the model's scripts."""
    table: dict[str, tuple[str, tuple[str, ...]]] = {}
    for line in (DATA / "codes.txt").read_text("utf-8").splitlines():
        fields = line.partition("#")[0].split()
        scripts = tuple(field.lower() for field in fields if field.istitle())
        table |= {field: (fields[0], scripts) for field in fields if field.islower()}
    return table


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
    if code == GENERAL and _codes().get(lang.strip().lower(), ("",))[0] != GENERAL:
        _announce_general(lang)
    return read(code)
