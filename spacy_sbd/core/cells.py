"""Forwards to the new home of these names."""
# ruff: noqa

from .schema.first_stage import *
