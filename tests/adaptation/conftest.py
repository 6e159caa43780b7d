"""Small, model-written corpora for the tests of training."""

from random import Random

import pytest

_PEOPLE = ("The clerk", "Our surveyor", "The harbour office", "A second diver", "The pilot")
_DEEDS = ("inspected", "repaired", "painted", "measured", "closed", "reopened")
_PLACES = ("Alder", "North", "Granite", "Union", "Mercer", "Water", "Long", "Market")
_THINGS = ("gate", "crane", "ladder", "pump", "winch", "lantern")


def harbour_sentences(count, seed=0):
    """Reports in which `Wharfg.` and `Bollrd.`, which no model knows, end no sentence."""
    random = Random(seed)
    patterns = (
        "{who} {did} the {thing} at Wharfg. {place} on Monday.",
        "{who} {did} the {thing} near Bollrd. {number} last week.",
        "{who} {did} the {thing}.",
        "Nobody {did} the old {thing} in the spring.",
    )
    return [
        random.choice(patterns).format(
            who=random.choice(_PEOPLE),
            did=random.choice(_DEEDS),
            thing=random.choice(_THINGS),
            place=random.choice(_PLACES),
            number=random.randrange(2, 90),
        )
        for _ in range(count)
    ]


def polish_treebank(count):
    random = Random(0)
    slots = (
        ("PROPN", "Anna Piotr Marek Ewa"),
        ("VERB", "kupuje maluje widzi sprzedaje"),
        ("NOUN", "dom rower stół obraz"),
        ("ADP", "przy"),
        ("NOUN", "ul. rondzie"),
        ("PROPN", "Długiej Polnej Leśnej"),
    )
    blocks = []
    for _ in range(count):
        words = [(random.choice(forms.split()), tag) for tag, forms in slots]
        lines = [f"# text = {' '.join(word for word, _ in words)}."]
        for number, (word, tag) in enumerate([*words, (".", "PUNCT")], 1):
            lines.append("\t".join([str(number), word, "_", tag, *"______"]))
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks)


@pytest.fixture(scope="session")
def harbour():
    return harbour_sentences


@pytest.fixture
def labelled(tmp_path):
    path = tmp_path / "labelled.txt"
    path.write_text("\n".join(harbour_sentences(80)) + "\n", "utf-8")
    return path


@pytest.fixture
def raw(tmp_path):
    path = tmp_path / "raw.txt"
    paragraphs = (" ".join(harbour_sentences(8, seed)) for seed in range(100, 130))
    path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    return path


@pytest.fixture
def treebank(tmp_path):
    path = tmp_path / "treebank.conllu"
    path.write_text(polish_treebank(80), "utf-8")
    return path


@pytest.fixture
def brief(monkeypatch):
    """Less rehearsal and fewer steps, for tests that are not about accuracy."""
    monkeypatch.setattr("spacy_sbd.training.punctuated.tuning.REHEARSAL_DOCUMENTS", 60)
    monkeypatch.setattr("spacy_sbd.training.punctuated.tuning._FEWEST_SHOWN", 1500)
    monkeypatch.setattr("spacy_sbd.training.adapt._ORDINARY_DOCUMENTS", 10)
