"""Put a model's files into a folder, all or none, and lose nothing of the user's.

The folder itself never moves and nothing else in it is touched, so it may be a mount point or the
working directory, and may hold links and open files.
"""

import os
import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import ModelError
from ..files import StrPath
from .manifest import MANIFEST, OWN_FILES, TEXT_FILES, is_as_written, parse_manifest


def is_vacant(folder: Path) -> bool:
    """Whether a folder holds only what a disk, a shell's `>` or a version control put there."""
    return all(
        entry.name.startswith(".")
        or entry.name == "lost+found"
        or (entry.is_file() and not entry.stat().st_size)
        or _is_redirected_to(entry)
        for entry in folder.iterdir()
    )


def _is_redirected_to(file: Path) -> bool:
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(os.fstat(descriptor), file.stat()):
                return True
    return False


def check_destination(folder: Path) -> None:
    """Refuse a folder that cannot be written, or is neither empty nor a model of ours."""
    check_writable(folder)
    if folder.exists() and not is_vacant(folder):
        _manifest_in(folder)


def check_writable(folder: Path) -> None:
    """Refuse a path where no folder can be made or written in."""
    nearest = next(p for p in (folder, *folder.absolute().parents) if os.path.lexists(p))
    if not nearest.is_dir():
        kind = "a file" if nearest.exists() else "a broken link"
        raise ModelError(
            f"{nearest} exists and is not a model but {kind}: choose a new or empty folder"
            if nearest == folder
            else f"{folder} cannot be written: {nearest} is {kind}"
        )
    try:
        with tempfile.TemporaryDirectory(dir=nearest, prefix=".") as trial:
            for name in folder.absolute().parts[len(nearest.absolute().parts) :]:
                Path(trial, name).mkdir(exist_ok=True)  # the system may refuse the name
            Path(trial, ".room").write_bytes(b"0")  # the disk may be full
    except OSError as error:
        raise ModelError(f"{folder} cannot be written: {error.strerror}") from error


def _manifest_in(folder: Path) -> dict[str, Any]:
    try:
        return parse_manifest((folder / MANIFEST).read_bytes())
    except ModelError as error:
        raise ModelError(f"{folder} holds a model that is not replaced: {error}") from None
    except (OSError, ValueError) as error:
        why = f" (its {MANIFEST} is damaged or another program's)" * isinstance(error, ValueError)
        problem = f"{folder} exists and is not a model{why}: choose a new or empty folder"
        raise ModelError(problem) from None


def save_files(files: Mapping[str, bytes], path: StrPath, *, beside_others: bool = False) -> None:
    """Save the files of a model. A user's edits to the one that it replaces are kept."""
    folder = Path(path).expanduser()
    (check_writable if beside_others else check_destination)(folder)
    obsolete, copies = make_way(files, folder)
    with staging(folder, obsolete) as new:
        write_files({**copies, **files}, new)


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Write files into a folder, with no check, beside whatever else it holds."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / Path(name).name).write_bytes(content)


def make_way(files: Mapping[str, bytes], folder: Path) -> tuple[list[str], dict[str, bytes]]:
    """The files of the older model that must go, and copies to keep of those with a user's work."""
    try:
        manifest = _manifest_in(folder)
    except ModelError:
        manifest = {"files": {}}
    # A word list is read even if no manifest lists it, so none may stay from the older model.
    older = {*(name for name in OWN_FILES if name in manifest["files"]), *TEXT_FILES}
    obsolete = [name for name in sorted(older - files.keys()) if (folder / name).is_file()]
    copies: dict[str, bytes] = {}
    for name in sorted({*obsolete, *files}):
        old = (folder / name).read_bytes() if (folder / name).is_file() else b""
        if not is_as_written(manifest, name, old):
            copies |= copy_if_lost(folder / name, files.get(name, b""))
    return obsolete, copies


def copy_if_lost(file: Path, new: bytes) -> dict[str, bytes]:
    """A name and content for a copy of a file, unless its new content holds all of the old."""
    old = file.read_bytes() if file.is_file() else b""
    if old.strip() in new:
        return {}
    names = (f"{file.name}.{number}.bak" for number in count(1))
    copy = next(name for name in names if not os.path.lexists(file.with_name(name)))
    warnings.warn(
        f"{file} is replaced, but may hold edits of yours, so it is kept as {copy}", stacklevel=5
    )
    return {copy: old}


@contextmanager
def staging(folder: Path, obsolete: Iterable[str] = ()) -> Iterator[Path]:
    """An empty folder to write in. If no error is raised, its files then move into `folder`."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".saving-") as work:
            new, old = Path(work, "new"), Path(work, "old")
            new.mkdir()
            old.mkdir()
            yield new
            names = [str(file.relative_to(new)) for file in new.rglob("*") if file.is_file()]
            names.sort(key=lambda name: name.endswith(MANIFEST))
            _exchange([*obsolete, *names], folder, new, old)
    except OSError as error:
        raise ModelError(f"{folder} cannot be written: {error.strerror or error}") from error
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # which is empty only after a failure


def _exchange(names: list[str], folder: Path, new: Path, old: Path) -> None:
    """Move the old files out and the new ones in. After any failure, move them all back."""
    moves = []
    for number, name in enumerate(names):
        target, source = folder / name, new / name
        if target.is_dir():
            raise ModelError(f"{target} is a folder, where the model has a file")
        if target.is_file() and source.exists():
            if target.read_bytes() == source.read_bytes():
                continue  # so a link stays a link
            shutil.copymode(target, source)
        if os.path.lexists(target):
            moves.append((target, old / str(number)))
        if source.exists():
            moves.append((source, target))
    begun = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, target))
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                target.replace(source)
        raise
