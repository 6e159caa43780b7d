"""Continued training of the window networks on informal and specialised kinds of text."""
