"""Teach the network for punctuated text a user's examples, while it rehearses what it knew."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from thinc.api import Model as Network

from ...core.scan.rules import Rules
from ...engine.factory import scan_rules
from ...lazy import lazy
from ...lexicon.abbreviations import collect
from ...lexicon.descriptors import Describer
from ...lexicon.lexicon import Lexicon
from ...model import ABBREVIATIONS, LEXICON, PUNCTUATED, Model
from ...options import Options
from ..abbreviations import Proposal, format_entries, learn_abbreviations, pairs
from ..cards import with_lexicon, with_network
from ..corpus.document import Document
from ..descent import Progress
from ..folds import fold_lexicons, labelled_folds, others
from ..labelled import Labelled
from ..synthesis import example_documents
from ..transcripts import train_unpunctuated
from .examples import Examples, make_examples
from .fit import fit, open_cells, open_network, pack_network, predict
from .gaps import with_agreeing_gaps, without_gaps

REHEARSAL_DOCUMENTS = 1500
REHEARSED = 3  # rehearsed candidates for each of the user's
_BATCH, _MOST_STEPS = 128, 2500  # a large corpus gets larger batches
_RATE, _RATE_FROM_SCRATCH = 0.002, 0.004
#: By default the user's candidates are shown this many times, within these totals.
_EPOCHS, _FEWEST_SHOWN, _MOST_SHOWN = 16, 12_000, 200_000
_ANSWER_WEIGHT = 4  # an answer was chosen for being hard, unlike most of a document's candidates


@dataclass(frozen=True)
class Tuning:
    """Everything about a training run but the labelled text."""

    base: Model  #: the starting model, whose behaviour is rehearsed
    start: Model  #: the same network, with the new language settings and the user's own lists
    mode: str
    count_tags: bool  #: whether a treebank's tags go into the lexicon
    from_scratch: bool
    epochs: int | None
    seed: int

    @property
    def same_language(self) -> bool:
        """Whether the starting model is of the language that is trained."""
        return self.start.language.code == self.base.language.code

    def run(
        self, labelled: Labelled, progress: Progress | None = None
    ) -> tuple[Model, list[Proposal]]:
        """The trained model, and the abbreviations that it learned."""
        folds = labelled_folds(labelled)
        learned = self._learn(folds) if self.mode == "punctuated" else []
        model = with_abbreviations(self.start, pairs(learned), "Learned from labelled text.")
        if not self.same_language or (self.from_scratch and self.mode == "punctuated"):
            model = without_gaps(model)
        model, lexicons = self._count(model, folds)
        if self.mode == "unpunctuated":
            model = train_unpunctuated(
                model,
                labelled.documents,
                epochs=self.epochs,
                seed=self.seed,
                from_scratch=self.from_scratch,
                progress=progress,
            )
            return model, learned
        own = Examples.concatenate(list(self._examples(model, folds, lexicons)))
        if not own:  # what is left for a trial run can lack candidates
            return model, learned
        network = self._network()
        open_cells(network, own, model.language.doubtful_marks != self.base.language.doubtful_marks)
        examples = self._mix(own, None if self.from_scratch else self._rehearsal(model))
        rate = _RATE_FROM_SCRATCH if self.from_scratch else _RATE
        fit(
            network,
            examples,
            epochs=1,
            rate=rate,
            batch_size=max(
                _BATCH, min(len(examples), _MOST_SHOWN * (1 + REHEARSED)) // _MOST_STEPS
            ),
            seed=self.seed,
            progress=progress,
        )
        content, data = pack_network(network), f"{labelled.amount} of the user's own"
        model = with_network(model, self.mode, content, data, scratch=self.from_scratch)
        return with_agreeing_gaps(model, labelled), learned

    def _count(self, model: Model, folds: list[Labelled]) -> tuple[Model, list[Lexicon]]:
        """The model with any tags counted, and for each fold a lexicon that has not seen it.

        The counts replace a lexicon that is still that of another language.
        """
        tagged = [fold.tagged() for fold in folds] if self.count_tags else []
        if not any(tagged):
            return model, [model.lexicon] * len(folds)
        foreign = not self.same_language and model.files[LEXICON] == self.base.files[LEXICON]
        whole, lexicons = fold_lexicons(
            tagged, spaced=model.language.spaced, common=None if foreign else model.lexicon
        )
        return with_lexicon(
            model, whole, "the tags of the user's corpus", scratch=foreign
        ), lexicons

    def _learn(self, folds: Sequence[Labelled]) -> list[Proposal]:
        documents = [document for fold in folds for document in fold.documents]
        answers = [answer for fold in folds for answer in fold.answers]
        return learn_abbreviations(documents, answers, self.start.describer.abbreviation_classes)

    def _examples(
        self, model: Model, folds: list[Labelled], lexicons: list[Lexicon]
    ) -> Iterator[Examples]:
        """Each fold, described as new text would be: by what the other folds taught.

        The network also sees each fold with all the abbreviations.
        """
        rules = scan_rules(model, Options())
        for fold, rest, lexicon in zip(folds, others(folds), lexicons, strict=True):
            describer = model.describer
            if lexicon is not model.lexicon:
                describer = replace(describer, lexicon=lexicon)
            yield labelled_examples(fold, describer, rules, _ANSWER_WEIGHT)
            elsewhere = collect(pairs(self._learn(rest)))
            listed = {**self.start.describer.abbreviations, **elsewhere}
            describer = replace(describer, abbreviations=listed)
            yield labelled_examples(fold, describer, rules, _ANSWER_WEIGHT)

    def _network(self) -> Network:
        return open_network(None if self.from_scratch else self.base.files[PUNCTUATED], self.seed)

    def _rehearsal(self, model: Model) -> Examples:
        """Ordinary text, labelled with the starting model's own probabilities."""
        documents, rules, examples = self._ordinary
        if not self.same_language:
            return examples
        return replace(make_examples(documents, model.describer, rules), labels=examples.labels)

    @lazy
    def _ordinary(self) -> tuple[list[Document], Rules, Examples]:
        return ordinary_examples(self.base, self.seed)

    def _mix(self, own: Examples, rehearsal: Examples | None) -> Examples:
        """All the candidates of the run, each as often as it is to be shown."""
        random = np.random.default_rng(self.seed)
        once = len(own) // 2  # `own` holds two descriptions of each
        shown = once * (self.epochs or _EPOCHS)
        if self.epochs is None:
            shown = max(min(shown, _MOST_SHOWN), _FEWEST_SHOWN, once)
        sizes = ((own, shown), (rehearsal, shown * REHEARSED))
        parts = [(part, size) for part, size in sizes if part]
        return Examples.concatenate(
            [part.take(np.resize(random.permutation(len(part)), size)) for part, size in parts]
        )


def ordinary_examples(base: Model, seed: int) -> tuple[list[Document], Rules, Examples]:
    """Text to rehearse, the rules that scan it, and its candidates with the model's own labels."""
    documents = example_documents(base.language, REHEARSAL_DOCUMENTS, 2 * seed + 1)
    rules = scan_rules(base, Options())
    examples = make_examples(documents, base.describer, rules)
    labels = predict(open_network(base.files[PUNCTUATED], seed), examples)
    return documents, rules, replace(examples, labels=labels)


def labelled_examples(
    labelled: Labelled, describer: Describer, rules: Rules, answer_weight: int = 1
) -> Examples:
    """Every candidate of the documents, and of each answer's passage only the one it is about."""
    parts = [make_examples(labelled.documents, describer, rules)]
    for is_end in (False, True):
        passages = [Document(a.text, (a.offset,)) for a in labelled.answers if a.is_end == is_end]
        found = make_examples(passages, describer, rules)
        asked = found.take(np.flatnonzero(found.labels).repeat(answer_weight))
        parts.append(replace(asked, labels=np.full(len(asked), is_end, np.float32)))
    return Examples.concatenate(parts)


def with_abbreviations(model: Model, entries: Sequence[tuple[str, str]], comment: str) -> Model:
    """The model with more entries at the end of its `abbreviations.txt`."""
    if not entries:
        return model
    text = f"\n# {comment}\n{format_entries(entries)}".encode("utf-8", "replace")
    return model.replace({ABBREVIATIONS: (model.files.get(ABBREVIATIONS, b"") + text).lstrip()})
