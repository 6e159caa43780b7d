"""Forwards to the new home of these names."""
# ruff: noqa

from .scan.rules import *
