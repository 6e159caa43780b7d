"""Follows the blocks of a Markdown text as it arrives, and passes their prose on.

The text is read in atoms, whatever the pieces are: an atom ends with a whitespace character, or
with a character of a script that has no spaces. So nothing downstream can depend on the pieces.
"""

import re
from collections.abc import Callable

from ..documents.markdown import FORMULA_ENDS
from ..documents.writer import WIDE_SET
from . import inline, lines
from .settings import CODE, MATH, TABLE
from .signs import VERDICT
from .tags import CHOOSING
from .unfenced import Unfenced, has_code, is_wording
from .units import Units

_LONGEST_ATOM = 2000
_ENDS_ATOM = rf"\s{WIDE_SET}"
_ATOM = re.compile(rf"[^{_ENDS_ATOM}]{{0,{_LONGEST_ATOM}}}[{_ENDS_ATOM}]|.{{{_LONGEST_ATOM + 1}}}")
_ATOM_END = re.compile(f"[{_ENDS_ATOM}]")
_LINE_ENDS = "\n\r\u2028\u2029"
#: A line that Markdown breaks, and whose last mark, if it has one, does not lead on to the next;
#: or one that ends with its verdict.
_HARD_BREAK = re.compile(rf"(?:[^\s,;:，、；：*_][*_]* {{2,}}|{VERDICT.pattern}[*_ ]*)\Z")
_ORNAMENT = re.compile(r"~+ ")  # perhaps, and then the word after it names no language
#: After "Your password is:", words in lower case are no command.
_NAMES_A_VALUE = re.compile(r"\b(?:is|are):\s*\Z")
#: A line that is still in doubt after so many characters is judged as it stands.
_LONGEST_LINE = 2000
#: A line with a bar, outside code and formulas, may be the header of a table up to this length.
_BAR, _LONGEST_HEADER = re.compile(r"[^`$\\|]*\|"), 300


class Blocks:
    """Reads one text. `_state` is the method that takes the next atom."""

    def __init__(self, units: Units, slices: inline.Inline, ordinals: bool) -> None:
        self._units, self._inline, self._ordinals = units, slices, ordinals
        self._state: Callable[[bool], None] = self._in_line_start
        self._partial = ""  # the atom that has begun
        self._held = ""  # a line in doubt, or a slice that is not whole
        self._tail = ""  # the last characters of the source
        self._at = self._line_at = 0  # the offsets of the end of the last atom, and of its line
        # Of the line of prose.
        self._quotes = 0
        self._alone = False  # whether it is a block by itself, as a heading is
        self._barred = False  # whether it waits for the next line to show if it is a table's header
        self._broken = False  # whether it ends a block
        # Of the paragraph or list.
        self._in_list = self._in_paragraph = self._in_indented = False
        self._highest = 0  # number of an item
        self._menu = False  # whether the last paragraph asks for a choice, so that numbers matter
        # Of a fence with no language, whose lines are said until one is code.
        self._bare, self._bare_at, self._bare_said = "", 0, False
        # Of a block that is skipped.
        self._skipping = ""  # its kind
        self._closer = ""
        self._line_ends = 0  # in a row
        self._depth, self._nests = 0, False  # of fences
        self._enclosed: list[tuple[int, str]] = []  # its atoms by offset, in case it never closes
        self._brief = {"-->"}  # the closers that are not awaited beyond a blank line
        self._unfenced = Unfenced()

    def feed(self, piece: str) -> None:
        """Read a piece."""
        text, at = self._partial + piece, 0
        if len(text) > _LONGEST_ATOM or _ATOM_END.search(piece):
            while atom := _ATOM.match(text, at):
                self._take(atom[0])
                at = atom.end()
        self._partial = text[at:]

    def finish(self) -> None:
        """End the text."""
        last, self._partial = self._partial + "\n", ""
        self._take(last)
        while self._enclosed:
            self._read_again()
        self._units.drain()

    def pause(self) -> None:
        """Release what very likely ends a sentence, even if no space has followed it yet."""
        text = self._held + self._partial
        if self._state == self._in_line_start:
            start = lines.line_start(text, self._highest, self._ordinals)
            reads = not self._needs_line(start, text)
            text = text[start.length :]
        else:
            reads = self._state == self._in_prose
        reads = reads and inline.is_whole(text + " ", False) and "://" not in self._partial
        if reads and text and self._units.ends_with(self._inline.spoken(text, 0).text):
            if partial := self._partial:
                self._partial = ""
                self._take(partial)
            self._say()
        self._units.pause()

    def _read_again(self) -> None:
        """A block was never closed, so only its first paragraph is taken to belong to it."""
        enclosed, self._enclosed, self._line_ends = self._enclosed, [], 0
        self._brief.add(self._closer)
        if lines.may_be_answer(self._closer, "".join(text for _, text in enclosed)):
            self._state = self._in_line_start
        for at, text in enclosed:
            if text:
                self._at = at
                self._take(text)

    def _take(self, atom: str) -> None:
        is_read = atom == "\n" and self._tail.endswith("\r")
        self._at, self._tail = self._at + len(atom), (self._tail + atom)[-12:]
        if not is_read:
            ended = atom[-1] in _LINE_ENDS
            self._held += atom[:-1] + "\n" if ended else atom
            self._state(ended)

    def _in_line_start(self, ended: bool) -> None:
        line = self._held = self._held.removeprefix("\ufeff")
        judged = ended or len(line) > _LONGEST_LINE
        if not judged and self._skipping == TABLE:
            return
        start = lines.line_start(line, self._highest, self._ordinals)
        rest = line[start.length :]
        if not judged and self._needs_line(start, line):
            return
        if self._in_paragraph and lines.is_ruler(rest.rstrip()):
            self._units.retract(self._line_at)  # a header without outer pipes
        self._units.resume()
        if self._broken:
            self._units.close()
        self._line_at, self._barred, self._broken = self._at - len(line), False, False
        self._highest = max(self._highest, start.number)
        if rest:
            goes_on = self._in_list and (start.indent > 0 or self._in_paragraph)
            self._in_list = start.item or goes_on
        if not judged or not self._skips(start, rest, ended):
            self._begin_prose(start, line)
            self._in_prose(ended)

    def _begin_prose(self, start: lines.Start, line: str) -> None:
        rest = start.box + line[start.length :]
        if start.heading or start.item or start.quotes > self._quotes:
            self._units.close()
        if "~" in self._bare or rest.rstrip().endswith(self._bare):
            self._bare = ""  # it was an ornament, or it ends with this line
        continued = self._in_paragraph and start.indent >= 4 and not self._in_list
        self._alone = (start.heading and not continued) or bool(self._bare)
        self._in_indented, self._quotes = self._is_indented(start), start.quotes
        self._skipping, self._in_paragraph, self._bare_said = "", True, True
        if start.number and self._menu:
            rest = line[line.index(str(start.number)) :]
        elif not self._in_list:
            self._menu = False
        self._unfenced.end()
        self._held, self._inline.before, self._state = rest, "", self._in_prose

    def _needs_line(self, start: lines.Start, line: str) -> bool:
        return (
            lines.is_doubtful(line[start.length :])
            or self._is_indented(start)
            or bool(self._bare)
            or self._skipping == TABLE
            or self._unfenced.needs(line.lstrip(), start.indent)
        )

    def _is_indented(self, start: lines.Start) -> bool:
        listed = self._in_list or (start.item and self._skipping != CODE)
        return start.indent >= 4 and not listed and (self._in_indented or not self._in_paragraph)

    def _skips(self, start: lines.Start, rest: str, ended: bool) -> bool:
        """Deal with a whole line, and say so, unless it is prose."""
        text = rest.rstrip()
        if not text:
            self._skip(lines.Skip(), "", ended)
            self._skipping = CODE if self._skipping == CODE else ""
        elif self._bare and text.startswith(self._bare) and not text.strip(self._bare[0]):
            self._bare = ""
            self._skip(lines.Skip(), rest, ended)
        elif "`" in self._bare and (has_code(text) if self._bare_said else not is_wording(text)):
            self._open_fence(lines.Fence(CODE, self._bare, ""), self._bare_at, self._bare_at + 3)
            self._held = rest
            self._in_fence(ended)
        elif text[0] not in self._bare and (fence := lines.fence(text)):
            at, is_text = self._at - len(rest), fence.language in ("text", "txt", "plaintext")
            if fence.kind == CODE and (is_text or not fence.language or _ORNAMENT.match(text)):
                self._bare, self._bare_at = fence.marker, at
                self._bare_said = is_text or bool(_NAMES_A_VALUE.search(self._inline.before))
                self._skip(lines.Skip(), rest, ended)
            else:
                self._open_fence(fence, at, at + len(text))
        elif self._is_code(start, text):
            self._inline.citations.note(text)
            self._skip(lines.Skip(CODE), rest, ended)
        elif lines.is_ornament(text):
            self._skip(lines.Skip(), rest, ended)
            self._in_paragraph = True
        elif skip := lines.skipped(text, self._skipping == TABLE):
            self._skip(skip, rest, ended)
        else:
            return False
        return True

    def _is_code(self, start: lines.Start, text: str) -> bool:
        if self._unfenced.takes(self._held.strip(), start.indent):
            return True
        is_apart = self._is_indented(start) or "~" in self._bare
        return is_apart and (has_code(text) or (self._skipping == CODE and not is_wording(text)))

    def _skip(self, skip: lines.Skip, rest: str, ended: bool) -> None:
        """Begin a block with `rest`, the last that has been read."""
        if skip.kind:
            at = self._at - len(rest)
            self._units.announce(skip.kind, at, at + len(rest.rstrip()))
        self._units.close()
        self._skipping = skip.kind if rest else self._skipping
        self._in_paragraph, self._quotes = False, 0
        self._held, self._closer, self._line_ends = rest[skip.opener :], skip.closer, 0
        self._state = self._in_skipped
        self._in_skipped(ended)

    def _in_skipped(self, ended: bool) -> None:
        """Until the closer, or else the end of the line. A blank line ends a formula or comment."""
        text, self._held, closer = self._held, "", self._closer
        found = text.lower().find(closer.lower()) if closer else -1
        if found >= 0:
            self._held, self._state = text[found + len(closer) :], self._in_prose
            self._skipping, self._enclosed, self._alone = "", [], True
            self._in_prose(ended)
            return
        self._line_ends = ended + (0 if text.strip() else self._line_ends)
        if closer and closer not in self._brief and self._skipping != MATH:
            self._enclosed.append((self._at - len(text), text))
        elif ended and (not closer or self._line_ends > 1):
            self._state = self._in_line_start

    def _open_fence(self, fence: lines.Fence, start: int, end: int) -> None:
        self._units.announce(fence.kind, start, end)
        self._unfenced.end()
        self._closer, self._depth, self._bare = fence.marker, 1, ""
        self._nests = fence.language in ("md", "markdown")
        self._held, self._skipping, self._in_paragraph = "", "", False
        self._state = self._in_fence

    def _in_fence(self, ended: bool) -> None:
        if not ended:
            self._held = self._held[-_LONGEST_LINE:]
            return
        line, self._held = self._held.lstrip(" \t>").rstrip(), ""
        self._inline.citations.note(line)
        if line.endswith(self._closer) and self._closer not in line.rstrip(self._closer[0]):
            self._depth -= 1
        elif self._nests and line.startswith(self._closer):  # models nest fences of one length
            self._depth += 1
        if not self._depth:
            self._state = self._in_line_start

    def _in_prose(self, ended: bool) -> None:
        text = self._held
        if "<" in text and (thought := lines.thought(text, self._inline.before)):
            at, skip = thought
            self._say(at)
            self._skip(skip, text[at:], ended)
        elif not ended:
            if len(text) > 2 * inline.LONGEST or inline.is_whole(text):
                self._say()
        elif len(text) >= inline.LONGEST or not inline.is_in_tag(text):
            self._end_prose(text)

    def _end_prose(self, text: str) -> None:
        """End a line with this slice, which may open a block."""
        word, at = text.rstrip(), self._at - len(text)
        if (fence := lines.fence(word)) and fence.language[:1].isalpha() and len(word.split()) == 1:
            self._open_fence(fence, at, at + len(word))
        elif word in FORMULA_ENDS:
            self._skip(lines.Skip(MATH, 2, FORMULA_ENDS[word]), text, True)
        else:
            if self._alone and not word.strip("#"):
                self._held = "\n"
            self._say()
            self._state, self._in_paragraph = self._in_line_start, not self._alone
            if not self._in_list and CHOOSING.search(self._inline.before):
                self._menu = True
            self._broken = bool(_HARD_BREAK.search(self._tail[:-1]))
            if self._alone or (self._broken and not self._barred):
                self._units.close()

    def _say(self, size: int | None = None) -> None:
        """Pass on the slice that is held, or so much of it."""
        text, at, self._held = self._held[:size], self._at - len(self._held), ""
        if text.strip() or "\n" in text or not self._inline.before[-1:].isspace():
            said = self._inline.spoken(text, at)
            self._inline.passed(text)
            self._barred = self._barred or bool(_BAR.match(text))
            if self._barred and self._at - self._line_at < _LONGEST_HEADER:
                self._units.defer(said)
            else:
                self._units.add(said)
