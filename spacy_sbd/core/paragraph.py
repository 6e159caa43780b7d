"""The scan loop: from the events of one paragraph to its candidates."""

from typing import final

from .cleaning import Buffer
from .context import (
    AT_LINE_BREAK,
    AT_MARK,
    AT_MISSING_SPACE,
    AT_SPACE,
    AT_STRUCTURE,
    MARK_SORTS,
    UNDECIDED,
)
from .enclosures import formula_end, markup_end, pair_end
from .fences import DEEPEST_INDENT
from .found import CERTAIN, Found
from .grammar import DOUBTFUL_SORT, FULL_STOP_SORT, Grammar
from .heads import (
    head_end,
    is_dotted_name,
    is_inner,
    is_label,
    is_typed_mark,
    mark_sort,
    may_start_sentence,
    named_head_end,
)
from .horizon import Horizon
from .judge import UNSETTLED, Judge
from .lines import LINE_REACH, NEXT_LINE_REACH, underline_end
from .lists import LONGEST_MARKER, next_marker
from .primitives import Chars, Flag, Int, Store, fallible, native, native_class, starts_with
from .runs import index_in, run_of, run_until, strip_end
from .table import same_chars
from .tails import dash_end, loose_quote_end, tail_end
from .traits import (
    BLANK,
    BULLET,
    CLOSER,
    END,
    INLINE_SPACE,
    MARK,
    NOTABLE,
    OPENER,
    QUOTE,
    SOLID,
    SPACE,
    STRONG,
    UPPER,
    WORDLIKE,
    has,
)
from .window import Window

#: No more trailing whitespace than this is looked through for the end of a line's text.
TRAILING_REACH: Int = 200
_SPACES_BEFORE_BREAK: Int = 40
_LONGEST_STARTER: Int = 31
#: What an event gives in place of its end, when it must wait for more text.
_WAIT: Int = 0
_GLUED_SORT: Int = MARK_SORTS.index("glued")
_BREAK_SORT: Int = MARK_SORTS.index("line break")
_SPACE_SORT: Int = MARK_SORTS.index("space")


@final
@native_class
class Paragraph:
    """The state of the scan of one paragraph. Positions are in the scanner's buffer."""

    grammar: Grammar
    buffer: Buffer
    window: Window
    horizon: Horizon
    judge: Judge
    found: Found
    position: Int  #: where the search for events goes on
    limit: Int  #: no event that ends beyond this is taken
    stop: Int
    closed: Flag  #: whether the paragraph ends at `stop`
    proposed: Int  #: the end of the last candidate
    protected: Int  #: no candidate ends before this
    underline: Int  #: the end of the latest heading's
    last: Int  #: the last candidate's offset in the clean text
    marker: Store  #: of the next item, if the paragraph opens a list
    marker_size: Int  #: -1 until the paragraph's start has been read

    def __init__(self, grammar: Grammar, buffer: Buffer) -> None:
        self.grammar, self.buffer, self.window = grammar, buffer, Window(grammar)
        self.horizon, self.marker, self.last = Horizon(), Store(LONGEST_MARKER), 0

    @native
    def reset(self, start: Int) -> None:
        """Start a paragraph."""
        self.position = self.proposed = self.protected = self.underline = start
        self.marker_size, self.horizon.fruitless, self.horizon.searched = -1, False, start
        self.window.reset(self.buffer.store.chars, start)

    @native
    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.position -= dropped
        self.proposed -= dropped
        self.protected -= dropped
        self.underline -= dropped
        self.horizon.searched -= dropped
        self.window.shift(dropped)

    @fallible
    def scan(self, stop: Int, closed: Flag) -> Int:
        """Judge the candidates before `stop` whose windows have arrived."""
        text = self.buffer.store.chars
        self.limit, self.stop, self.closed = stop, stop, closed
        if not closed:
            wanted = 1 if self.grammar.hasty else 3
            self.limit = self.horizon.find(text, self.position, stop, wanted, self.grammar.alone)
        if self.limit > self.position:
            hidden, text[stop] = text[stop], END
            self._take_events(text)
            text[stop] = hidden
        return 0

    @fallible
    def _take_events(self, text: Chars) -> Int:
        at, limit = self.position, self.limit
        if self.marker_size < 0:
            self.marker_size = next_marker(text, self.window.first, self.marker.chars)
        while True:
            wanted = NOTABLE | BLANK if self.marker_size else self.grammar.notable
            while at < limit and not has(text[at], wanted):
                at += 1
            if at >= limit:
                after = _WAIT
            elif has(text[at], UPPER):
                after = self._capital(text, at)
            else:
                after = self._take_event(text, at)
            if after == _WAIT:
                self.position = min(at, limit)
                return 0
            at = after

    @fallible
    def _take_event(self, text: Chars, at: Int) -> Int:
        """Deal with a notable character, and say where the search goes on."""
        char = text[at]
        if char == "\n":
            return self._bare_line(text, at)
        if char == " ":
            return self._space(text, at)
        head, named = head_end(text, at), self.grammar.named_sort(char)
        if head and not has(char, MARK) and char in ":;<":
            named = 0  # an emoticon or a tag
        elif not head and not has(char, MARK):
            if not named and not self.grammar.legacy and is_typed_mark(text, at):
                named = FULL_STOP_SORT
            head = named_head_end(text, self.window.first, at) if named else 0
        if head:
            return self._mark(text, at, head, named)
        single_quote: Flag = char in "'‘" and not has(text[at - 1], SOLID)
        if single_quote or has(char, QUOTE | OPENER | CLOSER) or char in "`<$":
            return self._open_or_close(text, at)
        spaced: Flag = text[at - 1] == " " and text[at + 1] == " "
        if char == "→" and not self.grammar.legacy:  # it mostly joins, as in `ice → water`
            item = self.window.item_start
            spaced = spaced and at - item < LINE_REACH and text[item] == char
        if has(char, BULLET) and spaced and has(text[at - 2], SOLID):
            self._propose_before(text, at)
        return at + 1

    @fallible
    def _capital(self, text: Chars, at: Int) -> Int:
        """A word that often starts a sentence may follow one whose mark is missing."""
        before, self.window.memory.last_capital = text[at - 2], at
        if text[at - 1] != " " or not has(text[at], self.grammar.capital):
            return at + 1
        if not (has(before, WORDLIKE) or before in ':)]"”%*—–-'):
            return at + 1
        after = run_of(text, at, WORDLIKE, _LONGEST_STARTER)
        if self.grammar.starters.find(text, at, after) >= 0:
            if after > self.limit:
                return _WAIT
            if not self._opens_item(text, at):
                self._propose_before(text, at)
        return max(after, at + 1)

    @fallible
    def _space(self, text: Chars, at: Int) -> Int:
        """It may precede the next item of a list, or be all that a language has for a mark."""
        item, size = at + 1, self.marker_size
        if not has(text[at - 1], SOLID):
            return item
        if size and same_chars(self.marker.chars, 0, text, item, size):
            self.marker_size = next_marker(text, item, self.marker.chars)
            self.window.item_start = item
            self._propose_before(text, item)
        elif self.grammar.marked_by_spaces:
            after = run_of(text, at, INLINE_SPACE, _SPACES_BEFORE_BREAK)
            if after > self.limit:
                return _WAIT
            if has(text[after], SOLID) and not has(text[after], MARK | CLOSER):
                self._propose(text, AT_SPACE, DOUBTFUL_SORT, at, at, after, False)
        return item

    @native
    def _open_or_close(self, text: Chars, at: Int) -> Int:
        """Follow a quote, bracket or the like, and protect what must not be cut."""
        char, first = text[at], self.window.first
        opens = self.window.pairs.opens(text, at, first, self.grammar.opening_quotes.chars)
        if opens and at >= self.protected:
            end = formula_end(text, at, self.closed)
            if not end:
                end = markup_end(text, at, self.closed)
            if not end and index_in(self.grammar.kept_whole.chars, char) >= 0:
                end = pair_end(text, at, self.stop, self.closed)
            if end == UNDECIDED:
                return _WAIT
            self.protected = end if end else self.protected
        self.window.pairs.follow(text, at, opens, at - self.proposed <= 2)
        return at + 1

    @fallible
    def _bare_line(self, text: Chars, at: Int) -> Int:
        """A line break with no mark before it. Its window has the next line, too."""
        after = run_of(text, at + 1, INLINE_SPACE, DEEPEST_INDENT + 1)
        if after > self.limit:
            return _WAIT
        read_on: Flag = not self.grammar.hasty
        if read_on and not self.closed:
            reached = run_until(text, after, "\n", "\n", NEXT_LINE_REACH)
            if reached == self.stop and reached - after < NEXT_LINE_REACH:
                return _WAIT
        end = strip_end(text, max(at - TRAILING_REACH, self.window.first), at)
        underline = 0 if self.grammar.legacy else underline_end(text, after, self.closed)
        if underline == UNDECIDED:
            return _WAIT
        if underline and end != self.underline and not self.grammar.always_break:
            self.underline = underline
        elif not self.grammar.never_break:
            self._propose(text, AT_LINE_BREAK, _BREAK_SORT, end, end, after, True)
        self._end_line(text, end, after)
        return after

    @fallible
    def _mark(self, text: Chars, start: Int, head: Int, named: Int) -> Int:
        """A mark takes its whole tail, even where it is no candidate."""
        end = tail_end(text, head)
        dash: Int = 0
        single: Flag = False
        if not self.grammar.legacy and has(text[start], MARK):
            dash = dash_end(text, end) if text[start - 1] != "<" else 0
            single = self.window.pairs.loose_single and starts_with(text, end, " '")
            single = single and not has(text[end + 2], SOLID)
            end = max(end + 2 * single, dash)
        loose = loose_quote_end(text, end)
        reached = max(end, loose)
        line_end = run_of(text, reached, INLINE_SPACE, _SPACES_BEFORE_BREAK)
        at_line_end: Flag = text[line_end] == "\n"
        spaced = has(text[reached], SPACE)
        glued: Flag = not spaced and may_start_sentence(text, reached, self.grammar.capital)
        if at_line_end:
            reached = run_of(text, line_end + 1, INLINE_SPACE, DEEPEST_INDENT + 1)
        open_tag: Flag = starts_with(text, end, "<br ")  # its rest is another token
        if reached + 4 * open_tag > self.limit:
            return _WAIT
        after, sort = reached, mark_sort(text, start, head, end, named)
        self.window.pairs.loose_single = self.window.pairs.loose_single and not single
        self.window.pairs.close(text, head, end)
        if loose and self.window.pairs.quoted:
            self.window.pairs.close(text, end, loose)
            end = loose
        elif loose:
            self.window.pairs.quoted, after = 2, end
        if spaced or dash or has(text[start], STRONG) or (named and not has(text[start], MARK)):
            if at_line_end or has(text[start], MARK) or named or not self._opens_item(text, end):
                self._propose(text, AT_MARK, sort, start, end, after, at_line_end)
        elif glued and not self._is_joined(text, start, end):
            self._propose(text, AT_MISSING_SPACE, _GLUED_SORT, start, end, after, False)
        self.window.pairs.closed_quotation = self.window.pairs.closed_bracket = 0
        if at_line_end:
            self._end_line(text, end, after)
        return reached

    @native
    def _is_joined(self, text: Chars, start: Int, end: Int) -> Flag:
        if not self.grammar.legacy and is_dotted_name(text, self.window.first, start, end):
            return True
        return is_inner(text, self.window.first, start, end)

    @native
    def _opens_item(self, text: Chars, end: Int) -> Flag:
        return not self.grammar.legacy and is_label(text, self.window.item_start, end)

    @native
    def _end_line(self, text: Chars, end: Int, after: Int) -> None:
        self.window.lines.advance(text, end, after)
        self.window.item_start, self.marker_size = after, 0

    @fallible
    def _propose_before(self, text: Chars, word: Int) -> Int:
        return self._propose(text, AT_SPACE, _SPACE_SORT, word - 1, word - 1, word, False)

    @fallible
    def _propose(
        self, text: Chars, kind: Int, sort: Int, start: Int, end: Int, after: Int, at_line_end: Flag
    ) -> Int:
        """Judge a candidate, unless it is protected or nothing precedes it."""
        if end <= self.proposed or end < self.protected:
            return 0
        self.window.at_line_end, self.window.sort = at_line_end, sort
        self.window.place(text, kind, start, end, after)
        # The paragraph's end, a gap too wide to be anything else, a break that was asked for, or
        # the end of a heading.
        certain: Flag = self.window.right_start == self.window.right_stop
        certain = certain or (at_line_end and (self.grammar.always_break or end == self.underline))
        if not certain and self.window.left_start == self.window.left_stop:
            return 0
        self.proposed, self.last = end, self.buffer.base + end
        offset = self.buffer.restore(self.last)
        if certain:
            return self.found.add(offset, AT_STRUCTURE, CERTAIN)
        step = self.judge.settle(text, self.window)
        if step == UNSETTLED:
            read_on: Flag = kind == AT_LINE_BREAK and not self.grammar.hasty
            self.window.spell(self.judge.keys, text, read_on)
            step = self.judge.judge()
        self.window.leave(text)
        return self.found.add(offset, kind, step)
