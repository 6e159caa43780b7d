"""Reproduces the tables of the two papers: `python -m recipes.papers --mirror DIR`."""
