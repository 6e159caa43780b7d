import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sbd import Splitter, bundled, train
from spacy_sbd.engine.factory import scan_rules
from spacy_sbd.options import Options
from spacy_sbd.training.corpus.document import CorpusError
from spacy_sbd.training.corpus.review import (
    Answer,
    Question,
    format_review,
    parse_review,
    write_review,
)
from spacy_sbd.training.labelled import Labelled
from spacy_sbd.training.punctuated.tuning import labelled_examples
from spacy_sbd.training.questions import least_certain
from spacy_sbd.training.raw import Block, read_blocks

REVIEW = """\
# A comment
[y] it rained. ‖ We left
| Then it rained.‖ We left
| at once.

[?] Fig. ‖ 2
| See Fig.‖ 2.

[n] Abt. ‖ Meier
| Ask Abt.‖ Meier.
"""


def test_only_answered_questions_are_read():
    answers, unanswered = parse_review(REVIEW)
    assert answers == [
        Answer("Then it rained. We left\nat once.", 15, True),
        Answer("Ask Abt. Meier.", 8, False),
    ]
    assert unanswered == 1


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + REVIEW.replace("\n", "  \r\n"),
        REVIEW.replace("\n", "\n\n"),
        REVIEW.replace("[y]", "[ Yes ]").replace("[n]", " [?N]").replace("[?] ", "[] "),
    ],
)
def test_a_review_reads_the_same_however_it_was_typed(typed):
    assert parse_review(typed) == parse_review(REVIEW)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[n]", "[x]", "line 9: an answer must be"),
        ("[n]", "n", "line 9: expected"),
        ("Abt.‖", "Abt.", "line 9: the passage"),
        ("| at once", "at once", "line 4: expected"),
    ],
)
def test_a_slip_is_named_by_its_line(old, new, message):
    with pytest.raises(CorpusError, match=f"a.review, {message}"):
        parse_review(REVIEW.replace(old, new), "a.review")


_PIECES = ["‖", "\\", "\\u0041", "[y] ", "# ", "| ", "=1+1", "\x1b", "\r", "\ud800", "\u2028"]
_LINES = st.lists(st.sampled_from(_PIECES) | st.text(max_size=3)).map(lambda p: "".join(p) + "x")
_TEXTS = st.lists(_LINES, min_size=1, max_size=3).map("\n".join)


@given(_TEXTS, _TEXTS)
def test_the_users_text_stays_text(before, after):
    written = format_review([Question(before + after, len(before), 0.5, "a\n[y] b")])
    assert all(line[0] in "#[|" for line in written.splitlines() if line)
    assert parse_review(written.encode().decode()) == ([], 1)
    (answer,), _ = parse_review(written.replace("\n[?]", "\n[n]"))
    assert answer.text[: answer.offset].split() == before.split()
    assert answer.text[answer.offset :].split() == after.split()


def test_the_least_certain_come_first_and_vary(raw):
    splitter, text = Splitter(mode="punctuated"), raw.read_text()
    questions = least_certain(splitter, read_blocks(raw), 20)
    distances = [abs(question.probability - 0.5) for question in questions]
    assert len(questions) == 20 and distances == sorted(distances)
    assert distances[0] == min(abs(b.probability - 0.5) for b in splitter.boundaries(text))
    words = [question.text[: question.offset].split()[-1] for question in questions]
    assert max(map(words.count, words)) <= 3
    for question in questions:
        assert question.text in text.splitlines()[int(question.place.split()[-1]) - 1]
        assert question.offset in [b.offset for b in splitter.boundaries(question.text)]


def test_a_passage_is_bounded():
    block = Block("word " * 5000 + "Abt. Meier " + "word " * 5000, Path("a.txt"), 1)
    (question,) = least_certain(Splitter(mode="punctuated"), [block])
    assert len(question.text) < 500 and question.text[: question.offset].endswith(" Abt.")


def test_the_other_candidates_of_a_passage_are_not_trained_on():
    model, text = bundled.read("en"), "It rained. Ask Abt. Meier now. He knows. So do I."
    labelled = Labelled(answers=[Answer(text, 19, False), Answer(text, 30, True)])
    examples = labelled_examples(labelled, model.describer, scan_rules(model, Options()))
    assert examples.labels.tolist() == [0, 1]


def test_an_answer_about_no_candidate_is_not_dropped_in_silence(brief, tmp_path):
    path, moved = tmp_path / "a.review", "[y]\n| we left‖ and stayed\n"
    path.write_text(moved, "utf-8")
    with pytest.raises(CorpusError, match="no answer is about a place"):
        train(path, None)
    path.write_text(REVIEW + moved, "utf-8")
    assert "never cuts were left out: 1." in str(train(path, None))


def test_a_corrected_file_trains_directly(brief, raw, harbour, tmp_path):
    path = tmp_path / "a.review"
    write_review(least_certain(Splitter(mode="punctuated"), read_blocks(raw), 30), path)
    with pytest.raises(CorpusError, match="no question is answered yet"):
        train(path, None)
    text = re.sub(r"(?m)^\[\?\](?=.*(Wharfg|Bollrd)\. ‖)", "[n]", path.read_text("utf-8"))
    path.write_text(text.replace("\n[?]", "\n[y]", 15), "utf-8")
    report, sentences = train(path, None), harbour(30, seed=3)
    assert Splitter(model=report.model).split(" ".join(sentences)) == sentences
    assert any("no answer" in warning for warning in report.warnings)
    with pytest.raises(CorpusError, match="may hold answers"):
        write_review([], path)
