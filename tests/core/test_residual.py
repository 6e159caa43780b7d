"""The word network's products: compiled or interpreted, in any pieces, they give the same."""

import numpy as np
import pytest

from spacy_sbd.core.network import dense, residual


def stack(dense, residual, seed, width, hidden, size, path=None):
    random = np.random.default_rng(seed)

    def layer(inputs, outputs):
        weights = random.integers(-size, size, (inputs, outputs), np.int16)
        bias = random.integers(-size * 99, size * 99, outputs, np.int32)
        return dense.Dense(weights, bias, path or dense.PATHS[-1])

    reaches = random.integers(1, [65, 9], (3, 2)).tolist()
    blocks = [(*reach, layer(3 * width, hidden), layer(hidden, width)) for reach in reaches]
    return residual.ResidualStack(blocks, layer(width, 5), 8)


@pytest.mark.parametrize("path", dense.PATHS)
@pytest.mark.parametrize(("width", "hidden"), [(1, 1), (7, 33), (64, 96), (2, 300)])
@pytest.mark.parametrize("size", [40, 32767])  # the second overflows and saturates
def test_any_pieces_give_what_the_interpreter_gives(interpreted, path, width, hidden, size):
    twins = interpreted("network.dense"), interpreted("network.residual")
    random = np.random.default_rng(width)
    for count in (0, 1, 64, 200):
        rows = random.integers(-size, size, (count, width), np.int16)
        expected = twins[1].ResidualRun(stack(*twins, count, width, hidden, size)).feed(rows, True)
        assert expected.shape == (count, 5)
        blocks = stack(dense, residual, count, width, hidden, size, path)
        assert np.array_equal(residual.ResidualRun(blocks).feed(rows, True), expected)
        run, cuts = residual.ResidualRun(blocks), np.sort(random.integers(0, count + 1, 20))
        found = [run.feed(piece, False) for piece in np.split(rows, cuts)]
        assert np.array_equal(np.concatenate([*found, run.feed(rows[:0], True)]), expected)


def test_what_does_not_fit_is_refused():
    good = stack(dense, residual, 0, 4, 6, 40)
    (left, right, inner, outer), *_ = good.blocks
    for block in ((0, right, inner, outer), (left, 65, inner, outer), (left, right, outer, inner)):
        with pytest.raises(ValueError, match="block 0"):
            residual.ResidualStack([block], good.output, 8)
    with pytest.raises(ValueError, match="at most 64 blocks"):
        residual.ResidualStack(good.blocks * 22, good.output, 8)
    with pytest.raises(ValueError, match="rows of 4 int16"):
        residual.ResidualRun(good).feed(np.zeros((3, 5), np.int16), True)
