"""Seeded makers of texts that are hard to scan, and of ways to cut a text into pieces."""

import random
from itertools import pairwise

WORDS = [
    *["the", "cat", "sat", "and", "we", "went", "home", "so", "i", "said", "it's", "a", "x"],
    *["The", "He", "It", "I", "We", "Smith", "Éa", "Привет", "OK", "12", "1990", "3.5", "1,2"],
    *[
        "Mr.",
        "U.S.",
        "e.g.",
        "etc.",
        "J.",
        "1.",
        "2.",
        "a)",
        "b)",
        "&nbsp;",
        "end.",
        "Why?",
        "No!",
        "so,",
        "see:",
    ],
]
FRAGMENTS = [
    *".....!?…‼,;:-—*_~#>=/\\@|",
    *["...", ". . .", "?!", " .", " ?", ". ", ". The", ".The", ".the", ".'s", "? !"],
    *'"""\'\'“”„«»‘’‹›「」『』＂()()[]{}（）【】<`',
    *['."', '. "', '." ', ".)", ".”", ". »", "''", "``", ". ''", ".**", "?)."],
    *[".[1]", ".[12, 13]", "[citation needed]", ".[a b c", ".12", ".1,2", ".3–5", ".(4)", ".²"],
    *["😀", "👍🏽", "👩‍👩‍👧", "❤️", " 😀", ":)", " :-)", ";)", " :D", " :/", " <3", "\u200d"],
    *["<p>", "</p>", "<br>", "<br />", "</b>", "<sup>1</sup>", '<a href="x. Y">', "<a ", "</li>"],
    *["`a. B`", "[A. B](c.D)", "](", "http://a.b/C.Do?e=f", "www.Ab.Cd", "a@b.Co"],
    *["```", "\n```\n", "\n```py\n", "\n~~~\n", "~~~", "\n````", "\n| a. B | c |\n", "\n|", "|\n"],
    *["\n# ", "\n- ", "\n1. ", " • ", "•", "\n---\n", "\n===\n", "\n> "],
    *["你好", "。", "。", "！", "？", "です", "，", "।", "नमस्ते", "؟", "مرحبا", "።", "．", "\u037e"],
    *["\n", "\n", "\n", "\n\n", "\n  ", " \n", "\n \n", "\t", "  ", "\x0c", "\x0b", "\x1c"],
    *["\r", "\r\n", "\r\n\r\n", "\x85", "\u2028", "\u2029", "\ufeff", "\xa0", "\u202f", "\u3000"],
    *["\x00", "\x7f", "\ud800", "\udfff", "\u200b", "\u0301", "\U0010ffff"],
    *["\n>", "\n> > ", "\n>\n", "\n- ```\n", "\n1. ~~~~", "\n~~~~~~\n", "\n> ```", "---", "\ufdd0"],
    *[".--", ".—", '?--"', "$$", "\\[", "\\]", "\\begin{align}", "\\end{", " ' ", ". '", "&amp;"],
    *[
        "πού;",
        "է:",
        "ይս:",
        "ነው::",
        "፡፡",
        "\u200e",
        "\xad",
        "e\u0301",
        "\u1100\u1161",
        "\u11a8",
        "〕",
    ],
]
# Just around the bounds that the scanner has on what it reads.
RUNS = [3, 9, 17, 25, 31, 41, 47, 49, 61, 81, 101, 131, 199, 200, 201, 301, 405, 510, 1010, 2100]


def text(rng, size=40, runs=0.02):
    """About `size` words and fragments. Each text draws on a few kinds, so that they meet often."""
    fragments = rng.sample(FRAGMENTS, rng.choice([3, 8, 30, len(FRAGMENTS)]))
    wordy, spaced = rng.choice([0.2, 0.5, 0.8]), rng.choice([0.3, 0.7, 1])
    parts = []
    for _ in range(rng.randint(1, size)):
        if rng.random() < runs:
            part = rng.choice([" ", " ", "a", "a ", *fragments[:3]])
            parts.append(part * max(rng.choice(RUNS) // len(part), 1))
        elif rng.random() < wordy:
            parts.append(" " * (rng.random() < spaced) + rng.choice(WORDS))
        else:
            parts.append(rng.choice(fragments))
    return "".join(parts)


def texts(seed, count, size=40, runs=0.02):
    rng = random.Random(seed)
    return [text(rng, size, runs) for _ in range(count)]


def pieces(rng, text, longest=None):
    """The text in pieces of up to `longest` characters."""
    longest = longest or rng.choice([1, 3, 12, 100, 3000])
    cuts = [0]
    while cuts[-1] < len(text):
        cuts.append(cuts[-1] + rng.randint(1, longest))
    return [text[start:end] for start, end in pairwise(cuts)]
