import pickle
from itertools import pairwise
from textwrap import wrap

import pytest

from spacy_sbd.documents import DocumentSentence, write_subtitles
from tests.sample_documents import SAMPLES, STORY
from tests.transcripts.conftest import SPOKEN

FORMAT = "subtitles"
SRT = SAMPLES["subtitles"]


def cues(*texts):
    """WebVTT with two seconds for each text."""
    return "WEBVTT\n\n" + "".join(
        f"00:{2 * n:02}.000 --> 00:{2 * n + 2:02}.000 align:start\n{text}\n\n"
        for n, text in enumerate(texts)
    )


def test_times_are_those_of_the_cues_and_interpolated_within_them(read):
    first, second, third = (sentence.times for sentence in read(SRT))
    assert (first, second[1], third) == ((1, 2), 5, (6, 7.5))
    assert 2 < second[0] < 2.1


@pytest.mark.parametrize(
    "old, new",
    [
        ("\n\n", "\n"),
        ("\n", "\n\n"),
        ("\n", "\r\r\n"),
        (",", "."),
        (" --> ", "-->"),
        ("00:00:", "0:0:"),
    ],
)
def test_untidy_files(read, old, new):
    found = read(SRT.replace(old, new))
    assert [(s.text, s.times) for s in found] == [(s.text, s.times) for s in read(SRT)]


@pytest.mark.parametrize(
    "source, clean",
    [
        (cues("- Who is it\n- It is me"), ["Who is it", "It is me"]),
        (cues("<v Ann>Who is it", "<v Bob>It is me"), ["Who is it", "It is me"]),
        (cues("[door slams]", "Who is it?"), ["[door slams]", "Who is it?"]),
        (cues("Sit down.", "[Ann] I will not."), ["Sit down.", "[Ann] I will not."]),
        (cues("The Long Road", "", "We left early."), ["The Long Road", "We left early."]),
        (cues("We went with", "Ann, and then,", "", "Bob."), ["We went with Ann, and then, Bob."]),
        (cues("\x1b[32mIt rained.\x1b[0m"), ["It rained."]),
        (cues("I think that...", "...we should go."), ["I think that we should go."]),
        (cues("{\\an8}<font color=red>Fish</font> &amp; chips."), ["Fish & chips."]),
        (cues("It was in", "1984", "that we met."), ["It was in 1984 that we met."]),
        (cues("Go away!", "Go away!"), ["Go away!", "Go away!"]),
        ("WEBVTT\n\nSTYLE\n::cue {}\n\nNOTE No.\n\nintro\n00:01.000 --> 00:02.000\nYes.", ["Yes."]),
    ],
)
def test_clean_text(texts, source, clean):
    assert texts(source) == clean


def test_rolling_captions_are_read_once_with_their_word_times(read):
    lines = ["so we went to the shop and", "bought some milk then we", "walked back home"]
    source = cues(
        " \nso<00:00.200><c> we went to the shop and</c>",
        f"{lines[0]}\nbought<00:02.500><c> some milk then we</c>",
        f"{lines[1]}\n{lines[2]}",
    )
    found = read(source)
    assert " ".join(sentence.text for sentence in found) == " ".join(lines)
    assert (found[0].times[0], found[-1].times[1]) == (0, 6)


def test_unpunctuated_captions_are_divided(read):
    said = " ".join(SPOKEN)
    found = read(cues(*wrap(said, 35)))
    assert " ".join(sentence.text for sentence in found) == said
    assert len(found) > len(SPOKEN) / 2
    assert all(a.times[0] < a.times[1] <= b.times[0] for a, b in pairwise(found))


def test_a_word_time_is_a_sentence_s_start(read):
    assert read(cues("It rained. <00:01.800>We left."))[1].times == (1.8, 2)


def test_what_is_wrong_is_named(read):
    with pytest.raises(ValueError, match="not SRT or WebVTT"):
        read("It rained. We left.")
    with pytest.raises(ValueError, match=r"line 7 .* no pair of times"):
        read(SRT.replace("00:00:05,000", "soon"))


@pytest.mark.parametrize("format", ["srt", "vtt"])
def test_written_cues_are_read_back(read, format):
    written = write_subtitles(read(SRT), format)
    assert written.count("-->") == len(STORY)
    assert [(s.text, s.times) for s in read(written)] == [(s.text, s.times) for s in read(SRT)]


@pytest.mark.parametrize("format", ["srt", "vtt"])
def test_written_text_stays_text(texts, format):
    text = "0:01 --> 0:02 is <b> and {\\an8}"
    written = write_subtitles([DocumentSentence(text, 0, 0, "prose", (), None, (0, 1))], format)
    assert texts(written) == [text]


def test_a_long_cue_has_balanced_lines(read):
    found = read(cues("The old man walked slowly down to the harbour."))
    lines = "The old man walked slowly\ndown to the harbour."
    assert write_subtitles(found) == f"1\n00:00:00,000 --> 00:00:02,000\n{lines}\n\n"


def test_cues_need_times(splitter):
    with pytest.raises(ValueError, match="needs times"):
        write_subtitles(splitter.sentences("It rained."))
    words = [{"word": "Hello.", "start": 1.0, "end": 2.0}]
    assert "00:00:01,000 --> 00:00:02,000\nHello." in write_subtitles(splitter.split_timed(words))


def test_a_dash_that_opens_a_line_by_chance_is_no_speaker_s(texts):
    aside = ("The plan - or so we hear - was that", "the two towns - Leeds and York", "- Anna ran.")
    assert texts(cues(*aside)) == [" ".join(aside)]
    assert texts(cues("- Come here - now\n- Why me")) == ["Come here - now", "Why me"]


def test_the_bundled_network_restores_captions(splitter):
    source = cues("thank you all for coming today we", "have a lot of work to do")
    found = splitter.sentences(source, FORMAT, restore=True)
    said = " ".join(sentence.text for sentence in found)
    # A comma and a full stop are both right between the clauses.
    assert (
        said.replace(". We", ", we")
        == "Thank you all for coming today, we have a lot of work to do."
    )
    (whole,) = splitter.sentences(source, FORMAT)
    assert (found[0].times[0], found[-1].times[1]) == whole.times


def srt(*texts):
    return "".join(
        f"{n + 1}\n00:00:{2 * n:02},000 --> 00:00:{2 * n + 2:02},000\n{text}\n\n"
        for n, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    "text", ["Open C:\\New\\home", "See Users\\Nancy", "9:00 --> 17:00", "Day\n5\n9:00 → 17:00"]
)
def test_text_is_taken_for_no_markup_or_times(texts, text):
    assert texts(srt(text)) == [text.replace("\n", " ")]


def test_the_escapes_of_substation_alpha(texts):
    assert texts(srt("{\\an8}Go to\\Nthe\\hfolder C:\\New.")) == ["Go to the folder C:\\New."]


def test_a_slip_in_the_times_loses_no_cue(read):
    assert read("WEBVTT\n\n00:02:08.000 --> 00.02:32.000\nYes.")[0].times == (128, 152)


def test_replies_are_no_rolling_captions(texts):
    source = cues("Ready?\nYes.", "Yes.\nNo.", "No.\nThen wait.")
    assert texts(source) == ["Ready?", "Yes.", "Yes.", "No.", "No.", "Then wait."]


def test_two_languages_keep_apart_in_sentences_and_chunks(splitter, texts):
    source = srt("Мы идём\nWe are going", "на рынок\nзавтра.\nto the market.", "Да.\nYes.")
    assert texts(source) == [
        "Мы идём на рынок завтра.",
        "We are going to the market.",
        "Да.",
        "Yes.",
    ]
    chunks = splitter.chunks(source, format=FORMAT)
    assert [c.text for c in chunks] == [
        "Мы идём на рынок завтра. Да.",
        "We are going to the market. Yes.",
    ]
    assert [c.times for c in chunks] == [(0, 6)] * 2


def test_two_languages_in_one_script(texts):
    halves = ["Demain nous allons\nTomorrow we go", "tous au marché.\nto the market together."]
    assert texts(srt(*halves * 3))[:2] == [
        "Demain nous allons tous au marché.",
        "Tomorrow we go to the market together.",
    ]


def test_speakers(splitter, read):
    source = cues("<v.loud Ann &amp; Co>Hello.", "Who knows.", "<v Bob>No.</v> <v Cy>Yes.")
    found = read(source)
    assert [s.speaker for s in found] == ["Ann & Co", None, "Bob", "Cy"]
    assert splitter.chunks(source, format=FORMAT)[0].speakers == ("Ann & Co", "Bob", "Cy")
    assert [s.speaker for s in read(write_subtitles(found, "vtt"))] == [s.speaker for s in found]


def test_a_voice_lasts_in_a_file_that_marks_only_its_changes(read):
    source = cues("<v Ann>We went", "to town.", "It rained.", "[music]", "<v Bob>No.")
    assert [s.speaker for s in read(source)] == ["Ann", "Ann", None, "Bob"]


def test_a_speaker_is_no_part_of_the_tuple(read):
    (said,) = read(cues("<v Ann>Hello."))
    assert len(said) == 7 and said._asdict()["speaker"] == "Ann"
    assert pickle.loads(pickle.dumps(said)).speaker == said._replace(text="Hi").speaker == "Ann"


def test_written_cues_are_in_order_and_of_positive_length():
    times = {"c": (5, 4), "b": (2, 2.0001), "a": (-1, 1)}
    said = [DocumentSentence(text, 0, 0, "prose", (), None, at) for text, at in times.items()]
    assert write_subtitles(said, "vtt") == (
        "WEBVTT\n\n00:00:00.000 --> 00:00:01.000\na\n\n00:00:02.000 --> 00:00:02.001\nb\n\n"
        "00:00:05.000 --> 00:00:05.001\nc\n\n"
    )


def test_short_captions_are_divided_where_they_are_restored(splitter):
    found = splitter.sentences(cues("what time is it", "i have to go"), FORMAT, restore=True)
    assert [s.text for s in found] == ["What time is it?", "I have to go."]
