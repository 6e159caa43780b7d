"""A real run of whisper-tiny, on speech that eSpeak NG synthesises."""

import re
import shutil
import subprocess
import wave

import numpy as np
import pytest

from spacy_sbd import Splitter

SAID = [
    "Thank you all for coming today.",
    "The new bridge cost one million dollars.",
    "It is a well-known problem in the north of the city.",
    "Do you have any questions?",
]
RATE, SILENCE = 16_000, 0.5

pytestmark = pytest.mark.slow


def synthesise(sentence, path):
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "150", "-w", path, sentence], check=True)
    with wave.open(str(path)) as file:
        sound = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 2**15
        size = len(sound) * RATE // file.getframerate()
    resampled = np.fft.irfft(np.fft.rfft(sound), size) * size / len(sound)
    return np.append(resampled, np.zeros(int(SILENCE * RATE))).astype(np.float32)


@pytest.fixture(scope="module")
def heard(tmp_path_factory):
    """Whisper's result, and the second at which each sentence starts."""
    if not shutil.which("espeak-ng"):
        pytest.skip("needs the program espeak-ng")
    torch = pytest.importorskip("torch", reason="needs the extra `recognisers`")
    transformers = pytest.importorskip("transformers", reason="needs the extra `recognisers`")
    torch.set_num_threads(1)
    try:
        whisper = transformers.pipeline("automatic-speech-recognition", "openai/whisper-tiny")
    except OSError as error:
        pytest.skip(f"needs openai/whisper-tiny from Hugging Face: {error}")
    path = tmp_path_factory.mktemp("speech") / "sentence.wav"
    sounds = [synthesise(sentence, path) for sentence in SAID]
    options = {"language": "en", "num_beams": 1}
    result = whisper(np.concatenate(sounds), return_timestamps="word", generate_kwargs=options)
    return result, np.cumsum([0, *map(len, sounds)])[:-1] / RATE


def test_sentences_are_spelt_as_whisper_wrote_them_and_start_when_they_were_said(heard):
    result, starts = heard
    assert any(not chunk["text"].startswith(" ") for chunk in result["chunks"])  # "-known"
    sentences = Splitter().split_timed(result)
    assert [s.start for s in sentences] == pytest.approx(starts, abs=SILENCE)
    assert " ".join(s.text for s in sentences) == result["text"].strip()
    assert Splitter().split_timed(result["chunks"]) == sentences


def bare(result):
    return [c | {"text": re.sub("[.,?]$", "", c["text"].lower())} for c in result["chunks"]]


def test_without_its_marks_the_same_ends_are_found_and_restored(heard):
    result, _ = heard
    restored = Splitter().split_timed(bare(result), restore=True)
    assert [s[1:] for s in restored] == [s[1:] for s in Splitter().split_timed(result)]
    assert [s.text[0].isupper() and s.text[-1] for s in restored] == list("...?")


def test_the_times_alone_find_most_ends_and_no_false_one(heard):
    """The words abut, and without a word network it is unknown which of two holds a pause."""
    result, _ = heard
    ends = {s.stop for s in Splitter().split_timed(result)[:-1]}
    found = {s.stop for s in Splitter("xx").split_timed(bare(result))[:-1]}
    assert found <= ends
    assert len(found) > len(ends) / 2
