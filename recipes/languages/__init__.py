"""Every bundled language but English, from its corpora and the text files in its folder."""
