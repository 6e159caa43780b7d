"""The stages. Each keeps its result in a work folder, and goes on where it stopped."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from corpora import transcripts
from corpora.sources import Sources
from recipes.unpunctuated.languages import file, network, pieces, tables, text
from recipes.unpunctuated.plan import Plan
from recipes.unpunctuated.steps import DEVICE, Budget, kept
from spacy_sbd import arrays, bundled
from spacy_sbd.networks.word import to_bytes
from spacy_sbd.training.transcripts.examples import Stock, Supply
from spacy_sbd.training.transcripts.network import rounded
from spacy_sbd.training.transcripts.spelling import spell, spellings

_LEAST_FORM = 4


class Language(NamedTuple):
    """What a language is trained on."""

    text: text.Text
    table: tables.Table

    def supply(self, narrative: bool) -> tuple[Supply, float]:
        """Its batches, and its share of a run."""
        code, supply = self.text.code, self.text.supply(narrative)
        supply.describe(bundled.load(code).lexicon, self.table.entries, 0.5, self.table.affixes)
        return supply, text.SHARES[code]


def prepare(sources: Sources, code: str, seed: int, work: Path) -> Language:
    """Read a language's sources, and choose its words and affixes."""
    own = text.Text.of(
        code, kept(work / f"text-{code}.npz", lambda: text.gather(sources, code, seed))
    )

    def gather() -> dict[str, np.ndarray]:
        known = pieces.Pieces.of(kept(work / "pieces.npz", pieces.gather))
        return tables.gather(own.supply(), bundled.load(code).lexicon, known)

    return Language(own, tables.Table.of(kept(work / f"table-{code}.npz", gather)))


def packed(sources: Sources, language: Language, weights: dict[str, np.ndarray]) -> bytes:
    """The content of `unpunctuated.npz`."""
    own, table = language
    modern = Supply(own.types, [Stock(spelt, 1, 0) for spelt in own.modern])
    complete, forms = (0, []) if own.characters else (len(table.entries), modern.forms(_LEAST_FORM))
    stored = rounded(file.coarse(weights), network.REACHES, complete, forms)
    stored |= table.affixes.stored() | ({} if own.characters else modern.spellings())
    stored["vocabulary"] = arrays.from_strings(table.entries)
    stored["lengths"] = own.supply(narrative=True).lengths().astype(np.int64)
    types: dict[str, int] = {}
    sentences = (s for story in transcripts.dev(sources, own.code) for s in story.sentences())
    news = spell(sentences, spellings(own.characters)[0], types)
    dev = [(list(types), news), (own.types, own.held)]
    thresholds, figures = file.calibrated(stored, bundled.load(own.code).lexicon, dev)
    print(own.code, "dev F1 of ends, commas, questions and capitals:", *figures, flush=True)
    return to_bytes(stored | thresholds)


def _own_supply(language: Language) -> list[tuple[Supply, float]]:
    return [language.supply(narrative=True)]


def train(
    sources: Sources, wanted: Sequence[str], plan: Plan, work: Path
) -> Iterator[tuple[str, bytes]]:
    """The file of each language that is wanted. All take part in the shared run."""
    prepared = [prepare(sources, code, plan.seed, work) for code in text.SHARES]
    torch.manual_seed(plan.seed)
    shared = network.Shared([language.table for language in prepared]).to(DEVICE)

    def all_supplies() -> list[tuple[Supply, float]]:
        return [language.supply(narrative=False) for language in prepared]

    budget = Budget(plan.shared_steps, plan.shared_minutes)
    network.train(shared, all_supplies, budget, plan.seed, work / "shared.pt", alone=False)
    for code in wanted:
        index, share = list(text.SHARES).index(code), text.OWN_SHARES[code]
        own = shared.alone(index)
        budget = Budget(max(round(share * plan.own_steps), 1), share * plan.own_minutes)
        supplies = partial(_own_supply, prepared[index])
        network.train(own, supplies, budget, plan.seed, work / f"{code}.pt", alone=True)
        yield code, packed(sources, prepared[index], own.weights())
