"""spacy-sbd inside other frameworks. Each file stands alone."""
