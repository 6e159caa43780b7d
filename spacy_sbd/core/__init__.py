"""Lexical analysis: marks, layout and the candidates for a boundary."""
