"""Write the fixtures in `format-1`: a tiny model, and a saved pipeline that holds it.

Later releases must open them as they are. So run this only until format 1 is released, and give
each new format a folder of its own: python tests/data/make_format_1.py
"""

import json
import shutil
from pathlib import Path

import spacy
from thinc.api import fix_random_seed

from spacy_sbd import Splitter, arrays
from spacy_sbd.engine import scan_rules
from spacy_sbd.language import Language
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.model import ABBREVIATIONS, FORMAT, LANGUAGE, LEXICON, PUNCTUATED, WORDS, Model
from spacy_sbd.models.architectures import build_window_network, export_weights
from spacy_sbd.options import Options
from spacy_sbd.training.document import Document
from spacy_sbd.training.examples import make_examples
from spacy_sbd.training.fit import fit
from spacy_sbd.training.tagged import parse_tagged_text

FOLDER = Path(__file__).parent / "format-1"
TAGGED = """The/DT dog/NN left/VBD ./.
She/PRP met/VBD Dr./NNP Lee/NNP on/IN Monday/NNP ./.
We/PRP said/VBD it/PRP was/VBD late/JJ ./."""
SENTENCES = [
    "The dog left.",
    "She met Dr. Lee on Monday.",
    '"Is it late?" we said.',
    "It was (see Fig. 2).",
    "Dr. Lee left!",
    "We stayed.",
]


def make_model():
    files = {
        LANGUAGE: Language("en", "English").to_json().encode(),
        LEXICON: Lexicon.build(parse_tagged_text(TAGGED)).to_bytes(),
        ABBREVIATIONS: b"[title]\nDr.\n[numeric]\nFig.\n",
        WORDS: b"[speech]\nsaid\n",
    }
    model = Model.create(files, card={"about": "A test fixture, from model-written text."})
    examples = make_examples(
        [Document.join(SENTENCES)], model.describer, scan_rules(model, Options())
    )
    fix_random_seed(0)
    network = build_window_network(8, 8, 8)
    fit(network, examples, epochs=60, rate=0.02)
    return model.replace({PUNCTUATED: arrays.pack(export_weights(network))})


def main():
    assert FORMAT == 1, "these fixtures must stay as they are"
    shutil.rmtree(FOLDER, ignore_errors=True)
    model = make_model()
    model.save(FOLDER / "model")

    nlp = spacy.blank("en")
    nlp.tokenizer = spacy.tokenizer.Tokenizer(nlp.vocab)  # English rules would take 70 kB
    nlp.add_pipe("prior_pos_sbd", config={"t0": 0.4, "t1": 0.6}).use_model(model)
    nlp.to_disk(FOLDER / "pipeline", exclude=["vocab"])

    text = " ".join(SENTENCES)
    splitter = Splitter(model=model)
    assert splitter.split(text) == SENTENCES
    expected = {"sentences": SENTENCES, "boundaries": splitter.boundaries(text)}
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
