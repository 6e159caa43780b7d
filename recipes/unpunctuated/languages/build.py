"""The stages. Each keeps its result in a work folder, and goes on where it stopped."""

from collections.abc import Iterator, Sequence
from functools import cache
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

    def described(self, supply: Supply) -> Supply:
        """The supply, ready to give batches."""
        lexicon = bundled.load(self.text.code).lexicon
        supply.describe(lexicon, self.table.entries, 0.5, self.table.affixes)
        return supply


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
    unlike = spell(sentences, spellings(own.characters)[0], types)
    dev = [(list(types), unlike), (own.types, own.held)]
    thresholds, figures = file.calibrated(stored, bundled.load(own.code).lexicon, dev)
    print(own.code, "dev F1 of ends, commas, questions and capitals:", *figures, flush=True)
    return to_bytes(stored | thresholds)


def _go_on(
    sources: Sources, own: network.Shared, language: Language, plan: Plan, work: Path
) -> dict[str, np.ndarray]:
    """A language's weights after its own stages. News is scarce, so it comes last, ever more often.

    That stage is run several times, and the results are averaged.
    """
    code, share = language.text.code, text.SHARES[language.text.code]
    usual = cache(lambda: language.described(language.text.supply(narrative=True)))
    news = cache(lambda: language.described(language.text.with_news(sources)))

    def mixed(done: float) -> list[tuple[int, Supply, float]]:
        return [(0, usual(), 1 - done**2), (0, news(), done**2)]

    budget = Budget(max(round(share * plan.own_steps), 1), share * plan.own_minutes)
    path = work / f"{code}.pt"
    network.train(own, network.OWN, lambda _: [(0, usual(), 1)], budget, plan.seed, path)
    runs = []
    for run in range(plan.news_runs):
        copy, path = own.alone(0), work / f"{code}-news-{run}.pt"
        network.train(copy, network.NEWS, mixed, Budget(plan.news_steps), plan.seed + run, path)
        runs.append(copy.weights())
    return {name: np.mean([weights[name] for weights in runs], axis=0) for name in runs[0]}


def train(
    sources: Sources, wanted: Sequence[str], plan: Plan, work: Path
) -> Iterator[tuple[str, bytes]]:
    """The file of each language that is wanted. All take part in the shared run."""
    prepared = [prepare(sources, code, plan.seed, work) for code in text.SHARES]
    torch.manual_seed(plan.seed)
    shared = network.Shared([language.table for language in prepared]).to(DEVICE)

    @cache  # a run that has ended needs none
    def supplies() -> list[tuple[int, Supply, float]]:
        found = (language.described(language.text.supply()) for language in prepared)
        return list(zip(range(len(prepared)), found, text.SHARES.values(), strict=True))

    budget = Budget(plan.shared_steps, plan.shared_minutes)
    path = work / "shared.pt"
    network.train(shared, network.SHARED, lambda _: supplies(), budget, plan.seed, path)
    for code in wanted:
        index = list(text.SHARES).index(code)
        weights = _go_on(sources, shared.alone(index), prepared[index], plan, work)
        yield code, packed(sources, prepared[index], weights)
