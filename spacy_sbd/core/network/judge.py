"""The window network in integers, and the judge that runs it."""

from collections.abc import Sequence

import cython
import numpy as np

from ..scan.keys import WINDOWS_AT_ONCE
from ..schema.candidates import PROBABILITIES
from ..schema.first_stage import SHAPE
from ..schema.keys import Key, spell_key

if not cython.compiled:
    from ..describe.descriptors import KeyDescriber
    from ..describe.knowledge import Knowledge
    from ..describe.word_sorts import WordSorter
    from ..scan.found import Found, Judged
    from ..scan.judge import Judge
    from ..scan.keys import Keys
    from ..scan.site import Site
    from ..schema.candidates import EVEN, LOGIT_STEPS, UNSETTLED
    from ..schema.descriptor import COLUMN_COUNT, Column
    from ..schema.first_stage import LEFT_COUNT, RIGHT_COUNT, SETTLED
    from ..schema.keys import SLOT_COUNT
    from ..schema.traits import Trait
    from ..text.memory import Chars, Flag, Int, Ints, Store, View, prefetch
    from ..text.runs import folded_char, has
    from ..text.spelling import Spelling
    from ..text.table import Table
    from .dense import Dense
    from .gaps import GapJudge, GapLayers

#: Weights are whole multiples of 2 ** -_WEIGHT_BITS, and activations of 1 / LOGIT_STEPS.
_WEIGHT_BITS = cython.declare(cython.const[Int], 8)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _step(logit: Int) -> Int:
    return min(max(logit + EVEN, 0), 2 * EVEN)


class WindowLayers:
    """One embeds each descriptor. The embeddings of a window, side by side, feed the others.

    Models of format 2 have `flat_phrases`: the two shares that describe a phrase count as 0 or 1.
    """

    def __init__(self, layers: Sequence[Dense], margins: np.ndarray, flat_phrases: Flag) -> None:
        embed, hidden, second, output = layers
        self.flat_phrases = flat_phrases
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
        self.table, self.embeddings, self.descriptor = Table(), Store(0, 2), Store(COLUMN_COUNT)
        self.inputs = Store(max(WINDOWS_AT_ONCE * SLOT_COUNT, layers.hidden.outputs))
        self.outputs, self.chosen = Store(layers.second.outputs), Store(SLOT_COUNT)
        self.entries, self.unknown = Store(WINDOWS_AT_ONCE * SLOT_COUNT), Keys()
        self.deferred, self.repeated = Store(2 * WINDOWS_AT_ONCE, cython.sizeof(Int)), False
        self.margin = self.logit = 0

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

    def defer(self, index: Int) -> Int:
        """Keep the candidate's place and margin."""
        window = self.keys.count // SLOT_COUNT - 1
        self.deferred.longs[2 * window], self.deferred.longs[2 * window + 1] = index, self.margin
        return 0

    def judge(self, found: Found) -> Int:
        """Run the network on the windows in `keys`, a stage at a time for them all."""
        if not self.keys.count:
            return 0
        self._make_room()
        text, starts, entries = self.keys.letters.chars, self.keys.starts.ints, self.entries.ints
        width, items = self.layers.embed.outputs, cython.cast("Judged*", found.store.items)
        self.table.find_all(text, starts, self.keys.count, entries)
        self._expect_new(text, starts, entries)
        for key in range(self.keys.count):
            if entries[key] < 0:
                entries[key] = self._entry(text, starts[key], starts[key + 1])
            prefetch(self.embeddings.ints, entries[key] * width // 2)
            prefetch(self.embeddings.ints, ((entries[key] + 1) * width - 1) // 2)
        for window in range(self.keys.count // SLOT_COUNT):
            for slot in range(SLOT_COUNT):
                self._fill(slot, entries[window * SLOT_COUNT + slot])
            at, self.margin = self.deferred.longs[2 * window], self.deferred.longs[2 * window + 1]
            step = max(self._decide(), items[at].step)
            items[at] = Judged(items[at].offset, items[at].kind, step)
        return Judge.judge(self, found)

    def judge_gap(self, text: Chars, site: Site, end: Int, word: Int) -> Int:
        """Ask the network for gaps. Without one, no gap passes the sieve."""
        return self.gaps.step(text, site, end, word)

    def _expect_new(self, text: Chars, starts: Ints, entries: Ints) -> None:
        """Have the lexicon's counts fetched for all the new keys at once."""
        words, bounds = self.unknown.letters.chars, self.unknown.starts.ints
        self.unknown.count = self.unknown.size = 0
        for key in range(self.keys.count):
            if entries[key] < 0:
                for at in range(starts[key], starts[key + 1]):
                    if has(text[at], Trait.LETTER):
                        self.unknown.put(folded_char(text[at]))
                self.unknown.finish()
        if self.unknown.count:
            self.sorter.known.lexicon.expect_counts(
                words, bounds, self.unknown.count, self.inputs.ints
            )

    def _fill(self, slot: Int, entry: Int) -> None:
        self.repeated &= self.chosen.ints[slot] == entry
        self.chosen.ints[slot] = entry

    def _make_room(self) -> None:
        if self.table.count > self.most_keys:
            self.table.clear()
            self.repeated = False

    def _entry(self, key: Chars, start: Int, stop: Int) -> Int:
        entry = self.table.find(key, start, stop)
        if entry >= 0:
            return entry
        row, width = self.descriptor.floats, self.layers.embed.outputs
        self.describer.describe(key, start, stop, row)
        if self.layers.flat_phrases:
            for column in range(Column.PHRASE_LENGTH, Column.FAMILIAR_BEGINNING + 1):
                row[column] = row[column] > 0
        at = self.table.count * width
        self.embeddings.reserve(at + width)
        self.layers.embed.embed(row, LOGIT_STEPS, _WEIGHT_BITS, self.embeddings, at)
        return self.table.add(key, start, stop)

    def _decide(self) -> Int:
        if not self.repeated:
            self.logit, self.repeated = self._run(), True
        return _step(self.margin + self.logit)

    def _run(self) -> Int:
        inputs, outputs = self.inputs.ints, self.outputs.ints
        entries, width = self.chosen.ints, self.layers.embed.outputs
        self.layers.hidden.apply_kept(self.embeddings, entries, width, _WEIGHT_BITS, inputs)
        self.layers.second.apply(inputs, _WEIGHT_BITS, outputs, 0)
        self.layers.output.apply(outputs, 0, inputs, 0)
        summed: Int = self.inputs.ints[0]
        return (summed + (1 << _WEIGHT_BITS - 1)) >> _WEIGHT_BITS

    def probabilities(self, keys: Sequence[Key], margins: Sequence[int]) -> list[float]:
        """For windows that were recorded, and the margins of their cells."""
        spelled: Spelling = Spelling()
        found = []
        for index, key in enumerate(keys):
            if index % SLOT_COUNT == 0:
                self._make_room()
            spelled.write(spell_key(key))
            self._fill(index % SLOT_COUNT, self._entry(spelled.store.chars, 0, spelled.size))
            if index % SLOT_COUNT == SLOT_COUNT - 1:
                self.margin = margins[index // SLOT_COUNT]
                step = self._decide() if -SETTLED < self.margin < SETTLED else _step(self.margin)
                found.append(PROBABILITIES[step])
        return found
