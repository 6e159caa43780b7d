"""The scan loop: from the events of one paragraph to its candidates."""

import cython

if not cython.compiled:
    from ..schema.candidates import CERTAIN, UNSETTLED, Kind, MarkSort
    from ..schema.gaps import LEAST_REPORTED
    from ..schema.limits import (
        DEEPEST_INDENT,
        LINE_REACH,
        LONGEST_MARKER,
        NEXT_LINE_REACH,
        TRAILING_REACH,
        UNDECIDED,
    )
    from ..schema.traits import END, Trait
    from ..text.cleaning import Buffer
    from ..text.memory import Chars, Flag, Int, Store
    from ..text.runs import has, index_in, run_of, run_until, same_chars, starts_with, strip_end
    from ..text.skipping import skip_plain
    from .enclosures import formula_end, markup_end, opens_display, pair_end
    from .found import Found
    from .heads import (
        head_end,
        is_dotted_name,
        is_inner,
        is_label,
        is_typed_mark,
        lacks_space,
        mark_sort,
        may_start_sentence,
        named_head_end,
    )
    from .judge import Judge
    from .lines import underline_end
    from .lists import next_marker
    from .settings import ScanSettings
    from .site import Site
    from .tails import dash_end, loose_quote_end, tail_end
    from .tokens import Horizon, token_end

_SPACES_BEFORE_BREAK = cython.declare(cython.const[Int], 40)
_LONGEST_STARTER = cython.declare(cython.const[Int], 31)
#: A paragraph with so many candidates is written with marks, so no gap is sought by its ending.
_WELL_MARKED = cython.declare(cython.const[Int], 3)
#: What an event gives in place of its end, when it must wait for more text.
_WAIT = cython.declare(cython.const[Int], 0)


class Paragraph:
    """The state of the scan of one paragraph. Positions are in the scanner's buffer."""

    def __init__(self, settings: ScanSettings, buffer: Buffer) -> None:
        self.settings, self.buffer, self.site = settings, buffer, Site(settings)
        self.horizon, self.marker, self.last = Horizon(), Store(LONGEST_MARKER), 0

    def report_to(self, judge: Judge, found: Found) -> None:
        """Name who is asked about the next candidates, and where they go."""
        self.judge, self.found = judge, found

    def reset(self, start: Int) -> None:
        """Start a paragraph."""
        self.position = self.proposed = self.protected = self.underline = start
        self.marker_size, self.horizon.fruitless, self.horizon.searched = -1, False, start
        self.site.reset(self.buffer.store.chars, start)

    def shift(self, dropped: Int) -> None:
        """Follow the text when its first characters are dropped."""
        self.position -= dropped
        self.proposed -= dropped
        self.protected -= dropped
        self.underline -= dropped
        self.horizon.searched -= dropped
        self.site.shift(dropped)

    def scan(self, stop: Int, closed: Flag) -> Int:
        """Judge the candidates before `stop` whose windows have arrived."""
        text = self.buffer.store.chars
        self.limit, self.stop, self.closed = stop, stop, closed
        if not closed:
            wanted = 1 if self.settings.hasty else 3
            self.limit = self.horizon.find(text, self.position, stop, wanted, self.settings.alone)
        if self.limit > self.position:
            hidden, text[stop] = text[stop], END
            self._take_events(text)
            text[stop] = hidden
        return 0

    def _take_events(self, text: Chars) -> Int:
        at, limit = self.position, self.limit
        if self.marker_size < 0:
            self.marker_size = next_marker(text, self.site.first, self.marker.chars)
        by_endings: Flag = self.judge.sieve.by_endings and not self.settings.hasty
        while True:
            wanted = Trait.NOTABLE | Trait.BLANK if self.marker_size else self.settings.notable
            if by_endings and self.site.recall.count < _WELL_MARKED:
                at = self.judge.sieve.next_gap(text, at, limit, wanted)
                if at < limit and not has(text[at], wanted):
                    self._propose_gap(text, at - (text[at - 1] == " "), at)
                    at += 1
                    continue
            elif self.settings.skips_plain and not self.marker_size:
                at = skip_plain(text, at, limit)
            while at < limit and not has(text[at], wanted):
                at += 1
            if at >= limit:
                after = _WAIT
            elif has(text[at], Trait.UPPER):
                after = self._capital(text, at)
            else:
                after = self._take_event(text, at)
            if after == _WAIT:
                self.position = min(at, limit)
                return 0
            at = after

    def _take_event(self, text: Chars, at: Int) -> Int:
        """Deal with a notable character, and say where the search goes on."""
        ch = text[at]
        if ch == "\n":
            return self._bare_line(text, at)
        if ch == " ":
            return self._space(text, at)
        head, named = head_end(text, at), self.settings.named_sort(ch)
        if head and not has(ch, Trait.MARK) and ch in ":;<":
            named = 0  # an emoticon or a tag
        elif not head and not has(ch, Trait.MARK):
            if not named and is_typed_mark(text, at):
                named = MarkSort.FULL_STOP
            head = named_head_end(text, self.site.first, at) if named else 0
        if head:
            return self._mark(text, at, head, named)
        single_quote: Flag = ch in "'‘" and not has(text[at - 1], Trait.SOLID)
        if single_quote or has(ch, Trait.QUOTE | Trait.OPENER | Trait.CLOSER) or ch in "`<$":
            return self._open_or_close(text, at)
        spaced: Flag = text[at - 1] == " " and text[at + 1] == " "
        if ch == "→":  # it mostly joins, as in `ice → water`
            item = self.site.item_start
            spaced = spaced and at - item < LINE_REACH and text[item] == ch
        if has(ch, Trait.BULLET) and spaced and has(text[at - 2], Trait.SOLID):
            self._propose_before(text, at)
        return at + 1

    def _capital(self, text: Chars, at: Int) -> Int:
        """A word that often starts a sentence may follow one whose mark is missing."""
        before, self.site.recall.last_capital = text[at - 2], at
        if text[at - 1] != " ":
            return at + 1
        if not (has(before, Trait.WORDLIKE) or before in ':)]"”%*—–-'):
            if before in "»«“'’" and self.judge.sieve.passes_capital(text, at):
                self._propose_gap(text, at - 1, at)
            return at + 1
        after = run_of(text, at, Trait.WORDLIKE, _LONGEST_STARTER)
        if self.settings.is_starter(text, at, after):
            if after > self.limit:
                return _WAIT
            if not self._opens_item(text, at):
                self._propose_before(text, at)
        elif self.judge.sieve.passes_capital(text, at):
            self._propose_gap(text, at - 1, at)
        if self.settings.alone:  # the letters may run on into tokens that have gaps between them
            after = token_end(text, at, after, self.settings.alone)
        return max(after, at + 1)

    def _space(self, text: Chars, at: Int) -> Int:
        """It may precede the next item of a list, or be all that a language has for a mark."""
        item, size = at + 1, self.marker_size
        if not has(text[at - 1], Trait.SOLID):
            return item
        if size and same_chars(self.marker.chars, 0, text, item, size):
            self.marker_size = next_marker(text, item, self.marker.chars)
            self.site.item_start = item
            self._propose_before(text, item)
        elif self.settings.marked_by_spaces:
            after = run_of(text, at, Trait.INLINE_SPACE, _SPACES_BEFORE_BREAK)
            if after > self.limit:
                return _WAIT
            if has(text[after], Trait.SOLID) and not has(text[after], Trait.MARK | Trait.CLOSER):
                self._propose(text, Kind.AT_SPACE, MarkSort.DOUBTFUL, at, at, after, False)
        return item

    def _open_or_close(self, text: Chars, at: Int) -> Int:
        """Follow a quote, bracket or the like, and protect what must not be cut."""
        ch, first = text[at], self.site.first
        opens = self.site.pairs.opens(text, at, first, self.settings.opening_quotes.chars)
        if opens and at >= self.protected:
            end = formula_end(text, at, self.closed)
            if not end:
                end = markup_end(text, at, self.closed)
            if not end and index_in(self.settings.kept_whole.chars, ch) >= 0:
                end = pair_end(text, at, self.stop, self.closed)
            if end == UNDECIDED:
                return _WAIT
            self.protected = end if end else self.protected
        self.site.pairs.follow(text, at, opens, at - self.proposed <= 2)
        return at + 1

    def _bare_line(self, text: Chars, at: Int) -> Int:
        """A line break with no mark before it. Its window has the next line, too."""
        after = run_of(text, at + 1, Trait.INLINE_SPACE, DEEPEST_INDENT + 1)
        if after > self.limit:
            return _WAIT
        read_on: Flag = not self.settings.hasty
        if read_on and not self.closed:
            reached = run_until(text, after, "\n", "\n", NEXT_LINE_REACH)
            if reached == self.stop and reached - after < NEXT_LINE_REACH:
                return _WAIT
        end = strip_end(text, max(at - TRAILING_REACH, self.site.first), at)
        underline = underline_end(text, after, self.closed)
        if underline == UNDECIDED:
            return _WAIT
        if underline and end != self.underline and not self.settings.always_break:
            self.underline = underline
            if self.site.lines.stresses(text, end, after, underline):
                self.protected = max(self.protected, underline + 1)
        elif self.settings.always_break or not (
            self.settings.never_break or opens_display(text, after)
        ):
            self._propose(text, Kind.AT_LINE_BREAK, MarkSort.LINE_BREAK, end, end, after, True)
        self._end_line(text, end, after)
        return after

    def _mark(self, text: Chars, start: Int, head: Int, named: Int) -> Int:
        """A mark takes its whole tail, even where it is no candidate."""
        end = tail_end(text, head)
        dash: Int = 0
        apostrophe: Flag = False
        if has(text[start], Trait.MARK):
            if self.site.pairs.quoted and text[end] == '"' and has(text[end + 1], Trait.UPPER):
                end += 1
            dash = dash_end(text, end) if text[start - 1] != "<" else 0
            apostrophe = self.site.pairs.loose_single and starts_with(text, end, " '")
            apostrophe = apostrophe and not has(text[end + 2], Trait.SOLID)
            end = max(end + 2 * apostrophe, dash)
        loose = loose_quote_end(text, end)
        reached = max(end, loose)
        line_end = run_of(text, reached, Trait.INLINE_SPACE, _SPACES_BEFORE_BREAK)
        at_line_end: Flag = text[line_end] == "\n"
        spaced = has(text[reached], Trait.SPACE)
        glued: Flag = not spaced and may_start_sentence(text, reached)
        if at_line_end:
            reached = run_of(text, line_end + 1, Trait.INLINE_SPACE, DEEPEST_INDENT + 1)
        open_tag: Flag = starts_with(text, end, "<br ")  # its rest is another token
        if reached + 4 * open_tag > self.limit:
            return _WAIT
        after, sort = reached, mark_sort(text, start, head, end, named)
        self.site.pairs.loose_single = self.site.pairs.loose_single and not apostrophe
        self.site.pairs.close(text, head, end)
        if loose and self.site.pairs.quoted:
            self.site.pairs.close(text, end, loose)
            end = loose
        elif loose:
            self.site.pairs.quoted, self.site.pairs.fresh, after = True, True, end
        if (
            spaced
            or dash
            or has(text[start], Trait.STRONG)
            or (named and not has(text[start], Trait.MARK))
        ):
            if at_line_end or not self._is_marker(text, start, end, named):
                self._propose(text, Kind.AT_MARK, sort, start, end, after, at_line_end)
        elif glued and not self._is_joined(text, start, end):
            self._propose(text, Kind.AT_MISSING_SPACE, MarkSort.GLUED, start, end, after, False)
        elif self.judge.sieve.by_endings and lacks_space(text, start, end):
            self._propose_gap(text, end, end)
        self.site.pairs.leave_mark()
        if at_line_end:
            self._end_line(text, end, after)
        return reached

    def _is_joined(self, text: Chars, start: Int, end: Int) -> Flag:
        first = self.site.first
        return is_dotted_name(text, first, start, end) or is_inner(text, first, start, end)

    def _is_marker(self, text: Chars, start: Int, end: Int, named: Int) -> Flag:
        """Whether a head belongs to what opens an item: its period, or an emoji for a bullet."""
        if has(text[start], Trait.MARK):
            return self.site.lines.is_marker(text, end)
        return not named and self._opens_item(text, end)

    def _opens_item(self, text: Chars, end: Int) -> Flag:
        return is_label(text, self.site.item_start, end)

    def _end_line(self, text: Chars, end: Int, after: Int) -> None:
        self.site.lines.advance(text, end, after)
        self.site.item_start, self.marker_size = after, 0

    def _propose_before(self, text: Chars, word: Int) -> Int:
        return self._propose(text, Kind.AT_SPACE, MarkSort.SPACE, word - 1, word - 1, word, False)

    def _propose_gap(self, text: Chars, end: Int, word: Int) -> Int:
        """Judge a gap that is not the window network's. It leaves no trace in `site`."""
        if end <= self.proposed or end < self.protected or self.settings.hasty:
            return 0
        step = self.judge.judge_gap(text, self.site, end, word)
        if step < LEAST_REPORTED:
            return 0
        self.last = self.buffer.base + end
        return self.found.add(self.buffer.restore(self.last), Kind.AT_SPACE, step)

    def _is_also_gap(self, text: Chars, start: Int, word: Int) -> Flag:
        """Whether the candidate at the site has no mark, and passes the sieve."""
        if self.settings.hasty or self.site.at_line_end:
            return False
        if self.site.sort == MarkSort.SPACE:
            return has(text[word], Trait.UPPER) and self.judge.sieve.passes_capital(text, word)
        return has(text[start], Trait.EMOJI) and self.judge.sieve.may_open(text, word)

    def _propose(
        self,
        text: Chars,
        kind: Kind,
        sort: Int,
        start: Int,
        end: Int,
        after: Int,
        at_line_end: Flag,
    ) -> Int:
        """Judge a candidate, unless it is protected or nothing precedes it."""
        if end <= self.proposed or end < self.protected:
            return 0
        self.site.at_line_end, self.site.sort = at_line_end, sort
        self.site.move_to(text, kind, start, end, after)
        # The paragraph's end, a gap too wide to be anything else, a break that was asked for, or
        # the end of a heading.
        certain: Flag = self.site.right_start == self.site.right_stop
        certain = certain or (at_line_end and (self.settings.always_break or end == self.underline))
        if not certain and self.site.left_start == self.site.left_stop:
            return 0
        if not certain and self.settings.quotatives.count and self.site.is_quoted_on(text):
            return 0
        self.proposed, self.last = end, self.buffer.base + end
        offset = self.buffer.restore(self.last)
        if certain:
            return self.found.add(offset, Kind.AT_STRUCTURE, CERTAIN)
        step = self.judge.settle(text, self.site)
        if step == UNSETTLED:
            read_on: Flag = kind == Kind.AT_LINE_BREAK and not self.settings.hasty
            self.site.spell(self.judge.keys, text, read_on)
            step = self.judge.defer(self.found.count)
        if self._is_also_gap(text, start, self.site.right_start):
            gap = self.judge.judge_gap(text, self.site, end, self.site.right_start)
            step = max(step, gap) if gap >= LEAST_REPORTED else step
        self.site.leave(text)
        self.found.add(offset, kind, step)
        return self.judge.judge(self.found) if self.judge.keys.is_full() else 0
