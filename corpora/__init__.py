"""The pinned public corpora and the test sets, for the recipes and the benchmarks."""
