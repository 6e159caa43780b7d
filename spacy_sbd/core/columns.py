"""Forwards to the new home of these names."""
# ruff: noqa

from .schema.descriptor import *
