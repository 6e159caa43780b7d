"""The benchmark of speech."""

import asyncio
import shutil

import pytest

from benchmarks import answers, speech
from spacy_sbd.training.corpus.document import Document

SENTENCES = ["It rained all day.", "We stayed at home.", "Ask Dr. Lee about it."]


def test_pieces_join_into_the_text():
    text = "## A **b**\n\n  1. 天气很好。 c_d  e\n"
    assert "".join(speech.pieces_of(text)) == text


def test_markup_is_recognised():
    marked = ["**Bold** it", "# Title", "a `b`", "[a](b)", "$x^2$", "\\frac{a}{b}", "---", "Yes 🎉"]
    assert all(map(answers.MARKUP.search, marked))
    assert not answers.MARKUP.search("It costs $5 or $10 in C#, and 2 × 3 < 7.")


def test_cuts_and_delays_are_counted():
    async def system(pieces):
        return [("It rained all day.", 7), ("We stayed at home. Ask Dr.", 14), ("Lee about it.", 0)]

    result = asyncio.run(speech.on_gold({"it": system}, [Document.join(SENTENCES)]))
    assert result == {"it": {"ends": 2, "wrong cuts %": 50, "missed ends %": 50, "mean delay": 2}}


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_lost_words_are_counted():
    text = "1. We **went** home at 5.\n```\ncode\n```\n\nimport os\n\nThe [end](a.org)"
    result = speech.on_words([text], [["We went.", "The end"]])
    assert list(result.values()) == [9, 5, 3, 1]


def test_every_word_and_key_of_the_calls_for_tuning_is_said():
    result = asyncio.run(speech.on_calls(speech.ours(), answers.calls(tuning=True)))
    assert result["words"] > 200 and result["keys, codes, addresses"] > 20
    assert result["not said"] == result["not whole"] == 0


def test_missing_answers_say_how_to_fetch_them(tmp_path, capsys):
    assert speech.main([str(tmp_path)]) == 1
    assert answers.PACKAGE in capsys.readouterr().err


def test_the_peers_say_the_same_plain_sentences():
    pytest.importorskip("livekit.agents", reason="needs the livekit extra")
    pytest.importorskip("pipecat", reason="needs the pipecat extra")
    sentences = ["It rained all day in the hills.", "We stayed at home with the cat."]
    pieces = speech.pieces_of(" ".join(sentences).replace("cat", "**cat**"))
    for system in (speech.livekit, speech.pipecat, speech.ours()):
        assert [unit for unit, _ in asyncio.run(system(pieces))] == sentences
