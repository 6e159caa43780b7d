"""Detectors, their factory, and the quick way through a whole text."""
