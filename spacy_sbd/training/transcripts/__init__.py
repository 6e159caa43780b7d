"""Train or fine-tune the part of a model that reads unpunctuated text."""

from collections.abc import Mapping, Sequence

import numpy as np
from thinc.api import Model as Network

from ... import arrays, bundled
from ...model import Model
from ...networks.word import to_bytes
from ...options import whole_number
from ...transcripts import UNPUNCTUATED
from ...transcripts.affixes import Affixes
from ...transcripts.network import word_model
from ..cards import with_network
from ..corpus.document import CorpusError, Document
from ..descent import Progress, sigmoid
from ..synthesis import read_examples
from .examples import Batch, Examples, Source
from .fit import Rates, fit
from .network import build_word_network, export_weights, import_weights
from .spelling import is_unspaced

#: The network's probability from which a gap is cut. F1 peaks near half the F1 that is reached.
THRESHOLD = 0.3
#: The most words that get a new embedding, and how often each must occur.
MOST_ENTRIES, LEAST_COUNT = 20_000, 5

_LEAST_FORM = 4  # how often a spelling such as "iPhone" must occur to be kept
_SCRATCH_EPOCHS, _TUNING_EPOCHS = 12, 6
#: Low enough to forget little. A word's embedding is the freest: it says nothing of other words.
_TUNING_RATES = Rates(matrices=0.0006, words=0.005, others=0.0003, decay=0)
_LEAST_STEPS = 100  # when the number of epochs is not given


def train_unpunctuated(
    model: Model,
    documents: Sequence[Document],
    *,
    epochs: int | None = None,
    seed: int = 0,
    from_scratch: bool = False,
    progress: Progress | None = None,
) -> Model:
    """A copy of a model whose part for transcripts has learned from some documents.

    The documents may have punctuation or not: only their words and sentence ends are used. A
    model that has such a part is fine-tuned, unless `from_scratch`. `progress` is called after
    every step with the steps done, their total and the loss.
    """
    worded = [[s for s in d.sentences() if any(map(str.isalnum, s))] for d in documents]
    sentences = [sentence for document in worded for sentence in document]
    if len(sentences) < 2:
        raise CorpusError("training for unpunctuated text needs at least two sentences with words")
    tuning = UNPUNCTUATED in model.files and not from_scratch
    passes = _TUNING_EPOCHS if tuning else _SCRATCH_EPOCHS
    passes = passes if epochs is None else whole_number("epochs", epochs)
    source = Source(sentences, shuffled=0.4)
    least = _LEAST_STEPS if epochs is None else 1
    content = (_tune if tuning else _train_new)(model, source, passes, least, seed, progress)
    data = f"{len(sentences)} sentences of the user's own"
    return with_network(model, "unpunctuated", content, data, scratch=not tuning)


def _train_new(
    model: Model, source: Source, epochs: int, least: int, seed: int, progress: Progress | None
) -> bytes:
    """A new network on the model's lexicon. It reads characters if the script has no spaces."""
    random = np.random.default_rng(seed)
    examples, affixes = Examples([source], is_unspaced(source.sentences)), None
    if examples.characters:
        runs = (examples.runs(2) + examples.runs(3)).most_common(MOST_ENTRIES)
        affixes = Affixes([], [run for run, count in runs if count >= 2 * LEAST_COUNT], True)
    entries = examples.entries(LEAST_COUNT, bool(affixes))[:MOST_ENTRIES]
    examples.describe(model.lexicon, entries, affixes=affixes)
    network = build_word_network(len(entries), random, affixes=affixes)
    size, steps = _schedule(epochs * examples.size, least)
    fit(network, lambda: examples.batch(size, random), steps, Rates(), [examples], progress)
    network.layers[0].attrs["forms"] = examples.forms(_LEAST_FORM)
    if not examples.characters:
        network.layers[0].attrs["rest"] |= examples.spellings()
    return pack(network, entries, examples.lengths())


def _tune(
    model: Model, source: Source, epochs: int, least: int, seed: int, progress: Progress | None
) -> bytes:
    """Go on training, while rehearsing what the network made of the bundled example sentences."""
    random = np.random.default_rng(seed)
    reader = word_model(model)  # which checks the file
    old, stored = reader.network, model.read(UNPUNCTUATED, arrays.unpack)
    examples = Examples([source], reader.characters)
    new = examples.entries(LEAST_COUNT, bool(reader.affixes))
    entries = list(dict.fromkeys([*old.vocabulary, *new]))[: len(old.vocabulary) + MOST_ENTRIES]
    examples.describe(model.lexicon, entries, affixes=reader.affixes)
    network = import_weights(stored, len(entries), random)
    teacher = import_weights(stored, len(entries), random)
    size, steps = _schedule(epochs * examples.size, least)
    familiar = familiar_examples(model, entries)

    def batches() -> Batch:
        if familiar is None:
            return examples.batch(size, random)
        again = rehearsed(familiar, teacher, size, random)
        return Batch.join([examples.batch(size, random), again])

    fit(network, batches, steps, _TUNING_RATES, [examples, familiar or examples], progress)
    forms = {**old.forms, **{form.lower(): form for form in examples.forms(_LEAST_FORM)}}
    network.layers[0].attrs["forms"] = sorted(forms.values())
    lengths = stored["lengths"] + examples.lengths()
    return pack(network, entries, lengths, reader.threshold)


def examples_for(model: Model, source: Source, entries: list[str], share: float = 1.0) -> Examples:
    """Batches for the model's word network, with this vocabulary. See `Supply.describe`."""
    reader = word_model(model)
    examples = Examples([source], reader.characters)
    examples.describe(model.lexicon, entries, share, reader.affixes)
    return examples


def familiar_examples(model: Model, entries: list[str]) -> Examples | None:
    """The bundled example sentences of the model's language, if there are any."""
    code = model.language.code
    sentences, documents = read_examples(code) if code in bundled.languages() else ([], [])
    sentences += [sentence for document in documents for sentence in document.sentences()]
    return examples_for(model, Source(sentences, shuffled=0.8), entries) if sentences else None


def rehearsed(
    familiar: Examples, teacher: Network, size: int, random: np.random.Generator
) -> Batch:
    """A batch whose targets are what the network said before it was tuned."""
    batch = familiar.batch(size, random)
    answers = sigmoid(teacher.predict(batch.inputs))
    batch.targets[:, : answers.shape[1]] = answers
    return batch


def _schedule(words: float, least_steps: int) -> tuple[int, int]:
    """The words in a batch, which grow with the words to be read, and the number of steps."""
    size = int(np.clip(words**0.5, 256, 4096))
    return size, max(round(words / size), least_steps)


def pack(
    network: Network, entries: Sequence[str], lengths: np.ndarray, threshold: float = THRESHOLD
) -> bytes:
    """The content of `unpunctuated.npz` for a network in thinc."""
    return pack_weights(export_weights(network), entries, lengths, threshold)


def pack_weights(
    weights: Mapping[str, np.ndarray], entries: Sequence[str], lengths: np.ndarray, threshold: float
) -> bytes:
    """The content of `unpunctuated.npz` for rounded weights."""
    rest = {"lengths": lengths.astype(np.int64), "threshold": np.array(threshold)}
    return to_bytes({**weights, "vocabulary": arrays.from_strings(entries), **rest})
