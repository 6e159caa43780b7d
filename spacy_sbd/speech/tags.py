"""The tags that steer a voice: SSML, and the dialects of synthesisers, LiveKit and Pipecat.

They are lifted out before a slice is read as Markdown. One that is kept travels on as a single
private character, its stand-in, so that nothing can cut into it or take it for words.
"""

import re
import string
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core.schema.marks import UNSPACED_SET
from ..documents.elements import ELEMENTS

_FIRST, _COUNT = 0xF0000, 0xFFFE
STAND_INS = f"{chr(_FIRST)}-{chr(_FIRST + _COUNT - 1)}"
STAND_IN = re.compile(f"[{STAND_INS}]")
#: Noncharacters hide signs from the Markdown reader, and U+FEFF pads what has become shorter.
_TWINS = "".join(map(chr, range(0xFDD0, 0xFDF0)))
HIDE, SHOW = str.maketrans(string.punctuation, _TWINS), str.maketrans(_TWINS, string.punctuation)
PAD = "\ufeff"

_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>"']+?)"""
_TAG = re.compile(
    rf"""(?P<code>(?<!`)(`+)(?!`).*?\2|\\\(.*?\\\)|\\\[.*?\\\]|\\.|\]\([^()]*\)
      |\$\$?(?:[^\s$][^$]*(?<!\s)|\ [^$]*[=^_\\][^$]*)\$(?!\w))
    |(?P<point><<[a-z][\w '/-]*>>|\[\[[a-z][\w ':/-]*\]\](?!\()|<\d\d?[05]0(?:\.0)?>|<\#[\d.]+\#>
      |<phoneme:[^<>]+>|<\?xml[^<>]*>)
    |(?P<span><<[a-z][\w '/-]*:\ *(?=[^<>]+>>)|\^\^(?=[^\s^][^^]*\^\^))
    |(?P<literal>\bspell\((?=[^()]+\))|<<(?=[^<>|\s]+\|[^<>\s]+>>)|\{{(?=[a-zA-Z]*[012][a-zA-Z]\w*\}}))
    |(?P<end>>>|\^\^)|(?P<entity>&(?:amp|lt|gt|quot|apos);)
    |<(?P<closing>/?)(?P<name>[A-Za-z][\w:.-]*)(?P<attributes>(?:{_ATTRIBUTE})*)\s*(?P<void>/?)>
    |<(?P<words>[A-Za-z][^<>=@/]*)>
    |(?<![A-Za-z0-9_!])\[(?P<cue>[^\W\d_][^\W\d_]{{2}}[\w ,'’-]{{0,60}})\](?![(:])""",
    re.VERBOSE,
)
_PARTED = re.compile(rf"(?![{UNSPACED_SET}])[\w.,;:!?)][\w<\[]")  # by a tag that is dropped
_ENDS = {"<": ">>", "^": "^^", "s": ")", "{": "}"}
#: Pairs whose content is said sign by sign, or replaced; other pairs; and tags that stand alone.
_LITERAL = re.compile(r"(?:spell|say-as|phoneme|sub)\b|expr\b.*type=.spell")
_PAIR = re.compile(
    r"(?:speak|prosody|emphasis|expr|p|s|whisper|soft|loud|slow|fast|sing-song|singing|laugh-speak"
    r"|\w+-(?:intensity|pitch))(?![\w:-])|(?:voice|lang|w|token|audio|mstts:express-as) "
    r"|(?:amazon|google):"
)
_VOID = re.compile(
    r"break\b|(?:sound|speed|volume|mark|bookmark|mstts:silence) "
    r"|expr\b.*type=.(?:expression|break|sound)"
)
#: The elements in which a model reasons before it answers.
THOUGHT = re.compile("think|thinking|thought|reasoning")
#: SSML's elements that have namesakes in HTML.
_NOT_HTML = re.compile(r"sub alias|mark name|audio src")
#: HTML that is never a blank to fill in, as `<address>` and `<title>` may be.
_FORMATTING = re.compile(
    r"[abipu]|[bh]r|wbr|em|strong|span|div|[ou]l|li|d[ldt]|h\d|t[dhr]|blockquote|details|summary"
)
#: Words of a direction in brackets, as against a key or a blank to fill in: a sound, which may
#: stand anywhere, or a mood, which does not go on from a word as "pay [monthly]" does.
_SOUND = re.compile(
    r"\b(?:(?:laugh|chuckl|giggl|sigh|whisper|shout|paus|breath|inhal|exhal|gasp|cough|sniffl?|groan"
    r"|yawn|gulp|snort|sob|hum|cr[yi]|sing|hesitat|stammer|smil|scream)(?:e?s?|[bm]?ing|ter)"
    r"|throat|tsk|argh|applause|silence|lip-smack|tongue-click)\b"
)
_MOOD = re.compile(
    r"\b(?:accent|tone|excited|sarcastic|curious|happy|sad|angry|nervous|calm|cheerful|surprised"
    r"|frustrated|playful|sympathetic|[a-z]{4,}ly)\b"
)
_LONGEST_CUE = 4  # words
#: Words that lead up to a key or a choice, in the languages that voice agents speak most.
CHOOSING = re.compile(
    r"\b(?:press|dial|hit\b|tap\b|enter\b|type\b|keys?\b|button|choos|choice|select|pick\b|reply"
    r"|op[tczç][iç]?[oóã]|men[uüú]|number|drück|wähl|taste\b|appuy|tapez|touche|chois|puls[ae]\b"
    r"|marque\b|presion|eli[jg]|digit[ae]\b|prem[ai]\b|нажм|наб[еи]р)|[按押选選]",
    re.IGNORECASE,
)
KEY_NEXT = re.compile(rf"(?:{CHOOSING.pattern})\w* [\d*#]*\Z", re.IGNORECASE)
_SPAN = re.compile(r"(?:<<[a-z](?![^<>]*>>)|\^\^[^\s^]|\bspell\((?![^()]*\)))[^<>^]*\Z")

#: Of a pair: its name, what closes it, and whether its content is literal.
_Opener = tuple[str, str, bool]


class Tag(NamedTuple):
    """A tag as it was written."""

    text: str
    end: int  #: in the source
    opens: str = ""  #: the name of the pair that it opens
    closes: str = ""
    closer: str = ""  #: what closes the pair, if it surely is one
    lasts: bool = True  #: whether the pair goes on in the next unit, if it is still open


class Tags:
    """Lifts the tags out of the slices of one text, and remembers those that are kept."""

    def __init__(self, keep: bool) -> None:
        self._keep, self._count, self._in_ssml = keep, 0, False
        self._found: dict[str, Tag] = {}
        # Of the slice: its characters, its offset, and the names of the pairs that it has opened.
        self._out: list[str] = []
        self._start = 0
        self._opened: list[str] = []

    def within(self, text: str) -> Iterator[tuple[int, Tag]]:
        """The tag of each stand-in, with its place."""
        found = ((match.start(), self._found.get(match[0])) for match in STAND_IN.finditer(text))
        return ((at, tag) for at, tag in found if tag)

    def restore(self, text: str) -> str:
        """The text with tags in place of their stand-ins."""
        return STAND_IN.sub(lambda match: self._found.get(match[0], Tag("", 0)).text, text)

    def lift(self, text: str, start: int, before: str) -> str:
        """A text of the same length without tags, for a slice at offset `start` after `before`."""
        self._out, self._start, self._opened, at = list(text), start, [], 0
        while match := _TAG.search(text, at):
            read = self._element if match["name"] else self._dialect
            opener = read(match, before + text[: match.start()])
            at = self._open(match, *opener) if opener else match.end()
        return "".join(self._out)

    def _dialect(self, match: re.Match[str], lead: str) -> _Opener | None:
        """Deal with what is not XML, unless it opens a pair."""
        kind, text, (first, last) = match.lastgroup, match.string, match.span()
        if self._opened[-1:] == [match[0]]:
            self._put(match, False, closes=self._opened.pop())
        elif kind in ("span", "literal"):
            closer = _ENDS[match[0][0]]
            return closer, closer, kind == "literal"
        elif kind == "point" or (kind == "entity" and self._in_ssml and self._keep):
            self._put(match)
        elif kind == "cue":
            is_link = text[first - 1 : first] == "]" or text[last : last + 1] == "["
            may_be_cue = self._keep and match["cue"].islower() and not is_link
            if may_be_cue or _is_cue(match["cue"].lower(), lead):
                self._put(match)
        elif kind == "words" and _is_cue(match["words"], lead):
            self._put(match)
        elif kind == "words":
            self._bare(match)
        return None

    def _element(self, match: re.Match[str], lead: str) -> _Opener | None:
        """Deal with a tag of XML, unless it opens a pair. HTML is left to the Markdown reader."""
        name, head, rest = match["name"].lower(), _head(match), match.string[match.end() :]
        is_ssml = name == "audio" or (self._in_ssml and name in ("p", "s"))
        is_html = name in ELEMENTS and not is_ssml and not _NOT_HTML.match(head)
        # A sentence's tag must not strike out its words, and a thought's is no voice's.
        if (name == "s" and is_html) or (match["closing"] and THOUGHT.fullmatch(name)):
            self._replace(match, " ")
        elif match["closing"]:
            if not is_html or name in self._opened:
                known = _PAIR.match(name + " ") or _LITERAL.match(name)
                self._put(match, name in ("p", "s"), closes=name, closer=match[0] if known else "")
            self._in_ssml = self._in_ssml and name != "speak"
        elif is_html or THOUGHT.fullmatch(name):
            if head == name and not match["void"] and (not is_html or _awaits(name, rest)):
                self._bare(match)
        elif match["void"] or _VOID.match(head):
            self._put(match)
        elif _LITERAL.match(head) or _PAIR.match(head) or f"</{name}>" in rest.lower():
            self._in_ssml = self._in_ssml or name == "speak"
            return name, f"</{match['name']}>", bool(_LITERAL.match(head))
        elif head == name and _is_cue(match["name"], lead):
            self._put(match)
        elif head != name or (not lead and not rest.strip() and "\n" in rest):
            self._put(match, opens=name)
        else:
            self._bare(match)
        return None

    def _open(self, match: re.Match[str], name: str, closer: str, literal: bool) -> int:
        """Open a pair, and hide literal content from Markdown. Gives the offset to go on from."""
        text, at = match.string, match.end()
        end = re.compile(re.escape(closer), re.IGNORECASE).search(text, at) if literal else None
        self._put(match, literal, opens=name, closer=closer, lasts=not literal or bool(end))
        if not end or "<" in text[at : end.start()]:
            self._opened.append(name)
            return at
        self._out[at : end.start()] = text[at : end.start()].translate(HIDE)
        self._put(end, closes=name)
        return end.end()

    def _put(self, match: re.Match[str], parts_words: bool = True, **facts: Any) -> None:
        """Replace a tag with a stand-in, or drop it."""
        if self._keep:
            mask, self._count = chr(_FIRST + self._count % _COUNT), self._count + 1
            self._found[mask] = Tag(match[0], self._start + match.end(), **facts)
        else:
            left = "".join(self._out[: match.start()]).rstrip(PAD)[-1:]
            apart = _PARTED.match(left + match.string[match.end() : match.end() + 1])
            mask = " " if apart and (parts_words or not left.isalnum()) else PAD
        self._replace(match, mask)

    def _replace(self, match: re.Match[str], mask: str) -> None:
        self._out[match.start() : match.end()] = mask.ljust(len(match[0]), PAD)

    def _bare(self, match: re.Match[str]) -> None:
        """Words in angle brackets are said: a key, a blank to fill in, or a comparison."""
        text, (first, last) = match.string, match.span()
        left, right = text[first - 1 : first].isalnum(), text[last : last + 1].isalnum()
        spaces = (" " if left else PAD) + (" " if right else PAD)
        signs = "<>".translate(HIDE) if left and right else spaces
        self._out[first], self._out[last - 1] = signs[0], signs[1]


def is_unfinished(text: str) -> bool:
    """Whether what a tag in a slice is depends on a closer that has not come."""
    for match in _TAG.finditer(text):
        if match["name"] and not match["closing"] and not match["void"]:
            name, head = match["name"].lower(), _head(match)
            known = _PAIR.match(head) or _VOID.match(head) or THOUGHT.fullmatch(name)
            unknown = head == name and not known and not _is_cue(name)
            if (unknown or _LITERAL.match(head)) and _awaits(name, text[match.end() :]):
                return True
    span = _SPAN.search(text)
    return bool(span and (span[0][0] != "^" or text.count("^^") % 2))


def opens_with_tag(line: str) -> bool:
    """Whether a line starts with a tag that is surely a voice's."""
    head = line.lstrip("</").replace(">", " >")
    known = (kind.match(head) for kind in (_LITERAL, _PAIR, _VOID))
    return line.startswith("<<") or (line.startswith("<") and any(known))


def _head(element: re.Match[str]) -> str:
    """Its name in lower case, and its attributes."""
    return " ".join((element["name"].lower() + element["attributes"]).split())


def _awaits(name: str, rest: str) -> bool:
    return not _FORMATTING.fullmatch(name) and f"</{name}>" not in rest.lower()


def _is_cue(words: str, before: str = "") -> bool:
    if len(words.split()) > _LONGEST_CUE or KEY_NEXT.search(before[-20:]):
        return False
    return bool(_SOUND.search(words) or (_MOOD.search(words) and not before[-2:-1].isalnum()))
