"""Every way to multiply gives the same integers."""

import numpy as np
import pytest

from spacy_sbd.core.network.dense import PATHS, Dense

SHAPES = [(1, 1, 1), (0, 4, 3), (7, 33, 31), (8, 64, 32), (67, 385, 112)]


def layer_and_rows(rows, inputs, outputs, largest):
    random = np.random.default_rng(inputs)
    weights = random.integers(-largest, largest, (inputs, outputs)).astype(np.int16)
    bias = random.integers(-largest, largest, outputs).astype(np.int32)
    return weights, bias, random.integers(-largest, largest, (rows, inputs)).astype(np.int16)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("largest", [9, 600, 32768])
def test_sums_are_exact_and_wrap_alike(interpreted, path, shape, largest):
    weights, bias, rows = layer_and_rows(*shape, largest)
    exact = (rows.astype(np.int64) @ weights.astype(np.int64) + bias).astype(np.int32)
    layer, twin = Dense(weights, bias, path), interpreted("network.dense").Dense(weights, bias)
    assert np.array_equal(layer(rows), exact)
    assert np.array_equal(twin(rows), exact)
    for shift, rectify in [(1, False), (8, False), (8, True)]:
        expected = twin.rounded(rows, shift, rectify)
        assert np.array_equal(layer.rounded(rows, shift, rectify), expected)


def test_halves_are_rounded_to_even():
    layer = Dense(np.ones((1, 1), np.int16), np.zeros(1, np.int32))
    rows = np.array([[-3], [-1], [1], [3], [5]], np.int16)
    assert layer.rounded(rows, 1)[:, 0].tolist() == [-2, 0, 0, 2, 2]


def test_what_does_not_fit_is_refused():
    weights, bias, rows = layer_and_rows(2, 4, 3, 9)
    with pytest.raises(ValueError, match="do not fit"):
        Dense(weights, bias[:2])
    with pytest.raises(ValueError, match="1 to 8192"):
        Dense(np.zeros((9000, 3), np.int16), bias)
    with pytest.raises(ValueError, match="rows of 4 int16"):
        Dense(weights, bias)(rows[:, :3])
