"""Other line breaks for marked text, in which `‖` follows each sentence."""

import re
from random import Random

from spacy_sbd.training.corpus.document import END_SIGN, ends_with_mark


def interrupted(text: str, random: Random) -> str:
    """Break lines early here and there, as a formula or a later edit does. Margins are kept."""
    share = random.choice([0.01, 0.03, 0.08])
    gaps = r"(?<=[^\W_]{2}) (?=[a-z])|(?<=,) (?=[a-z])|(?<= [a-z]{2}) (?=\w)"

    def interrupt(line: re.Match[str]) -> str:
        gap = "\n" + line[1]
        return line[1] + re.sub(gaps, lambda _: gap if random.random() < share else " ", line[2])

    return re.sub(r"(?m)^([ >]*)(.*)", interrupt, text)


def by_lines(text: str) -> str:
    """Give headings and the like their own line, and leave no blank line between paragraphs."""
    pieces = text.split(END_SIGN)
    for index in range(1, len(pieces) - 1):
        if "\n" in pieces[index][:3] or not ends_with_mark(pieces[index - 1]):
            pieces[index] = "\n" + pieces[index].lstrip()
    return END_SIGN.join(pieces)
