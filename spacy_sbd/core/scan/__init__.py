"""The second step: the text is cut into regions, and their candidates are found."""
