"""With `-oj -ml 1`, whisper.cpp writes a segment for each token, as its bytes."""

import importlib
import io
import json
import pkgutil

import pytest
import spacy.lang

from spacy_sbd import Splitter
from spacy_sbd.transcripts.timings.results import read_words

#: What whisper.cpp 1.8.3 made of synthesised speech, with whisper-tiny.
KOREAN = [b"", *(t.encode() for t in (" 날", "씨", "가")), b" \xec\xb6", b"\xa5"]
KOREAN += [*(t.encode() for t in ("습니다", ".", " 옷", "을")), b" \xea", b"\xbb"]
KOREAN += [b"\xb4\xec\x9e", b"\x85", *(t.encode() for t in ("으", "세요", "."))]


def written(tokens):
    """Only quotes and backslashes are escaped."""
    escaped = (token.replace(b"\\", b"\\\\").replace(b'"', b'\\"') for token in tokens)
    segment = b'{"offsets": {"from": %d, "to": %d}, "text": "%s"}'
    segments = [segment % (125 * at, 125 * at + 125, token) for at, token in enumerate(escaped)]
    return b'{"result": {"language": "xx"}, "transcription": [%s]}' % b",\n".join(segments)


def forms(data):
    text = data.decode(errors="surrogateescape")
    file = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    return [data, io.BytesIO(data), file, text, json.loads(text, strict=False)["transcription"]]


def test_characters_that_are_split_over_tokens():
    for form in forms(written(KOREAN)):
        assert Splitter("ko").split_timed(form) == [
            ("날씨가 춥습니다.", 0.125, 1.0, 0, 8),
            ("옷을 껴입으세요.", 1.0, 2.125, 8, 17),
        ]
    assert read_words(written(KOREAN))[4][:3] == (" 춥", 0.5, 0.75)


def test_characters_that_were_lost_in_decoding_are_not_passed_over():
    with pytest.raises(ValueError, match="Pass its bytes"):
        read_words(written(KOREAN).decode(errors="replace"))


def test_a_segments_text_mends_the_characters_that_its_words_lack():
    words = [{"word": token.decode(errors="replace"), "start": 0, "end": 1} for token in KOREAN]
    result = {"segments": [{"text": b"".join(KOREAN).decode(), "words": words}]}
    assert "".join(word.text for word in read_words(result)) == b"".join(KOREAN).decode()


@pytest.fixture(scope="module")
def tokenize():
    hub = pytest.importorskip("huggingface_hub", reason="needs the extra `recognisers`")
    tokenizers = pytest.importorskip("tokenizers", reason="needs the extra `recognisers`")
    try:
        path = hub.hf_hub_download("openai/whisper-tiny", "tokenizer.json")
    except OSError as error:
        pytest.skip(f"needs openai/whisper-tiny from Hugging Face: {error}")
    tokenizer = tokenizers.Tokenizer.from_file(path)
    # A token spells each byte with a printable character.
    plain = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in plain]
    table = {256 + at: byte for at, byte in enumerate(others)}
    return lambda text: [
        token.translate(table).encode("latin-1")
        for token in tokenizer.encode(text, add_special_tokens=False).tokens
    ]


def examples():
    for language in pkgutil.iter_modules(spacy.lang.__path__):
        try:
            yield importlib.import_module(f"spacy.lang.{language.name}.examples").sentences
        except ImportError:
            continue


@pytest.mark.slow
def test_whispers_own_tokens_spell_the_text_in_every_language(tokenize):
    texts, splitter = [" ".join(" ".join(own).split()) for own in examples()], Splitter("xx")
    assert len(texts) > 50
    for text in texts:
        for form in forms(written(tokenize(" " + text))):
            assert "".join(word.text for word in read_words(form)).strip() == text
        rest = text
        for sentence in splitter.split_timed(written(tokenize(text))):
            assert rest.startswith(sentence.text)
            rest = rest.removeprefix(sentence.text).lstrip()
        assert not rest
