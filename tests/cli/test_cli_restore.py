import gzip
from pathlib import Path

SAID, WRITTEN = "what time is it i have to go\n", "What time is it? I have to go.\n"


def test_restores_standard_input(sbd):
    assert sbd("restore", stdin=SAID) == (0, WRITTEN, "")


def test_a_saved_file_keeps_its_lines(sbd):
    Path("in.txt.gz").write_bytes(
        gzip.compress(f"\ufeff{SAID}\n{SAID}".replace("\n", "\r\n").encode())
    )
    assert sbd("restore", "in.txt.gz", "-o", "out.txt").status == 0
    assert Path("out.txt").read_bytes().decode() == f"{WRITTEN}\n{WRITTEN}".replace("\n", "\r\n")


def test_mistakes_are_named_and_nothing_is_lost(sbd):
    Path("in.txt").write_text(SAID)
    assert "write to another file" in sbd("restore", "in.txt", "-o", "in.txt").error
    assert "part for transcripts" in sbd("restore", "in.txt", "-l", "fi").error
    assert "--encoding" in sbd("restore", "-o", "in.txt", stdin=b"caf\xe9 ").error
    assert Path("in.txt").read_text() == SAID
