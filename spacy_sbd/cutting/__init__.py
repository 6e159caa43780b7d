"""Where to cut what is too long: a sentence over `max_length`, or a text into chunks."""
