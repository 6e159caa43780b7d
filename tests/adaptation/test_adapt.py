import io
import json
import subprocess
import sys

import numpy as np
import pytest

import spacy_sbd
from spacy_sbd import ModelError, Splitter, bundled, train
from spacy_sbd.model import Model
from spacy_sbd.training.corpus import write_documents
from spacy_sbd.training.corpus.document import CorpusError, Document
from spacy_sbd.training.destination import save_pipeline
from spacy_sbd.training.labelled import Labelled, read_labelled
from spacy_sbd.training.punctuated.tuning import Tuning
from spacy_sbd.training.report import errors

ORDINARY = [
    "Dr. Okafor joined Brill Corp. in May.",
    '"Is it late?" she asked.',
    "Sales rose 3.5% to $4 million.",
    "We met at 5 p.m. on Friday.",
    "Nobody came!",
]


@pytest.fixture(scope="module")
def adapted(tmp_path_factory, harbour):
    folder = tmp_path_factory.mktemp("adapted")
    (folder / "harbour.txt").write_text("\n".join(harbour(200)), "utf-8")
    return train(folder / "harbour.txt", folder / "model")


@pytest.fixture
def no_training(monkeypatch):
    monkeypatch.setattr(Tuning, "run", lambda *_: pytest.fail("training started"))


def test_a_domain_is_learned_and_ordinary_text_is_not_forgotten(adapted, harbour):
    splitter, unseen = Splitter.load(adapted.output), harbour(60, seed=9)
    assert spacy_sbd.split(" ".join(unseen)) != unseen
    assert splitter.split(" ".join(unseen)) == unseen
    assert splitter.split(" ".join(ORDINARY)) == ORDINARY
    assert errors(adapted.held_back.after) < errors(adapted.held_back.before)
    assert adapted.ordinary.after.f1 > adapted.ordinary.before.f1 - 0.01
    assert adapted.warnings == []


def test_abbreviations_are_learned_with_a_class(adapted):
    assert sorted(adapted.abbreviations) == ["Bollrd.", "Wharfg."]
    listed = Model.load(adapted.output).describer.abbreviations
    assert (listed["bollrd"], listed["wharfg"]) == (("numeric",), ("title",))
    assert "mr" in listed


def test_the_card_records_the_run_and_keeps_the_credits(adapted):
    card = Model.load(adapted.output).card
    (run,) = card.pop("adapted")
    before = bundled.read("en").card
    assert card["lexicon"] == before["lexicon"]
    assert card["punctuated"]["data"][:-1] == before["punctuated"]["data"]
    assert not any("scores" in entry for entry in card.values())
    assert (run["files"], run["sentences"], run["seed"]) == (["harbour.txt"], 200, 0)
    assert run["scores"] == json.loads(json.dumps(adapted.scores()))
    assert "held-back text" in str(adapted) and "ordinary text" in str(adapted)


def test_an_adapted_model_can_be_adapted_and_replaced(brief, labelled, adapted, tmp_path):
    adapted.model.save(tmp_path / "model")
    train(labelled, tmp_path / "model", base=tmp_path / "model")
    runs = Model.load(tmp_path / "model").card["adapted"]
    assert [run["sentences"] for run in runs] == [200, 80]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["labelled", "treebank"])
def test_files_as_people_save_them_give_the_same_model(brief, request, name, tmp_path):
    path, listed = request.getfixturevalue(name), tmp_path / "listed.txt"
    clean = {path: path.read_text("utf-8"), listed: "[title]\nHbrm.\n"}

    def files(change):
        for file, text in clean.items():
            file.write_bytes(change(text).encode())
        return train(path, None, abbreviations=listed).model.files

    expected = files(str)
    assert files(lambda text: "\ufeff" + text.replace("\n", " \t\r\n")) == expected
    assert files(lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n\n") == expected


def test_the_seed_decides_the_weights(brief, labelled):
    state = np.random.get_state()[1].copy()
    runs = [train(labelled, None, seed=seed, from_scratch=True) for seed in (1, 1, 2)]
    first, again, other = (run.model.files["punctuated.npz"] for run in runs)
    assert first == again != other
    assert (np.random.get_state()[1] == state).all()
    assert any("ordinary text got worse" in warning for warning in runs[0].warnings)


def test_documents_and_a_folder_of_them_give_the_same_weights(brief, harbour, tmp_path):
    documents = [Document.join(harbour(30, seed)) for seed in range(2)]
    write_documents(documents, tmp_path / "corpus" / "a.jsonl")
    direct, read = train(iter(documents), None), train(tmp_path / "corpus", None)
    assert direct.model.files["punctuated.npz"] == read.model.files["punctuated.npz"]


def test_held_back_text_is_not_seen_by_the_scored_model(brief, monkeypatch):
    seen, run = [], Tuning.run

    def record(self, labelled, progress):
        seen.append({text for document in labelled.documents for text in document.sentences()})
        return run(self, labelled, progress)

    monkeypatch.setattr(Tuning, "run", record)
    report = train(Document.join(f"Mr. Lee sold {n} pears." for n in range(100)), None)
    assert list(map(len, seen)) == [80, 100]
    assert report.held_back.boundaries == 18  # two runs of ten sentences


def test_a_worse_score_is_said_plainly(brief):
    sentences = [f"They spoke to Mr. Lee about lot {n} again." for n in range(40)]
    wrong = [piece for text in sentences for piece in text.replace("Mr. ", "Mr.\n").split("\n")]
    wrong = Document.join([*wrong, "It took approx. two days."])
    report = train(wrong, None, dev=Document.join(sentences), epochs=40)
    assert report.held_back.worse
    assert "The held-back score got worse" in str(report)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no sentences"),
        ("Mr. Lee left.\nWe stayed.\n", "too few boundaries to learn from: 1"),
        ("Mr. Lee left. We stayed. " * 50, "one sentence on each line"),
        ("The cat sat down.\n" * 50, "no non-boundaries"),
    ],
    ids=["empty", "short", "one line", "no inner mark"],
)
def test_a_corpus_with_nothing_to_teach_is_refused(no_training, tmp_path, text, message):
    (tmp_path / "few.txt").write_text(text)
    with pytest.raises(CorpusError, match=rf"few\.txt.*{message}"):
        train(tmp_path / "few.txt", tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "auto"}, "mode must be"),
        ({"epochs": 0}, "epochs must be"),
        ({"seed": -1}, "seed must be"),
        ({"lang": "english"}, "language code"),
        ({"base": "no/such/model"}, "is not a model"),
        ({"lexicon": "none.npz"}, "cannot be read"),
        ({"abbreviations": {"Abt.": "noble"}}, "is not one of"),
        ({"abbreviations": ["C#."]}, "cannot hold #"),
        ({"settings": {"ordinals": True}}, "'ordinals' is not one of"),
        ({"settings": {"cased": "no"}}, "true or false"),
        ({"settings": {"quotes": ["«", "»"]}}, "must be pairs"),
        ({"settings": {"code": "pl"}, "lang": "en"}, "settings are for 'pl'"),
    ],
)
def test_bad_options_are_refused_before_training(no_training, labelled, options, message):
    with pytest.raises(ValueError, match=message):
        train(labelled, None, **options)


@pytest.mark.parametrize("pipeline", [False, True])
def test_the_destination_is_checked_before_training(no_training, labelled, tmp_path, pipeline):
    for taken in (tmp_path, labelled, labelled / "model"):
        with pytest.raises(ModelError, match=r"exists and is not|cannot be written"):
            train(labelled, taken, pipeline=pipeline)
    assert list(tmp_path.iterdir()) == [labelled]


@pytest.mark.parametrize("pipeline", [False, True])
def test_an_interrupted_save_leaves_the_old_model(brief, labelled, tmp_path, monkeypatch, pipeline):
    first = train(labelled, tmp_path / "out", pipeline=pipeline)

    def fail(files, folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "model.json").write_text("{")
        raise KeyboardInterrupt

    monkeypatch.setattr("spacy_sbd.model.saving.write_files", fail)
    with pytest.raises(KeyboardInterrupt):
        train(labelled, tmp_path / "out", pipeline=pipeline, seed=1)
    assert Model.load(tmp_path / "out").files == first.model.files
    assert sorted(path.name for path in tmp_path.iterdir()) == ["labelled.txt", "out"]


def test_a_pipeline_loads_from_anywhere(brief, labelled, harbour, tmp_path):
    import spacy

    train(labelled, tmp_path / "first", pipeline=True)
    nlp, sentences = spacy.load((tmp_path / "first").rename(tmp_path / "moved")), harbour(10, 5)
    assert [sentence.text for sentence in nlp(" ".join(sentences)).sents] == sentences


def test_a_language_is_added_from_a_treebank(brief, treebank, tmp_path):
    (tmp_path / "pl.json").write_text('\ufeff{"name": "Polish", "quotes": [["„", "”"]]}', "utf-8")
    report = train(treebank, tmp_path / "pl", lang="csb-PL", settings=tmp_path / "pl.json")
    splitter = Splitter.load(tmp_path / "pl")
    model, sentences = splitter.model, ["Ewa widzi dom przy ul. Polnej.", "Marek maluje stół."]
    assert (splitter.lang, model.language.quotes) == ("csb", (("„", "”"),))
    assert model.lexicon.tags("przy") == {"preposition": 80}
    assert "the" not in model.lexicon
    assert splitter.split(" ".join(sentences)) == sentences
    assert report.ordinary is None


def test_no_sentence_is_described_by_its_own_counts(brief, treebank, monkeypatch):
    from spacy_sbd.training.punctuated import tuning

    counts, make = [], tuning.labelled_examples

    def record(fold, describer, *rest):
        counts.append(describer.lexicon.tags("przy")["preposition"] + fold.sentences)
        return make(fold, describer, *rest)

    monkeypatch.setattr(tuning, "labelled_examples", record)
    train(treebank, None, lang="csb", base="en", dev=treebank)
    assert set(counts) == {80}


def test_settings_are_guessed_from_the_text():
    from spacy_sbd.training.starting import guess_settings

    german = guess_settings(Labelled([Document.join(["Er kam am 3. Mai und rief „Halt“."] * 9)]))
    assert (german["ordinal_period"], german["quotes"]) == (True, (("„", "“"),))
    chinese = guess_settings(Labelled([Document.join(["今天下雨。"] * 9)]))
    assert (chinese["spaced"], chinese["cased"]) == (False, False)


@pytest.mark.slow
def test_the_unpunctuated_mode_trains_only_its_own_network(brief, labelled):
    report = train(labelled, None, mode="unpunctuated")
    before, after = bundled.read("en").files, report.model.files
    assert after["punctuated.npz"] == before["punctuated.npz"]
    assert after["unpunctuated.npz"] != before["unpunctuated.npz"]
    assert report.held_back.after.f1 >= report.held_back.before.f1


def test_a_language_gets_its_first_network_for_transcripts(brief, treebank):
    report = train(treebank, None, lang="csb", mode="unpunctuated", dev=treebank)
    assert report.held_back.before.f1 == 0 and report.held_back.after.f1 > 0.9


def test_selecting_parts_loses_no_sentence(labelled):
    whole = read_labelled(labelled)
    parts = [whole.select([n == part for n in range(7)]) for part in range(7)]
    found = [text for part in parts for document in part.documents for text in document.sentences()]
    assert found == labelled.read_text().splitlines()


def test_progress_shows_only_on_a_terminal(brief, labelled, monkeypatch):
    for is_terminal in (False, True):
        stream = io.StringIO()
        stream.isatty = lambda answer=is_terminal: answer
        monkeypatch.setattr(sys, "stderr", stream)
        train(labelled, None)
        assert ("Training" in stream.getvalue()) == is_terminal


def test_training_is_imported_only_when_used():
    code = "import sys, spacy_sbd.cli as c; c.build_parser(); assert 'thinc' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_sentences_in_place_of_paths_are_pointed_to_document_join():
    with pytest.raises(CorpusError, match=r"use Document\.join"):
        train(ORDINARY, None)
    with pytest.raises(CorpusError, match="no such file"):
        train("my corpus.txt", None)


def test_a_pipeline_as_the_output_of_a_bare_model_names_the_option(labelled, tmp_path):
    save_pipeline(bundled.read("de"), tmp_path / "out", {})
    with pytest.raises(ModelError, match="is a spaCy pipeline: replace it with --pipeline"):
        train(labelled, tmp_path / "out")
    assert Splitter.load(tmp_path / "out").lang == "de"
