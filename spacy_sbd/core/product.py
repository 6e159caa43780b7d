"""The integer product of the networks, for arrays."""

from . import native

Dense = native.Dense
