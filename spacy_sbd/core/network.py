"""The window network in integers, and the judge that runs it."""

from collections.abc import Sequence
from typing import final

import numpy as np

from .cells import SETTLED, SHAPE
from .context import LOGIT_LIMIT, LOGIT_STEPS, PROBABILITIES, Key
from .descriptors import CAPITAL_COLUMN, COLUMN_COUNT, Describing, spell_key
from .judge import UNSETTLED, Judge
from .keys import SLOT_COUNT, Keys
from .knowledge import Knowledge
from .packing import PANEL
from .primitives import (
    Chars,
    Dense,
    Flag,
    Int,
    Ints,
    Store,
    View,
    fallible,
    native,
    native_class,
    nearest,
    prefetch,
)
from .sorts import LEFT_COUNT, RIGHT_COUNT, Sorter
from .spelling import Spelling
from .table import Table
from .traits import LETTER, folded_char, has
from .window import Window

#: Weights are whole multiples of 2 ** -WEIGHT_BITS, and activations of 1 / ACTIVATION_UNIT.
WEIGHT_BITS: Int = 8
ACTIVATION_UNIT: Int = LOGIT_STEPS
#: For each slot, so many keys' shares of the hidden layer's sums are kept.
_KEPT_PARTS: Int = 64
_CACHE_LINE: Int = 16  # numbers
_MIDDLE_STEP: Int = LOGIT_LIMIT * LOGIT_STEPS


@native
def _step(logit: Int) -> Int:
    return min(max(logit + _MIDDLE_STEP, 0), 2 * _MIDDLE_STEP)


@final
@native_class
class Layers:
    """One embeds each descriptor. The embeddings of a window, side by side, feed the others."""

    embed: Dense
    hidden: Dense
    second: Dense
    output: Dense
    margins: View  #: of the first stage

    def __init__(
        self, embed: Dense, hidden: Dense, second: Dense, output: Dense, margins: np.ndarray
    ) -> None:
        if margins.shape != SHAPE:
            raise ValueError(f"the margins have shape {margins.shape}, not {SHAPE}")
        self.margins = View(margins.astype(np.int32).ravel())
        wanted = (COLUMN_COUNT, embed.outputs * SLOT_COUNT, hidden.outputs, second.outputs, 1)
        if wanted != (embed.inputs, hidden.inputs, second.inputs, output.inputs, output.outputs):
            raise ValueError("the layers do not fit together")
        self.embed, self.hidden, self.second, self.output = embed, hidden, second, output


@final
@native_class
class Scorer(Judge):
    """Runs the network, and keeps each key's embedding in a bounded table. For one thread."""

    layers: Layers
    describing: Describing
    sorter: Sorter
    margin: Int  #: of the latest candidate
    table: Table
    most_keys: Int
    embeddings: Store
    descriptor: Store
    inputs: Store  #: of any layer
    outputs: Store
    entries: Store  #: of the keys of a window
    new: Keys  #: the letters of those that the table lacks
    parts: Store
    part_size: Int
    owners: Store  #: of each part: its key's entry, plus one
    repeated: Flag  #: whether every slot has the key that it had for the last candidate
    logit: Int  #: the network's for that one
    window: Store  #: where the part of each slot starts

    def __init__(self, layers: Layers, known: Knowledge, most_keys: Int) -> None:
        Judge.__init__(self)
        self.sorter = Sorter(known)
        self.layers, self.describing, self.most_keys = layers, Describing(known), most_keys
        self.table, self.embeddings, self.descriptor = Table(), Store(0), Store(COLUMN_COUNT)
        self.inputs = Store(max(COLUMN_COUNT, layers.hidden.outputs))
        self.outputs, self.window = Store(layers.second.outputs), Store(SLOT_COUNT)
        self.part_size = (layers.hidden.outputs + PANEL - 1) // PANEL * PANEL
        self.entries, self.new, self.repeated = Store(SLOT_COUNT), Keys(), False
        self.owners = Store(SLOT_COUNT * _KEPT_PARTS)
        self.parts = Store(SLOT_COUNT * _KEPT_PARTS * self.part_size)

    @property
    def known_keys(self) -> int:
        """How many keys are in the table."""
        return self.table.count

    @fallible
    def settle(self, text: Chars, window: Window) -> Int:
        """Look the candidate up in the first stage."""
        self.sorter.known.lexicon.expect(text, window.left_start, window.left_stop)
        self.sorter.known.lexicon.expect(text, window.right_start, window.right_stop)
        left = self.sorter.left(text, window.left_start, window.left_stop)
        right = self.sorter.right(text, window.right_start, window.right_stop)
        cell = (window.situation() * LEFT_COUNT + left) * RIGHT_COUNT + right
        self.margin = self.layers.margins.ints[cell]
        return UNSETTLED if -SETTLED < self.margin < SETTLED else _step(self.margin)

    @fallible
    def judge(self) -> Int:
        """The step of the sigmoid's table for the window in `keys`."""
        self._make_room()
        text, starts, entries = self.keys.letters.chars, self.keys.starts.ints, self.entries.ints
        width = self.layers.embed.outputs
        self.table.find_all(text, starts, SLOT_COUNT, entries)
        self._expect_new(text, starts, entries)
        for slot in range(SLOT_COUNT):
            if entries[slot] < 0:
                entries[slot] = self._entry(text, starts[slot], starts[slot + 1])
            for line in range(width // _CACHE_LINE + 1):
                prefetch(self.embeddings.ints, entries[slot] * width + line * _CACHE_LINE)
        for slot in range(SLOT_COUNT):
            self._fill(slot, entries[slot])
        return self._decide()

    @native
    def _expect_new(self, text: Chars, starts: Ints, entries: Ints) -> None:
        """Have the lexicon's counts fetched for all the new keys at once."""
        words, bounds = self.new.letters.chars, self.new.starts.ints
        self.new.count = self.new.size = 0
        for slot in range(SLOT_COUNT):
            if entries[slot] < 0:
                for at in range(starts[slot], starts[slot + 1]):
                    if has(text[at], LETTER):
                        self.new.put(folded_char(text[at]))
                self.new.finish()
        self.sorter.known.lexicon.expect_counts(words, bounds, self.new.count, self.inputs.ints)

    @native
    def _fill(self, slot: Int, entry: Int) -> None:
        width = self.layers.embed.outputs
        part = slot * _KEPT_PARTS + entry % _KEPT_PARTS
        at = part * self.part_size
        if self.window.ints[slot] != at:
            self.window.ints[slot], self.repeated = at, False
        if self.owners.ints[part] != entry + 1:
            self.repeated = False
            self.owners.ints[part] = entry + 1
            embeddings, parts = self.embeddings.ints, self.parts.ints
            self.layers.hidden.apply_part(embeddings, entry * width, slot * width, width, parts, at)

    @native
    def _make_room(self) -> None:
        if self.table.count > self.most_keys:
            self.table.clear()
            for part in range(SLOT_COUNT * _KEPT_PARTS):
                self.owners.ints[part] = 0

    @fallible
    def _entry(self, key: Chars, start: Int, stop: Int) -> Int:
        entry = self.table.find(key, start, stop)
        if entry >= 0:
            return entry
        row, inputs, width = self.descriptor.floats, self.inputs.ints, self.layers.embed.outputs
        self.describing.describe(key, start, stop, row)
        for column in range(COLUMN_COUNT):
            inputs[column] = ACTIVATION_UNIT if row[column] else 0
        for column in range(CAPITAL_COLUMN):  # the priors and rates, which are no flags
            if row[column]:
                inputs[column] = nearest(row[column] * ACTIVATION_UNIT)
        self.embeddings.reserve((self.table.count + 1) * width)
        self.layers.embed.apply(inputs, WEIGHT_BITS, self.embeddings.ints, self.table.count * width)
        return self.table.add(key, start, stop)

    @native
    def _decide(self) -> Int:
        if not self.repeated:
            self.logit, self.repeated = self._run(), True
        return _step(self.margin + self.logit)

    @native
    def _run(self) -> Int:
        inputs, outputs = self.inputs.ints, self.outputs.ints
        self.layers.hidden.total(self.parts.ints, self.window.ints, SLOT_COUNT, WEIGHT_BITS, inputs)
        self.layers.second.apply(inputs, WEIGHT_BITS, outputs, 0)
        self.layers.output.apply(outputs, 0, inputs, 0)
        summed: Int = self.inputs.ints[0]
        return (summed + (1 << WEIGHT_BITS - 1)) >> WEIGHT_BITS

    def probabilities(self, keys: Sequence[Key], margins: Sequence[int]) -> list[float]:
        """For windows that were recorded, and the margins of their cells."""
        spelled: Spelling = Spelling()
        found = []
        for index, key in enumerate(keys):
            self._make_room()
            spelled.write(spell_key(key))
            self._fill(index % SLOT_COUNT, self._entry(spelled.store.chars, 0, spelled.size))
            if index % SLOT_COUNT == SLOT_COUNT - 1:
                self.margin = margins[index // SLOT_COUNT]
                step = self._decide() if -SETTLED < self.margin < SETTLED else _step(self.margin)
                found.append(PROBABILITIES[step])
        return found
