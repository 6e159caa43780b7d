"""Read a model's folder, and the saved spaCy pipeline that it may stand in."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import ModelError
from ..files import StrPath, read_text
from .manifest import MANIFEST, PUNCTUATED, TEXT_FILES, parse_manifest

#: Most bundled languages have this network. Their folders hold only its checksum.
SHARED_NETWORK = Path(__file__).parents[1] / "data" / "xx" / PUNCTUATED
PIPELINE_CONFIG = "config.cfg"
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


def find_model(path: StrPath) -> Path:
    """The folder itself, or that of the one model in a saved pipeline."""
    folder = Path(os.path.expanduser(path))
    if os.path.lexists(folder / MANIFEST):
        return folder
    is_pipeline = os.path.isfile(folder / PIPELINE_CONFIG)
    inner = sorted(folder.glob(f"*/{MANIFEST}")) if is_pipeline else []
    if len(inner) == 1:
        return inner[0].parent
    problem = f"it has no {MANIFEST}" if os.path.isdir(folder) else "there is no such folder"
    if os.path.isfile(folder):
        problem = "it is a file, and a model is a folder"
    raise ModelError(f"{folder} is not a model: {problem}")


def read_files(folder: Path) -> dict[str, bytes]:
    """The manifest, the files that it lists, and any word list that a user has added."""
    files = {MANIFEST: _read(folder / MANIFEST)}
    listed = {}
    with suppress(ValueError, RecursionError):  # `Model` says what is wrong
        listed = parse_manifest(files[MANIFEST])["files"]
    for name in sorted({*listed, *TEXT_FILES}):
        if Path(name).name == name and os.path.lexists(folder / name):
            files[name] = _read(folder / name)
    if PUNCTUATED in listed and PUNCTUATED not in files:
        network = _read(SHARED_NETWORK)
        if listed[PUNCTUATED] == zlib.crc32(network):
            files[PUNCTUATED] = network
    return files


def _read(file: Path) -> bytes:
    if not os.path.isfile(file):
        kind = "a broken link" if not os.path.exists(file) else "a folder or a device"
        raise ModelError(f"{file} is {kind}, where the model has a file")
    try:
        content = file.read_bytes()
    except OSError as error:
        raise ModelError(f"{file} cannot be read: {error.strerror}") from error
    if content.startswith(_LFS_POINTER):
        raise ModelError(f"{file} is a Git LFS pointer, not the file itself: run `git lfs pull`")
    return content


def saved_settings(path: StrPath) -> dict[str, Any]:
    """The settings of the component in a saved pipeline. A bare model has none."""
    folder = find_model(path)
    if folder == Path(os.path.expanduser(path)):
        return {}
    from confection import Config  # spaCy's own reader, which is slow to import

    file = folder.with_name(PIPELINE_CONFIG)
    try:
        return dict(Config().from_str(read_text(file))["components"][folder.name])
    except Exception as error:  # configparser, JSON and confection each have their own
        problem = f"the settings of [components.{folder.name}] cannot be read"
        raise ModelError(f"{file}: {problem}: {' '.join(str(error).split())}") from error
