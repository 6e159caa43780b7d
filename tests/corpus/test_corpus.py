import gzip
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_sbd.training.corpus import (
    document_from_doc,
    ends_with_mark,
    parse_conllu,
    parse_docbin,
    parse_jsonl,
    parse_lines,
    parse_marked,
    read_documents,
    write_documents,
)
from spacy_sbd.training.corpus.document import CorpusError, Document


def row(number, form, misc="_"):
    return f"{number}\t{form}\t_\tX\t_\t_\t0\tdep\t_\t{misc}\n"


CONLLU = (
    f"# newdoc id = a\n# newpar\n# text = One.\n{row(1, 'One.')}\n"
    f"# newpar_block = p\n# text = Two.\n# text_en = Deux.\n{row(1, 'Two.')}\n"
    f"# newpar id = a-2\n# text = Three.\n{row(1, 'Three.')}\n"
    f"# newdoc\n# text = Four.\n{row(1, 'Four.')}\n"
)
SAMPLES = {
    "lines.txt": "Title\nDr. Lee left.\nShe ran.\n\nNew one.\nEnd.\n",
    "marked.txt": "Title‖\n\n- A line\n  wraps.‖ Next.‖\n===\nOther.‖\n",
    "tree.conllu": CONLLU,
    "spans.jsonl": '{"text": "Hi. Yo.", "spans": [[0, 3], [4, 7]]}\n' * 2,
}
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "empty lines around": lambda text: f"\n\n{text}\n\n",
    "no last line break": str.rstrip,
}


def sentences(documents):
    return [document.sentences() for document in documents]


def test_join_strips_and_drops_blank_sentences():
    document = Document.join([" One. ", "", "Two."], "\n")
    assert document == Document("One.\nTwo.", (4, 9))
    assert document.spans() == [(0, 4), (5, 9)]


@pytest.mark.parametrize("sentence", ["Go.", '"Go!" ', "(Go?)", "« Va ! »", "好。」", "है।", "ما؟"])
def test_marks_of_many_scripts(sentence):
    assert ends_with_mark(sentence)


@pytest.mark.parametrize("sentence", ["", '"', "A title", "As follows:", "v1.2"])
def test_no_mark(sentence):
    assert not ends_with_mark(sentence)


def test_lines():
    assert parse_lines(SAMPLES["lines.txt"]) == [
        Document("Title\nDr. Lee left. She ran.", (5, 19, 28)),
        Document("New one. End.", (8, 13)),
    ]
    assert parse_lines(["你好。\n", "再见。\n"], spaced=False) == [Document("你好。再见。", (3, 6))]


def test_long_runs_are_cut():
    assert [len(d.ends) for d in parse_lines(["Go."] * 90)] == [40, 40, 10]


@pytest.mark.parametrize("name", ["lines.txt", "tree.conllu", "spans.jsonl"])
def test_double_spacing_changes_nothing(tmp_path, name):
    path = tmp_path / name
    path.write_text(SAMPLES[name], "utf-8")
    clean = read_documents(path)
    path.write_text(SAMPLES[name].replace("\n", "\n\n"), "utf-8")
    assert read_documents(path) == clean


def test_only_line_feeds_and_returns_end_a_line():
    assert sentences(parse_lines("A\x0cb\u2028c.\nD.")) == [["A\x0cb\u2028c.", "D."]]


def test_marked_text_keeps_its_layout():
    first, second = parse_marked(SAMPLES["marked.txt"])
    assert first.text == "Title\n\n- A line\n  wraps. Next."
    assert first.sentences() == ["Title", "- A line\n  wraps.", "Next."]
    assert second == Document("Other.", (6,))


def test_conllu_documents_and_paragraphs():
    assert parse_conllu(CONLLU) == [
        Document("One. Two.\n\nThree.", (4, 9, 17)),
        Document("Four.", (5,)),
    ]
    assert parse_conllu(CONLLU, spaced=False)[0].text == "One.Two.\n\nThree."


def test_conllu_text_is_rebuilt_from_tokens():
    rows = [row(1, "I"), row("2-3", "don't", "SpaceAfter=No"), row(2, "do"), row(3, "n't")]
    rows += [row("3.1", "go"), row(4, "."), "\n", row(1, "No")]
    assert sentences(parse_conllu(rows)) == [["I don't.", "No"]]


@pytest.mark.parametrize("comment", ["", "# newdoc id = x\n"])
def test_conllu_with_no_real_documents_is_cut_like_lines(comment):
    assert [len(d.ends) for d in parse_conllu(f"{comment}{row(1, 'Go.')}\n" * 50)] == [40, 10]


def test_spans_may_be_unordered_padded_or_blank():
    spans = [{"start": 3, "end": 8, "label": "s"}, [0.0, 4.0], [3, 4]]
    assert parse_jsonl(json.dumps({"text": "Hi. Yo. ", "spans": spans})) == [
        Document("Hi. Yo. ", (3, 7))
    ]


def test_text_outside_spans_is_kept():
    document = Document.from_spans("One. Lost. Two.\n• Three. Tail", [(0, 4), (11, 15), (18, 24)])
    assert document.sentences() == ["One.", "Lost.", "Two.", "• Three.", "Tail"]


def test_docbin(tmp_path):
    starts = [True, False, False, True]
    doc = Doc(Vocab(), ["Hi", ".", "\n", "Yo"], [False] * 4, sent_starts=starts)
    DocBin(docs=[doc]).to_disk(tmp_path / "a.spacy")
    assert read_documents(tmp_path) == [document_from_doc(doc)] == [Document("Hi.\nYo", (3, 6))]


def test_docbin_with_only_a_parse():
    doc = Doc(Vocab(), ["Go", "on", "Stop"], heads=[0, 0, 2], deps=["ROOT", "prt", "ROOT"])
    data = DocBin(["HEAD", "DEP"], docs=[doc]).to_bytes()
    assert sentences(parse_docbin(data)) == [["Go on", "Stop"]]


def test_docbin_with_no_boundaries():
    with pytest.raises(CorpusError, match="Doc 1 has no sentence boundaries"):
        parse_docbin(DocBin(docs=[Doc(Vocab(), ["a", "b"])]).to_bytes())


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("habit", SAVED_AS)
def test_files_as_people_save_them(tmp_path, name, habit):
    (tmp_path / name).write_bytes(SAMPLES[name].encode())
    other = tmp_path / f"{name.upper()}.GZ"
    other.write_bytes(gzip.compress(SAVED_AS[habit](SAMPLES[name]).encode()))
    assert read_documents(other) == read_documents(tmp_path / name) != []


def test_folders_are_read_in_order_without_hidden_or_other_files(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("c.txt", "b/x.txt", "a.txt", "._a.txt", "README.md"):
        (tmp_path / name).write_text(name)
    assert [d.text for d in read_documents(tmp_path)] == ["a.txt", "b/x.txt", "c.txt"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"x", "extension must name the format"),
        ("a.txt", b"Fine.\nCaf\xe9.", "line 2: this is not UTF-8"),
        ("a.txt", "Fine.".encode("utf-16")[:-1], "line 1: this is not UTF-16"),
        ("a.txt", "One.‖\nTwo.\n\n===\n".encode(), "line 2: a document ends without ‖"),
        ("a.txt.gz", b"plain", "cannot be read"),
        ("a.txt.gz", gzip.compress(b"Fine.", mtime=0)[:-9], "cannot be read"),
        ("a.conllu", b"# text = a\n1 a a X", "line 2: expected a word number"),
        ("a.conllu", row(0, "a").encode(), "line 1: expected a word number from 1"),
        ("a.conllu", row(1, "").encode(), "line 1: the word .* is empty"),
        ("a.txt", b"\n \n", "holds no sentences"),
        ("a.jsonl", b"\n{", "line 2: not valid JSON"),
        ("a.jsonl", b"[" * 5000, "line 1"),
        ("a.jsonl", b'{"text": "a"}', 'a list "spans"'),
        ("a.jsonl", b'{"text": "a", "spans": []}', "marks no sentence"),
        ("a.jsonl", b'{"text": "a", "spans": [[0, 2]]}', "not within"),
        ("a.jsonl", b'{"text": "a", "spans": [[0, true]]}', "whole numbers"),
        ("a.jsonl", b'{"text": "abc", "spans": [[0, 2], [1, 3]]}', "overlap"),
        ("a.spacy", b"junk", "not a DocBin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_name_the_file(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CorpusError, match=message) as caught:
        read_documents(tmp_path / name)
    assert name in str(caught.value)


def test_missing_file_and_empty_folder(tmp_path):
    with pytest.raises(CorpusError, match="no such file"):
        read_documents(tmp_path / "a.txt")
    with pytest.raises(CorpusError, match="no corpus file"):
        read_documents(tmp_path)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "a.jsonl.gz"
    old = [Document.join(["One.", "Two."])]
    write_documents(old, path)
    with pytest.raises(AttributeError):
        write_documents([old[0], None], path)
    assert read_documents(path) == old
    with pytest.raises(CorpusError, match="JSON Lines"):
        write_documents(old, tmp_path / "a.txt")


@given(st.text().filter(str.strip), st.lists(st.integers(-2, 30)))
@example("a\ud800 b\u2028c\x85", [2])
def test_written_documents_read_back(tmp_path_factory, text, cuts):
    path = tmp_path_factory.getbasetemp() / "written.jsonl"
    document = Document.from_cuts(text, cuts)
    write_documents([document], path)
    assert read_documents(path) == [document]


PARTS = ["\n", "\r", " ", "\ufeff", "‖", "===", "# text =", "# newdoc", "# newpar", "#", "a.", "\0"]
ROWS = [row(n, form) for n in (0, 1, 2, "1-2", "2-1", "0-9", "1.1") for form in ("a", " ", "")]
NUMBERS = st.one_of(st.integers(-1, 6), st.none(), st.floats())
RECORDS = st.fixed_dictionaries(
    {"text": st.text("a .\n•", min_size=5), "spans": st.lists(st.lists(NUMBERS, max_size=3))}
)


@pytest.mark.parametrize("parse", [parse_lines, parse_marked, parse_conllu, parse_jsonl])
@given(st.lists(st.sampled_from(PARTS + ROWS)).map("".join) | st.text() | RECORDS.map(json.dumps))
def test_any_text_gives_sound_documents_or_a_corpus_error(parse, text):
    try:
        documents = parse(text)
    except CorpusError as error:
        assert error.line
        return
    for document in documents:
        assert document.ends and all(s and s == s.strip() for s in document.sentences())
        assert "".join("".join(document.sentences()).split()) == "".join(document.text.split())
