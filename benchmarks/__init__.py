"""Score and time spacy-sbd beside other splitters: `python -m benchmarks`."""
