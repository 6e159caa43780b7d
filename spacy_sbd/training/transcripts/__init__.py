"""Train or fine-tune the part of a model that reads unpunctuated text."""

from collections.abc import Mapping, Sequence

import numpy as np
from thinc.api import Model as Network

from ... import arrays, bundled
from ...errors import ModelError
from ...model import Model
from ...options import whole_number
from ...transcripts import UNPUNCTUATED
from ...transcripts.network import word_model
from ..cards import with_network
from ..corpus.document import CorpusError, Document
from ..descent import Progress, sigmoid
from ..synthesis import read_examples
from .examples import Batch, Examples, Source
from .fit import Rates, fit
from .network import build_word_network, export_weights, import_weights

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
    if not model.language.spaced:
        raise ModelError(
            f"The unpunctuated mode cuts at spaces, which {model.language.code!r} does not use."
        )
    worded = [[s for s in d.sentences() if any(map(str.isalnum, s))] for d in documents]
    sentences = [sentence for document in worded for sentence in document]
    if len(sentences) < 2:
        raise CorpusError("training for unpunctuated text needs at least two sentences with words")
    tuning = UNPUNCTUATED in model.files and not from_scratch
    passes = _TUNING_EPOCHS if tuning else _SCRATCH_EPOCHS
    passes = passes if epochs is None else whole_number("epochs", epochs)
    source = Source(sentences, shuffled=0.4)
    least = _LEAST_STEPS if epochs is None else 1
    if tuning:
        content = _tune(model, source, passes, least, seed, progress)
    else:
        content = train_new(model, [source], passes, seed, progress, least)
    data = f"{len(sentences)} sentences of the user's own"
    return with_network(model, "unpunctuated", content, data, scratch=not tuning)


def train_new(
    model: Model,
    sources: Sequence[Source],
    epochs: int,
    seed: int = 0,
    progress: Progress | None = None,
    least_steps: int = 1,
) -> bytes:
    """The content of `unpunctuated.npz` for a new network on the model's lexicon."""
    random = np.random.default_rng(seed)
    examples = Examples(sources)
    entries = examples.entries(LEAST_COUNT)[:MOST_ENTRIES]
    examples.describe(model.lexicon, entries)
    network = build_word_network(len(entries), random)
    size, steps = _schedule(epochs * examples.size, least_steps)
    fit(network, lambda: examples.batch(size, random), steps, Rates(), examples.rows, progress)
    network.layers[0].attrs["forms"] = examples.forms(_LEAST_FORM)
    return pack(network, entries, examples.lengths())


def _tune(
    model: Model, source: Source, epochs: int, least: int, seed: int, progress: Progress | None
) -> bytes:
    """Go on training, while rehearsing what the network made of the bundled example sentences."""
    random = np.random.default_rng(seed)
    old = word_model(model).network  # which checks the file
    stored = model.read(UNPUNCTUATED, arrays.unpack)
    examples = Examples([source])
    new = [entry for entry in examples.entries(LEAST_COUNT) if entry not in old.vocabulary]
    entries = [*old.vocabulary, *new][: len(old.vocabulary) + MOST_ENTRIES]
    examples.describe(model.lexicon, entries)
    network = import_weights(stored, len(entries), random)
    teacher = import_weights(stored, len(entries), random)
    size, steps = _schedule(epochs * examples.size, least)
    familiar = _familiar(model, entries)

    def batches() -> Batch:
        if familiar is None:
            return examples.batch(size, random)
        rehearsed = familiar.batch(size, random)
        answers = sigmoid(teacher.predict(rehearsed.inputs))
        rehearsed.targets[:, : answers.shape[1]] = answers
        return Batch.join([examples.batch(size, random), rehearsed])

    rows = np.union1d(examples.rows, (familiar or examples).rows)
    fit(network, batches, steps, _TUNING_RATES, rows, progress)
    forms = {**old.forms, **{form.lower(): form for form in examples.forms(_LEAST_FORM)}}
    network.layers[0].attrs["forms"] = sorted(forms.values())
    lengths = stored["lengths"] + examples.lengths()
    return pack(network, entries, lengths, float(stored["threshold"]))


def _familiar(model: Model, entries: list[str]) -> Examples | None:
    """The bundled example sentences of the model's language, if there are any."""
    code = model.language.code
    sentences, documents = read_examples(code) if code in bundled.languages() else ([], [])
    sentences += [sentence for document in documents for sentence in document.sentences()]
    if not sentences:
        return None
    examples = Examples([Source(sentences, shuffled=0.8)])
    examples.describe(model.lexicon, entries)
    return examples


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
    return arrays.pack({**weights, "vocabulary": arrays.from_strings(entries), **rest})
