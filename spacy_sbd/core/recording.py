"""Forwards to the new home of these names."""
# ruff: noqa

from .scan.recording import Candidates
from .scan.recording import RecordingScanner as Scanner
