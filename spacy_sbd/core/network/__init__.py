"""The last step: the networks, in integers, judge the candidates."""
