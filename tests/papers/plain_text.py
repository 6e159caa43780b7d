"""Sentences that open every training document, so that tests of plumbing can expect them back."""

SENTENCES = ["The firm hired two new managers last year.", "The board met on a rainy day."]
TEXT = " ".join(SENTENCES)
