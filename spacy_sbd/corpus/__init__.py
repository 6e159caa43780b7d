"""`Document`, and the files that corpora come in."""
