"""Scores of a segmentation: against gold, against another corpus, and between annotators."""
