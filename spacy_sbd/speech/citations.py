"""Tells the marks of citations, which are not said, from keys, labels, indexes and lists."""

import re

from ..core.schema.categories import TAGS
from ..core.schema.marks import CLOSING_QUOTES, MARKS
from ..lexicon.priors import look_up
from ..model import LEXICON, Model
from ..offsets import Mapped
from .tags import CHOOSING

_SURE = re.compile(
    r"\[\^[^\s\]]+\]:?|\[(?i:(?:oai)?cit(?:e|ation))\b[^\]]*\]|【[^】]*†[^】]*】|\ue200[^\ue201]*\ue201"
    r"|(?:(?<=[^\W\d_]{5})(?![²³](?![⁰¹²³⁴-⁹]))|(?<=[^\W\d_][.,]))[¹²³⁴-⁹][⁰¹²³⁴-⁹]*"
)
_NUMBERS = re.compile(r"(?:[\[【][1-9]\d{0,2}(?: ?[,:–-] ?\d{1,3})*[\]】])+")
_CLAUSE_ENDS = tuple(MARKS + ",;，،\n")
#: The end of a word or a clause. A single letter is a variable.
_GLUED = re.compile(r"(?:[^\W_]{2}|[.,;!?)\"%]|[^\s\x00-\x7f（])[*_]*\Z")
_NAME = re.compile(r"(?<!\w)[A-Za-z_]\w*\Z", re.ASCII)
_CODED = re.compile(r"=|\w[_.(]\w+\Z|\b[a-z]{2,}[A-Z][a-z]\w*\Z")  # before an index
_LIST_NAME = re.compile(
    r"arg[sv]|arr|array|buf|buffer|cols?|elements|grid|items|keys|list|lst|matrix|names|numbers"
    r"|nums|rows?|str|tuple|vals|values|vec"
)
_VARIABLE = re.compile(r"\b(\w+)(?:\[(?:0|-1|[a-z])\]| = )")
_LAST_WORD = re.compile(rf"(?:([^\W\d_]{{4,}})|[.!?。%])[*_){CLOSING_QUOTES}]* \Z")
_ABBREVIATED = re.compile(r"(?<! et al)\. \Z")  # as in "Call ext. [204]."
#: No number is named or led up to by these, as it is by "gate" or "press".
_COMPLETE = [TAGS.index(tag) for tag in ("plural", "adverb", "adjective", "participle", "proper")]


class Citations:
    """Follows one text. Numbers in brackets are dropped only if they surely cite."""

    def __init__(self, model: Model) -> None:
        self._lexicon = model.lexicon if LEXICON in model.files else None
        self._cites = False  # whether the text has had a citation
        self._variables: set[str] = set()

    def note(self, source: str) -> None:
        """Learn the names of variables from prose or code."""
        if "[" in source or "=" in source:
            self._variables.update(_VARIABLE.findall(source))

    def removed(self, text: Mapped, before: str, after: str) -> Mapped:
        """Running text without its citations."""

        def numbers(match: re.Match[str]) -> str:
            lead = (before + match.string[: match.start()])[-60:]
            if self._is_citation(match[0], lead, match.string[match.end() :] + after):
                self._cites = True
                return ""
            return match[0].replace("][", "] [")

        return text.sub(_SURE, "").sub(_NUMBERS, numbers)

    def _is_citation(self, numbers: str, lead: str, rest: str) -> bool:
        closes, several = rest.startswith(_CLAUSE_ENDS), "][" in numbers
        if numbers[0] == "【" and not closes:
            return False
        if _GLUED.search(lead):
            name = word[0] if (word := _NAME.search(lead)) else ""
            if CHOOSING.search(lead[-8:]) or _CODED.search(lead) or name in self._variables:
                return False
            if not name or self._cites:
                return True
            return not _LIST_NAME.fullmatch(name) and (closes or several or numbers == "[1]")
        if CHOOSING.search(lead) or not (word := _LAST_WORD.search(lead)):
            return False
        is_after_end = not word[1] and (rest[:1] == "\n" or not _ABBREVIATED.search(lead))
        if several or (closes and (self._cites or is_after_end)):
            return True
        if not (closes and word[1]) or self._lexicon is None:
            return False
        return bool(look_up(self._lexicon, [word[1]]).fine[0, _COMPLETE].sum() > 0.5)
