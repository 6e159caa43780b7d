"""The English model's part for unpunctuated text: a tuned encoder, distilled."""
