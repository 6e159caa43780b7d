"""The first step: a string becomes a buffer of clean, classified characters."""
