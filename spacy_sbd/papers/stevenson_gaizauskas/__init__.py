"""Stevenson & Gaizauskas (2000), "Experiments on Sentence Boundary Detection"."""
