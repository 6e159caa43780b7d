"""Find the sentences of raw text that label themselves, with no splitter's opinion.

A mark is settled by what the whole corpus shows of the words around it. `The` is hardly ever
capitalised in mid-sentence, so it opens one. An abbreviation ends sentences about as often as such
openers follow it, which tells how many of the names after it open one too: almost none after
`U.S.`, nearly all after `etc.`. A typescript's two spaces settle what is left. A sentence beside a
mark that stays in doubt is dropped.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy_sbd.lexicon.abbreviations import Classes
from spacy_sbd.lexicon.lexicon import fold

#: What follows a mark: a word that opens sentences, another capital, a digit, a small letter.
OPENER, NAME, NUMBER, LOWER, OTHER = range(5)
_DOUBT = 0.08  # a place is settled if at most this share of those like it go the other way

_GAP = re.compile(
    r"(?P<mark>[.?!…]+)(?P<closers>[\"'”’»)\]*_]*)"
    r"(?P<note>(?:\[\w{1,3}\])+|(?<=[a-z.)][.\"”])\d{1,3})?(?P<space>\s+)(?=(?P<next>\S+))"
)
_WORD = re.compile(r"[^\W_]+(?:[.'’-][^\W_]+)*")
_LAST_PART = re.compile(r"(?:[^\W_]+[.'’&])*[^\W_]+\Z")
_OPENING = "\"'“‘„«¿¡([*_"
_MARKER = re.compile(r"\W*(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[IVX]{1,5}|[ivx]{1,4})")
#: A sentence may end unseen here: at a mark before a dash, a lone mark, or a note set apart.
_HIDDEN_END = re.compile(r"[.?!][\"”’]?(?:—|--|–)\s?[\"“‘]?[A-Z]|[.?!] [”’)]|\. \.")
_GLUED = re.compile(r"[a-z)][.?!][\"”]?([A-Z][a-z]*)\b")
#: A speech tag may have any verb, but it is short, and more speech or nothing follows it.
_TAG = re.compile(r"[^.,]{0,30}[.,](?:\s[\"“]|\Z)")
_BARE_CAPITAL = re.compile(r"(?<=[\w)] )[A-Z][a-z]+")


class Gap(NamedTuple):
    """Whitespace after a mark."""

    match: re.Match[str]
    word: str  #: before the mark
    previous: str  #: the token before that
    following: str  #: the first word after the gap, with its period if it is an initial


def _gaps(paragraph: str) -> Iterator[Gap]:
    for match in _GAP.finditer(paragraph):
        *_, previous, token = (
            "",
            "",
            *paragraph[max(match.start() - 50, 0) : match.start()].split(" "),
        )
        last = _LAST_PART.search(token) if not token.isalpha() else None
        following = match["next"].lstrip(_OPENING)
        if found := _WORD.match(following):
            following = following[:2] if following[1:2] == "." else found[0]
        yield Gap(match, last[0] if last else token, previous, following)


class Labeller:
    """Counts a corpus, and then finds the known sentences of its paragraphs."""

    def __init__(
        self, paragraphs: Iterable[str], abbreviations: Classes, word_classes: Classes
    ) -> None:
        self._listed = abbreviations
        self._speech = {word for word, classes in word_classes.items() if "speech" in classes}
        tokens: Counter[str] = Counter()
        gaps: Counter[tuple[str, str, str]] = Counter()
        first: Counter[str] = Counter()
        for paragraph in paragraphs:
            tokens.update(paragraph.split()[1:])
            for gap in _gaps(paragraph):
                first[gap.following] += 1
                if gap.match["mark"] == "." and not gap.match["closers"]:
                    gaps[gap.word, gap.previous * (len(gap.word) == 1), gap.following] += 1
        self._seen: Counter[str] = Counter()  # by written form
        self._bare: Counter[str] = Counter()  # with no period after it
        quoted: Counter[str] = Counter()
        for token, count in tokens.items():
            if found := _WORD.search(token):
                self._seen[found[0]] += count
                self._bare[found[0]] += count * (token[found.end() : found.end() + 1] != ".")
                quoted[found[0]] += count * (found.start() > 0)
        self.openers = {
            word
            for word, count in first.items()
            if word[:1].isupper() and word[1:] == word[1:].lower() and "." not in word
            if count >= 4 and count > 6 * (self._seen[word] - count - quoted[word])
            if self._seen[word.lower()] * 4 > count
        }
        # "I" and "Mr" tell nothing by their capital, and are too common to count as names.
        common = {word for word, n in first.most_common(40) if word[:1].isupper() and n > 200}
        mute = common - self.openers
        self._after: dict[tuple[str, str], list[int]] = {}
        for (word, previous, following), count in gaps.items():
            for key in () if following in mute else self._keys(word, previous):
                self._after.setdefault(key, [0] * 5)[self._kind(following)] += count
        plain = [n for (word, _), n in self._after.items() if len(word) > 6 and word.islower()]
        totals = [sum(counts[kind] for counts in plain) + 1 for kind in range(5)]
        self._for_each_opener = [total / totals[OPENER] for total in totals]

    @staticmethod
    def _keys(word: str, previous: str) -> list[tuple[str, str]]:
        """What a word is counted as, the most exact first: `War I.` is not `John F.`."""
        if len(word) == 1 and word.isupper():
            return [("A", previous), ("A", " title" if previous[:1].isupper() else " other")]
        if word.isdecimal():
            return [("0" * min(len(word), 4), "")]
        return [(word, "")]

    def _kind(self, following: str) -> int:
        first = following[:1]
        if first.isupper():
            return OPENER if following in self.openers else NAME
        return LOWER if first.islower() else NUMBER if first.isdigit() else OTHER

    def is_ordinary(self, word: str) -> bool:
        """Whether a period after this word is surely not its own."""
        if not word[-1:].isalnum():
            return bool(word)
        if len(word) == 1 or word.isdecimal():
            return False
        after = self._after.get((word, ""), [0] * 5)
        dotted, goes_on = sum(after), after[LOWER] + after[NUMBER]
        if classes := self._listed.get(fold(word)):
            is_word = "word" in classes and word.islower() and self._bare[word] > 2 * dotted
            return is_word and 10 * goes_on < dotted
        if "." in word:
            return max(map(len, word.split("."))) > 3 or word[-1].isdigit()
        if 3 * goes_on > dotted:
            return self._bare[word] > 5 * dotted
        opens = after[OPENER] >= max(2, dotted / 3)
        return opens or len(word) > 6 or self._bare[word] >= max(dotted, 1) or not word.isalpha()

    def _by_company(self, gap: Gap, kind: int) -> bool | None:
        """Judge a doubtful period before a name or number by how often openers follow its like."""
        for key in self._keys(gap.word, gap.previous):
            after = self._after.get(key, [0] * 5)
            expected = self._for_each_opener[kind]
            if (after[OPENER] + 1) * expected < _DOUBT * after[kind]:
                return False
            if after[OPENER] >= 8 and after[kind] <= 1.6 * expected * after[OPENER] + 1:
                return True
            if after[OPENER] >= 2:
                return None
        classes = self._listed.get(fold(gap.word), ())
        expects = {"title", "inner"} if kind == NAME else {"numeric", "date", "inner"}
        return False if "word" not in classes and expects.intersection(classes) else None

    def _after_period(self, gap: Gap, kind: int, casual: bool) -> bool | None:
        word, following = gap.word, gap.following
        if self.is_ordinary(word):
            if kind != LOWER or casual:
                return True
            is_code = not following.replace("-", "").isalpha() or not following.islower()
            return True if is_code and word.isalpha() else None
        classes = self._listed.get(fold(word), ("word",))
        if kind == LOWER:
            if "." in word or (len(word) > 1 and "word" not in classes):
                return False
            return None if casual or word.isdecimal() or word == "I" else False
        if kind == OPENER:
            if classes in (("inner",), ("title",)):
                return False
            return None if word.isdecimal() and gap.previous[-1:] in ":;" else True
        return self._by_company(gap, kind)

    def _after_quotation(self, gap: Gap, kind: int, start: int) -> bool | None:
        """`"Why?" Tom asked` goes on, and `"Why?" Tom looked up at her` does not."""
        text, end = gap.match.string, gap.match.end()
        if kind == OPENER or gap.match["next"][0] in _OPENING:
            return True
        if kind == NAME and self._speech.intersection(_WORD.findall(text[end : end + 40])[1:3]):
            return False
        opened = max(text.rfind(quote, 0, gap.match.start()) for quote in '"“«„')
        is_whole = kind == NAME and (opened <= start or text[opened - 2] in ",:")
        return True if is_whole and not _TAG.match(text, end) else None

    def _after_exclamation(self, gap: Gap, kind: int, start: int, casual: bool) -> bool | None:
        """After `?` or `!`, and any quote or bracket that closes there."""
        closers = gap.match["closers"].strip("*_")
        if kind == LOWER:
            return (None if closers else True) if casual else False
        if not closers:
            may_be_name = gap.match["mark"] == "!" and gap.word.istitle() and gap.previous.islower()
            return None if may_be_name and kind != OPENER else True
        if closers[-1] in ")]":
            return True if kind == OPENER or gap.match.string[start] in "([" else None
        return self._after_quotation(gap, kind, start)

    def _judge(self, gap: Gap, start: int, casual: bool, typed: bool) -> bool | None:
        """Whether a sentence that began at `start` ends here; None if that is in doubt."""
        match, kind = gap.match, self._kind(gap.following)
        mark, text = match["mark"], match.string
        if kind == OTHER or not gap.word:
            is_section = match["next"][0] == "§" and not self.is_ordinary(gap.word)
            return False if is_section else None
        if mark == "." and _MARKER.fullmatch(text, start, match.start()):
            return False if kind <= NAME and not casual else None
        in_aside = text.count("(", start + 1, match.end()) > text.count(")", start, match.end())
        if in_aside and (kind == OPENER or mark != "." or self.is_ordinary(gap.word)):
            return None
        if typed and kind != LOWER and len(match["space"]) > 1:
            return True
        if mark.strip(".…"):
            return self._after_exclamation(gap, kind, start, casual)
        if mark != ".":
            return {OPENER: True, LOWER: None if casual else False}.get(kind)
        if match["closers"] and kind == LOWER:
            return None if casual or self.is_ordinary(gap.word) else False
        verdict = self._after_period(gap, kind, casual)
        if match["closers"]:
            return verdict or None
        return False if typed and verdict is None and kind != LOWER else verdict

    def _hides_an_end(self, sentence: str, casual: bool) -> bool:
        unmarked = _GLUED.findall(sentence) + (_BARE_CAPITAL.findall(sentence) if casual else [])
        return bool(_HIDDEN_END.search(sentence) or self.openers.intersection(unmarked))

    def label(self, paragraphs: Sequence[str], casual: bool = False) -> list[list[str]]:
        """The paragraphs of one document as known sentences. A dropped one parts its paragraph.

        In `casual` text a sentence may start with a small letter, or end with no mark.
        """
        gaps = [list(_gaps(paragraph)) for paragraph in paragraphs]
        plain = [g for found in gaps for g in found if g.match["mark"] == "." and len(g.word) > 4]
        typed = sum(len(gap.match["space"]) > 1 for gap in plain) > 0.97 * len(plain) > 10
        casual |= sum(gap.following.islower() for gap in plain) > 0.08 * len(plain) + 1
        runs: list[list[str]] = []
        for paragraph, found in zip(paragraphs, gaps, strict=True):
            runs.append([])
            start, sure = 0, True
            for gap in [*found, None]:
                verdict = self._judge(gap, start, casual, typed) if gap else True
                sure &= verdict is not None
                if verdict:
                    sentence = paragraph[start : gap.match.end() if gap else None]
                    if sure and not self._hides_an_end(sentence, casual):
                        runs[-1].append(" ".join(sentence.split()))
                    else:
                        runs.append([])
                    start, sure = start + len(sentence), True
        return [run for run in runs if run]
