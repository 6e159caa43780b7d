"""Raw text labels itself, and known sentences are found again in real layouts."""

import pytest

from corpora import layouts, raw
from corpora.layouts import Block

CORPUS = [
    *["The morning passed. The evening followed. He waited outside. He left the harbour."] * 30,
    *["So he watched the harbour. Nora watched the morning, as he did."] * 10,
    *[f"They wrote to the U.S. {name} about it." for name in ("Navy", "Mint", "Senate")] * 10,
]


@pytest.fixture(scope="module")
def label():
    labeller = raw.labeller("en", CORPUS)
    return lambda text, **options: labeller.label([text], **options)


@pytest.mark.parametrize(
    "marked",
    [
        "It reached the harbour.‖ Okoro saw it.",
        "He joined the U.S. Coast Guard.‖ He left the U.S.‖ The rest stayed.",
        "Ask Capt. Vane about the calib. values.",
        '"Why?" Nora replied.‖ "Go!"‖ He went.',
        "1. The first point stands.",
    ],
)
def test_sure_places_are_labelled(label, marked):
    assert label(marked.replace("‖", "")) == [marked.split("‖ ")]


def test_a_sentence_beside_a_doubtful_place_is_dropped(label):
    text = "He waited outside. He sold Vane Inc. Okoro wept. The evening followed."
    assert label(text) == [["He waited outside."], ["The evening followed."]]


def test_two_spaces_settle_a_doubtful_place_in_a_typescript(label):
    (found,) = label("The morning passed.  " * 20 + "He sold Vane Inc.  Okoro wept.")
    assert found[-2:] == ["He sold Vane Inc.", "Okoro wept."]


def test_only_casual_text_starts_a_sentence_with_a_small_letter(label):
    assert label("What a morning! he left", casual=True) == [["What a morning!", "he left"]]
    assert label("What a morning! he left") == [["What a morning! he left"]]


BLOCKS = [
    Block("heading", ["Spring tides and their causes"]),
    Block("paragraph", ["Dr. Vane measured the harbour twice a day for a year.", "Was it enough?"]),
    Block("numbered", ["Read the gauge at the end of the northern pier."]),
    Block("paragraph", ["The figures (see p. 4) rose . . . and then they fell again . . ."]),
]


@pytest.mark.skipif(bool(layouts.missing_programs()), reason="needs pandoc, groff and Poppler")
@pytest.mark.parametrize("layout", layouts.LAYOUTS)
def test_sentences_are_found_again_in_each_layout(layout):
    known = layouts.sentences_of(BLOCKS)
    stretches = layouts.align(layouts.lay_out(BLOCKS, layout, 40), known)
    found = [sentence for stretch in stretches for sentence in stretch.sentences()]
    assert len(found) == len(known)
    assert "\n" in found[1] or layout == "pdf"
    assert found[1].endswith("year.")
    assert found[-1].removesuffix("</p>").endswith(".")


def test_a_running_head_parts_the_text_and_an_underline_stays_with_its_heading():
    known = ["Tides", "The sea rose and rose all night.", "It fell again by the morning."]
    text = f"Tides\n-----\n{known[1]}\nPage 12 of the report\n{known[2]}"
    found = [stretch.sentences() for stretch in layouts.align(text, known)]
    assert found == [["Tides\n-----", known[1]], [known[2]]]
