"""Runs the command in this process, in a temporary folder."""

import io
import sys
from typing import NamedTuple

import pytest

from spacy_sbd.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        assert (self.status, self.err) == (0, "")
        return self.out.split("\n")[:-1]

    @property
    def error(self):
        """The one line of a run that failed."""
        assert self.status != 0
        assert self.err.startswith("spacy-sbd: error: ")
        assert self.err.count("\n") == 1
        return self.err


@pytest.fixture
def sbd(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return Outcome(main(list(map(str, arguments))), *capsys.readouterr())

    return run
