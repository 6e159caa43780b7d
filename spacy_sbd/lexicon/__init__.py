"""What is known of words: part-of-speech counts, abbreviations and descriptors."""
