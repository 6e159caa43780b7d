"""A language's words, stems and endings, and what is known of each before training."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from recipes.unpunctuated.languages.pieces import OPENS, Pieces
from spacy_sbd import arrays
from spacy_sbd.lexicon.lexicon import Lexicon
from spacy_sbd.training.transcripts.examples import Supply
from spacy_sbd.transcripts.affixes import LONGEST_AFFIX, LONGEST_RUN, Affixes
from spacy_sbd.transcripts.features import UNSPACED, describe

#: The most words; stems and endings that the text has; stems that it lacks, and names.
WORDS, STEMS, ENDINGS, UNSEEN, NAMES = 9000, 11_000, 4000, 2500, 2500
#: The same for a script without spaces: runs of characters that the text has, and that it lacks.
RUNS, UNSEEN_RUNS = 19_000, 2500
#: The kinds of rows.
WORD, STEM, ENDING = range(3)

_LEAST = 6  # uses of a word
_SHORT = 3  # letters of an ending that longer ones build on


class Table(NamedTuple):
    """The rows are those of `embed.words`, followed by those of `embed.affixes`."""

    entries: list[str]
    affixes: Affixes
    known: np.ndarray  #: for each row, the encoder's embedding and the priors

    @classmethod
    def of(cls, stored: dict[str, np.ndarray]) -> "Table":
        """From the stored arrays."""
        names = "vocabulary", "stems", "endings"
        entries, stems, endings = (arrays.to_strings(stored[name]) for name in names)
        return cls(entries, Affixes(stems, endings, bool(stored["characters"])), stored["known"])

    def kinds(self) -> np.ndarray:
        """The kind of each row."""
        sizes = len(self.entries) + 1, len(self.affixes.stems) + 1, len(self.affixes.endings)
        return np.repeat([WORD, STEM, ENDING], sizes)

    def shorter(self) -> np.ndarray:
        """For each row of the affixes, that of the short ending which it builds on, or 0."""
        endings, rows = self.affixes.endings, np.zeros(self.affixes.size, np.intp)
        for ending, row in endings.items():
            sizes = range(min(len(ending) - 1, _SHORT), 0, -1)
            rows[row] = next((endings[ending[-n:]] for n in sizes if ending[-n:] in endings), 0)
        return rows


def _used(words: Mapping[str, float], affixes: Iterable[str], stems: bool) -> list[str]:
    """The affixes that are the longest of some word, the most used first."""
    known, counts = set(affixes), Counter[str]()
    for word, count in words.items():
        affix = word[:LONGEST_AFFIX] if stems else word[1:][-LONGEST_AFFIX:]
        while affix and affix not in known:
            affix = affix[:-1] if stems else affix[1:]
        counts[affix] += count  # type: ignore[assignment]
    return [affix for affix, _ in counts.most_common() if affix]


def _of_words(tally: Mapping[str, float], entries: list[str], pieces: Pieces) -> Affixes:
    listed, heads, rare = set(entries), Counter[str](), Counter[str]()
    for word, count in tally.items():
        head, mark, rest = word.partition("'")
        heads[head + mark] += bool(rest)
        if word not in listed:
            rare[rest or word] += count  # type: ignore[assignment]
    letters = {letter for letter, _ in Counter("".join(entries)).most_common(45)}
    own = [p for p in pieces.rows if letters.issuperset(p.removeprefix(OPENS))]
    own = [piece for piece in own if len(piece) <= LONGEST_AFFIX]
    opening = [piece[1:] for piece in own if piece[0] == OPENS]
    # A stem that the encoder lacks is still worth a row if many rare words start with it.
    starts = Counter(word[:size] for word in rare for size in (5, 7) if len(word) > size)
    stems = _used(rare, [*opening, *(s for s, n in starts.items() if n >= 12)], True)[:STEMS]
    taken = listed.union(stems)
    others = [OPENS + stem for stem in opening if stem not in taken and len(stem) > 3]
    used = [OPENS + stem for stem in opening if stem in taken and len(stem) > 4]
    names = [piece for piece in others if pieces.capitalised[pieces.rows[piece]] > 0.95]
    names.sort(key=lambda piece: -pieces.frequency[pieces.rows[piece]])
    unseen = [piece[1:] for piece in (*pieces.alike(used, others)[:UNSEEN], *names[:NAMES])]
    ends = Counter(word[-size:] for word in rare for size in range(1, 5) if len(word) > size)
    short = [end for end, n in ends.most_common(ENDINGS // 3) if n >= 10]
    closing = [p.removeprefix(OPENS) for p in own if p[0] != OPENS or len(p) > 6]
    long = _used({word: min(count, 5) for word, count in rare.items()}, [*short, *closing], False)
    elided = [head for head, n in heads.items() if n >= 20]
    endings = list(dict.fromkeys([*short, *long]))[:ENDINGS]
    return Affixes(sorted({*elided, *stems, *unseen}), sorted(endings), False)


def _of_characters(supply: Supply, entries: list[str], pieces: Pieces) -> Affixes:
    listed = set(entries)
    own = [p for p in pieces.rows if 1 < len(p) <= LONGEST_RUN and re.match(UNSPACED, p)]
    ranks = Counter[str]()
    for size in range(2, LONGEST_RUN + 1):
        counts = supply.runs(size)
        ranks.update({run: n // 30 // (size - 1) ** 2 for run, n in counts.items() if n >= 30})
        ranks.update({piece: counts[piece] for piece in own if len(piece) == size})
    runs = [run for run, rank in ranks.most_common(RUNS) if rank]
    taken = set(runs)
    others = [piece for piece in own if piece not in taken and listed.issuperset(piece)]
    unseen = pieces.alike([piece for piece in own if piece in taken], others)[:UNSEEN_RUNS]
    return Affixes([], sorted([*runs, *unseen]), True)


def gather(supply: Supply, lexicon: Lexicon, pieces: Pieces) -> dict[str, np.ndarray]:
    """The arrays of a language's table. The priors are folded in, and never looked up again."""
    entries = supply.entries(2 if supply.characters else _LEAST, composed=True)
    if supply.characters:
        entries = [e for at, e in enumerate(entries) if at < 2500 or re.match(UNSPACED, e)]
        affixes = _of_characters(supply, entries, pieces)
    else:
        entries = entries[:WORDS]
        affixes = _of_words(supply.tally(composed=True), entries, pieces)

    def piece(*forms: str) -> str:
        return next((form for form in forms if form in pieces.rows), "")

    def known(found: list[str], words: Iterable[str]) -> np.ndarray:
        return np.hstack([pieces.known(found), 3 * describe(lexicon, {}, list(words)).features])

    entries.sort()  # which makes the file smaller
    words = known([piece(OPENS + entry, entry * supply.characters) for entry in entries], entries)
    stems = known([OPENS + stem for stem in affixes.stems], affixes.stems)
    guessed = (ending if supply.characters else f"qq{ending}" for ending in affixes.endings)
    endings = known([piece(ending, OPENS + ending) for ending in affixes.endings], guessed)
    none = np.zeros_like(words[:1])
    rows = np.vstack([none, words, none, stems, endings]).astype(np.float16)
    return {"vocabulary": arrays.from_strings(entries), **affixes.stored(), "known": rows}
