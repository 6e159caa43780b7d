"""Bytes to text, and writing whole or not at all."""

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


@pytest.mark.parametrize("named", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(tmp_path, encoding, named):
    (tmp_path / "a.txt").write_bytes(f"\ufeff{TEXT}".encode(encoding))
    assert files.read_text(tmp_path / "a.txt", named) == TEXT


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
