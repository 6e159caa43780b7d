"""`Splitter.stream`. That it equals `split` on any text is in test_invariants.py."""

import asyncio
import base64
import io
import random
import tracemalloc
from itertools import islice, repeat

import pytest

from spacy_sbd import Sentence, Splitter, Stream
from spacy_sbd.engine.detection import BLOCK

SENTENCES = ["Dr. Smith came home late.", "She was very tired.", "The cat had not been fed."]
TEXT = " ".join(SENTENCES)


@pytest.fixture
def stream():
    return Splitter().stream()


def test_a_sentence_comes_out_after_three_more_words(stream):
    assert stream.feed("Dr. Smith came home late. She was very") == []
    assert stream.feed(" ") == [SENTENCES[0]]
    assert stream.pending == "She was very "
    assert stream.flush() == ["She was very"]


def test_a_hasty_stream_waits_for_one_word():
    stream = Splitter().stream(hasty=True)
    assert stream.feed("Dr. Smith came home late. She") == []
    assert stream.feed(" ") == [SENTENCES[0]]


@pytest.mark.parametrize("blank_line", ["\n\n", "\r\n\r\n", " \n \n"])
def test_a_blank_line_releases_at_once(stream, blank_line):
    assert stream.feed("It rained. We left." + blank_line) == ["It rained.", "We left."]


def test_flush_starts_a_new_text(stream):
    assert stream.flush() == []
    assert stream.feed("```\nAn open fence") + stream.flush() == ["```", "An open fence"]
    assert stream.advance(" We left.", final=True) == [Sentence("We left.", 1, 9, 1.0)]
    assert stream.flush() == []


def test_reset_drops_what_is_held(stream):
    stream.feed("As I was saying")
    stream.reset()
    assert list(stream.split(TEXT)) == SENTENCES


def test_sentences_have_offsets_and_probabilities(stream):
    text = "\r\n  " + TEXT + "\r\n\r\nThe end "
    found = list(stream.sentences(io.StringIO(text, newline="")))
    assert [text[start:end] for _, start, end, _ in found] == [*SENTENCES, "The end"]
    known = {offset: probability for offset, probability, _ in Splitter().boundaries(text)}
    assert [sentence.probability for sentence in found] == [known[s.end] for s in found]


def test_the_iterator_reads_no_further_than_it_must(stream):
    endless = repeat("It rained all day. ")
    assert list(islice(stream.split(endless), 2)) == ["It rained all day."] * 2


def test_the_asynchronous_iterator(stream):
    log = []

    async def source():
        for sentence in SENTENCES:
            await asyncio.sleep(0)
            log.append("piece")
            yield sentence + " "

    async def listen():
        async for sentence in stream.asplit(source()):
            log.append(sentence)

    asyncio.run(listen())
    assert log == ["piece", "piece", SENTENCES[0], "piece", *SENTENCES[1:]]


def test_nothing_is_lost_if_the_source_fails(stream):
    def source():
        yield "It rained"
        raise OSError("the line is down")

    with pytest.raises(OSError, match="down"):
        list(stream.split(source()))
    assert stream.flush() == ["It rained"]


@pytest.mark.parametrize("piece", [None, b"bytes", ["a"]])
def test_a_piece_that_is_not_text_is_refused_and_does_no_harm(stream, piece):
    stream.feed("It rained")
    with pytest.raises(TypeError, match="must be a str"):
        stream.feed(piece)
    assert stream.feed(".") + stream.flush() == ["It rained."]


def test_a_piece_of_several_blocks(stream):
    count = 2 * BLOCK // len(TEXT)
    assert stream.feed(f"{TEXT} " * count) + stream.flush() == SENTENCES * count


@pytest.mark.parametrize("unit", [TEXT + " ", "\n", " "], ids=["prose", "line breaks", "spaces"])
def test_memory_is_flat(stream, unit):
    piece = unit * (2000 // len(unit))
    stream.feed(piece)
    tracemalloc.start()
    try:
        for _ in range(60):
            stream.feed(piece)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 50_000


class Counting:
    """A detector that counts its calls."""

    def __init__(self, detector):
        self.detector, self.calls = detector, 0

    def feed(self, piece, final):
        self.calls += 1
        return self.detector.feed(piece, final)


@pytest.mark.parametrize("max_length", [None, 300])
def test_base64_by_the_character_reaches_the_detector_in_blocks(max_length):
    code = base64.b64encode(random.Random(0).randbytes(15_000)).decode()
    text = f"Here it is. {code} That was all. We left at once."
    splitter = Splitter(max_length=max_length)
    detector = Counting(splitter.detector())
    stream = Stream(lambda: detector, 0.5)
    found = [sentence for char in text for sentence in stream.feed(char)]
    assert stream.pending == "We left at once."
    assert found + stream.flush() == splitter.split(text)
    assert detector.calls < len(text) / 40


def test_a_run_without_spaces_is_pending_and_comes_out_at_a_flush(stream):
    assert [sentence for _ in range(333) for sentence in stream.feed("a")] == []
    assert stream.pending == "a" * 333
    assert stream.advance("", final=True) == [Sentence("a" * 333, 0, 333, 1.0)]
