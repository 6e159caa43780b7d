"""A model: a folder of arrays, JSON and word lists. Loading one runs no code."""

import os
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from .. import arrays
from ..errors import ModelError
from ..files import decode
from ..lazy import lazy
from ..lexicon.abbreviations import WORD_CLASSES, collect, entries
from ..lexicon.descriptors import Describer
from ..lexicon.language import Language
from ..lexicon.lexicon import Lexicon
from ..networks.gaps import gap_layers
from ..networks.window import WindowNetwork, WindowScorer
from .folder import find_model, read_files
from .licence import NOTICE, NOTICE_TEXT, credits_of, licence_of
from .manifest import (
    ABBREVIATIONS,
    FORMAT,
    GAPS,
    LANGUAGE,
    LEXICON,
    MANIFEST,
    PUNCTUATED,
    WORDS,
    card_after,
    edited_files,
    make_manifest,
    parse_manifest,
    sealed,
)

_T = TypeVar("_T")


class Model:
    """The files of a model folder, in memory. It never changes; parts are parsed when first used.

    `model.json` holds the format, the system, its config, the card, and a checksum of each array
    file. The other files are text, which a user may edit.
    """

    def __init__(self, files: Mapping[str, bytes], source: str = "the model") -> None:
        self.files = dict(files)
        self.source = source
        self.manifest: dict[str, Any] = self.read(MANIFEST, parse_manifest)
        for name, checksum in self.manifest["files"].items():
            content = self.read(name, bytes)
            if checksum is not None and zlib.crc32(content) != checksum:
                raise ModelError(
                    f"{source}: {name} is truncated, damaged or from another model: its checksum "
                    f"is not the one in {MANIFEST}. Copy or train the model again."
                )
        for name in self.files.keys() & {ABBREVIATIONS, WORDS}:
            self.read(name, _text)
        self.language: Language = self.read(LANGUAGE, lambda data: Language.from_json(_text(data)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.files, self.source)

    @property
    def system(self) -> str:
        """Which kind of model this is: "default", or the system of one of the papers."""
        return self.manifest["system"]

    @property
    def config(self) -> dict[str, Any]:
        """The settings of the system that prediction needs."""
        return self.manifest["config"]

    @property
    def card(self) -> dict[str, Any]:
        """For each part, what it was made from, under which licences, and how it scored."""
        return self.manifest["card"]

    @property
    def licence(self) -> str:
        """The SPDX name of the weights' licence, or "" if they are all the user's own work."""
        return licence_of(self.card, self.files)

    @property
    def credits(self) -> list[dict[str, str]]:
        """The `name`, `url` and `licence` of each public source in the card."""
        return credits_of(self.card)

    @property
    def notice(self) -> str:
        """The terms and credits that must go with the weights, as Markdown."""
        return NOTICE_TEXT.read_text("utf-8") if self.licence else ""

    def read(self, name: str, parse: Callable[[bytes], _T]) -> _T:
        """Parse one of the files; whatever is wrong with it becomes a ModelError."""
        if name not in self.files:
            raise ModelError(f"{self.source} has no {name}")
        try:
            return parse(self.files[name])
        except ModelError as error:
            raise ModelError(f"{self.source}: {error}") from None
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise ModelError(f"{self.source}: {name} cannot be read: {error}") from error

    @lazy
    def lexicon(self) -> Lexicon:
        """The part-of-speech counts."""
        return self.read(LEXICON, Lexicon.from_bytes)

    @lazy
    def starters(self) -> frozenset[str]:
        """The capitalised words before which a missing mark is looked for."""
        return self.lexicon.starters()

    @lazy
    def describer(self) -> Describer:
        """What turns keys into descriptors."""
        abbreviations, words = {}, {}
        if ABBREVIATIONS in self.files:
            abbreviations = self.read(ABBREVIATIONS, lambda data: collect(entries(_text(data))))
        if WORDS in self.files:
            words = self.read(WORDS, lambda data: collect(entries(_text(data)), WORD_CLASSES))
        return Describer(self.language, self.lexicon, abbreviations, words)

    @lazy
    def scorer(self) -> WindowScorer:
        """The network for punctuated text, and that for ends with no mark if there is one."""
        old = self.manifest["format"] <= 2
        network = self.read(PUNCTUATED, lambda data: WindowNetwork(arrays.Stored(data), old))
        gaps, cased = None, self.language.cased
        if GAPS in self.files:
            gaps = self.read(GAPS, lambda data: gap_layers(arrays.Stored(data), cased))
        return WindowScorer(self.describer, network, gaps)

    @classmethod
    def create(
        cls,
        files: Mapping[str, bytes],
        *,
        system: str = "default",
        config: Mapping[str, Any] | None = None,
        card: Mapping[str, Any] | None = None,
        version: int = FORMAT,
    ) -> "Model":
        """A model of these files, with a new manifest."""
        manifest = make_manifest(files, system, config or {}, card or {}, version=version)
        return cls({**files, MANIFEST: manifest})

    def replace(self, files: Mapping[str, bytes], card: Mapping[str, Any] | None = None) -> "Model":
        """A copy with these files, and these entries of the card, added or replaced.

        The card's other entries lose the scores that were measured with the older files.
        """
        changed = [name for name, content in files.items() if content != self.files.get(name)]
        files, card = {**self.files, **files}, {**card_after(self.card, changed), **(card or {})}
        edited = edited_files(self.manifest, self.files)
        version = FORMAT if changed else self.manifest["format"]
        manifest = make_manifest(files, self.system, self.config, card, edited, version)
        return Model({**files, MANIFEST: manifest})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        """Read a model folder, or the one in a saved spaCy pipeline."""
        folder = find_model(path)
        return cls(read_files(folder), str(folder))

    def saved_files(self) -> dict[str, bytes]:
        """The files, with the notice that the weights' licence asks for."""
        notice = {NOTICE: sealed(self.notice.encode())} if self.licence else {}
        return {**self.files, **notice}

    def write(self, folder: Path) -> None:
        """Like `save`, but also into a folder that holds other things than a model."""
        from .saving import save_files

        save_files(self.saved_files(), folder, beside_others=True)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model folder, whole or not at all. Only a model is ever replaced."""
        from .saving import save_files

        save_files(self.saved_files(), path)


def _text(data: bytes) -> str:
    text = "".join(decode([data], None))
    if "\0" in text:
        raise ValueError("it holds NUL bytes, so it is damaged or not text")
    return text
