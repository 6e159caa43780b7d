"""The tokenizer inside LiveKit's own stream adapter."""

import asyncio
import pickle

import pytest

from spacy_sbd import Splitter

agents = pytest.importorskip("livekit.agents", reason="needs the livekit extra")

from spacy_sbd.integrations.livekit import SpeechTokenizer  # noqa: E402

FILLER = "Let me look that up for you."


class Voice(agents.tts.TTS):
    """Notes what it is asked to say, and makes silence."""

    def __init__(self):
        capabilities = agents.tts.TTSCapabilities(streaming=False)
        super().__init__(capabilities=capabilities, sample_rate=8000, num_channels=1)
        self.said = asyncio.Queue()

    def synthesize(self, text, *, conn_options):
        self.said.put_nowait(text)
        return Silence(tts=self, input_text=text, conn_options=conn_options)


class Silence(agents.tts.ChunkedStream):
    async def _run(self, output_emitter):
        output_emitter.initialize(
            request_id="silence", sample_rate=8000, num_channels=1, mime_type="audio/pcm"
        )
        output_emitter.push(bytes(8000))


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 60))


def test_the_adapter_speaks_during_a_tool_call_and_says_no_markup():
    tokenizer = SpeechTokenizer(timeout=0.01, announce={"code": "See the screen."})

    async def talk():
        voice = Voice()
        copy = pickle.loads(pickle.dumps(tokenizer))
        async with agents.tts.StreamAdapter(tts=voice, sentence_tokenizer=copy).stream() as stream:
            stream.push_text(FILLER)
            assert await voice.said.get() == FILLER
            stream.push_text(" Ask **Dr. Lee** first.\n```\nls\n```\n")
            stream.end_input()
            assert sum([audio.frame.duration async for audio in stream]) >= 1.5
        return [voice.said.get_nowait() for _ in range(voice.said.qsize())]

    assert run(talk()) == ["Ask Dr. Lee first.", "See the screen."]


def test_a_flush_ends_a_segment_and_closing_drops_the_rest():
    async def talk():
        stream = SpeechTokenizer().stream()
        for text in ("It rained all day. We left", "Another reply"):
            stream.push_text(text)
            stream.flush()
        stream.push_text("Cut off.")
        await stream.aclose()
        with pytest.raises(RuntimeError, match="closed"):
            stream.push_text("More.")
        return [token async for token in stream]

    first, second, third = tokens = run(talk())
    assert "".join(token.token for token in tokens) == "It rained all day. We left Another reply "
    assert first.segment_id == second.segment_id != third.segment_id


def test_the_language_is_the_splitters_or_else_livekits():
    sentences = ["Er kam am 3. Oktober, als es schon dunkel war, nach Hause.", "Sie schlief schon."]
    assert SpeechTokenizer().tokenize(" ".join(sentences), language="de-DE") == sentences
    tokenizer = pickle.loads(pickle.dumps(SpeechTokenizer(Splitter(line_breaks="always"))))
    lines = ["It rained all", "day and night."]
    assert tokenizer.tokenize("\n".join(lines), language="de") == lines


@pytest.mark.parametrize("settings", [{"timeout": 0}, {"max_length": -1}])
def test_bad_settings_fail_at_once(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        SpeechTokenizer(**settings)
