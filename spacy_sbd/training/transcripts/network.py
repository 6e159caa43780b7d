"""The word network in thinc, for training. `transcripts.network` runs its weights."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model, NumpyOps

from ...networks.window import WEIGHT_SCALE
from ...transcripts.features import CASES, FEATURES
from ...transcripts.network import EMBEDDING_SCALE, spread

#: For each block, how many words to the left and to the right it reads.
REACHES = ((1, 1), (2, 2), (4, 3), (8, 3), (1, 1))
#: Besides END and PAUSE, training predicts things that only serve to shape the hidden layers.
HINTS = 48
TARGETS = 8 + HINTS


class Inputs(NamedTuple):
    """Runs of words, end to end. Between two runs are rows that are not `present`."""

    rows: np.ndarray
    features: np.ndarray
    cases: np.ndarray
    present: np.ndarray  #: a column of ones and zeros


def build_word_network(
    entries: int,
    random: np.random.Generator,
    width: int = 64,
    hidden: int = 96,
    reaches: Sequence[Sequence[int]] = REACHES,
    dropout: float = 0.15,
) -> Model[Inputs, np.ndarray]:
    """A network from words to logits, with random weights, for a vocabulary of `entries` words."""

    def layer(name: str, forward: Callable, **params: tuple[float, tuple[int, ...]]) -> Model:
        values: dict[str, Any] = {
            key: random.standard_normal(shape, np.float32) * np.float32(deviation)
            for key, (deviation, shape) in params.items()
        }
        # NumPy's own BLAS is up to three times as fast as blis.
        return Model(name, forward, params=values, ops=NumpyOps(use_blis=False))

    embed = layer(
        "embed",
        _embed,
        words=(0.05, (entries + 1, width)),
        features=(0.3, (FEATURES, width)),
        cases=(0.1, (CASES, width)),
    )
    blocks = []
    for index, reach in enumerate(reaches):
        inner, outer = ((3 * width) ** -0.5, (3 * width, hidden)), (0.03, (hidden, width))
        blocks.append(layer(f"block{index}", _block, W=inner, b=(0, (hidden,)), V=outer))
        blocks[-1].attrs["reach"] = tuple(reach)
    output = layer("output", _output, W=(0.03, (width, TARGETS)), b=(0, (TARGETS,)))
    attrs = {"random": random, "dropout_rate": dropout}
    return Model("words", _forward, layers=[embed, *blocks, output], attrs=attrs, ops=embed.ops)


def _forward(model: Model, inputs: Inputs, is_train: bool) -> tuple[np.ndarray, Callable]:
    embed, *blocks, output = model.layers
    states, backprop_embed = embed(inputs, is_train)
    kept = inputs.present
    if is_train and (rate := model.attrs["dropout_rate"]):
        chances = model.attrs["random"].random(states.shape, np.float32)
        kept = (chances >= rate) * (kept / np.float32(1 - rate))
    states *= kept
    backprops = []
    for block in blocks:
        change, backprop_block = block(states, is_train)
        change *= inputs.present
        states += change
        backprops.append(backprop_block)
    logits, backprop_output = output(states, is_train)

    def backprop(d_logits: np.ndarray) -> Inputs:
        d_states = backprop_output(d_logits)
        for backprop_block in reversed(backprops):
            d_states *= inputs.present
            d_states += backprop_block(d_states)
        return backprop_embed(d_states * kept)

    return logits, backprop


def _embed(model: Model, inputs: Inputs, is_train: bool) -> tuple[np.ndarray, Callable]:
    words, features, cases = map(np.asarray, map(model.get_param, ("words", "features", "cases")))
    ops: Any = model.ops

    def backprop(d_states: np.ndarray) -> Inputs:
        for name, table, rows in (("words", words, inputs.rows), ("cases", cases, inputs.cases)):
            d_table: Any = np.zeros_like(table)
            ops.scatter_add(d_table, rows.astype(np.int32), d_states)
            model.inc_grad(name, d_table)
        model.inc_grad("features", inputs.features.T @ d_states)
        return inputs

    return words[inputs.rows] + inputs.features @ features + cases[inputs.cases], backprop


def _block(model: Model, states: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable]:
    """A convolution over three words, a ReLU, and a projection back to the width."""
    inner, bias, outer = map(np.asarray, map(model.get_param, "WbV"))
    left, right = model.attrs["reach"]
    wide = spread(states, left, right)
    hidden = wide @ inner
    hidden += bias
    hidden.clip(0, np.inf, out=hidden)

    def backprop(d_change: np.ndarray) -> np.ndarray:
        model.inc_grad("V", hidden.T @ d_change)
        d_hidden = d_change @ outer.T
        d_hidden *= hidden > 0
        model.inc_grad("W", wide.T @ d_hidden)
        model.inc_grad("b", np.ones(len(hidden), np.float32) @ d_hidden)
        before, d_states, after = (d_hidden @ part.T for part in np.split(inner, 3))
        d_states[:-left] += before[left:]
        d_states[right:] += after[:-right]
        return d_states

    return hidden @ outer, backprop


def _output(model: Model, states: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable]:
    matrix, bias = map(np.asarray, map(model.get_param, "Wb"))

    def backprop(d_logits: np.ndarray) -> np.ndarray:
        model.inc_grad("W", states.T @ d_logits)
        model.inc_grad("b", d_logits.sum(axis=0))
        return d_logits @ matrix.T

    return states @ matrix + bias, backprop


def _scale(name: str) -> int:
    return EMBEDDING_SCALE if name == "embed.words" else WEIGHT_SCALE


def export_weights(network: Model) -> dict[str, np.ndarray]:
    """The weights, rounded, as `WordNetwork` takes them."""
    stored = {"reaches": np.array([block.attrs["reach"] for block in network.layers[1:-1]])}
    for layer in network.layers:
        for param in layer.param_names:
            name, values = f"{layer.name}.{param}", np.asarray(layer.get_param(param))
            values = np.rint((values[..., :2] if layer.name == "output" else values) * _scale(name))
            small = name == "embed.words"
            stored[name] = values.clip(-127, 127).astype("i1") if small else values.astype("i2")
    return stored


def import_weights(
    stored: Mapping[str, np.ndarray], entries: int, random: np.random.Generator
) -> Model[Inputs, np.ndarray]:
    """A network that starts from exported weights. Any new entries start as the unknown word."""
    hidden, width = stored["block0.V"].shape
    network = build_word_network(entries, random, width, hidden, stored["reaches"].tolist())
    for layer in network.layers:
        for param in layer.param_names:
            name, values = f"{layer.name}.{param}", np.asarray(layer.get_param(param))
            known = stored[name] / _scale(name)
            values[...] = known[0] if name == "embed.words" else 0
            values[tuple(map(slice, known.shape))] = known
    return network
