"""Subtitles that say everything twice, in two languages."""

import re
import unicodedata
from collections import Counter

from .cues import Cue
from .prose import Span

_NOT_LATIN = re.compile(r"[^\W\d_\0-\u02ff\u1e00-\u1eff]")
_WORD = re.compile(r"[^\W\d_]+")
_MOST, _SAMPLE = 0.7, 200  # a share of the cues, and how many are looked at
_FREQUENT, _FEWEST = 3, 8  # times that a word occurs, and such words


def by_language(cues: list[Cue], plain: dict[Span, str]) -> list[list[Cue]]:
    """The cues of each language, if most have one above and another below."""
    tall = [(plain[c.lines[0]], plain[c.lines[-1]]) for c in cues if len(c.lines) > 1]
    if len(tall) < max(_MOST * len(cues), 2):
        return [cues]
    tall = tall[:: 1 + len(tall) // _SAMPLE]
    (upper, lower), count = Counter((_script(a), _script(b)) for a, b in tall).most_common(1)[0]
    by_script = upper != lower and count >= _MOST * len(tall)
    if not (by_script or _share_no_words(tall)):
        return [cues]
    tracks: list[list[Cue]] = [[], []]
    for cue in cues:
        cut = (len(cue.lines) + 1) // 2
        if by_script and len(cue.lines) != 2:  # the cut that leaves the fewest lines astray
            scripts = [_script(plain[line]) for line in cue.lines[:9]]
            cut = min(
                range(len(scripts) + 1),
                key=lambda at: scripts[:at].count(lower) + scripts[at:].count(upper),
            )
        for track, lines in zip(tracks, (cue.lines[:cut], cue.lines[cut:]), strict=True):
            if lines:
                track.append(Cue(cue.start, cue.end, lines))
    return tracks


def _script(line: str) -> str:
    """The first script that is not Latin, whose names and terms stand in every other."""
    letter = _NOT_LATIN.search(line)
    name = unicodedata.name(letter[0], "").split(" ")[0] if letter else ""
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def _share_no_words(pairs: list[tuple[str, str]]) -> bool:
    """Whether the frequent words nearly all keep to the upper lines or to the lower ones."""
    upper, lower = (
        Counter(_WORD.findall(" ".join(lines).lower())) for lines in zip(*pairs, strict=True)
    )
    frequent = {word: count for word, count in (upper + lower).items() if count >= _FREQUENT}
    apart = [n for word, n in frequent.items() if 10 * min(upper[word], lower[word]) <= n]
    return len(apart) >= _FEWEST and sum(apart) >= _MOST * sum(frequent.values())
