"""The `spacy-sbd` command.

Each command is a module with `add_parser(subparsers)`, which adds its parser, and
`run(args) -> int`. All of them are imported at every start, so a command imports spaCy, thinc
and training inside `run`. This module imports none of them itself, so that `main` is ready for
Ctrl-C before anything slow is loaded.
"""

import argparse
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any, NoReturn

from .messages import PROGRAM, describe, report

#: The commands, in the order of the help. Each is a module of this package.
COMMANDS = (
    "split",
    "chunk",
    "restore",
    "explain",
    "evaluate",
    "train",
    "lexicon",
    "abbreviations",
    "uncertain",
    "info",
)

FAILED, MISUSED = 1, 2
#: What a shell reports for a program that was ended by SIGINT or SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141
#: The signals that ask a command to stop. Windows has no SIGHUP.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, and takes no abbreviated flag."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**{"allow_abbrev": False, **settings})

    def error(self, message: str) -> NoReturn:
        report("error", f"{message} (see `{self.prog} --help`)")
        self.exit(MISUSED)


class _Version(argparse.Action):
    """Looks the version up only when asked, because that takes longer than a split."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from .. import __version__

        print(PROGRAM, __version__)
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    """The parser for all the commands."""
    parser = _Parser(prog=PROGRAM, description="Split text into sentences.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name in COMMANDS:
        import_module(f"{__name__}.{name}").add_parser(subparsers)
    return parser


def _hyphenate(argv: Sequence[str]) -> list[str]:
    """The arguments with hyphens for the underscores in the names of flags."""
    arguments = list(argv)
    for index, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument.startswith("--"):
            name, equals, value = argument.partition("=")
            arguments[index] = name.replace("_", "-") + equals + value
    return arguments


def _run(argv: Sequence[str]) -> int:
    parser = build_parser()
    try:
        args, rest = parser.parse_known_args(_hyphenate(argv))
        if rest and (
            args.command not in ("split", "chunk") or any(each.startswith("-") for each in rest)
        ):
            parser.error(f"unrecognized arguments: {' '.join(rest)}")
        if rest:  # argparse takes only the files that stand together
            args.files += rest
    except SystemExit as stop:
        return int(stop.code or 0)
    if args.command is None:
        parser.print_help(sys.stderr)
        return MISUSED
    return import_module(f"{__name__}.{args.command}").run(args)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. An expected error becomes one line."""
    if sys.stdout is None:
        report("error", "standard output is closed")
        return FAILED
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A lone surrogate has no UTF-8 form, and its backslash form is also its JSON escape.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    received: list[int] = []
    try:
        with warnings.catch_warnings(), _tidy_termination(received):
            warnings.showwarning = lambda message, *_, **__: report("warning", str(message))
            status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if received:  # a compiled module that is interrupted in its import raises another error
            return 128 + received[0]
        if not isinstance(error, ValueError | OSError | MemoryError):  # ours are ValueErrors
            raise
        report("error", describe(error))
        _flush_or_discard_output()
        return FAILED
    return status


@contextmanager
def _tidy_termination(received: list[int]) -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind the stack as Ctrl-C does, so that no worker and no partial
    file is left behind. The signal is added to `received`."""

    def stop(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
                    stack.callback(signal.signal, number, signal.signal(number, stop))
        yield


def _discard_output() -> None:
    """Keep Python's last flush of standard output from failing again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _flush_or_discard_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
