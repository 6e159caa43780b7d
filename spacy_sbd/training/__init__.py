"""Corpora, training and evaluation. Prediction imports none of this."""
