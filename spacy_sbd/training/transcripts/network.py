"""The word network in thinc, for training. `networks.word` runs its weights."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model, NumpyOps

from ... import arrays
from ...networks.word import EMBEDDING_SCALE, EMBEDDINGS, OUTPUTS, WEIGHT_SCALE, needs_priors
from ...transcripts.affixes import Affixes
from ...transcripts.features import CASES, FEATURES

#: For each block, how many words to the left and to the right it reads.
REACHES = ((1, 1), (2, 2), (4, 3), (8, 3), (1, 1))
#: Besides the outputs, training predicts how near a word is to either end of its sentence.
SIDE_TASKS = 4


class Inputs(NamedTuple):
    """Runs of words, end to end. Between two runs are rows that are not `present`."""

    rows: np.ndarray
    features: np.ndarray
    cases: np.ndarray
    present: np.ndarray  #: a column of ones and zeros
    affixes: np.ndarray


def build_word_network(
    entries: int,
    random: np.random.Generator,
    width: int = 64,
    hidden: int = 96,
    reaches: Sequence[Sequence[int]] = REACHES,
    dropout: float = 0.15,
    outputs: int = OUTPUTS + SIDE_TASKS,
    affixes: Affixes | None = None,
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
        **({"affixes": (0, (affixes.size, width))} if affixes else {}),
    )
    embed.attrs.update(complete=0, forms=[], affixes=affixes)  # as the file has them
    embed.attrs["rest"] = affixes.stored() if affixes else {}  # of the file: not learned
    blocks = []
    for index, reach in enumerate(reaches):
        inner, outer = ((3 * width) ** -0.5, (3 * width, hidden)), (0.03, (hidden, width))
        blocks.append(layer(f"block{index}", _block, W=inner, b=(0, (hidden,)), V=outer))
        blocks[-1].attrs["reach"] = tuple(reach)
    output = layer("output", _output, W=(0.03, (width, outputs)), b=(0, (outputs,)))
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
    needed = needs_priors(inputs.rows, model.attrs["complete"])[:, None]
    described = inputs.features * needed
    tables = [("words", words, inputs.rows), ("cases", cases, inputs.cases)]
    if model.attrs["affixes"]:
        affixes = np.asarray(model.get_param("affixes"))
        tables += [("affixes", affixes, rows) for rows in (inputs.affixes * needed).T]

    def backprop(d_states: np.ndarray) -> Inputs:
        for name, table, rows in tables:
            if not model.has_grad(name):
                model.set_grad(name, ops.alloc2f(*table.shape))
            ops.scatter_add(model.get_grad(name), rows.astype(np.int32), d_states)
        if model.attrs["affixes"]:
            np.asarray(model.get_grad("affixes"))[0] = 0  # it stands for none
        model.inc_grad("features", described.T @ d_states)
        return inputs

    return sum((table[rows] for _, table, rows in tables), described @ features), backprop


def _spread(states: np.ndarray, left: int, right: int) -> np.ndarray:
    """Each row between those `left` before it and `right` after it; zeros beyond the ends."""
    count, width = states.shape
    wide = np.empty((count, 3, width), np.float32)
    wide[:left, 0] = wide[-right:, 2] = 0
    wide[left:, 0], wide[:, 1], wide[:-right, 2] = states[:-left], states, states[right:]
    return wide.reshape(count, 3 * width)


def _block(model: Model, states: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable]:
    """A convolution over three words, a ReLU, and a projection back to the width."""
    inner, bias, outer = map(np.asarray, map(model.get_param, "WbV"))
    left, right = model.attrs["reach"]
    wide = _spread(states, left, right)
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
    return EMBEDDING_SCALE if name in EMBEDDINGS else WEIGHT_SCALE


def rounded(
    weights: Mapping[str, np.ndarray],
    reaches: Sequence[Sequence[int]],
    complete: int,
    forms: Sequence[str],
) -> dict[str, np.ndarray]:
    """Named weights, and what goes with them, as `WordNetwork` takes them."""
    stored = {"reaches": np.array(reaches), "complete": np.array(complete)}
    for name, values in weights.items():
        kind = np.int8 if name in EMBEDDINGS else np.int16
        most = np.iinfo(kind).max
        stored[name] = np.rint(values * _scale(name)).clip(-most, most).astype(kind)
    return {**stored, "forms": arrays.from_strings(forms)}


def export_weights(network: Model) -> dict[str, np.ndarray]:
    """The weights of a network, rounded."""
    embed, *blocks, output = network.layers
    weights = {
        f"{layer.name}.{name}": np.asarray(layer.get_param(name))[
            ..., : OUTPUTS if layer is output else None
        ]
        for layer in network.layers
        for name in layer.param_names
    }
    reaches = [block.attrs["reach"] for block in blocks]
    stored = rounded(weights, reaches, embed.attrs["complete"], embed.attrs["forms"])
    return embed.attrs["rest"] | stored


def import_weights(
    stored: Mapping[str, np.ndarray], entries: int, random: np.random.Generator
) -> Model[Inputs, np.ndarray]:
    """A network that starts from exported weights. Any new entries start as the unknown word."""
    hidden, width = stored["block0.V"].shape
    reaches, outputs = stored["reaches"].tolist(), len(stored["output.b"])
    network = build_word_network(
        entries, random, width, hidden, reaches, outputs=outputs, affixes=Affixes.read(stored)
    )
    network.layers[0].attrs["rest"] = dict(stored)
    if "forms" in stored:
        forms = arrays.to_strings(stored["forms"])
        network.layers[0].attrs.update(complete=int(stored["complete"]), forms=forms)
    for layer in network.layers:
        for param in layer.param_names:
            name, values = f"{layer.name}.{param}", np.asarray(layer.get_param(param))
            known = stored[name] / _scale(name)
            values[...] = 0
            if name == "embed.words":
                values[:, : known.shape[1]] = known[0]
            values[tuple(map(slice, known.shape))] = known
    return network
