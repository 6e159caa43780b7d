"""The network for gaps, in integers."""

import cython

if not cython.compiled:
    from ..describe.edges import EdgeTable
    from ..describe.gaps import GapDescriber
    from ..scan.sieve import GapSieve
    from ..scan.site import Site
    from ..schema.candidates import EVEN
    from ..schema.gaps import GAP_COLUMNS
    from ..text.memory import Chars, Int, Store
    from .dense import Dense

#: As in the window network.
_WEIGHT_BITS = cython.declare(cython.const[Int], 8)


class GapLayers:
    """All that a model knows of gaps. Threads share it."""

    def __init__(
        self, sieve: GapSieve, edges: EdgeTable, hidden: Dense, second: Dense, output: Dense
    ) -> None:
        wanted = (GAP_COLUMNS, hidden.outputs, second.outputs, 1)
        if wanted != (hidden.inputs, second.inputs, output.inputs, output.outputs):
            raise ValueError("the layers do not fit together")
        self.sieve, self.edges = sieve, edges
        self.hidden, self.second, self.output = hidden, second, output


class GapJudge:
    """Runs the network. For one thread."""

    def __init__(self, layers: GapLayers) -> None:
        self.layers, self.describer = layers, GapDescriber(layers.edges)
        self.first, self.last = Store(layers.hidden.outputs), Store(layers.second.outputs)

    def step(self, text: Chars, site: Site, end: Int, word: Int) -> Int:
        """The step of the sigmoid's table for the gap from `end` to `word`."""
        if not self.describer.describe(text, site, end, word):
            return 0
        first, last = self.first.ints, self.last.ints
        self.layers.hidden.apply(self.describer.row.ints, _WEIGHT_BITS, first, 0)
        self.layers.second.apply(first, _WEIGHT_BITS, last, 0)
        self.layers.output.apply(last, 0, first, 0)
        summed: Int = first[0]
        return min(max(EVEN + ((summed + (1 << _WEIGHT_BITS - 1)) >> _WEIGHT_BITS), 0), 2 * EVEN)
