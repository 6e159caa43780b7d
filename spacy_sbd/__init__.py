"""A sentence splitter that decides from prior part-of-speech probabilities."""
