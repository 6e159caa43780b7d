"""Forwards to the new home of these names."""
# ruff: noqa

from .schema.candidates import *
from .schema.keys import *
from .schema.limits import UNDECIDED

AT_MARK, AT_MISSING_SPACE, AT_LINE_BREAK, AT_SPACE, AT_STRUCTURE = range(5)
