"""Ways in which English prose is typed and printed, as changes to marked text."""

import re
from random import Random

from spacy_sbd.training.corpus import END_SIGN
from spacy_sbd.training.synthesis.marked import ragged, wrapped

_CODE_STYLES = (
    ("`{}`", "`{}`", "`{}()`", "`--{}`", "`{}.txt`", "`{}!`", "`{}.*`", "`{}.`", "`{}?`"),
    ("``{}``", "``{}``", "``{}()``", ":func:`{}`", "*{}*", "``{}.*``", "``.``", "``{}...``"),
    ("{}()", "{}_id", "{}(1)", "--{}", "-{}", "/usr/{}", "{}.conf", "get{Word}", "${}", "*{}"),
    ("<code>{}</code>", '<code class="{module}">{}</code>', '<a href="{module}.html">{}</a>'),
    ("{module}.{Word}", "{module}.{Word}", "{module}.{}()", "{module}.{Word}Error", "{module}"),
)


def dashed(text: str, random: Random) -> str:
    """Put a dash after some marks, with no space before it, as old novels do."""
    dash, space = random.choice(["--", "--", "—"]), random.choice(["", "", " "])

    def join(match: re.Match[str]) -> str:
        return dash + match[1] + space if random.random() < 0.5 else match[0]

    return re.sub(rf"(?:(?<=[a-z]{{4}}\.)|(?<=[?!]))({END_SIGN}?) (?=[\"“]?[A-Za-z])", join, text)


def coded(text: str, random: Random) -> str:
    """Make some words names from a program, as a manual has them: also first in a sentence."""
    styles = random.choice(_CODE_STYLES)
    words = re.findall(r"\b[a-z]{4,}\b", text) or ["name"]

    def dress(match: re.Match[str]) -> str:
        if random.random() > (0.3 if match[0][0].isupper() else 0.05):
            return match[0]
        word, made_up = match[0].lower(), random.choice(words)[:4] + random.choice(words)[-3:]
        return random.choice(styles).format(word, Word=word.title(), module=made_up)

    places = rf"(?<=[a-z]{{3}}\.{END_SIGN}\s)[A-Z][a-z]+(?= )|(?<= )[a-z]{{4,}}\b"
    return re.sub(places, dress, text)


def exclaimed(text: str, random: Random) -> str:
    """Put an exclamation mark in place of some commas, with no capital after it, as was usual."""
    commas = r"(?<=[a-z]{2})[,;](?= [a-z])"
    return re.sub(commas, lambda match: "!" if random.random() < 0.2 else match[0], text)


def roughened(text: str, random: Random) -> str:
    """Prose as it was typed or printed less tidily. Most stays as it is."""
    kind = random.random()
    if kind < 0.02:
        return dashed(text, random)
    if kind < 0.031:
        return re.sub(rf"(?<=[a-z]{{2}}[.?!]{END_SIGN}) (?=[A-Z])", "", text)
    if kind < 0.07:
        return wrapped(text, random)
    return ragged(text, random) if kind < 0.08 and "\n" not in text else text
