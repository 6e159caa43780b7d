"""How recognisers differ from edited text: in their mistakes, their case and their spaces."""

import numpy as np

from ...transcripts.features import CAPITALISED, STARTER
from .spelling import NOTHING

#: Marks that stand alone now and then, as they do in a Doc made from words.
STRAYS = {",": 0.6, "-": 0.1, "--": 0.1, "%": 0.1, "&": 0.1}
#: The share of runs in each style of case.
_STYLES = {"none": 0.8, "kept": 0.13, "names": 0.05, "first": 0.015, "every word": 0.005}


def misheard(
    words: np.ndarray, others: np.ndarray, strays: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Drop, repeat and replace words, and add marks. Returns each word's origin, and the words."""
    chances = random.random(len(words)) / random.uniform(0.01, 0.04)
    chances[0] = np.inf
    copies = np.where(chances < 1, 0, np.where(chances < 2, 2, 1))
    origins = np.repeat(np.arange(len(words)), copies)
    words, chances = words[origins], chances[origins]
    replaced = (chances >= 2) & (chances < 4)
    words[replaced] = others[random.integers(len(others), size=replaced.sum())]
    stray = (chances < 1.6) & np.append(False, np.diff(origins) == 0)
    words[stray] = random.choice(strays, stray.sum(), p=list(STRAYS.values()))
    return origins, words


def spaces(
    marks: np.ndarray, foreign: np.ndarray, phrased: bool, random: np.random.Generator
) -> np.ndarray:
    """Which characters follow a space: none, or those that open a phrase, or perhaps a word."""
    chances, (style, around) = random.random(len(marks)), random.random(2)
    following = np.append(foreign[1:], False)
    after = foreign | following if around < 0.3 else foreign & following
    if style < 0.07:  # between words, whose ends are not known here
        after |= (marks > NOTHING) | (chances < 0.5)
    elif style < (0.8 if phrased else 0.25):
        missed, stray = random.uniform(-0.3, 0.5), random.uniform(-0.05, 0.06)
        after |= np.where(marks > NOTHING, chances > missed, chances < stray)
    return np.append(False, after[:-1]) * CAPITALISED


def style_of(chance: float) -> str:
    """The style of case that a random number from 0 to 1 stands for."""
    for style, share in _STYLES.items():
        if (chance := chance - share) < 0:
            return style
    return "none"


def recased(
    shapes: np.ndarray, first: np.ndarray, style: str, random: np.random.Generator
) -> np.ndarray:
    """The shapes in one of the styles. `first` marks the words that open a sentence."""
    if style == "kept":
        return shapes
    if style == "every word":
        return np.maximum(shapes, CAPITALISED)
    result = np.zeros_like(shapes)
    if style == "names":
        names = (shapes != STARTER) & (~first | (random.random(len(shapes)) < 0.1))
        result[names] = shapes[names]
    if style == "first" or (style == "names" and random.random() < 0.3):
        result[0] = shapes[0]
    return result
