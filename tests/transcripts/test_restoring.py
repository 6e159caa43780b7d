import random
import textwrap
from unicodedata import normalize

import numpy as np
import pytest

from spacy_sbd import Splitter, arrays, bundled
from spacy_sbd.errors import ModelError
from spacy_sbd.training.transcripts.capitals import count_spellings
from spacy_sbd.training.transcripts.spelling import PARTED, spell
from spacy_sbd.transcripts import UNPUNCTUATED
from spacy_sbd.transcripts.capitals import KEYS, LOGITS, SCALE, Acronyms
from spacy_sbd.transcripts.restoring import restore_sentences, restore_words

ENGLISH = bundled.load("en")
restore = Splitter().restore


def only_adds(text, restored):
    """Whether the text is still there, but for raised letters and marks after words."""
    rest = iter(text)
    wanted = next(rest, None)
    for char in restored:
        if wanted is not None and wanted in (char, char.lower()):
            wanted = next(rest, None)
        elif char not in ".?,":
            return False
    return wanted is None and len(text.split()) == len(restored.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what time is it i have to go", "What time is it? I have to go."),
        ("well i think that we should go to paris", "Well, I think that we should go to Paris."),
        ("she bought an iphone in new york", "She bought an iPhone in New York."),
        ("he’s at nasa and i’m not", "He’s at NASA and I’m not."),
        ("we met jean-paul at a paris-based firm", "We met Jean-Paul at a Paris-based firm."),
        ("1. we go\n2. they stay", "1. We go.\n2. They stay."),
        ("[music]\n\nthank you", "[music]\n\nThank you."),
        ("it is late", "It is late."),
        ("", ""),
        (" \n", " \n"),
    ],
)
def test_restores_marks_and_capitals(text, expected):
    assert restore(text).replace(", and", " and") == expected


@pytest.mark.parametrize(
    "expected",
    [
        "My name is Ira.",
        "She opened an IRA.",
        "My name is Ada.",
        "The ADA requires a ramp.",
        "She wears hearing aids.",
        "He died of AIDS.",
        "He ate an apple.",
        "I work at Apple.",
        "We sold the MSR.",
    ],
)
def test_the_context_chooses_the_spelling(expected):
    assert restore(expected[:-1].lower()) == expected


def changed(**stored):
    """The English model with these arrays of its word network replaced or, for None, left out."""
    stored = arrays.unpack(ENGLISH.files[UNPUNCTUATED]) | stored
    kept = {name: array for name, array in stored.items() if array is not None}
    return Splitter(model=ENGLISH.replace({UNPUNCTUATED: arrays.pack(kept)}))


def test_a_word_in_doubt_stays_as_it_came():
    logits = np.array([(0.5 + 0.75) * SCALE], np.int8)
    doubting = changed(**{KEYS: arrays.from_strings(["sarah"]), LOGITS: logits})
    assert doubting.restore("we met sarah in paris") == "We met sarah in Paris."


def test_a_model_without_counts_keeps_its_spellings_and_borrows_the_counts():
    older = changed(**{KEYS: None, LOGITS: None}, forms=arrays.from_strings(["IRA", "ZENO"]))
    assert older.restore("my name is ira") == "My name is Ira."
    assert older.restore("we signed with zeno") == "We signed with ZENO."


def test_names_and_acronyms_are_counted():
    names, acronyms = ["Ana", "Lena", "Mona", "Nina", "Sara"], ["BBC", "CDC", "FBI", "NHS", "DHL"]
    sentences = [*(f"We met {n} today." for n in names), *(f"Ask the {a} now." for a in acronyms)]
    types = {}
    spelt = spell(sentences * 3, PARTED, types)
    counted = Acronyms(count_spellings(list(types), [spelt]))
    assert counted.of_word("lena") < counted.of_word("tina") < 0 < counted.of_word("bbc")
    assert counted.of_context(["we", "met", "."]) < 0 < counted.of_context([".", "the", "."])
    spelt = spell(["we met lena today"], PARTED, types)
    assert count_spellings(list(types), [spelt]) == {}


def test_a_transcript_is_cut_where_split_cuts_it(unpunctuated, transcript):
    restored = restore(transcript)
    sizes = [len(sentence.split()) for sentence in unpunctuated.split(transcript)]
    assert [len(s.split()) for s in restored.replace("?", ".").split(". ")] == sizes
    assert restore(restored) == restored
    assert Splitter(max_length=30).restore(transcript) == restored


def test_marks_and_capitals_that_are_there_stay():
    assert restore("we met McKay in LONDON! it rained") == "We met McKay in LONDON! It rained."
    assert restore_sentences(ENGLISH, ["we left,", "it was late;", "so we ran"]) == [
        "We left,",
        "it was late;",
        "so we ran.",
    ]


def test_finished_text_is_left_alone():
    text = (
        "Notes\n\nWell i think that paris is far and it was late so we left. Dr. Lee stayed!\n\n"
        "# what we saw\n\n```\nwhat time is it i have to go\n```\n\n| well i think | paris |\n"
    )
    assert restore(text) == text


def test_addresses_and_code_keep_their_spelling():
    kept = ["www.paris.com", "john@nasa.gov", "`well i think paris`", "john_smith", "@john"]
    for word in kept:
        assert word in restore(f"{word} is what i wrote to john about {word} in paris")


def test_combining_accents_change_nothing():
    text = "we met rené and zoë in são paulo at the café well then andré-rené left"
    assert "René" in restore(text)
    assert only_adds("\u0301-paris is far", restore("\u0301-paris is far"))
    assert restore(normalize("NFD", text)) == normalize("NFD", restore(text))


def test_a_saved_file_gives_the_same_words(transcript):
    wrapped = textwrap.fill(transcript, 72) + "\n\n" + transcript
    saved = "\ufeff" + wrapped.replace("\n", "\r\n") + "\r\n"
    assert restore(saved) == "\ufeff" + restore(wrapped).replace("\n", "\r\n") + "\r\n"


@pytest.mark.parametrize("mode", ["auto", "unpunctuated", "punctuated"])
def test_nothing_is_ever_lost(mode, transcript):
    odd = [
        *'\n\t\xa0\0\ud800,.?"()-`😀\u0301ßŉǆİ你',
        "\n\n",
        "\r\n",
        "```",
        "u.s.",
        "a-b",
        "-i-",
        "x" * 99,
        "<a b>",
    ]
    splitter, chance = Splitter(mode=mode), random.Random(0)
    for _ in range(150):
        parts = chance.choices(transcript.split() + 2 * odd, k=chance.randrange(30))
        text = "".join(part + chance.choice(["", " ", " "]) for part in parts)
        assert only_adds(text, splitter.restore(text)), text


def test_words_with_known_ends():
    words = [" where", " is", "", " my coat", " i", " need", " it\n"]
    expected = [" Where", " is", "", " my coat?", " I", " need", " it.\n"]
    assert restore_words(ENGLISH, words, [4]) == expected
    assert restore_words(ENGLISH, [], []) == []
    with pytest.raises(ValueError, match="stops"):
        restore_words(ENGLISH, words, [8])


def test_a_part_with_two_outputs_cuts_and_the_bundled_one_restores(transcript):
    stored = arrays.unpack(ENGLISH.files[UNPUNCTUATED])
    stored |= {name: stored[name][..., :2] for name in ("output.W", "output.b")}
    older = ENGLISH.replace({UNPUNCTUATED: arrays.pack(stored)})
    assert Splitter(model=older).restore(transcript) == restore(transcript)


def test_what_cannot_be_restored_is_refused():
    with pytest.raises(ModelError, match="train --mode unpunctuated"):
        Splitter("fi").restore("paljonko kello on")
    with pytest.raises(TypeError, match="must be a str"):
        restore(b"hello")
