"""The text of every language but English: what training may read, and what is held back.

Translated news has a line for each English sentence, and a translator sometimes wrote two. The test
sets leave out a line that evidently holds several. What is evident is decided here, from the text
alone and without any splitter, so that the sets favour none and do not change with the models.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from random import Random

from corpora.documents import HELD_OUT, held_out
from corpora.sources import Sources
from spacy_sbd.training.corpus.conllu import Sentence, conllu_sentences
from spacy_sbd.training.corpus.document import SENTENCES_PER_DOCUMENT, Document

#: The name of the test set in which the language changes every few sentences.
MIXED = "mixed"
UNSPACED = ("ja", "yue", "zh")
#: Every third story of the news is held back: the same ones in all languages.
_EVERY = 3
_NTREX, _ERSATZ = "{}/lines-ntrex.txt.xz", "{}/news.txt.gz"
_THAI_TEST = "th/th_tud-ud-test.conllu.xz"
_LOST_STORY = {"th": 48}

_FULL_STOPS = "。।॥۔։።။។"
_QUESTIONS = "?!？！؟፧"
_TYPED_FULL_STOPS = {"hy": ":", "hyw": ":", "am": "፡:", "ti": "፡:", "pa": "|", "hi": "|"}
#: Ends of sentences that also stand inside them.
_OTHER_ENDS = {"el": ";\u037e", "bo": "།"}
_CLOSERS = "\"'”’“‘»«›‹)\\]」』）》\u200e\u200f"
#: Letters, and the signs that join them in the scripts of Asia and Africa.
LETTER = r"(?:[^\W\d_]|(?![^\W\d_])[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u07a6-\u07b0" + (
    r"\u0900-\u0963\u0981-\u0de3\u0e31-\u0e4e\u0eb1-\u0ecd\u0f71-\u0fbc\u102b-\u103e\u17b6-\u17d3"
    r"\u200c\u200d])"
)
_WORD = re.compile(rf"({LETTER}+)(\.(?= ))?")


def is_lower(character: str) -> bool:
    """Tell whether a letter is one that no sentence starts with. Georgian has no capitals."""
    return character.islower() and not "\u10d0" <= character <= "\u10ff"


class Ends:
    """The sentence ends that anyone would see in a language's text, given its abbreviations."""

    def __init__(self, code: str, lines: Iterable[str] = (), listed: Container[str] = ()) -> None:
        self._code, self._listed = code, listed
        self._stops = _FULL_STOPS + _TYPED_FULL_STOPS.get(code, "")
        strong = self._stops + _QUESTIONS + _OTHER_ENDS.get(code, "")
        self._final = re.compile(rf"[.…{strong}][\s{_CLOSERS}]*$")
        self._inner = re.compile(
            rf"([.{strong}]+)((?:[{_CLOSERS}]|\s»)*)(\s*)(?=(?:[—–-]\s)?[\"“„«»‘¿¡(「]?\s?(\w))"
        )
        #: Above zero for an ordinary word: one that ends lines, or mostly has no period.
        self._ordinary: Counter[str] = Counter()
        for line in lines:
            found = _WORD.findall(line.lower())
            for word, period in found:
                self._ordinary[word] += -4 if period else 1
            if found and line.endswith(f"{found[-1][0][-1]}."):
                self._ordinary[found[-1][0]] += 20

    def is_marked(self, sentence: str) -> bool:
        """Tell whether a sentence ends in a mark of the language."""
        return bool(self._final.search(sentence[-12:]))

    def split(self, line: str) -> list[str]:
        """Cut a line at its evident ends."""
        cuts = [match.end(2) for match in self._inner.finditer(line) if self._is_evident(match)]
        return Document.from_cuts(line, cuts).sentences()

    def doubts(self, sentence: str) -> Iterator[tuple[str, str]]:
        """Yield the token before each inner mark that may yet be an end, and that mark."""
        for match in self._inner.finditer(sentence):
            if match[3] and not is_lower(match[4]) and self._is_possible(match[1]):
                yield sentence[: match.start()].rpartition(" ")[2], match[1] + match[2]

    def _is_possible(self, marks: str) -> bool:
        unused = {"hy": ".", "hyw": ".", "th": ".", "bo": "།", "am": "፡:", "ti": "፡:"}
        return len(marks) > 1 or marks not in unused.get(self._code, "")

    def _is_evident(self, match: re.Match[str]) -> bool:
        marks, closers, space, following = match.groups()
        before = match.string[max(match.start() - 30, 0) : match.start()]
        if is_lower(following) or not self._is_possible(marks) or not before or "ល" in following:
            return False
        if marks == ".":
            word = re.split(r"[\s(\"“„«'’-]", before)[-1].lower()
            hangul = "가" <= word[-1:] <= "힣"
            letters = sum(map(str.isalpha, word)) * bool(_WORD.fullmatch(word))
            ordinary = hangul or letters > 6 or (letters > 2 and self._ordinary[word] > 0)
            ordinary &= word not in self._listed
            return bool(space and ordinary) and (following.isupper() or not closers)
        if "." in marks or (closers and not (marks[0] in self._stops and following.isupper())):
            return False
        return bool(space) or marks[0] in "。！？"


def has_marks(code: str) -> bool:
    """Tell whether a language's sentences end in a mark. In Thai a space is all there is."""
    return code != "th"


def separator(code: str) -> str:
    """Return what stands between two sentences."""
    return "" if code in UNSPACED else " "


def passages(sources: Sources, name: str) -> list[list[str]]:
    """Return the lines of each story or document of a `lines-` or `raw-` source."""
    text = re.sub(r" [ \u200e\u200f]*$", "", sources.text(name), flags=re.MULTILINE)
    blocks = text.strip().split("\n\n")
    return [[line.strip() for line in block.split("\n") if line.strip()] for block in blocks]


def _stories(sources: Sources, code: str, held: bool) -> list[list[str]]:
    stories = passages(sources, _NTREX.format(code))
    if code in _LOST_STORY:
        stories.insert(_LOST_STORY[code], [])
    return [s for index, s in enumerate(stories) if s and (index % _EVERY == 0) == held]


def main_source(sources: Sources, code: str) -> str:
    """Return the source of a language's main test set, the most independent one that it has."""
    names = sources.names(code)
    treebanks = [name for name in names if "-test.conllu" in name]
    own = _THAI_TEST if code == "th" else HELD_OUT.get(code, "")
    return next(
        n for n in (_ERSATZ.format(code), own, _NTREX.format(code), *treebanks) if n in names
    )


def _treebank(sources: Sources, name: str, held: bool) -> list[Sentence]:
    """The part of a treebank file that is, or is not, held back. An only file gives a third."""
    code = name.split("/")[0]
    sentences = list(conllu_sentences(sources.text(name), name))
    if name != main_source(sources, code):
        return [] if held else sentences
    cut = len(sentences) * 2 // 3 if len(sources.names(code)) == 1 else 0
    return sentences[cut:] if held else sentences[:cut]


def training_passages(sources: Sources, name: str) -> list[list[str]]:
    """Return what `passages` does, without the stories that are held back."""
    code = name.split("/")[0]
    return _stories(sources, code, False) if "ntrex" in name else passages(sources, name)


def training_treebank(sources: Sources, name: str) -> list[Sentence]:
    """Return the sentences of a treebank file that are not held back."""
    return _treebank(sources, name, False)


def held_back(sources: Sources, code: str) -> dict[str, list[Document]]:
    """Return a language's held-back texts by the name of their corpus, the main one first."""
    name, sets = main_source(sources, code), {}
    if name == _ERSATZ.format(code):
        sets["Ersatz"] = held_out(sources, code)
    elif name == HELD_OUT.get(code):
        sets["UD"] = held_out(sources, code)
    elif "conllu" in name:
        treebank = _treebank(sources, name, True)
        sets["UD"] = _documents(code, _single(code, [[s.text for s in treebank]]))
    if _NTREX.format(code) in sources.names(code):
        sets["NTREX"] = _documents(code, _news(sources, code))
    return sets


def _news(sources: Sources, code: str) -> list[str]:
    return _single(code, [story[1:] for story in _stories(sources, code, True)])


def _single(code: str, stories: list[list[str]]) -> list[str]:
    """The lines that end in a mark and do not evidently hold a second sentence."""
    lines = [line for story in stories for line in story]
    ends = Ends(code, lines)
    marked = (line for line in lines if ends.is_marked(line) or not has_marks(code))
    return [line for line in marked if len(ends.split(line)) == 1]


def _documents(code: str, lines: list[str]) -> list[Document]:
    size = SENTENCES_PER_DOCUMENT
    return [
        Document.join(lines[at : at + size], separator(code)) for at in range(0, len(lines), size)
    ]


def mixed(sources: Sources) -> list[Document]:
    """Return held-back news of all languages with marks, in shuffled runs of one to three lines."""
    random, runs = Random(0), []
    for name in sources.names(use="ship"):
        code = name.split("/")[0]
        if name == _NTREX.format(code) and has_marks(code):
            lines = _news(sources, code)
            starts = random.sample(range(0, len(lines), 3), 25)
            runs += [lines[start : start + random.randint(1, 3)] for start in starts]
    random.shuffle(runs)
    return _documents(MIXED, [line for run in runs for line in run])
