"""Count English names and acronyms, and keep the word network: `python -m recipes.spellings`."""

import argparse

from corpora.sources import SourceError, Sources
from recipes.unpunctuated.text import Text, gather
from spacy_sbd import arrays, bundled
from spacy_sbd.model.saving import write_files
from spacy_sbd.networks.word import to_bytes
from spacy_sbd.training.transcripts.capitals import count_spellings
from spacy_sbd.transcripts import UNPUNCTUATED


def main() -> None:
    """Rewrite the bundled model. Its cuts stay as they are, and so do the scores in its card."""
    parser = argparse.ArgumentParser(prog="python -m recipes.spellings", description=__doc__)
    parser.add_argument("--mirror", required=True, help="a folder with the sources")
    try:
        text = Text.of(gather(Sources(parser.parse_args().mirror), seed=0))
    except SourceError as error:
        parser.exit(1, f"{error}\n")
    model = bundled.load("en")
    stored = model.read(UNPUNCTUATED, arrays.unpack)
    stored |= count_spellings(text.types, list(text.parts.values()))
    model = model.replace({UNPUNCTUATED: to_bytes(stored)}, card=model.card)
    write_files(model.files, bundled.DATA / "en")


if __name__ == "__main__":
    main()
