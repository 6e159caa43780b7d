"""The recipe of `gaps.npz`: ends with no mark, in every language whose text shows them safe."""
