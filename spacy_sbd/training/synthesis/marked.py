"""Changes to a whole text. It is marked: `‖` follows each sentence, so the labels move along."""

import re
from itertools import accumulate
from random import Random

from ...lexicon.language import Language
from ..corpus import END_SIGN
from ..corpus.document import Document

_PUNCTUATION = re.compile(r"(?<=\S)(\.{2,}|[.,;:!?\"”»)\]])(?=[\s‖.,;:!?\"”»)\]]|$)")
_CLITIC = re.compile(r"(?<=[\w.])(?:['’](?:s|re|ve|ll|d|m)|n['’]t)\b")
_OPENERS = re.compile(r"(?<!\S)([\"“„«(\[]+)(?=\S)")
_INITIALS = re.compile(r"(?<![\w.])(?:[^\W\d_]\.){2,}(?!\w)")


def mark(document: Document) -> str:
    """A document as marked text."""
    starts = (0, *document.ends)
    pieces = (document.text[a:b] for a, b in zip(starts, document.ends, strict=False))
    return "".join(piece.replace(END_SIGN, "|") + END_SIGN for piece in pieces)


def unmark(text: str) -> Document:
    """Marked text as a document."""
    pieces = text.split(END_SIGN)
    return Document.from_cuts("".join(pieces), accumulate(map(len, pieces)))


def wrap(line: str, width: int, random: Random, indent: str = "", hyphenate: bool = False) -> str:
    """Break a line at a width, starting each further line with `indent`."""
    margin = line[: len(line) - len(line.lstrip())]
    lines, length = [[margin]], len(margin)
    for word in line.split():
        room = width - length
        if len(word) - word.count(END_SIGN) > room and len(lines[-1]) > 1:
            if hyphenate and room > 4 and len(word) > 6 and word[:-1].isalpha():
                cut = random.randint(2, min(room - 1, len(word) - 4))
                lines[-1].append(word[:cut] + "-")
                word = word[cut:]
            lines.append([indent])
            length = len(indent)
        lines[-1].append(word)
        length += len(word) + 1 - word.count(END_SIGN)
    return "\n".join(start + " ".join(words) for start, *words in lines)


def wrapped(text: str, random: Random) -> str:
    """Hard-wrap every line, as an editor, a mail program or a typesetter would."""
    width = random.choice([random.randint(28, 60), random.randint(60, 80), random.randint(60, 110)])
    margin = random.choice(["", "", "", "", "", "", "  ", "    ", "       ", "> ", "> ", "# "])
    first, hanging = random.choice([("", "")] * 8 + [("    ", ""), ("", "  ")])
    hyphenate = random.random() < 0.15
    jitter = random.choice([0, 0, 0, 3, 6, 10])  # proportional type, or lines wrapped by eye
    lines = []
    for line in text.split("\n"):
        item = re.match(r"\s*(?:[-*•+]|\(?\w{1,3}[.)]) +", line)
        indent = " " * item.end() if item and random.random() < 0.7 else hanging
        rest = first + line
        while rest.strip():
            limit = width - random.randint(0, jitter)
            head, _, tail = wrap(rest, limit, random, "", hyphenate).partition("\n")
            lines.append(margin + head)
            rest = indent + tail.replace("\n", " ") if jitter else ""
            if not jitter and tail:
                lines += (margin + indent + more for more in tail.split("\n"))
        if not line.strip():
            lines.append("")
    return "\n".join(lines)


def ragged(text: str, random: Random) -> str:
    """Break lines by eye, as in a note or a subtitle: at any width, mostly before a plain word."""
    width, lines = random.randint(24, 70), [""]
    for word in text.split(" "):
        # After a short word, or on a long line, a capital does not suggest a heading above it.
        unfinished = len(lines[-1]) > 36 or re.search(r" [a-z]{1,3}$", lines[-1])
        plain = word[:1].islower() or (word[:1].isalnum() and unfinished)
        if plain and lines[-1] and len(lines[-1]) + len(word) > width * random.uniform(0.8, 1.2):
            lines.append(word)
        else:
            lines[-1] += " " + word
    return "\n".join(lines).strip()


def broken(text: str, random: Random) -> str:
    """Break a line once or twice, anywhere before a lower-case word."""
    gaps = [match.start() for match in re.finditer(rf"(?<![{END_SIGN}:]) (?=[a-z])", text[:140])]
    for gap in random.sample(gaps, min(len(gaps), random.choice([1, 1, 2]))):
        text = f"{text[:gap]}\n{text[gap + 1 :]}"
    return text


def tokenized(text: str, random: Random) -> str:
    """Put spaces around punctuation, as in a Doc built from words."""
    whole_abbreviations = random.random() < 0.7

    def space(match: re.Match[str]) -> str:
        inner = match[0] == "." and END_SIGN not in text[match.end() : match.end() + 3]
        return match[0] if inner and whole_abbreviations else " " + match[0]

    text = _CLITIC.sub(r" \g<0>", text)
    return _OPENERS.sub(lambda match: " ".join(match[0]) + " ", _PUNCTUATION.sub(space, text))


def requoted(text: str, random: Random, language: Language) -> str:
    """Replace straight double quotes with another style."""
    left, right = random.choice([*language.quotes, *language.quotes, ("'", "'"), ("``", "''")])
    return re.sub(r'(?<![^\s(\[])"', left, text).replace('"', right)


def restyled(text: str, random: Random, language: Language, recase: bool = True) -> str:
    """The text in a random one of the forms in which people save it. Most stay as they are."""
    if random.random() < 0.2:
        text = requoted(text, random, language)
    if random.random() < 0.04 and language.spaced:
        text = tokenized(text, random).replace('"', random.choice('""\''))
    if random.random() < 0.03:  # "U. S.", "e. g."
        text = _INITIALS.sub(lambda match: match[0].replace(".", ". ").rstrip(), text)
    case = random.random() if recase else 1
    return text.lower() if case < 0.2 else text.upper() if case < 0.32 else text
