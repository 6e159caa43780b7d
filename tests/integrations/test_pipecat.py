"""The aggregator inside Pipecat's own processor and pipeline."""

import asyncio
import copy
import pickle

import pytest

frames = pytest.importorskip("pipecat.frames.frames", reason="needs the pipecat extra")

from pipecat.processors.aggregators.llm_text_processor import LLMTextProcessor  # noqa: E402
from pipecat.tests.utils import SleepFrame, run_test  # noqa: E402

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
        *("Ask Dr. Lee first.", "See the table.", "Tea. Milk", "|", "|", "A new reply", "|")
    ]


def test_an_interruption_drops_the_rest():
    sent = ["```\nnever", SleepFrame(0.05), frames.InterruptionFrame(), SleepFrame(0.05), FILLER]
    assert spoken(SpeechProcessor(), *sent) == [FILLER]


def test_the_processor_speaks_during_a_tool_call():
    async def shout(text, text_type):
        return text.upper()

    processor = SpeechProcessor(timeout=0.01, text_transforms=[("*", shout)])
    sent = [FILLER, SleepFrame(0.7), frames.TTSSpeakFrame("|"), " Ask Dr.", SleepFrame(0.05)]
    assert spoken(processor, *sent, " Lee. Go", frames.LLMFullResponseEndFrame()) == [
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
