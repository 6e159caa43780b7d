"""Sentences in text without punctuation, and their times."""

#: The file of a model's part for unpunctuated text.
UNPUNCTUATED = "unpunctuated.npz"
