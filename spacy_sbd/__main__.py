"""`python -m spacy_sbd` is the `spacy-sbd` command."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
