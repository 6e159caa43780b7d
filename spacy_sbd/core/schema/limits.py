"""How far the scan reads, in characters. A limit that only one module needs stands there."""

#: In place of a position: only more text can tell.
UNDECIDED = -1
UNBOUNDED = 1 << 30
#: The buffer opens with this many line breaks, so that every character has some before it.
LEAD = 4
#: How far back the scan can read from an event.
LOOK_BACK = 1500
#: So much text is cleaned at a time, so that the buffer stays in the processor's cache.
SCAN_BLOCK = 1 << 14
#: The buffer is trimmed only when this much of it is spent.
SLACK = 4096

#: How far before and after a candidate the tokens of its window are taken from.
LEFT_REACH = 60
RIGHT_REACH = 48
#: How much is read of the line before a break, and of the line after it.
LINE_REACH = 300
NEXT_LINE_REACH = 130
#: No more trailing whitespace than this is looked through for the end of a line's text.
TRAILING_REACH = 200
#: A deeper indent than this counts as a blank line.
DEEPEST_INDENT = 199
#: Of a list, with its space.
LONGEST_MARKER = 8
#: Of a table's row, or of a fence's first line.
LONGEST_LINE = 1000

#: A quotation or bracket that is kept whole must close within this, and within its paragraph.
PAIR_LIMIT = 1000
#: A code fence that is not closed within this is no fence.
FENCE_LIMIT = 100_000
