"""The loop that chooses a transcript's cuts. `transcripts.cuts` makes its tables."""

import cython

if not cython.compiled:
    from ..text.memory import Int


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _held_between(value: Int, least: Int, most: Int) -> Int:
    """The nearest value in a range."""
    return least if value < least else most if value > most else value


def choose_cuts(
    scores: list, count: Int, length: Int, costs: list, shifts: list, sigmoid: list
) -> tuple:
    """The probabilities of the first `count` gaps, and the words since the last cut.

    A gap pays the highest of the `costs` of the stronger gaps just after it, and is shifted by the
    length of its sentence. The middle of `sigmoid` is for a score of 0, from which a gap is cut.
    """
    total: Int = len(scores)
    rivals: Int = len(costs)
    longest: Int = len(shifts) - 1
    middle: Int = len(sigmoid) // 2
    gap: Int
    later: Int
    if longest < 0 or not sigmoid:
        raise ValueError("a table is empty")
    probabilities = []
    for gap in range(min(count, total)):
        score: Int = scores[gap]
        cost: Int = 0
        for later in range(min(rivals, total - gap - 1)):
            rival: Int = scores[gap + 1 + later]
            if rival > score:
                price: Int = costs[later]
                cost = min(cost, price)
        length += 1
        shift: Int = shifts[_held_between(length, 0, longest)]
        score += cost + shift
        if score >= 0:
            length = 0
        probabilities.append(sigmoid[_held_between(score + middle, 0, len(sigmoid) - 1)])
    return probabilities, length
