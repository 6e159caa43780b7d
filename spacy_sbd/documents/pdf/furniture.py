"""Page numbers, and running heads and feet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from statistics import median

from .lines import Line, count_words

_EDGE = 6  # lines at the top or the bottom of a page that may be furniture
_NEAR = 4  # pages within which it comes again
_LONGEST = 160
_SHORTEST_PAGE = 12  # lines, where no form feed shows the pages
_DIGITS = re.compile(r"(?<!\d)\d{1,5}(?!\d)")
_NAMES_PART = re.compile(r"(?:[A-Z]{4,10} (?:\d{1,2}|[A-Z])|\w{1,2}(?:\.\d{1,2})+)\. [^a-z]{4,}\Z")
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|p\.) ?)?(?:\d{1,3}|(?-i:x{0,3}(?:ix|iv|v?i{1,3}|v)|x{1,3}))"
    r"(?: ?(?:/|of) ?\d{1,4})?[-–—\]) ]*",
    re.IGNORECASE,
)

#: What a line has in common with its like on other pages: the text before a number, how far that
#: number is from the page's index, and the text after it. None stands for any text.
_Key = tuple[str | None, int | None, str | None]


def without_furniture(lines: list[Line]) -> list[Line]:
    """The lines of the pages' bodies."""
    pages = [list(group) for _, group in groupby(lines, lambda line: line.page)]
    if len(pages) == 1:
        unwanted = _periodic(lines) | {e.start for e in (lines[0], lines[-1]) if _is_number(e)}
        return list(_without(lines, unwanted if len(lines) > 1 else set()))
    seen: defaultdict[_Key, set[int]] = defaultdict(set)
    for page in pages:
        for line in page[:_EDGE] + page[-_EDGE:]:
            for key in _keys(line):
                seen[key].add(line.page)
    found = [_at_edges(page, seen, len(pages)) for page in pages]
    if _is_first_foot(pages[0][-1], found[1:5]):
        found[0].append(pages[0][-1])
    _add_chapter_heads(pages, found)
    # Extractors also put furniture between the columns, and glue it to a hyphenated word.
    counts = Counter(key for some in found for key in {k for e in some for k in _exact_keys(e)})
    usual = [key for key, count in counts.most_common(8) if count >= max(len(pages) / 5, 2)]
    usual += _scattered(pages)
    body: list[Line] = []
    for page, furniture in zip(pages, found, strict=True):
        unwanted = {line.start for line in furniture}
        present = {key for line in furniture for key in _keys(line)}
        for key in dict.fromkeys(usual):
            if key not in present:
                _find_astray(page, key, unwanted)
        body += _without(page, unwanted)
    return body


def _add_chapter_heads(pages: list[list[Line]], found: list[list[Line]]) -> None:
    """A book's heads name the chapter and section in capitals, and may differ on every page."""
    heads = [
        (furniture, list(takewhile(lambda line: _NAMES_PART.match(line.text), page[:2])))
        for page, furniture in zip(pages, found, strict=True)
    ]
    if sum(bool(lines) for _, lines in heads) >= max(len(pages) / 3, 3):
        for furniture, lines in heads:
            furniture += lines


def _is_first_foot(line: Line, later: list[list[Line]]) -> bool:
    """Whether the first page's last line is made of the words of the next pages' furniture."""
    known = {word for some in later for other in some for word in other.text.split()}
    words = line.text.split()
    return not line.finished and 0.75 * len(words) <= sum(word in known for word in words) > 2


def _without(lines: Iterable[Line], unwanted: set[int]) -> Iterator[Line]:
    gap = False
    for line in lines:
        if line.start not in unwanted:
            yield replace(line, apart=True) if gap else line
        gap = line.start in unwanted


def _is_number(line: Line) -> bool:
    return len(line.text) < 30 and bool(_PAGE_NUMBER.fullmatch(line.text))


def _exact_keys(line: Line) -> list[_Key]:
    if len(line.text) > _LONGEST:
        return []
    text = " ".join(line.text.split())
    numbers = list(_DIGITS.finditer(text))
    keys: list[_Key] = [(text, None, "")]
    for match in numbers if len(numbers) < 9 else ():
        keys.append((text[: match.start()], int(match[0]) - line.page, text[match.end() :]))
    return keys


def _keys(line: Line) -> list[_Key]:
    """With those of a head that names its section, and so shares only its page number."""
    keys = _exact_keys(line)
    for before, distance, after in keys[1:]:
        if not before and (after or "").startswith(" "):
            keys.append(("", distance, None))
        elif not after and (before or "").endswith(" "):
            keys.append((None, distance, ""))
    return keys


def _at_edges(page: list[Line], seen: dict[_Key, set[int]], pages: int) -> list[Line]:
    """The lines that come again on nearby pages, taken from each edge inwards."""
    near = range(page[0].page - _NEAR, page[0].page + _NEAR + 1)

    def repeats(line: Line) -> bool:
        # Prose and code repeat by chance, so what looks like them needs more pages.
        if line.finished and line.text[0].islower() and not line.apart:
            return False  # it ends the sentence above it
        odd = line.finished or not line.text[0].isalnum() or line.text[0].islower()
        for key in _keys(line):
            needed = 3 if None in key[::2] else min(3, pages) if odd and key[1] is None else 2
            if sum(number in seen[key] for number in near) >= needed:
                return True
        return False

    found: dict[int, Line] = {}
    for edge in (page[:_EDGE], page[: -_EDGE - 1 : -1]):
        run: list[Line] = []
        for line, inner in zip(edge, [*edge[1:], None], strict=True):
            beside_number = not run and line.page and inner and _is_lone_head(line, inner)
            heads_page = beside_number and inner and edge[0] is page[0] and repeats(inner)
            if not (repeats(line) or (not run and _is_number(line)) or heads_page):
                break
            run.append(line)
        found |= {line.start: line for line in run}
    lines = list(found.values())
    if len(lines) == len(page) or len(lines) == 2 * _EDGE:  # the body itself is repeated
        return [e for e in lines if not e.finished and count_words(e.text) < 7 and _stands(e, page)]
    return lines


def _is_lone_head(line: Line, inner: Line) -> bool:
    return (
        _is_number(inner) and not line.finished and len(line.text) < 80 and line.text[0].isupper()
    )


def _stands(line: Line, page: list[Line]) -> bool:
    return _is_number(line) or (len(page) > 1 and (line is page[0] or line is page[-1]))


def _scattered(pages: list[list[Line]]) -> list[_Key]:
    """The keys of lines that stand alone once on most pages, wherever that is."""
    counts: Counter[_Key] = Counter()
    for page in pages:
        alone = [a for a, b in pairwise([*page, page[0]]) if a.apart and b.apart]
        keys = Counter(key for line in alone if not line.finished for key in _exact_keys(line))
        counts.update(key for key, count in keys.items() if count == 1)
    return [key for key, count in counts.most_common(4) if count >= max(0.7 * len(pages), 3)]


def _find_astray(page: list[Line], key: _Key, unwanted: set[int]) -> None:
    """Look in a page for furniture that is not at its edge, and take it out."""
    before, distance, after = key
    wanted = f"{before}{'' if distance is None else distance + page[0].page}{after}"
    if not any(map(str.isalnum, wanted)):
        return
    for line, following in zip(page[::-1], [None, *page[:0:-1]], strict=True):
        if line.start in unwanted or not line.text.endswith(wanted):
            continue
        closes = following is None or following.apart
        if line.text == wanted and (line.apart or closes or len(wanted) > 10):
            unwanted.add(line.start)
            return
        if closes and re.search(r"[^\W\d_]{2}\Z", line.text[: -len(wanted)][-2:]):
            line.text, line.cut = line.text[: -len(wanted)], True
            return


def _periodic(lines: list[Line]) -> set[int]:
    """In text without form feeds: the lines that come again at about the length of a page."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if len(line.text) <= _LONGEST and (line.text[0].isalnum() or _is_number(line)):
            groups[_DIGITS.sub("\0", line.text)].append(index)
    unwanted: set[int] = set()
    for template, members in groups.items():
        for chain in _chains(lines, members) if "\0" in template else [members]:
            gaps = [b - a for a, b in pairwise(chain)]
            if len(gaps) >= 2 and (usual := median(gaps)) >= _SHORTEST_PAGE:
                regular = sum(0.6 * usual <= gap <= 1.5 * usual for gap in gaps)
                covers = chain[-1] - chain[0] + 3 * usual >= 0.8 * len(lines)
                is_head = "\0" in template or not lines[chain[0]].finished
                if regular >= 0.7 * len(gaps) and covers and is_head and usual < 300:
                    unwanted.update(lines[index].start for index in chain)
    return unwanted


def _chains(lines: list[Line], members: list[int]) -> list[list[int]]:
    """Of lines that differ only in their numbers: those that are equal, or count up by 1 or 2."""
    if len({lines[index].text for index in members}) == 1:
        return [members]
    first = _DIGITS.findall(lines[members[0]].text)
    last = _DIGITS.findall(lines[members[-1]].text)
    place = next((i for i, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), 0)
    chains: dict[int, list[int]] = {}  # by their last number
    for index in members:
        number = int([*_DIGITS.findall(lines[index].text)[place:], 0][0])
        steps = (n for n in (number - 1, number - 2) if n in chains)
        last_number = next((n for n in steps if index - chains[n][-1] >= _SHORTEST_PAGE), None)
        chain = [] if last_number is None else chains.pop(last_number)
        chain.append(index)
        if len(chain) >= len(chains.get(number, ())):
            chains[number] = chain
    return list(chains.values())
