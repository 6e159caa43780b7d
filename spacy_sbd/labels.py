"""What the two thresholds make of a probability."""

BOUNDARY, NO_BOUNDARY, NO_OPINION = "boundary", "no boundary", "no opinion"


def label(probability: float, t0: float, t1: float) -> str:
    """A boundary from `t1` up, none below `t0`, and no opinion between the two."""
    if probability >= t1:
        return BOUNDARY
    return NO_BOUNDARY if probability < t0 else NO_OPINION
