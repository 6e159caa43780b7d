"""The recipe's stages. Each keeps its result in a work folder, and goes on where it stopped."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpora.sources import Sources
from recipes.unpunctuated import labels, student, teacher
from recipes.unpunctuated.plan import Plan
from recipes.unpunctuated.steps import Budget, kept
from recipes.unpunctuated.text import PARTS, Text, gather
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.training.transcripts import pack_weights
from spacy_sbd.training.transcripts.capitals import count_spellings
from spacy_sbd.training.transcripts.examples import Stock, Supply
from spacy_sbd.training.transcripts.network import rounded
from spacy_sbd.training.transcripts.spelling import Spelt
from spacy_sbd.transcripts.features import describe

ENTRIES = 40_000
#: The probability from which a gap is cut: the best on the dev sets.
THRESHOLD = 0.35

_LABELLED = 2  # how many times as often the student reads a word that the teacher labelled
_SHUFFLED = 0.1
_LEAST_FORM = 4


def tuned_teacher(text: Text, plan: Plan, work: Path) -> tuple[teacher.Teacher, teacher.Pieces]:
    """The teacher, and its pieces of the text's words."""
    pieces = teacher.Pieces(text.types)
    budget = Budget(plan.teacher_steps, plan.teacher_minutes)
    return teacher.tune(text, pieces, budget, plan.seed, work / "teacher.pt"), pieces


def _supply(text: Text, labelled: float) -> Supply:
    """The labelled start of every part, in the order of the labels, and then the rests."""
    starts, rests = [], []
    total = sum(len(spelt.words) for spelt in text.parts.values())
    for title, (words, marks) in text.parts.items():
        cut = labels.extent(text, title, labelled)
        weight = PARTS[title].student / 100 * total / (_LABELLED * cut + len(words) - cut)
        starts.append(Stock(Spelt(words[:cut], marks[:cut]), _LABELLED * weight, _SHUFFLED))
        if cut < len(words):
            rests.append(Stock(Spelt(words[cut:], marks[cut:]), weight, _SHUFFLED))
    return Supply(text.types, starts + rests)


def _known(tuned: teacher.Teacher, lexicon: Lexicon, entries: Sequence[str]) -> np.ndarray:
    """The teacher's embedding and the priors of each entry, after a row for unknown words."""
    table = teacher.Pieces(entries).table
    embeddings = (
        tuned.encoder.embeddings.word_embeddings.weight.detach().float().cpu().numpy().copy()
    )
    embeddings -= embeddings[table[:, 0]].mean(axis=0)
    embeddings[0] = 0
    vectors = sum(embeddings[column] for column in table.T)
    vectors /= np.std(vectors, axis=1, keepdims=True)
    priors = 6 * describe(lexicon, {}, entries).features
    return np.pad(np.hstack([vectors, priors]), ((1, 0), (0, 0)))


def train(sources: Sources, lexicon: Lexicon, plan: Plan, work: Path) -> bytes:
    """The content of `unpunctuated.npz`."""
    text = Text.of(kept(work / "text.npz", lambda: gather(sources, plan.seed)))
    tuned, pieces = tuned_teacher(text, plan, work)
    taught = labels.label(tuned, pieces, text, plan.labelled, work / "labels")
    supply = _supply(text, plan.labelled)
    entries = supply.entries(1)[:ENTRIES]
    supply.describe(lexicon, entries)
    known = _known(tuned, lexicon, entries)
    checkpoint = work / f"student-{plan.labelled:g}-{plan.student_steps}.pt"
    budget = Budget(plan.student_steps, plan.student_minutes)
    trained = student.distil(supply, taught, known, budget, plan.seed, checkpoint)
    weights = rounded(trained.weights(), student.REACHES, len(entries), supply.forms(_LEAST_FORM))
    weights |= count_spellings(text.types, list(text.parts.values()))
    return pack_weights(weights, entries, supply.lengths(), THRESHOLD)
