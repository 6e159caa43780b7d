"""The window network in integers, and the judge that runs it."""

from collections.abc import Sequence

import cython
import numpy as np

from ..schema.candidates import PROBABILITIES
from ..schema.first_stage import SHAPE
from ..schema.keys import Key, spell_key

if not cython.compiled:
    from ..describe.descriptors import KeyDescriber
    from ..describe.knowledge import Knowledge
    from ..describe.word_sorts import WordSorter
    from ..scan.judge import Judge
    from ..scan.keys import Keys
    from ..scan.site import Site
    from ..schema.candidates import EVEN, LOGIT_STEPS, UNSETTLED
    from ..schema.descriptor import COLUMN_COUNT, Column
    from ..schema.first_stage import LEFT_COUNT, RIGHT_COUNT, SETTLED
    from ..schema.keys import SLOT_COUNT
    from ..schema.traits import Trait
    from ..text.memory import Chars, Int, Ints, Store, View, nearest, prefetch
    from ..text.runs import folded_char, has
    from ..text.spelling import Spelling
    from ..text.table import Table
    from .dense import PANEL, Dense
    from .gaps import GapJudge, GapLayers

#: Weights are whole multiples of 2 ** -_WEIGHT_BITS, and activations of 1 / LOGIT_STEPS.
_WEIGHT_BITS = cython.declare(cython.const[Int], 8)
#: For each slot, so many keys' shares of the hidden layer's sums are kept.
_KEPT_PARTS = cython.declare(cython.const[Int], 64)
_CACHE_LINE = cython.declare(cython.const[Int], 16)  # numbers


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _step(logit: Int) -> Int:
    return min(max(logit + EVEN, 0), 2 * EVEN)


class WindowLayers:
    """One embeds each descriptor. The embeddings of a window, side by side, feed the others."""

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


class NetworkJudge(Judge):
    """Runs the network, and keeps each key's embedding in a bounded table. For one thread."""

    def __init__(
        self, layers: WindowLayers, known: Knowledge, most_keys: Int, gaps: GapLayers | None = None
    ) -> None:
        Judge.__init__(self)
        if gaps is not None:
            self.sieve, self.gaps = gaps.sieve, GapJudge(gaps)
        self.sorter = WordSorter(known)
        self.layers, self.describer, self.most_keys = layers, KeyDescriber(known), most_keys
        self.table, self.embeddings, self.descriptor = Table(), Store(0), Store(COLUMN_COUNT)
        self.inputs = Store(max(COLUMN_COUNT, layers.hidden.outputs))
        self.outputs, self.chosen = Store(layers.second.outputs), Store(SLOT_COUNT)
        self.part_size = (layers.hidden.outputs + PANEL - 1) // PANEL * PANEL
        self.entries, self.unknown, self.repeated = Store(SLOT_COUNT), Keys(), False
        self.margin = self.logit = 0
        self.owners = Store(SLOT_COUNT * _KEPT_PARTS)
        self.parts = Store(SLOT_COUNT * _KEPT_PARTS * self.part_size)

    @property
    def known_keys(self) -> int:
        """How many keys are in the table."""
        return self.table.count

    def settle(self, text: Chars, site: Site) -> Int:
        """Look the candidate up in the first stage."""
        if has(text[site.left_stop - 1], Trait.LETTER):
            self.sorter.known.lexicon.expect(text, site.left_start, site.left_stop)
        if has(text[site.right_start], Trait.UPPER):
            self.sorter.known.lexicon.expect(text, site.right_start, site.right_stop)
        left = self.sorter.left(text, site.left_start, site.left_stop)
        right = self.sorter.right(text, site.right_start, site.right_stop)
        cell = (site.situation() * LEFT_COUNT + left) * RIGHT_COUNT + right
        self.margin = self.layers.margins.ints[cell]
        return UNSETTLED if -SETTLED < self.margin < SETTLED else _step(self.margin)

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

    def judge_gap(self, text: Chars, site: Site, end: Int, word: Int) -> Int:
        """Ask the network for gaps. Without one, no gap passes the sieve."""
        return self.gaps.step(text, site, end, word)

    def _expect_new(self, text: Chars, starts: Ints, entries: Ints) -> None:
        """Have the lexicon's counts fetched for all the new keys at once."""
        words, bounds = self.unknown.letters.chars, self.unknown.starts.ints
        self.unknown.count = self.unknown.size = 0
        for slot in range(SLOT_COUNT):
            if entries[slot] < 0:
                for at in range(starts[slot], starts[slot + 1]):
                    if has(text[at], Trait.LETTER):
                        self.unknown.put(folded_char(text[at]))
                self.unknown.finish()
        if self.unknown.count:
            self.sorter.known.lexicon.expect_counts(
                words, bounds, self.unknown.count, self.inputs.ints
            )

    def _fill(self, slot: Int, entry: Int) -> None:
        width = self.layers.embed.outputs
        part = slot * _KEPT_PARTS + entry % _KEPT_PARTS
        at = part * self.part_size
        if self.chosen.ints[slot] != at:
            self.chosen.ints[slot], self.repeated = at, False
        if self.owners.ints[part] != entry + 1:
            self.repeated = False
            self.owners.ints[part] = entry + 1
            embeddings, parts = self.embeddings.ints, self.parts.ints
            self.layers.hidden.apply_part(embeddings, entry * width, slot * width, width, parts, at)

    def _make_room(self) -> None:
        if self.table.count > self.most_keys:
            self.table.clear()
            for part in range(SLOT_COUNT * _KEPT_PARTS):
                self.owners.ints[part] = 0

    def _entry(self, key: Chars, start: Int, stop: Int) -> Int:
        entry = self.table.find(key, start, stop)
        if entry >= 0:
            return entry
        row, inputs, width = self.descriptor.floats, self.inputs.ints, self.layers.embed.outputs
        self.describer.describe(key, start, stop, row)
        for column in range(COLUMN_COUNT):
            inputs[column] = LOGIT_STEPS if row[column] else 0
        for column in range(Column.CAPITAL):  # the priors and rates, which are no flags
            if row[column]:
                inputs[column] = nearest(row[column] * LOGIT_STEPS)
        self.embeddings.reserve((self.table.count + 1) * width)
        self.layers.embed.apply(
            inputs, _WEIGHT_BITS, self.embeddings.ints, self.table.count * width
        )
        return self.table.add(key, start, stop)

    def _decide(self) -> Int:
        if not self.repeated:
            self.logit, self.repeated = self._run(), True
        return _step(self.margin + self.logit)

    def _run(self) -> Int:
        inputs, outputs = self.inputs.ints, self.outputs.ints
        self.layers.hidden.total(
            self.parts.ints, self.chosen.ints, SLOT_COUNT, _WEIGHT_BITS, inputs
        )
        self.layers.second.apply(inputs, _WEIGHT_BITS, outputs, 0)
        self.layers.output.apply(outputs, 0, inputs, 0)
        summed: Int = self.inputs.ints[0]
        return (summed + (1 << _WEIGHT_BITS - 1)) >> _WEIGHT_BITS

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
