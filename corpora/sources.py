"""The pinned public corpora: downloaded or read from a mirror folder, and always verified.

sources.tsv gives each file's use, licence and origin, and the MD5 of the upstream file. A
`.tar.gz` stands for many files of one repository, which members.tsv lists. The download cache
has the layout of a mirror, so it can serve as one.

An `.xz` is prepared from its upstream files, and `prepared` is the MD5 of its content. A treebank
gives the same sentences and tags as its upstream file, which is downloaded in its place. The
`lines-*` and `raw-*` extracts, and a treebank with no upstream MD5, come only from a mirror.
"""

from __future__ import annotations

import csv
import hashlib
import io
import lzma
import os
import shutil
import sys
import tarfile
import time
import zipfile
from collections.abc import Iterator
from difflib import get_close_matches
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from spacy_sbd.errors import InputError
from spacy_sbd.files import read_bytes, write_bytes

UPSTREAM = "https://raw.githubusercontent.com"
USES = ("ship", "evaluate", "papers")
#: Seconds to wait before each new attempt at a download.
PAUSES: tuple[float, ...] = (1, 3, 9, 27)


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
        """Return a source's row of sources.tsv: its use, licence, origin, checksums and note."""
        if name not in self._rows:
            hint = "".join(f" Did you mean {n}?" for n in get_close_matches(name, self._rows, 1))
            raise SourceError(f"{name} is not in sources.tsv.{hint}")
        return dict(self._rows[name])

    def credit(self, name: str) -> dict[str, str]:
        """Return what a model card says of a source."""
        row = self.row(name)
        return {
            "name": name,
            "source": address(row["repo"]),
            "commit": row["commit"],
            "licence": row["licence"],
        }

    def is_available(self, name: str) -> bool:
        """Tell whether a source is in the mirror or, without one, is cached or can be fetched."""
        is_here = ((self.mirror or self.cache) / name).is_file()
        return is_here or (not self.mirror and not _is_extract(self.row(name)))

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
            return self._fetch(row, checksums, local)
        remedy = "Replace it with a good copy." if self.mirror else "Delete it and run again."
        try:
            data = read_bytes(local)
            data = lzma.decompress(data) if name.endswith(".xz") else data
            files = _unpack(data) if packed else {row["path"]: data}
        except (InputError, tarfile.TarError, lzma.LZMAError) as error:
            raise SourceError(f"{local} is damaged. {remedy}") from error
        for path, md5 in checksums.items():
            if path not in files:
                raise SourceError(f"{local} lacks {path}. {remedy}")
            what = f"{path} in {local}" if packed else str(local)
            _verify(files[path], [row.get("prepared", ""), md5], what, remedy)
        return {path: files[path] for path in checksums}

    def _fetch(
        self, row: dict[str, str], checksums: dict[str, str], local: Path
    ) -> dict[str, bytes]:
        """Download a source into the cache. What has arrived waits in a folder beside it."""
        name = row["file"]
        if _is_extract(row):
            raise SourceError(
                f"{name} cannot be downloaded: it is an extract, without markup, of {row['path']} "
                f"in {address(row['repo'])}. Give a mirror folder that holds it."
            )
        print(f"Downloading {name}", file=sys.stderr)
        arrived = local.with_name(f"{local.name}.part")
        arrived.mkdir(parents=True, exist_ok=True)
        files = {
            path: _download(
                f"{self.upstream}/{row['repo']}/{row['commit']}/{quote(path)}", md5, arrived / md5
            )
            for path, md5 in checksums.items()
        }
        data = _pack(files) if name.endswith(".tar.gz") else files[row["path"]]
        write_bytes(local, lzma.compress(data, preset=1) if name.endswith(".xz") else data)
        shutil.rmtree(arrived)
        return files


def address(repository: str) -> str:
    """Return the page of a repository in sources.tsv, which is GitHub's unless it is a package."""
    channel, is_package, name = repository.partition(":")
    return (
        f"https://anaconda.org/{channel}/{name}" if is_package else f"https://github.com/{channel}"
    )


def _is_extract(row: dict[str, str]) -> bool:
    return row["file"].endswith(".xz") and not row["md5"]


def _download(url: str, md5: str, part: Path) -> bytes:
    """Fetch a file into `part`, going on from what is there, and trying again after a failure."""
    remedy = "Run again to go on from here, or give a mirror folder that holds the sources."
    part.touch()
    pauses = list(PAUSES)
    while _md5(data := part.read_bytes()) != md5:
        try:
            _append(url, part)
        except (OSError, HTTPException) as error:
            is_final = isinstance(error, HTTPError) and error.code < 500 and error.code != 429
            if part.stat().st_size > len(data):
                pauses = list(PAUSES)  # it is getting on
            if is_final or not pauses:
                raise SourceError(f"Could not download {url}: {error}. {remedy}") from error
            time.sleep(pauses.pop(0))
            continue
        if _md5(whole := part.read_bytes()) != md5:
            part.write_bytes(b"")
            if not data:  # otherwise the older part may be at fault
                _verify(whole, [md5], url, "Give a mirror folder that holds the sources.")
    return data


def _append(url: str, part: Path) -> None:
    size = part.stat().st_size
    request = Request(url, headers={"Range": f"bytes={size}-"} if size else {})
    try:
        with urlopen(request, timeout=60) as response:
            with part.open("ab" if response.status == 206 else "wb") as file:
                while data := response.read1(1 << 16):
                    file.write(data)
            if response.length:
                raise HTTPException("the connection was closed early")
    except HTTPError as error:
        error.close()
        if error.code != 416 or not size:  # 416: there is nothing after what we have
            raise


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _md5(data: bytes) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()


def _verify(data: bytes, pinned: list[str], what: str, remedy: str) -> None:
    if (found := _md5(data)) not in pinned:
        md5 = " or ".join(filter(None, pinned))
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
