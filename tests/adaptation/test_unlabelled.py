import gzip

import pytest

from spacy_sbd import bundled
from spacy_sbd.cli import main
from spacy_sbd.lexicon.abbreviations import collect, entries
from spacy_sbd.training import abbreviations
from spacy_sbd.training import raw as raw_module
from spacy_sbd.training.abbreviations import (
    format_proposals,
    learn_abbreviations,
    propose_abbreviations,
)
from spacy_sbd.training.corpus.document import CorpusError, Document
from spacy_sbd.training.lexicons import build_lexicon, load_lexicon, save_lexicon
from spacy_sbd.training.raw import read_blocks


def test_blocks_keep_the_text_and_end_with_paragraphs(raw, monkeypatch, tmp_path):
    monkeypatch.setattr(raw_module, "_BLOCK", 2000)
    text, packed = raw.read_text(), tmp_path / "saved.txt.gz"
    packed.write_bytes(gzip.compress(("\ufeff" + text.replace("\n", "  \r\n")).encode()))
    blocks = list(read_blocks(packed))
    assert "".join(block.text for block in blocks) == text
    assert len(blocks) > 3 and all(block.text.endswith("\n\n") for block in blocks[:-1])
    assert all(block.text.startswith(text.split("\n")[block.line - 1]) for block in blocks)


@pytest.mark.parametrize("text", ["x" * 9000, "a b " * 3000, " " * 9000 + "x"], ids=len)
def test_an_endless_line_is_read_in_bounded_blocks(monkeypatch, tmp_path, text):
    monkeypatch.setattr(raw_module, "_BLOCK", 1000)
    (tmp_path / "a.log").write_text(text)
    blocks = [block.text for block in read_blocks(tmp_path / "a.log")]
    assert "".join(blocks).strip() == text.strip() and max(map(len, blocks)) <= 2000


@pytest.mark.parametrize(("data", "message"), [(b"caf\xe9", "not UTF-8"), (b"\n", "no text")])
def test_unreadable_text_is_named(tmp_path, data, message):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(CorpusError, match=rf"a\.txt(, line 1)?: .*{message}"):
        list(read_blocks(tmp_path / "a.txt"))


def test_proposals_are_abbreviations_and_not_frequent_last_words():
    text = (
        "The tank holds 40 ltr. of water in the end. The rule is in Regl. 12 of the code. "
        "The end of the code names two rates for water, respectively. We asked Insp. Hale today. "
        "The rule we have today holds. "
    )
    proposals = propose_abbreviations([text] * 6)
    listed = collect(entries(format_proposals(proposals)))
    assert listed == {"ltr": ("unit",), "regl": ("numeric",), "insp": ("title",)}
    assert {p.entry for p in propose_abbreviations([text] * 6, {"ltr", "insp"})} == {"Regl."}
    assert propose_abbreviations([text]) == propose_abbreviations([""]) == []


def test_proposing_keeps_a_bounded_table(monkeypatch):
    monkeypatch.setattr(abbreviations, "MAX_WORDS", 200)
    sizes, halve = [], abbreviations._commoner_half
    monkeypatch.setattr(abbreviations, "_commoner_half", lambda t: sizes.append(len(t)) or halve(t))
    words = [str(n).translate(str.maketrans("0123456789", "abcdefghkn")) for n in range(5000)]
    texts = (" ".join(words[n : n + 20]) + " Regl. 4 " for n in range(0, 5000, 20))
    assert [(p.entry, p.dotted) for p in propose_abbreviations(texts)] == [("Regl.", 250)]
    assert set(sizes) == {200}


def test_labels_teach_abbreviations_but_not_initials_or_slips():
    document = Document.join(
        [
            "See Regl. 4 and Mr. J. Hale of part IV. now.",
            "b. The gate. was shut at the gate by the gate man.",
            'He said "Stop."',
            "It was approved (finally.)",
        ]
    )
    learned = learn_abbreviations([document], [], {"mr"}.__contains__)
    assert [(found.entry, found.classes) for found in learned] == [("Regl.", ("numeric",))]


def test_a_lexicon_is_built_extended_and_saved(treebank, tmp_path):
    tagged, saved = tmp_path / "tagged.txt", tmp_path / "lexicon.npz"
    tagged.write_text("The/DT winches/NNS groaned/VBD\nThe/DT przy/NN\n")
    save_lexicon(build_lexicon(treebank), saved)
    assert build_lexicon(tagged, extend=saved).tags("przy") == {"noun": 1, "preposition": 80}
    assert len(build_lexicon(tagged, min_count=2)) == 1
    english, extended = bundled.read("en").lexicon, build_lexicon([tagged], extend="en")
    assert extended.tags("the")["article"] == english.tags("the")["article"] + 2


def test_a_lexicon_never_replaces_another_file(treebank, tmp_path):
    lexicon = build_lexicon(treebank)
    bundled.read("en").save(tmp_path / "model")
    for name in ("treebank.conllu", "model/lexicon.npz", "model/punctuated.npz"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(CorpusError):
            save_lexicon(lexicon, tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_any_tagger_reads_a_text_longer_than_its_limit(tmp_path):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{}]], {"POS": "NOUN"})
    nlp.max_length = 2500
    (tmp_path / "long.txt").write_text("The winch groaned. " * 500 + "rope " * 2000)
    lexicon = build_lexicon(tmp_path / "long.txt", tagger=nlp)
    assert (lexicon.tags("winch"), lexicon.tags("rope")) == ({"noun": 500}, {"noun": 2000})
    with pytest.raises(ValueError, match="needs a tagger"):
        build_lexicon(tmp_path / "long.txt", tagger=spacy.blank("en"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("lexicon raw.txt -o a.npz", "raw.txt, line 1: expected word/TAG"),
        ("lexicon raw.txt -o a.npz --tagger no_such_tagger", "neither an installed"),
        ("abbreviations raw.txt -o raw.txt", "exists"),
        ("abbreviations none.txt", "no such file"),
        ("uncertain raw.txt -o a.txt", "must end in .review"),
        ("train none.txt -o model", "no such file"),
    ],
)
def test_a_command_fails_in_one_line(raw, monkeypatch, capsys, command, message):
    monkeypatch.chdir(raw.parent)
    assert main(command.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert list(raw.parent.iterdir()) == [raw]


def test_a_small_lexicon_replaces_the_models_with_a_warning(brief, labelled, treebank, capsys):
    saved, model = labelled.with_name("small.npz"), labelled.with_name("model")
    assert main(["lexicon", str(treebank), "-o", str(saved)]) == 0
    assert main(["train", str(labelled), "-o", str(model), "--lexicon", str(saved)]) == 0
    assert "--extend" in capsys.readouterr().err
    assert load_lexicon(model).to_bytes() == saved.read_bytes()
