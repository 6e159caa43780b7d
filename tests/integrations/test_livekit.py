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


class Expressive(Voice):
    class Markup(agents.tts.TTS.Markup):
        def _provider_key(self):
            return "cartesia"


class Model(agents.llm.LLM):
    def __init__(self, reply):
        super().__init__()
        self.reply = reply

    def chat(self, *, chat_ctx, tools=None, conn_options, **settings):
        return Reply(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)


class Reply(agents.llm.LLMStream):
    async def _run(self):
        for at in range(0, len(self._llm.reply), 3):
            delta = agents.llm.ChoiceDelta(role="assistant", content=self._llm.reply[at : at + 3])
            self._event_ch.send_nowait(agents.llm.ChatChunk(id="reply", delta=delta))


class Speaker(agents.voice.io.AudioOutput):
    def __init__(self):
        can = agents.voice.io.AudioOutputCapabilities(pause=False)
        super().__init__(label="speaker", capabilities=can)

    async def capture_frame(self, frame):
        await super().capture_frame(frame)

    def flush(self):
        super().flush()
        self.on_playback_finished(playback_position=1, interrupted=False)

    def clear_buffer(self):
        pass


def converse(voice, tokenizer, reply, **settings):
    """Run a reply through a session. Gives what the voice was asked to say, and the history."""

    async def talk():
        session = agents.AgentSession(
            llm=Model(reply),
            tts=agents.tts.StreamAdapter(tts=voice, sentence_tokenizer=tokenizer),
            tts_text_transforms=None,
            vad=None,
            turn_handling={"turn_detection": "manual"},
            **settings,
        )
        session.output.audio = Speaker()
        await session.start(agents.Agent(instructions="Help."), record=False)
        await session.generate_reply(user_input="Hello")
        await session.aclose()
        return session.history.messages()[-1].content

    history = run(talk())
    return [voice.said.get_nowait() for _ in range(voice.said.qsize())], history


def test_a_session_speaks_its_language_and_remembers_the_whole_reply():
    sentences = ["Wir sehen uns am 3. Oktober wieder.", "Bis dahin alles Gute."]
    reply = " ".join(sentences) + "\n```sh\nls\n```"
    tokenizer = pickle.loads(pickle.dumps(SpeechTokenizer(language="de-DE", timeout=None)))
    assert converse(Voice(), tokenizer, reply) == (sentences, [reply])
    tokenizer.language = "en"
    assert converse(Voice(), tokenizer, reply)[0][0] == "Wir sehen uns am 3."


def test_an_expressive_session_gets_its_tags():
    reply = (
        '<expr type="expression" label="calm"/> Your code is <expr type="spell">A. B1</expr>. '
        '<expr type="break" label="1s"/> Keep it **safe**.'
    )
    said, _ = converse(Expressive(), SpeechTokenizer(timeout=None), reply, expressive=True)
    assert said == [
        '<emotion value="calm"/> Your code is <spell>A. B1</spell>.',
        '<break time="1s"/> Keep it safe.',
    ]


@pytest.mark.parametrize("settings", [{"timeout": 0}, {"max_length": -1}, {"tags": "no"}])
def test_bad_settings_fail_at_once(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        SpeechTokenizer(**settings)
