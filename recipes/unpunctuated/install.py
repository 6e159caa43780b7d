"""Put a word network into its language's bundled model, with its credits and scores in the card."""

from pathlib import Path

from benchmarks.scoring import score_sentences
from corpora import datasets, transcripts
from corpora.sources import Sources
from recipes import cards
from recipes.languages import models
from recipes.unpunctuated import text as english
from recipes.unpunctuated.languages import pieces, text
from spacy_sbd import Splitter, bundled
from spacy_sbd.model import Model
from spacy_sbd.training.transcripts.spelling import as_transcript
from spacy_sbd.transcripts import UNPUNCTUATED

_SHARED_CREDIT = {
    "name": f"the text of {', '.join(text.SHARES)}, credited in NOTICE.md (the shared run)",
    "source": "corpora/sources.tsv",
    "licence": "CC BY-SA 4.0",
}


def _english_card(sources: Sources, model: Model) -> dict:
    from recipes.unpunctuated.teacher import CREDIT

    used = {name for part in english.PARTS.values() for name in english.names(sources, part)}
    scores = cards.scores(sources, model, "unpunctuated", datasets.TRANSCRIPTS)
    return {"data": [*cards.credits(sources, sorted(used)), CREDIT], "scores": scores}


def _card(sources: Sources, model: Model) -> dict:
    code, split = model.language.code, Splitter(model=model, mode="unpunctuated").split
    scores = {}
    for title, documents in transcripts.tests(sources, code).items():
        bare = list(map(as_transcript, documents))
        scores[title] = round(100 * score_sentences(bare, (split(d.text) for d in bare)).f1, 2)
    own = cards.credits(sources, [*text.names(sources, code), f"{code}/lines-ntrex.txt.xz"])
    return {"data": [*own, _SHARED_CREDIT, pieces.CREDIT], "scores": scores}


def install(sources: Sources, code: str, content: bytes, output: Path) -> dict[str, float]:
    """Write the model into the folder `output / code`, and return its scores on the test sets."""
    model = bundled.load(code).replace({UNPUNCTUATED: content})
    card = (_english_card if code == "en" else _card)(sources, model)
    models.write(model.replace({}, card={"unpunctuated": card}), output)
    return card["scores"]
