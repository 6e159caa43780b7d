"""`split` with several processes, on real pipes, and in flat memory."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import tracemalloc
from contextlib import contextmanager
from pathlib import Path

import pytest

from spacy_sbd import Splitter
from spacy_sbd.cli.reading import PAUSE, line_batches
from spacy_sbd.cli.sections import Joiner, Reader, sections
from spacy_sbd.core.schema.candidates import Kind
from spacy_sbd.engine.detection import Scored
from spacy_sbd.options import MODES
from tests import troublesome

SAMPLE = (Path(__file__).parents[2] / "assets/sample.txt").read_text("utf-8")
COMMAND = [sys.executable, "-m", "spacy_sbd", "split"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


def shared(splitter, pieces, size, overlap=None):
    """The sentences as workers would give them, and how many of their results stood."""
    joiner, found, stood = Joiner(splitter), [], 0
    for section in sections(pieces, size):
        section = section._replace(overlap=overlap or section.overlap)
        tried, seams = [], None
        if section.is_whole:
            tried, seams = Reader(splitter, section.start).read(section)
        redone = joiner.redo(section, seams)
        sentences, shift = redone or (tried, section.start)
        found += [(text, shift + start, shift + end, p) for text, start, end, p in sentences]
        stood += redone is None
    return found, stood


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("max_length", [None, 30])
def test_sections_give_the_sentences_of_the_whole(mode, max_length):
    splitter, rng = Splitter(mode=mode, max_length=max_length), random.Random(0)
    spoken = "so we went down to the river and it was cold but nobody minded that " * 12
    count = 0
    for seed in range(25):
        plain = ["and then we left", "We left. It rained.", "Short.\n\nAnd plain.\n\n" * 9]
        paragraphs = [*troublesome.texts(seed, 5), spoken, *plain * 3]
        rng.shuffle(paragraphs)
        text = rng.choice(["\n\n", "\r\n\r\n", "\n \n"]).join(paragraphs)
        pieces = [*troublesome.pieces(rng, text, 60)]
        pieces.insert(rng.randrange(len(pieces)), PAUSE)
        found, stood = shared(splitter, pieces, 300)
        assert found == splitter.stream().advance(text, final=True), seed
        count += stood
    assert count > 25


@pytest.mark.parametrize("max_length", [None, 22])
@pytest.mark.parametrize(
    "ending",
    ["\n~~~", " \ufeff", "\n| a. B |" + " " * 90, "\n```\nx", " \r", "\n\n$$", "\n\n- ```"],
)
def test_sections_at_awkward_endings(ending, max_length):
    splitter, plain = Splitter(max_length=max_length), "It rained. We left.\n\n" * 30
    text = f"{'So. ' * 99}We went to the{ending}\n\n{plain}{ending}\n\n{plain}"
    assert shared(splitter, [text], 400)[0] == splitter.stream().advance(text, final=True)


def test_a_seam_does_not_hold_where_the_engine_remembers():
    splitter = Splitter()
    inner = splitter.detector

    class Remembering:
        """Cuts at marks only in the first 500 characters that it reads."""

        def __init__(self, hasty=False):
            self.inner = inner()

        settled = property(lambda self: self.inner.settled)

        def feed(self, piece, final):
            offsets, probabilities, kinds = self.inner.feed(piece, final)
            rows = zip(offsets, probabilities, kinds, strict=True)
            kept = [p * (at < 500 or k == Kind.AT_STRUCTURE) for at, p, k in rows]
            return Scored(offsets, kept, kinds)

    splitter.detector, text = Remembering, "It rained. We left.\n\n" * 200
    assert shared(splitter, [text], 600, 30) == (splitter.stream().advance(text, final=True), 1)


def test_every_result_stands_in_ordinary_text():
    pieces = [SAMPLE] * 3
    assert shared(Splitter(), pieces, 8000)[1] >= len([*sections(pieces, 8000)]) - 1 > 3


def test_sections_hold_little_back():
    parts = [*sections(["One long paragraph. "] * 1000, 100)]
    assert max(len(part.text) for part in parts) <= 800
    assert not any(part.is_whole for part in parts)


def test_a_transcript_after_a_punctuated_paragraph(sbd, monkeypatch):
    monkeypatch.setattr("spacy_sbd.cli.job.JOB_SIZE", 8000)
    spoken = "so we went down to the river and it was cold but nobody minded that at all " * 2
    Path("a.txt").write_text(f"Thanks. See you then.\n\n{spoken}we had a good day out\n\n" * 200)
    assert sbd("split", "a.txt", "-j", 99999999999).lines == sbd("split", "a.txt").lines


def test_batches_of_lines():
    batches = line_batches(["a\r", "\nb", "c\n", PAUSE, "d\re\n", "f"], 100)
    assert [*batches] == [(1, "a\nbc\n"), (3, PAUSE), (3, "d\ne\nf\n")]


def test_processes_give_the_same_text(sbd, monkeypatch):
    monkeypatch.setattr("spacy_sbd.cli.job.JOB_SIZE", 4000)
    monkeypatch.setattr("spacy_sbd.cli.reading._PIECE", 1000)
    fence = "```\n" + "Not cut. Nor here.\n\n" * 600 + "```\n\n"
    endless = " ".join(SAMPLE.split()) * 2
    Path("a.txt").write_bytes(f"{SAMPLE}\n{fence}{endless}\n\n{SAMPLE}".encode())
    Path("b.txt").write_bytes(SAMPLE.replace("\n", "\r\n").encode() + b"\xff")
    arguments = ["split", "a.txt", "b.txt", "a.txt", "-f", "jsonl", "--keep-going"]
    outcome = sbd(*arguments, "--abbreviations", "deg.", "-j", 2)
    assert "b.txt, line " in outcome.error
    assert outcome == sbd(*arguments, "--abbreviations", "deg.")


def test_processes_give_the_same_records(sbd, monkeypatch):
    monkeypatch.setattr("spacy_sbd.cli.job.JOB_SIZE", 1000)
    monkeypatch.setattr("spacy_sbd.cli.reading._PIECE", 1000)
    lines = [json.dumps({"id": n, "text": text}) for n, text in enumerate(SAMPLE.split("\n\n"))]
    Path("a.jsonl").write_text("\n".join([*lines, "oops", *lines]))
    outcome = sbd("split", "a.jsonl", "-j", 2)
    assert f"line {len(lines) + 1}:" in outcome.error
    assert [json.loads(line)["id"] for line in outcome.out.splitlines()] == [*range(len(lines))]
    assert outcome == sbd("split", "a.jsonl")


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_memory_does_not_grow_with_the_input(sbd, name):
    text = "The committee met again on Monday" + " and talked about the plan" * 5 + ". "
    line = json.dumps({"text": text * 10}) + "\n" if name == "a.jsonl" else text * 10
    peaks = []
    for count in (1, 150, 900):  # the first run loads the model
        Path(name).write_text(line * count)
        tracemalloc.start()
        try:
            assert sbd("split", name, "-o", "out.jsonl").lines == []
            peaks.append(tracemalloc.get_traced_memory()[1])
        finally:
            tracemalloc.stop()
    assert peaks[2] - peaks[1] < 750 * len(line) / 4


@contextmanager
def running(*arguments, **settings):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"}
    with subprocess.Popen(
        [*COMMAND, *arguments], **{**pipes, **settings}, env=environment, start_new_session=True
    ) as process:
        watchdog = threading.Timer(60, process.kill)  # a hang becomes a failure
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


@posix
@pytest.mark.parametrize("processes", ["1", "2"])
@pytest.mark.parametrize("records", [False, True])
def test_a_slow_pipe_and_ctrl_c(processes, records):
    text = "It rained all day. We stayed at home and read our books until"
    arguments = ["-j", processes, "-f", "text", *["--field", "text"] * records]
    with running(
        *arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as job:
        job.stdin.write((json.dumps({"text": text}) + "\n" if records else text).encode())
        job.stdin.flush()
        assert job.stdout.readline() == b"It rained all day.\n"
        os.killpg(job.pid, signal.SIGINT)  # as a terminal does
        assert (job.stderr.read(), job.wait()) == (b"", 130)


@posix
def test_ctrl_c_while_numpy_is_loaded():
    program = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
runpy.run_module("spacy_sbd", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", program, "info"], capture_output=True)
    assert (done.stderr, done.returncode) == (b"", 130)


@posix
@pytest.mark.parametrize("processes", ["1", "2"])
def test_quiet_on_a_closed_pipe(tmp_path, processes):
    (tmp_path / "a.txt").write_text(SAMPLE * 40, "utf-8")
    with running(tmp_path / "a.txt", "-j", processes) as job:
        assert job.stdout.readline()
        job.stdout.close()
        assert (job.stderr.read(), job.wait()) == (b"", 141)


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_termination_leaves_no_partial_file(tmp_path, name):
    number = getattr(signal, name)
    with running(
        "-o", tmp_path / "out.txt", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as job:
        job.stdin.write(SAMPLE.encode() * 10)  # more than a pipe holds, so it has begun
        job.stdin.flush()
        assert len(os.listdir(tmp_path)) == 1
        job.send_signal(number)
        assert (job.stderr.read(), job.wait()) == (b"", 128 + number)
    assert not os.listdir(tmp_path)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [[], ["--help"], ["-j", "2"], ["-o", "/dev/full"]])
def test_a_full_disk_is_one_line(arguments):
    with open("/dev/full", "wb") as full, running(*arguments, stdout=full) as job:
        _, error = job.communicate(b"It rained. We left.")
    assert (job.returncode, error.count(b"\n")) == (1, 1)
    assert error.startswith(b"spacy-sbd: error: ") and b"No space left" in error


@posix
def test_appending_to_the_input_is_refused(tmp_path):
    file = tmp_path / "a.txt"
    file.write_text("Fine.")
    with file.open("ab") as output, running(file, stdout=output) as job:
        assert b"is an input" in job.stderr.read()
        assert job.wait() == 1
    assert file.read_text() == "Fine."


def test_output_is_utf8_and_nothing_heavy_is_imported():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:]],
        input="Привет.".encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        check=True,
    )
    assert done.stdout.decode().strip() == "Привет."
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "spacy_sbd.engine" in imported
    assert not imported & {"spacy", "thinc", "tqdm", "multiprocessing", "spacy_sbd.training"}
