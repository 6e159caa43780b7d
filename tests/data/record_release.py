"""Record what a release promises: its interface, and files as it writes them.

It was run once, with the code of d745a08, to write `format-1/released`. Those files are never
written again: `test_compatibility.py` holds every later release to them.
"""

import json
import pickle
import shutil
import sys
from pathlib import Path

import spacy

from spacy_sbd import Splitter, bundled, papers
from spacy_sbd.model import FORMAT, Model
from spacy_sbd.training.corpus import read_documents
from spacy_sbd.training.transcripts import train_unpunctuated

sys.path.insert(0, str(Path(__file__).parents[1]))
import interface

FIXTURES = Path(__file__).parent / "format-1"
FOLDER = FIXTURES / "released"
TEXT = 'The dog left. She met Dr. Lee on Monday. "Is it late?" we said. It was (see Fig. 2).'
GERMAN = "Am 3. Mai kam z. B. Dr. Weber. Sie blieb!\nEinkauf\n- Brot\n- Milch\n\n„Wer?“ fragte er."
SPOKEN = "the dog left she met the doctor on monday is it late we said it was not so we stayed"


def main():
    assert FORMAT == 1 and not FOLDER.exists(), "these fixtures must stay as they are"
    FOLDER.mkdir()
    tiny = Model.load(FIXTURES / "model")
    documents = read_documents(bundled.DATA / "en/examples/sentences-everyday.txt")[:2]
    models = {system: papers.train(system, documents, tiny.lexicon) for system in papers.SYSTEMS}
    models["transcripts"] = train_unpunctuated(tiny, documents, epochs=3, from_scratch=True)
    models["german"] = bundled.load("de")
    expected = {}
    for name, model in models.items():
        model.save(FOLDER / name)
        text = {"transcripts": SPOKEN, "german": GERMAN}.get(name, TEXT)
        mode = "unpunctuated" if name == "transcripts" else "auto"
        found = Splitter(model=model, mode=mode).boundaries(text)
        expected[name] = {"text": text, "mode": mode, "boundaries": found}
    shutil.rmtree(FOLDER / "german" / "examples", ignore_errors=True)

    options = {"t0": 0.4, "t1": 0.6, "abbreviations": ["Wharfg."], "max_length": 200}
    (FOLDER / "own-splitter.pickle").write_bytes(pickle.dumps(Splitter(model=tiny, **options)))
    (FOLDER / "bundled-splitter.pickle").write_bytes(pickle.dumps(Splitter("de", **options)))
    nlp = spacy.load(FIXTURES / "pipeline")
    (FOLDER / "component.bytes").write_bytes(nlp.get_pipe("prior_pos_sbd").to_bytes())
    (FOLDER / "pipeline.bytes").write_bytes(nlp.to_bytes(exclude=["vocab"]))
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")
    (FOLDER / "interface.json").write_text(json.dumps(interface.describe(), indent=1) + "\n")


if __name__ == "__main__":
    main()
