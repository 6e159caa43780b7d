"""The English lexicon, and the network for punctuated English: `python -m recipes.english`."""
