"""Marked text as people really type and wrap it."""

import re
from random import Random

from spacy_sbd.lexicon.language import Language
from spacy_sbd.training.corpus import END_SIGN as END
from spacy_sbd.training.synthesis import marked


def mistyped(text: str, language: Language, random: Random) -> str:
    """Now and then with missing spaces, missing capitals, or the marks of another keyboard."""
    kind = random.random()
    if language.cased and kind < 0.06:
        return re.sub(rf"(?<=[^\W\d]{{3}}[.?!]{END}) (?=[^\W\d])", "", text)
    if language.cased and kind < 0.2:
        start = rf"(?<=[^\W\d]{{5}}[.?!]{END} )\w"
        return re.sub(start, lambda first: random.choice([first[0], first[0].lower()]), text)
    if not language.spaced and kind < 0.12:
        text = text.replace(f"。{END}", random.choice("..．") + END)
        return text.replace(f"！{END}", f"!{END}").replace(END, END + random.choice(["", " "]))
    return text


def _wrapped_anywhere(text: str, random: Random) -> str:
    """Hard-wrap text that has no spaces. A line does not start with a mark."""
    width = random.choice([random.randint(4, 16), random.randint(18, 45), random.randint(30, 45)])
    line = rf"(?:[^\n{END}]{END}?){{{width}}}[。，、！？”」』）{END}]*(?=[^\n])(?![A-Za-z0-9])"
    return re.sub(line, "\\g<0>\n", text)


def varied(text: str, language: Language, random: Random) -> str:
    """The text as it is or, less often, wrapped or in one case."""
    kind = random.random()
    if kind < 0.35 and not language.spaced:
        return _wrapped_anywhere(text, random)
    if kind < 0.1:
        return marked.wrapped(text, random)
    if kind < 0.2 and language.cased:
        return text.lower() if kind < 0.17 else text.upper()
    return text
