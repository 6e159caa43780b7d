"""Palmer & Hearst (1994), "Adaptive Sentence Boundary Disambiguation"."""
