"""Bytes to text, and writing whole or not at all."""

import gzip
import os

import pytest

from spacy_sbd import files
from spacy_sbd.errors import InputError

TEXT = "Café, 東京.\r\nSecond line.\n"


def pieces(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


@pytest.mark.parametrize("size", [1, 2, 5, 100])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030"])
def test_text_does_not_depend_on_how_the_bytes_arrive(encoding, size):
    assert "".join(files.decode(pieces(TEXT.encode(encoding), size), "a", encoding)) == TEXT


@pytest.mark.parametrize("size", [1, 2, 5, 100])
@pytest.mark.parametrize("bad", [b"\xe9 and more", b"\xe6\x9d"], ids=["wrong", "cut short"])
def test_all_before_an_error_comes_first(size, bad):
    found = []
    with pytest.raises(InputError, match=r"^a, line 3: this is not UTF-8 text; save it"):
        for text in files.decode(pieces(TEXT.encode("utf-8-sig") + bad, size), "a"):
            found.append(text)
    assert "".join(found) == TEXT


def test_only_a_wait_gives_an_empty_string():
    assert list(files.decode([b"", b"\xc3", b"", b"\xa9"], "a")) == ["", "", "é"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("It rained.".encode("utf-16"), "it is UTF-16; save"),
        ("It rained.".encode("utf-16-le"), "UTF-16LE without a byte order mark"),
        ("Шёл дождь. Мы ушли.".encode("utf-16-be"), "UTF-16BE without a byte order mark"),
        (b"%PDF-1.4\nplain so far", "a PDF; extract its text"),
        (b"PK\x03\x04word/document.xml", "office document"),
        (gzip.compress(b"text"), "packed with gzip"),
        (b"\x7fELF" + bytes(40), "binary data"),
    ],
    ids=["UTF-16", "UTF-16LE", "UTF-16BE", "PDF", "docx", "gzip", "program"],
)
def test_what_is_not_text_is_named(tmp_path, content, cause):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        files.read_text(tmp_path / "a.txt")


def test_a_stray_nul_is_still_text():
    assert list(files.decode([b"a\0b."], "a")) == ["a\0b."]


@pytest.mark.parametrize("name", ["a.txt", "a.TXT.GZ"])
def test_a_file_is_written_whole_or_not_at_all(tmp_path, name):
    path = tmp_path / "new" / name
    files.write_bytes(path, TEXT.encode())
    with pytest.raises(KeyboardInterrupt), files.writing_text(path) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert (files.read_text(path), os.listdir(path.parent)) == (TEXT, [name])
    assert files.extension(path) == ".txt"
