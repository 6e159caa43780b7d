"""`model.json`: a model's format, system, config, checksums and card."""

import json
import re
import zlib
from collections.abc import Collection, Mapping
from typing import Any

from ..errors import ModelError

#: The newest format that this release reads, and the one that it writes.
FORMAT = 3
MANIFEST = "model.json"
LANGUAGE, ABBREVIATIONS, WORDS = TEXT_FILES = "language.json", "abbreviations.txt", "words.txt"
LEXICON, PUNCTUATED, GAPS = "lexicon.npz", "punctuated.npz", "gaps.npz"
#: Every file that a system writes. No other is ever deleted, even if a manifest lists it.
OWN_FILES = (
    *(*TEXT_FILES, LEXICON, PUNCTUATED, GAPS),
    *("unpunctuated.npz", "network.npz", "memory.npz"),
)

_FIELDS = {"format": int, "system": str, "config": dict, "files": dict, "card": dict}
_MEASURED = ("scores", "words")  # the fields of a card's entry that describe its file
_SEAL = re.compile(rb'(?<="checksum": ")[0-9a-f]{8}')
_BLANK_SEAL = b"00000000"


def parse_manifest(data: bytes) -> dict[str, Any]:
    """The checked content of a `model.json`."""
    manifest = json.loads(data)
    version = manifest.get("format") if isinstance(manifest, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise ModelError(
            f"it is in format {version}, which is newer than this release of spacy-sbd reads "
            f"(up to {FORMAT}). Upgrade spacy-sbd."
        )
    for name, kind in _FIELDS.items():
        if version is None or not isinstance(manifest.get(name), kind):
            raise ValueError(f"its field {name!r} is missing or wrong")
    if not isinstance(manifest.get("unedited", {}), dict):
        raise ValueError("its field 'unedited' is wrong")
    return manifest


def make_manifest(
    files: Mapping[str, bytes],
    system: str,
    config: Mapping[str, Any],
    card: Mapping[str, Any],
    edited: Collection[str] = (),
    version: int = FORMAT,
) -> bytes:
    """A `model.json` for these files. `edited` names those that hold a user's edits.

    An array file must match its checksum. A text file need not: `unedited` only tells later
    whether replacing it would lose somebody's work.
    """
    sums = {name: zlib.crc32(files[name]) for name in sorted(files.keys() - {MANIFEST})}
    texts = [name for name in sums if not name.endswith(".npz")]
    manifest = {
        "format": version,
        "checksum": _BLANK_SEAL.decode(),
        "system": system,
        "config": dict(config),
        "files": {**sums, **dict.fromkeys(texts)},
        "unedited": {name: None if name in edited else sums[name] for name in texts},
        "card": dict(card),
    }
    return sealed((json.dumps(manifest, indent=1, ensure_ascii=False) + "\n").encode())


def sealed(content: bytes) -> bytes:
    """A file with its own CRC-32 in its first field `checksum`, so that an edit can be noticed."""
    return _SEAL.sub(b"%08x" % zlib.crc32(_SEAL.sub(_BLANK_SEAL, content, 1)), content, 1)


def is_as_written(manifest: Mapping[str, Any], name: str, content: bytes) -> bool:
    """Whether the manifest, or the file's own checksum, shows that this package wrote it so."""
    if name not in manifest["files"]:
        return bool(_SEAL.search(content)) and sealed(content) == content
    return zlib.crc32(content) in (
        manifest["files"].get(name),
        manifest.get("unedited", {}).get(name),
    )


def edited_files(manifest: Mapping[str, Any], files: Mapping[str, bytes]) -> list[str]:
    """The text files that are known to hold a user's edits."""
    known = manifest.get("unedited", {})
    return [n for n in known if n in files and not is_as_written(manifest, n, files[n])]


def card_after(card: Mapping[str, Any], changed: Collection[str]) -> dict[str, Any]:
    """The card without what a change of these files makes untrue. Its credits stay.

    The entry `punctuated` is about `punctuated.npz`, and so on. A network's scores also depend on
    the lexicon and the text files.
    """
    shared = any(name == "lexicon.npz" or not name.endswith(".npz") for name in changed)
    result = dict(card)
    for part, entry in card.items():
        stale = _MEASURED if f"{part}.npz" in changed else ("scores",) if shared else ()
        if isinstance(entry, dict):
            result[part] = {name: value for name, value in entry.items() if name not in stale}
    return result
