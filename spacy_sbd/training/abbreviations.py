"""Find abbreviations: in labelled text by their periods that end no sentence, in raw text by
how often they have a period at all. What stands around one suggests its class.
"""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..lexicon.abbreviations import CLASSES
from ..lexicon.lexicon import fold
from .corpus.document import Document
from .corpus.review import Answer

# A whole word of letters, which inner periods or hyphens may join.
_LETTERS = r"[^\W\d_]"
_WORD = rf"(?<![^\s(\[{{\"“„«‘*_—/])({_LETTERS}{{1,12}}(?:[.'’-]{_LETTERS}{{1,8}}){{0,5}})"
_PERIOD = r"\.(?=[\s,;:)\]\"”]|\Z)(?! \.)"
_DOTTED_WORD = re.compile(_WORD + _PERIOD)
_ANY_WORD = re.compile(rf"{_WORD}(?:({_PERIOD})|(?![\w.'’-]))")
_NEXT = re.compile(r"\.[)\]\"”]{0,3}\s{0,40}[(\[\"“„«‘]?(\S{0,12})")
_AFTER_NUMBER = re.compile(r"\d\s\Z")
_ROMAN = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})")

#: The chi-squared value for p = 0.001 at one degree of freedom.
SIGNIFICANT = 10.83
#: When the table of raw text's words grows past this, its rarer half is dropped.
MAX_WORDS = 200_000


@dataclass(slots=True)
class Usage:
    """How often a word was seen, and what stood around it when it had a period."""

    form: str = ""  #: as it was written, in small letters if it ever was
    seen: int = 0
    dotted: int = 0
    final: int = 0  #: periods that end a sentence or, in raw text, seem to
    capitalised: int = 0
    after_number: int = 0
    before_number: int = 0
    before_lower: int = 0  #: or before a comma or the like
    before_dotted: int = 0  #: before another short word with a period, as in a citation

    def observe(self, match: re.Match[str]) -> str:
        """Count the match's first group, a word with a period, and return the token after it."""
        text, word = match.string, match[1]
        following = _NEXT.match(text, match.end(1))[1]  # type: ignore[index]
        first = following[:1]
        self.form = max(self.form, word)
        self.dotted += 1
        self.capitalised += word[0].isupper()
        self.after_number += bool(
            _AFTER_NUMBER.search(text, max(match.start() - 2, 0), match.start())
        )
        self.before_number += first.isdigit() or first == "§"
        self.before_lower += first.islower() or first in (",", ";", ":")
        self.before_dotted += first.isupper() and "." in following[:6]
        return following

    def guess_class(self) -> str:
        """The class of `abbreviations.txt` that fits; `custom` if too little speaks for any."""
        most = 0.7 * self.dotted
        if self.after_number > most and self.before_number < most and not self.capitalised:
            return "unit"
        if self.before_number > most:
            return "numeric"
        if self.before_dotted + self.before_number > most:
            return "citation"
        if self.dotted >= 3 and not self.final:
            before_capital = self.dotted - self.before_number - self.before_lower
            if self.capitalised > most and before_capital - self.before_dotted > most:
                return "title"
            if self.capitalised < most and before_capital * 3 > self.dotted:
                return "inner"
        return "custom"

    def classes(self) -> tuple[str, ...]:
        """Its class, and `word` too if it is often written with no period."""
        return (self.guess_class(), *(["word"] if self.seen > 1.5 * self.dotted else []))


class Proposal(NamedTuple):
    """A likely abbreviation."""

    entry: str  #: with its period
    classes: tuple[str, ...]
    dotted: int  #: occurrences with a period
    seen: int  #: all occurrences
    score: float = 0.0  #: for raw text, the log-likelihood ratio G


def _proposal(usage: Usage, score: float = 0.0) -> Proposal:
    return Proposal(f"{usage.form}.", usage.classes(), usage.dotted, usage.seen, score)


def _longest_part(folded: str) -> int:
    return max(map(len, folded.split(".")))


def _is_label(folded: str, usage: Usage) -> bool:
    """Initials and Roman numerals are known by their shape, and are not worth an entry."""
    capitals = usage.capitalised * 2 > usage.dotted
    if len(folded) == 1:
        return capitals
    initials = capitals and len(folded) == 3 and folded[1] == "." and usage.dotted < 3
    return initials or bool(_ROMAN.fullmatch(folded))


def learn_abbreviations(
    documents: Iterable[Document], answers: Iterable[Answer], known: Callable[[str], object]
) -> list[Proposal]:
    """The words, not yet `known` in folded form, whose period mostly ends no sentence."""
    table: dict[str, Usage] = {}
    for match, final in _labelled_words(documents, answers):
        usage = table.setdefault(fold(match[1]), Usage())
        usage.seen += 1
        if final is not None:
            usage.observe(match)
            usage.final += final
    return [
        _proposal(usage)
        for folded, usage in sorted(table.items())
        if usage.dotted > 2 * usage.final
        # A stray period after a common or long word is a slip of the pen, or of the labels.
        and (usage.dotted >= 3 or (usage.dotted * 2 > usage.seen and _longest_part(folded) <= 5))
        and not _is_label(folded, usage)
        and not known(folded)
    ]


def _labelled_words(
    documents: Iterable[Document], answers: Iterable[Answer]
) -> Iterator[tuple[re.Match[str], bool | None]]:
    """Each word, and whether its period ends a sentence: None if it has no period."""
    for document in documents:
        for start, end in document.spans():
            for match in _ANY_WORD.finditer(document.text, start, end):
                if not match[2]:
                    yield match, None
                elif not _is_list_marker(match, start):
                    yield match, _closes(document.text, match.end(), end)
    for answer in answers:
        for match in _DOTTED_WORD.finditer(answer.text, max(answer.offset - 40, 0), answer.offset):
            if match.end() == answer.offset:
                yield match, answer.is_end


def _is_list_marker(match: re.Match[str], start: int) -> bool:
    return len(match[1]) == 1 and match.start() == start


def _closes(text: str, after: int, end: int) -> bool:
    """Whether no word stands between a period and the end of its sentence."""
    return end - after < 12 and not any(map(str.isalpha, text[after:end]))


def propose_abbreviations(
    texts: Iterable[str],
    known: Container[str] = (),
    min_count: int = 2,
    starters: Container[str] = (),
) -> list[Proposal]:
    """The likely abbreviations in unlabelled texts, the surest first.

    A word must be followed by a period more often than words in general, by Dunning's
    log-likelihood ratio. Some ordinary words are, too (`respectively`), so it must also be
    short and nearly always have its period, or its period must be followed by a number, a comma
    or a small letter more often than is usual. `known` holds folded entries to leave out.
    A word that is seen before one of the `starters` gets a class that can end a sentence.
    """
    table: dict[str, Usage] = {}
    words = 0
    for text in [texts] if isinstance(texts, str) else texts:
        for match in _ANY_WORD.finditer(text):
            words += 1
            if (usage := table.get(folded := fold(match[1]))) is None:
                if len(table) >= MAX_WORDS:
                    table = _commoner_half(table)
                usage = table[folded] = Usage()
            usage.seen += 1
            if match[2] and usage.observe(match).rstrip(",") in starters:
                usage.final += 1
    period_rate = (sum(usage.dotted for usage in table.values()) + 1) / (words + 20)
    # What follows the period of words that seldom have one shows how sentences start here.
    plain = [usage for usage in table.values() if usage.dotted * 2 < usage.seen]
    going_on = sum(usage.before_lower + usage.before_number for usage in plain)
    going_on_rate = (going_on + 1) / (sum(usage.dotted for usage in plain) + 20)

    proposals = []
    for folded, usage in table.items():
        if usage.dotted < min_count or folded in known or _is_label(folded, usage):
            continue
        score = _surprise(usage.dotted, usage.seen, period_rate)
        goes_on = usage.before_lower + usage.before_number
        inside = goes_on * 3 > usage.dotted and (
            _surprise(goes_on, usage.dotted, going_on_rate) >= SIGNIFICANT
        )
        always = usage.dotted >= 0.9 * usage.seen and usage.dotted >= 2 ** (
            _longest_part(folded) - 2
        )
        if score >= SIGNIFICANT and (always or (inside and usage.dotted * 4 >= usage.seen)):
            proposals.append(_proposal(usage, score))
    return sorted(proposals, key=lambda proposal: (-proposal.score, proposal.entry))


def _commoner_half(table: dict[str, Usage]) -> dict[str, Usage]:
    weights = Counter({word: usage.seen + usage.dotted for word, usage in table.items()})
    return {word: table[word] for word, _ in weights.most_common(len(table) // 2)}


def _surprise(hits: int, trials: int, rate: float) -> float:
    """The likelihood-ratio statistic G of a binomial count; 0 if it is no more than expected."""
    if hits <= trials * rate:
        return 0.0
    cells = ((hits, trials * rate), (trials - hits, trials * (1 - rate)))
    return 2 * sum(count * math.log(count / expected) for count, expected in cells if count)


def pairs(proposals: Iterable[Proposal]) -> list[tuple[str, str]]:
    """Proposals as (entry, class), the form that the `abbreviations` option takes."""
    return [(proposal.entry, name) for proposal in proposals for name in proposal.classes]


def format_entries(entries: Iterable[tuple[str, str]]) -> str:
    """(entry, class) pairs in the format of `abbreviations.txt`."""
    by_class: dict[str, list[str]] = {}
    for entry, name in dict.fromkeys(entries):
        by_class.setdefault(name, []).append(entry)
    return "".join(
        f"[{name}]\n{_wrap(' '.join(by_class[name]))}\n" for name in CLASSES if name in by_class
    )


def _wrap(text: str) -> str:
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def format_proposals(proposals: list[Proposal]) -> str:
    """An `abbreviations.txt` with an entry a line, and its evidence as a comment."""
    lines = ["# Proposed abbreviations. Delete the wrong ones; move any to a class that fits."]
    for name in CLASSES:
        if members := [proposal for proposal in proposals if name in proposal.classes]:
            lines += ["", f"[{name}]"]
            lines += [f"{p.entry:16} # a period {p.dotted} times of {p.seen}" for p in members]
    return "\n".join(lines) + "\n"
