"""What `split` writes can be corrected and read back; CoNLL-U keeps its whitespace."""

import json
from itertools import permutations

import pytest

from spacy_sbd.training.corpus import parse_docbin, parse_jsonl, parse_marked, writers
from spacy_sbd.training.corpus.conllu import parse_conllu
from spacy_sbd.training.corpus.document import CorpusError, Document
from spacy_sbd.training.evaluation.comparison import score_segmentation

PLAIN = Document.from_pieces(
    [("", "Report"), ("\n\n", "Dr. Lee came."), (" ", "She left."), ("", "We did not.")]
)
LAID_OUT = Document.from_pieces(
    [("", '"Wait\n  here," (he said).'), ("  ", "#1 | a\u00a0b\\n _"), ("\n\n\n", "हिन्दी।")]
)
BOTH = [PLAIN, LAID_OUT]


def test_every_writer_is_read_back():
    assert parse_conllu("".join(writers.conllu_text(d, "my file") for d in BOTH)) == BOTH
    assert parse_marked(writers.DOCUMENT_BREAK.join(map(writers.marked_text, BOTH))) == BOTH
    assert parse_docbin(writers.docbin_bytes(BOTH, "en")) == BOTH


@pytest.mark.parametrize("text", ["a ‖ b", "Title\n===\nText"])
def test_marked_text_refuses_what_it_cannot_hold(text):
    with pytest.raises(CorpusError, match="write JSON Lines"):
        writers.marked_text(Document.join([text]))


def conllu(text, misc="_", comments=("# text = {}",)):
    return "\n".join([*comments, "1\t{}\t_\tX\t_\t_\t0\troot\t_\t" + misc, "\n"]).replace(
        "{}", text
    )


@pytest.mark.parametrize("comments", [*permutations(["# text = {}", "# newpar", "# sent_id = 2"])])
def test_comments_come_in_any_order(comments):
    text = conllu("One.") + conllu("Two.", comments=comments)
    text += conllu("Three.", comments=[*comments, "# newdoc id = b"])
    for saved in (text, text.replace("\n", "\r\n\r\n")):
        assert [each.text for each in parse_conllu(saved)] == ["One.\n\nTwo.", "Three."]


def test_a_break_between_sentences_without_words_goes_with_the_second():
    lines = ["# text = One.", "# newpar", "# text = Two.", "# text = Three."]
    assert parse_conllu(lines)[0].text == "One.\n\nTwo. Three."


@pytest.mark.parametrize(
    ("misc", "gap"),
    [
        ("SpaceAfter=No", ""),
        ("CorrectSpaceAfter=No", " "),
        ("CorrectSpaceAfter=Yes|SpaceAfter=No", ""),
        (r"Gloss=x|SpacesAfter=\s\n\t\u00A0", " \n\t\u00a0"),
    ],
)
def test_the_space_after_a_sentence(misc, gap):
    assert parse_conllu(conllu("One.", misc) + conllu("Two."))[0].text == f"One.{gap}Two."


@pytest.mark.parametrize("misc", ["SpaceAfter=No", r"SpacesAfter=\n"])
def test_what_follows_every_sentence_of_a_treebank_is_no_evidence(misc):
    assert parse_conllu(conllu("One.", misc) * 30)[0].text == " ".join(["One."] * 30)
    assert parse_conllu(conllu("好。", "SpaceAfter=No") * 30)[0].text == "好。" * 30


def items(document, **more):
    return [
        {"text": document.text[start:end], "start": start, "end": end, "probability": 0.9, **more}
        for start, end in document.spans()
    ]


def read(*records):
    return parse_jsonl(map(json.dumps, records))


def test_a_sentence_a_line_gives_a_document_for_each_input():
    assert read(*items(PLAIN, file="a"), *items(PLAIN, file="b"), *items(PLAIN)) == [PLAIN] * 3


def test_lines_are_corrected_by_their_text_alone():
    first, second, _, last = items(PLAIN, file="a")
    merged, parts = {**second, "text": "Dr. Lee came. She left."}, ["We did", "not."]
    (document,) = read(first, merged, {**last, "text": parts[0]}, {"text": parts[1]})
    assert document.sentences() == ["Report", merged["text"], *parts]


@pytest.mark.parametrize(("field", "output"), [("text", "sentences"), ("body", "cuts")])
def test_a_record_is_corrected_by_texts_or_by_offsets(field, output):
    def record(*listed):
        return {"id": "7", field: PLAIN.text, output: listed}

    first, second, third, last = items(PLAIN)
    assert read(record(first, second, third, last)) == [PLAIN]
    merged = [Document(PLAIN.text, (first["end"], third["end"], last["end"]))]
    for change in ({"text": "Dr. Lee came. She left."}, {"end": third["end"]}):
        assert read(record(first, second | change, last)) == merged
    with pytest.raises(CorpusError, match="different boundaries"):
        read(record(first | {"text": "Report Dr."}, second | {"text": "Lee came."}, third, last))


def test_unlabelled_records_are_refused():
    with pytest.raises(CorpusError, match="line 1: expected an object"):
        read({"text": "One. Two."})


def test_a_segmentation_in_another_order_is_refused():
    sentences = [
        "The tide turned at noon.",
        "Nobody saw the ferry leave.",
        "Rain followed quickly.",
    ]
    with pytest.raises(ValueError, match="in another order"):
        score_segmentation([Document.join(sentences)], [Document.join(sentences[::-1])])


def test_list_items_keep_their_lines_and_a_transcript_gets_none():
    for document in (Document.join(["- eggs", "- flour"], "\n"), Document.join(["so", "I left"])):
        assert read(*items(document)) == [document]
