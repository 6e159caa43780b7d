"""The third step: the words around a candidate become sorts and descriptors."""
