"""The pinned public corpora: downloaded or read from a mirror folder, and always verified.

sources.tsv gives each file's use, licence and origin, and the MD5 of the upstream file. A
`.tar.gz` stands for many files of one repository, which members.tsv lists. The download cache
has the layout of a mirror, so it can serve as one.
"""

from __future__ import annotations

import csv
import hashlib
import io
import os
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from difflib import get_close_matches
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from spacy_sbd.corpus.document import CorpusError
from spacy_sbd.corpus.files import read_bytes, write_bytes

UPSTREAM = "https://raw.githubusercontent.com"
USES = ("ship", "evaluate", "papers")


class SourceError(RuntimeError):
    """A source is unknown, cannot be fetched, or is not the pinned file."""


class Sources:
    """Give the content of the sources, by their names in sources.tsv ("en/news.txt.gz").

    With a `mirror` folder nothing is downloaded. Without one, a source is fetched from
    `upstream` into `cache` on first use. `tables` is the folder of the two .tsv files.
    """

    def __init__(
        self,
        mirror: str | os.PathLike[str] | None = None,
        cache: str | os.PathLike[str] = "downloads",
        *,
        upstream: str = UPSTREAM,
        tables: Path = Path(__file__).parent,
    ) -> None:
        self.mirror = Path(mirror).expanduser() if mirror else None
        if self.mirror and not self.mirror.is_dir():
            raise SourceError(f"The mirror {self.mirror} is not a folder.")
        self.cache = Path(cache)
        self.upstream = upstream
        self._rows = {row["file"]: row for row in _table(tables / "sources.tsv")}
        self._members: dict[str, dict[str, str]] = {}
        for row in _table(tables / "members.tsv"):
            self._members.setdefault(row["file"], {})[row["member"]] = row["md5"]

    def names(self, lang: str | None = None, use: str | None = None) -> list[str]:
        """List the sources, or those of one language or use ("ship", "evaluate", "papers")."""
        if use is not None and use not in USES:
            raise SourceError(f"use must be one of {', '.join(USES)}, not {use!r}.")
        return [
            name
            for name, row in self._rows.items()
            if lang in (None, name.split("/")[0]) and use in (None, row["use"])
        ]

    def row(self, name: str) -> dict[str, str]:
        """Return a source's row of sources.tsv: use, licence, repo, commit, path, md5, note."""
        if name not in self._rows:
            hint = "".join(f" Did you mean {n}?" for n in get_close_matches(name, self._rows, 1))
            raise SourceError(f"{name} is not in sources.tsv.{hint}")
        return dict(self._rows[name])

    def credit(self, name: str) -> dict[str, str]:
        """Return what a model card says of a source."""
        row = self.row(name)
        return {
            "name": name,
            "source": f"https://github.com/{row['repo']}",
            "commit": row["commit"],
            "licence": row["licence"],
        }

    def text(self, name: str) -> str:
        """Return the text of a source that is a single file."""
        if name.endswith((".zip", ".tar.gz")):
            raise SourceError(f"{name} holds many files: read it with members().")
        ((_, data),) = self.members(name)
        return data.decode("utf-8-sig")

    def members(self, name: str) -> Iterator[tuple[str, bytes]]:
        """Yield the path and content of each file in a source, once all of it is verified."""
        files = self._files(name)
        if name.endswith(".zip"):
            (data,) = files.values()
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for path in sorted(archive.namelist()):
                    if not path.endswith("/"):
                        yield path, archive.read(path)
        else:
            yield from files.items()

    def _files(self, name: str) -> dict[str, bytes]:
        """Return the verified upstream files of a source, by their upstream paths."""
        row = self.row(name)
        packed = name.endswith(".tar.gz")
        checksums = self._members[name] if packed else {row["path"]: row["md5"]}
        local = (self.mirror or self.cache) / name
        if not local.is_file():
            if self.mirror:
                raise SourceError(f"The mirror {self.mirror} has no {name}.")
            print(f"Downloading {name}", file=sys.stderr)
            files = {path: self._download(row, path, md5) for path, md5 in checksums.items()}
            write_bytes(local, _pack(files) if packed else files[row["path"]])
            return files
        remedy = "Replace it with a good copy." if self.mirror else "Delete it and run again."
        try:
            data = read_bytes(local)
            files = _unpack(data) if packed else {row["path"]: data}
        except (CorpusError, tarfile.TarError) as error:
            raise SourceError(f"{local} is damaged. {remedy}") from error
        for path, md5 in checksums.items():
            if path not in files:
                raise SourceError(f"{local} lacks {path}. {remedy}")
            _verify(files[path], md5, f"{path} in {local}" if packed else str(local), remedy)
        return {path: files[path] for path in checksums}

    def _download(self, row: dict[str, str], path: str, md5: str) -> bytes:
        url = f"{self.upstream}/{row['repo']}/{row['commit']}/{quote(path)}"
        remedy = "Try again, or give a mirror folder that holds the sources."
        try:
            with urlopen(url, timeout=60) as response:
                data: bytes = response.read()
        except (OSError, HTTPException) as error:
            raise SourceError(f"Could not download {url}: {error}. {remedy}") from error
        _verify(data, md5, url, remedy)
        return data


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _verify(data: bytes, md5: str, what: str, remedy: str) -> None:
    found = hashlib.md5(data, usedforsecurity=False).hexdigest()
    if found != md5:
        raise SourceError(f"{what} is not the pinned file: its MD5 is {found}, not {md5}. {remedy}")


def _pack(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for path, data in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def _unpack(data: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        return {
            member.name: file.read()
            for member in archive
            if member.isfile() and (file := archive.extractfile(member))
        }
