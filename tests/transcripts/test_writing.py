"""Restoring writes each language as it is written, and never changes a word."""

import json
import random

import numpy as np
import pytest

from spacy_sbd import Splitter, bundled
from spacy_sbd.lexicon.language import WRITING
from spacy_sbd.model import LANGUAGE
from spacy_sbd.networks.word import ACTIVATION_SCALE, CAPITAL, COMMA, OUTPUTS, QUESTION
from spacy_sbd.transcripts import UNPUNCTUATED, restoring
from spacy_sbd.transcripts.units import Characters

SIGNS = {"^": CAPITAL, "+": COMMA, "~": QUESTION}


@pytest.fixture
def write(monkeypatch):
    """Restores one sentence with scores that are given: a sign of SIGNS after a word sets one."""

    def restored(model, marked):
        text = "".join(char for char in marked if char not in SIGNS)

        class Scripted:
            def __init__(self, *_):
                pass

            def feed(self, units, final):
                scores, rest = np.full((len(units), OUTPUTS), -5 * ACTIVATION_SCALE), marked
                for row, unit in zip(scores, units, strict=True):
                    rest = rest.partition(unit.strip())[2]
                    for sign in rest[: len(rest) - len(rest.lstrip("".join(SIGNS)))]:
                        row[SIGNS[sign]] *= -1
                return scores

        monkeypatch.setattr(restoring, "Gaps", Scripted)
        return restoring.restore_sentences(model, [text])[0]

    return restored


def with_network(code, **files):
    """The scores are scripted, so any network will do, if it reads the language's units."""
    model = bundled.load(code)
    model = model.replace({UNPUNCTUATED: bundled.load("en").files[UNPUNCTUATED], **files})
    if not model.language.spaced:
        reader = restoring.word_model(model)
        reader.characters, reader.units = True, Characters
    return model


@pytest.mark.parametrize(
    ("code", "marked", "expected"),
    [
        ("de", "das essen^ ist gut+ sagt er", "Das Essen ist gut, sagt er."),
        ("de", "wo~ ist die straße^~", "Wo ist die Straße?"),
        ("fr", "l'homme aime l’europe^", "L'homme aime l’Europe."),
        ("fr", "l'europe^ est là", "L'Europe est là."),
        ("fr", "où~ vas-tu~", "Où vas-tu\xa0?"),
        ("fr", "il dit « oui+ » et part ?", "Il dit « oui » et part ?"),
        ("it", "viene dall'italia^", "Viene dall'Italia."),
        ("es", "vienes~ mañana+ marta^~", "¿Vienes mañana, Marta?"),
        ("es", "bueno+~ por qué vienes~", "Bueno, ¿por qué vienes?"),
        ("es", "hace~ frío+ no~", "Hace frío, ¿no?"),
        ("es", "-vienes~ hoy?", "-¿Vienes hoy?"),
        ("es", "¿vienes hoy", "¿Vienes hoy?"),
        ("nl", "ijs ligt op de ijssel^", "IJs ligt op de IJssel."),
        ("nl", "'s avonds is 't^ koud", "'s Avonds is 't koud."),
        ("tr", "istanbul çok güzel", "İstanbul çok güzel."),
        ("ru", "я знаю+ где москва^", "Я знаю, где Москва."),
        ("hi", "हाँ+ ठीक है", "हाँ, ठीक है।"),
        ("zh", "好+我买苹果+^梨和iphone", "好，我买苹果、梨和iphone。"),
        ("zh", " 你~好+ 你来吗~\n", " 你好， 你来吗？\n"),
        ("zh", "好，+看`a 和+b`吧", "好，看`a 和b`吧。"),
        ("zh", "iphone很好+用。", "iphone很好用。"),
        ("ja", "はい+そうですか~", "はい、そうですか？"),
    ],
)
def test_a_language_is_written_in_its_own_way(write, code, marked, expected):
    assert write(with_network(code), marked) == expected


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, "Où est l'Europe\xa0?"), ({"question_mark": "?"}, "Où est l'Europe?")],
)
def test_what_a_model_leaves_open_is_as_in_the_bundled_one(write, settings, expected):
    model = with_network("fr", **{LANGUAGE: json.dumps({"code": "fr", **settings}).encode()})
    assert write(model, "où~ est l'europe^~") == expected


@pytest.mark.parametrize(
    "code", [code for code in bundled.languages() if (bundled.DATA / code / UNPUNCTUATED).exists()]
)
def test_a_bundled_network_only_adds_marks_and_capitals(code):
    splitter, chance = Splitter(code), random.Random(0)
    language = bundled.load(code).language
    marks = set(".,?" + "".join(getattr(language, name) for name in WRITING[:5]))

    def bare(text):
        return "".join(char for char in text.lower() if char not in marks)

    path = next((bundled.DATA / code / "examples").glob("*everyday.txt"))
    words = bare(path.read_text("utf-8")[:1500]).split()
    odd = [*'\n\t,?¿"«»()`。、「ß\u0301你', "\n\n", "l'", "'s", "ij", "a-b", "x" * 99]
    for _ in range(15):
        parts = chance.choices(words + 3 * odd, k=chance.randrange(40))
        text = "".join(part + chance.choice(["", " ", " "]) for part in parts)
        assert bare(splitter.restore(text)) == bare(text)
