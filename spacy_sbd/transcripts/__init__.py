"""Sentences in text without punctuation, a limit on their length, and their times."""

#: The file of a model's part for unpunctuated text.
UNPUNCTUATED = "unpunctuated.npz"
