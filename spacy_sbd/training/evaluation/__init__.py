"""Scores of a segmentation, given as offsets or as another corpus, against gold."""
