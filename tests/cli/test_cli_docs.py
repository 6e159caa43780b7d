"""Runs the shell sessions of docs/cli.md. In their output, `...` stands for any text."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_sbd.cli import COMMANDS, build_parser

PAGE = (Path(__file__).parents[2] / "docs/cli.md").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_examples(tmp_path):
    program = f'spacy-sbd() {{ {shlex.quote(sys.executable)} -m spacy_sbd "$@"; }}'
    sessions = "".join(re.findall(r"(?s)```console\n(.*?)```", PAGE))
    examples = re.split(r"(?m)^\$ ", sessions)[1:]
    assert len(examples) > 10
    for command, _, expected in (example.partition("\n") for example in examples):
        done = subprocess.run(
            ["bash", "-c", f"{program}; {command}"],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            encoding="utf-8",
        )
        output = done.stdout + done.stderr
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output
        assert done.returncode == ("spacy-sbd: error" in expected), command


def test_the_help_describes_every_flag_and_the_page_names_no_other():
    (commands,) = (action.choices for action in build_parser()._actions if action.choices)
    actions = [action for parser in commands.values() for action in parser._actions]
    assert all(action.help for action in actions)
    flags = {flag for action in actions for flag in action.option_strings}
    assert set(re.findall(r"--\w[\w-]+", PAGE)) <= flags


def test_every_command_is_listed():
    assert not [command for command in COMMANDS if f"`{command}`" not in PAGE]
