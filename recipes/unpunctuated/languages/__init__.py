"""The word networks of the languages other than English: trained together, then each by itself."""
