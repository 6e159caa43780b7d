"""Sentences from a speech recogniser's result: its schema, its spelling and its pauses."""
