"""Training of the network for punctuated text."""
