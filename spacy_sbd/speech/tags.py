"""The tags that steer a voice: SSML, and the dialects of synthesisers, LiveKit and Pipecat.

They are lifted out before a slice is read as Markdown. One that is kept travels on as a single
private character, its stand-in, so that nothing can cut into it or take it for words.
"""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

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

    def within(self, text: str) -> Iterator[tuple[int, Tag]]:
        """The tag of each stand-in, with its place."""
        found = ((match.start(), self._found.get(match[0])) for match in STAND_IN.finditer(text))
        return ((at, tag) for at, tag in found if tag)

    def restore(self, text: str) -> str:
        """The text with tags in place of their stand-ins."""
        return STAND_IN.sub(lambda match: self._found.get(match[0], Tag("", 0)).text, text)

    def lift(self, text: str, start: int, before: str) -> str:
        """A text of the same length without tags, for a slice at offset `start` after `before`."""
        out, at = list(text), 0
        spans: list[str] = []  # the names of the pairs that this slice has opened

        def put(first: int, last: int, parts_words: bool = True, **facts: str | bool) -> None:
            if self._keep:
                mask, self._count = chr(_FIRST + self._count % _COUNT), self._count + 1
                self._found[mask] = Tag(text[first:last], start + last, **facts)  # type: ignore[arg-type]
            else:
                left = "".join(out[:first]).rstrip(PAD)[-1:]
                apart = _PARTED.match(left + text[last : last + 1])
                mask = " " if apart and (parts_words or not left.isalnum()) else PAD
            out[first:last] = mask.ljust(last - first, PAD)

        while match := _TAG.search(text, at):
            (first, at), kind = match.span(), match.lastgroup
            name, closer, literal = (match["name"] or "").lower(), "", kind == "literal"
            head = " ".join((name + (match["attributes"] or "")).split())
            inner = match["cue"] or match["words"] or match["name"] or ""
            is_cue = _is_cue(inner.lower() if kind == "cue" else inner, before + text[:first])
            if kind in ("span", "literal"):
                name = closer = _ENDS[match[0][0]]
                if spans[-1:] == [closer] == ["^^"]:
                    put(first, at, False, closes=spans.pop())
                    continue
            elif kind == "end" and spans[-1:] == [match[0]]:
                put(first, at, False, closes=spans.pop())
            elif kind == "point" or (kind == "entity" and self._in_ssml and self._keep):
                put(first, at)
            elif kind == "cue":
                labelled = text[first - 1 : first] == "]" or text[at : at + 1] == "["  # a link
                if is_cue or (self._keep and inner.islower() and not labelled):
                    put(first, at)
            elif name == "s" and not self._in_ssml:  # a sentence to SSML, so its words stay
                out[first:at] = " ".ljust(at - first, PAD)
            elif match["closing"]:
                if name not in ELEMENTS or self._is_ssml(name) or name in spans:
                    known = _PAIR.match(name + " ") or _LITERAL.match(name)
                    put(
                        first, at, name in ("p", "s"), closes=name, closer=match[0] if known else ""
                    )
                self._in_ssml = self._in_ssml and name != "speak"
            elif name in ELEMENTS and not (_NOT_HTML.match(head) or self._is_ssml(name)):
                if head == name and not match["void"] and _awaits(name, text[at:]):
                    _bare(out, text, first, at)
            elif match["void"] or _VOID.match(head):
                put(first, at)
            elif name:
                literal = bool(_LITERAL.match(head))
                if literal or _PAIR.match(head) or f"</{name}>" in text[at:].lower():
                    closer = f"</{match['name']}>"
                    self._in_ssml = self._in_ssml or name == "speak"
                elif is_cue and head == name:
                    put(first, at)
                elif head != name or (not before and text.strip() == match[0] and "\n" in text):
                    put(first, at, opens=name)
                else:
                    _bare(out, text, first, at)
            elif kind == "words":
                put(first, at) if is_cue else _bare(out, text, first, at)
            if closer:
                stop = text.lower().find(closer.lower(), at) if literal else -1
                put(first, at, literal, opens=name, closer=closer, lasts=not literal or stop >= 0)
                if stop >= 0 and "<" not in text[at:stop]:
                    out[at:stop] = text[at:stop].translate(HIDE)
                    at = stop + len(closer)
                    put(stop, at, closes=name)
                else:
                    spans.append(name)
        return "".join(out)

    def _is_ssml(self, name: str) -> bool:
        return name == "audio" or (self._in_ssml and name in ("p", "s"))


def is_unfinished(text: str) -> bool:
    """Whether what a tag in a slice is depends on a closer that has not come."""
    for match in _TAG.finditer(text):
        name = (match["name"] or "").lower()
        if name and not match["closing"] and not match["void"]:
            head = " ".join((name + match["attributes"]).split())
            unknown = head == name and not (_PAIR.match(head) or _VOID.match(head) or _is_cue(name))
            if (unknown or _LITERAL.match(head)) and _awaits(name, text[match.end() :]):
                return True
    span = _SPAN.search(text)
    return bool(span and (span[0][0] != "^" or text.count("^^") % 2))


def opens_with_tag(line: str) -> bool:
    """Whether a line starts with a tag that is surely a voice's."""
    head = line.lstrip("</").replace(">", " >")
    known = (kind.match(head) for kind in (_LITERAL, _PAIR, _VOID))
    return line.startswith("<<") or (line.startswith("<") and any(known))


def _awaits(name: str, rest: str) -> bool:
    return not _FORMATTING.fullmatch(name) and f"</{name}>" not in rest.lower()


def _is_cue(words: str, before: str = "") -> bool:
    if len(words.split()) > _LONGEST_CUE or KEY_NEXT.search(before[-20:]):
        return False
    return bool(_SOUND.search(words) or (_MOOD.search(words) and not before[-2:-1].isalnum()))


def _bare(out: list[str], text: str, first: int, last: int) -> None:
    """Words in angle brackets are said: a key, a blank to fill in, or a comparison."""
    left, right = text[first - 1 : first].isalnum(), text[last : last + 1].isalnum()
    spaces = (" " if left else PAD) + (" " if right else PAD)
    signs = "<>".translate(HIDE) if left and right else spaces
    out[first], out[last - 1] = signs[0], signs[1]
