"""A model: a folder of arrays, JSON and word lists. Loading one runs no code."""

import json
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from . import arrays
from .errors import ModelError
from .language import Language
from .lexicon.abbreviations import WORD_CLASSES, collect, entries
from .lexicon.descriptors import Describer
from .lexicon.lexicon import Lexicon
from .networks.window import WindowNetwork, WindowScorer

#: The newest format that this release reads, and the one that it writes.
FORMAT = 1
MANIFEST = "model.json"
LANGUAGE, LEXICON, PUNCTUATED = "language.json", "lexicon.npz", "punctuated.npz"
ABBREVIATIONS, WORDS = "abbreviations.txt", "words.txt"

_T = TypeVar("_T")


class Model:
    """The files of a model folder, in memory. It never changes; parts are parsed when first used.

    `model.json` holds the format, the system, its config, the card, and a checksum of each array
    file. The other files are text, which a user may edit.
    """

    def __init__(self, files: Mapping[str, bytes], source: str = "the model") -> None:
        self.files = dict(files)
        self.source = source
        self.manifest: dict[str, Any] = self.read(MANIFEST, _parse_manifest)
        for name, checksum in self.manifest["files"].items():
            content = self.read(name, bytes)
            if checksum is not None and zlib.crc32(content) != checksum:
                raise ModelError(
                    f"{source}: {name} is truncated, damaged or from another model: its checksum "
                    f"is not the one in {MANIFEST}. Copy or train the model again."
                )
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

    def read(self, name: str, parse: Callable[[bytes], _T]) -> _T:
        """Parse one of the files; whatever is wrong with it becomes a ModelError."""
        if name not in self.files:
            raise ModelError(f"{self.source} has no {name}")
        try:
            return parse(self.files[name])
        except ModelError as error:
            raise ModelError(f"{self.source}: {error}") from None
        except (ValueError, TypeError, LookupError, EOFError, zipfile.BadZipFile) as error:
            raise ModelError(f"{self.source}: {name} cannot be read: {error}") from error

    @cached_property
    def lexicon(self) -> Lexicon:
        """The part-of-speech counts."""
        return self.read(LEXICON, Lexicon.from_bytes)

    @cached_property
    def starters(self) -> frozenset[str]:
        """The capitalised words before which a missing mark is looked for."""
        return self.lexicon.starters()

    @cached_property
    def describer(self) -> Describer:
        """What turns keys into descriptors."""
        abbreviations, words = {}, {}
        if ABBREVIATIONS in self.files:
            abbreviations = self.read(ABBREVIATIONS, lambda data: collect(entries(_text(data))))
        if WORDS in self.files:
            words = self.read(WORDS, lambda data: collect(entries(_text(data)), WORD_CLASSES))
        return Describer(self.language, self.lexicon, abbreviations, words)

    @cached_property
    def scorer(self) -> WindowScorer:
        """The network for punctuated text."""
        network = self.read(PUNCTUATED, lambda data: WindowNetwork(arrays.unpack(data)))
        return WindowScorer(self.describer, network)

    @classmethod
    def create(
        cls,
        files: Mapping[str, bytes],
        *,
        system: str = "default",
        config: Mapping[str, Any] | None = None,
        card: Mapping[str, Any] | None = None,
    ) -> "Model":
        """A model of these files, with a new manifest."""
        names = sorted(files.keys() - {MANIFEST})
        manifest = {
            "format": FORMAT,
            "system": system,
            "config": dict(config or {}),
            "files": {n: zlib.crc32(files[n]) if n.endswith(".npz") else None for n in names},
            "card": dict(card or {}),
        }
        text = json.dumps(manifest, indent=1, ensure_ascii=False) + "\n"
        return cls({**files, MANIFEST: text.encode()})

    def replace(self, files: Mapping[str, bytes], card: Mapping[str, Any] | None = None) -> "Model":
        """A copy with these files, and these entries of the card, added or replaced."""
        files, card = {**self.files, **files}, {**self.card, **(card or {})}
        return self.create(files, system=self.system, config=self.config, card=card)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        """Read a model folder, or the one in a saved spaCy pipeline."""
        folder = Path(os.path.expanduser(path))
        if not (folder / MANIFEST).is_file():
            inner = (
                sorted(folder.glob(f"*/{MANIFEST}")) if (folder / "config.cfg").is_file() else []
            )
            if len(inner) != 1:
                problem = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
                if folder.is_file():
                    problem = "it is a file, and a model is a folder"
                raise ModelError(f"{folder} is not a model: {problem}")
            folder = inner[0].parent
        files = {
            file.name: file.read_bytes()
            for file in folder.iterdir()
            if file.suffix == ".npz" or file.name in (MANIFEST, LANGUAGE, ABBREVIATIONS, WORDS)
        }
        return cls(files, str(folder))

    def write(self, folder: Path) -> None:
        """Write the files into a folder, beside whatever else it holds."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            (folder / Path(name).name).write_bytes(content)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model folder, whole or not at all. Only a model is ever replaced."""
        folder = Path(path).resolve()
        check_destination(folder)
        with replacing(folder) as new:
            for name in _own_files(folder):
                (new / Path(name).name).unlink(missing_ok=True)
            self.write(new)


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """A copy of a folder to write into, which takes its place only if no error is raised."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as staging:
        new, old = Path(staging, "new"), Path(staging, "old")
        if folder.exists():  # the user's own files in it are kept
            shutil.copytree(folder, new)
        yield new
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def check_destination(folder: Path) -> None:
    """Refuse to save a model over something that is neither empty nor a model."""
    if folder.exists() and not (folder / MANIFEST).is_file():  # noqa: SIM102
        if not folder.is_dir() or any(folder.iterdir()):
            raise ModelError(f"{folder} exists and is not a model: choose a new or empty folder")


def _own_files(folder: Path) -> list[str]:
    try:
        return list(_parse_manifest((folder / MANIFEST).read_bytes())["files"])
    except (OSError, ValueError):
        return []


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig")


def _parse_manifest(data: bytes) -> dict[str, Any]:
    manifest = json.loads(_text(data))
    version = manifest.get("format") if isinstance(manifest, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise ModelError(
            f"it is in format {version}, which is newer than this release of spacy-sbd reads "
            f"(up to {FORMAT}). Upgrade spacy-sbd."
        )
    fields = {"format": int, "system": str, "config": dict, "files": dict, "card": dict}
    for name, kind in fields.items():
        if version is None or not isinstance(manifest.get(name), kind):
            raise ValueError(f"its field {name!r} is missing or wrong")
    return manifest
