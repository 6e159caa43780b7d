"""The aggregator inside Pipecat's own processor and pipeline."""

import asyncio
import copy
import pickle
import re

import pytest

frames = pytest.importorskip("pipecat.frames.frames", reason="needs the pipecat extra")

from pipecat.pipeline.parallel_pipeline import ParallelPipeline  # noqa: E402
from pipecat.pipeline.pipeline import Pipeline  # noqa: E402
from pipecat.pipeline.worker import PipelineParams  # noqa: E402
from pipecat.processors.aggregators.llm_context import LLMContext  # noqa: E402
from pipecat.processors.aggregators.llm_response_universal import (  # noqa: E402
    LLMAssistantAggregator,
)
from pipecat.processors.aggregators.llm_text_processor import LLMTextProcessor  # noqa: E402
from pipecat.processors.frame_processor import FrameProcessor  # noqa: E402
from pipecat.processors.frameworks.rtvi import RTVIObserver  # noqa: E402
from pipecat.services.settings import TTSSettings  # noqa: E402
from pipecat.services.tts_service import TTSService  # noqa: E402
from pipecat.tests.utils import SleepFrame, run_test  # noqa: E402
from pipecat.transports.base_output import BaseOutputTransport  # noqa: E402
from pipecat.transports.base_transport import TransportParams  # noqa: E402

from spacy_sbd.integrations.pipecat import SpeechAggregator, SpeechProcessor  # noqa: E402

FILLER = "Let me look that up for you."


def spoken(processor, *sent):
    """Run a pipeline. Gives the aggregations, and "|" for each marker or end of a reply."""
    sent = [frames.LLMTextFrame(frame) if isinstance(frame, str) else frame for frame in sent]
    received, _ = asyncio.run(run_test(processor, frames_to_send=sent, start_timeout=60))
    shown = frames.AggregatedTextFrame | frames.LLMFullResponseEndFrame | frames.TTSSpeakFrame
    return [getattr(frame, "text", "|") for frame in received if isinstance(frame, shown)]


def test_a_reply_through_the_text_processor():
    aggregator = SpeechAggregator(announce={"table": "See the table."}, min_length=12)
    processor = LLMTextProcessor(text_aggregator=pickle.loads(pickle.dumps(aggregator)))
    reply = "Ask **Dr. Lee** first.\n\n| a | b |\n|-|-|\n\n- Tea\n- Milk"
    end = frames.LLMFullResponseEndFrame
    assert spoken(processor, *reply, end(), "🎉", end(), "A new reply", end()) == [
        *("Ask Dr. Lee first.", "See the table.", "Tea. Milk", "|", "", "|", "A new reply", "|")
    ]


def test_an_interruption_drops_the_rest():
    sent = ["```\nnever", SleepFrame(0.05), frames.InterruptionFrame(), SleepFrame(0.05), FILLER]
    assert spoken(SpeechProcessor(), *sent) == [FILLER]


def test_the_processor_speaks_during_a_tool_call():
    said = asyncio.Event()

    async def shout(text, text_type):
        said.set()
        return text.upper()

    class ToolCall(FrameProcessor):
        """Lasts until something has been said."""

        async def process_frame(self, frame, direction):
            await super().process_frame(frame, direction)
            if isinstance(frame, frames.TTSSpeakFrame):
                await asyncio.wait_for(said.wait(), 60)
            await self.push_frame(frame, direction)

    speech = SpeechProcessor(timeout=0.01, text_transforms=[("*", shout)])
    sent = [FILLER, frames.TTSSpeakFrame("|"), " Ask Dr.", " Lee. Go"]
    assert spoken(Pipeline([ToolCall(), speech]), *sent, frames.LLMFullResponseEndFrame()) == [
        *(FILLER.upper(), "|", "ASK DR. LEE.", "GO", "|")
    ]


def test_held_text_and_language():
    async def talk():
        aggregator = SpeechAggregator(first_words=None)
        aggregator.set_language("de-DE")
        aggregator = copy.deepcopy(aggregator)
        given = [unit.text async for unit in aggregator.aggregate("Er kam am 3. Mai. Sie **war ")]
        assert (given, aggregator.text.text) == (["Er kam am 3. Mai."], "Sie **war")
        await aggregator.reset()
        assert (aggregator.language, aggregator.text.text) == ("de", "")
        assert await aggregator.flush() is None

    asyncio.run(talk())


class Voice(TTSService):
    """Notes what it is asked to say, and makes silence. If `timed`, it reports each word."""

    def __init__(self, timed=False, **kwargs):
        super().__init__(
            push_text_frames=not timed,
            push_start_frame=True,
            push_stop_frames=True,
            settings=TTSSettings(model=None, voice=None, language=None),
            **kwargs,
        )
        self.timed, self.said = timed, []

    async def run_tts(self, text, context_id):
        self.said.append(text.strip())
        yield frames.TTSAudioRawFrame(bytes(4000), self.sample_rate, 1, context_id=context_id)
        if self.timed:
            words = re.sub("<.*?>", " ", text).split()
            await self.add_word_timestamps([(word, 0.0) for word in words], context_id)


class Speaker(BaseOutputTransport):
    async def start(self, frame):
        await super().start(frame)
        await self.set_transport_ready(frame)

    async def write_audio_frame(self, frame):
        return True


class Client(RTVIObserver):
    def __init__(self):
        super().__init__()
        self.shown = {}

    async def send_rtvi_message(self, model, *arguments, **keywords):
        if model.type == "bot-output" and model.data.output_type != "word":
            self.shown.setdefault(model.data.segment_id, model.data.text)


def converse(processor, voice, reply, skip_tts=None, **params):
    """Run a reply through the usual pipeline. Gives the model's history, and what clients see."""
    sent = [
        frames.LLMFullResponseStartFrame(),
        *map(frames.LLMTextFrame, re.findall(r"(?s).{1,5}", reply)),
        frames.LLMFullResponseEndFrame(),
    ]
    for frame in sent:
        frame.skip_tts = skip_tts
    context, client = LLMContext(), Client()
    speaker = Speaker(TransportParams(audio_out_enabled=True, audio_out_end_silence_secs=0))
    pipeline = Pipeline([processor, voice, speaker, LLMAssistantAggregator(context)])
    settings = {"observers": [client], "pipeline_params": PipelineParams(**params)}
    asyncio.run(run_test(pipeline, frames_to_send=sent, start_timeout=60, **settings))
    history = " ".join(message["content"] for message in context.get_messages())
    return history, " ".join(client.shown.values())


def lines(text):
    """Pipecat puts spaces between the parts of a reply, but indents must stay."""
    return [re.sub(r"(?<=\S) +", " ", line).rstrip() for line in text.splitlines()]


CODE = "```py\nif ready:\n    go(1)\n```"
TABLE = "| a | b |\n|-|-|\n| 1 | 2 |"
LINKED = "Read [the guide](https://a.org/how_to) before you **start**."
REPLY = f"Here is how it goes:\n\n{CODE}\n\n1. Open the app.\n2. {LINKED}\n\n{TABLE}"
SAID = ["Here is how it goes:", "Open the app.", "Read the guide before you start."]


@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize("announce", [{}, {"code": "See the screen."}])
def test_the_context_and_the_client_get_the_whole_reply(timed, announce):
    aggregator, voice = SpeechAggregator(first_words=None, announce=announce), Voice(timed)
    history, shown = converse(SpeechProcessor(text_aggregator=aggregator), voice, REPLY)
    assert voice.said == [SAID[0], *announce.values(), *SAID[1:]]
    assert lines(history) == lines(REPLY)
    assert shown.replace("See the screen.", "").split() == REPLY.split()


@pytest.mark.parametrize("skip_tts", [None, True])
@pytest.mark.parametrize("reply", [REPLY, CODE])
def test_what_is_never_spoken_is_recorded(reply, skip_tts):
    voice = Voice()
    history, shown = converse(SpeechProcessor(), voice, reply, skip_tts)
    assert lines(history) == lines(reply)
    assert not skip_tts or shown.split() == reply.split()
    assert bool(voice.said) == (reply == REPLY and not skip_tts)


@pytest.mark.parametrize("skip_tts", [None, True])
@pytest.mark.parametrize("announce", [{}, {"code": "See the screen."}])
def test_pipecats_own_processor_records_the_whole_reply_too(skip_tts, announce):
    aggregator, voice = SpeechAggregator(first_words=None, announce=announce), Voice()
    history, _ = converse(LLMTextProcessor(text_aggregator=aggregator), voice, REPLY, skip_tts)
    assert lines(history) == lines(REPLY)
    assert voice.said == ([] if skip_tts else [SAID[0], *announce.values(), *SAID[1:]])


@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize(
    "reply",
    [
        "<think>\nLet me see.\n</think>\nIt is noon.",
        "<think>\nLet me see.\n\nIt is noon.",
        "It is late. **Do not wait!** Go home now.",
        "Take items[2] from C:\\Users\\Bo now.",
    ],
)
def test_no_space_enters_a_word_or_its_markup_in_the_history(reply, timed):
    assert converse(SpeechProcessor(), Voice(timed), reply)[0].split() == reply.split()


def test_a_voice_in_a_nested_pipeline_keeps_its_own_transforms():
    async def shout(text, text_type):
        return text.upper()

    voice = Voice(text_transforms=[("*", shout)])
    history, _ = converse(SpeechProcessor(), ParallelPipeline([voice]), f"{LINKED}\n{CODE}")
    assert voice.said == [SAID[2].upper()]
    assert lines(history) == lines(f"{LINKED}\n{CODE}")


def test_expressive_conversation_gets_its_tags():
    reply = f"<<warm>> It is [[pause 500]] ^^back^^ up. <<calm>> {LINKED}"
    voice = Voice()
    processor = SpeechProcessor(text_aggregator=SpeechAggregator(first_words=None))
    history, _ = converse(processor, voice, reply, enable_expressive_conversation=True)
    assert history == reply
    assert voice.said == ["It is back up.", SAID[2]]  # this voice performs none of them
