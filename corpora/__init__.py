"""What the recipes and the benchmarks share: the pinned corpora, and ways to learn from them."""
