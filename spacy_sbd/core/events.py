"""The one regular expression that finds everything the scanner reacts to.

It opens with a character set, so that the regex engine skips plain text quickly, and every
repetition in it is bounded. A mark always matches with its whole tail, even where it is no
candidate: nothing backtracks, and a match that more text could lengthen ends near the text's end.
"""

import re
from functools import cache

from .marks import (
    BULLETS,
    CAPITAL_SET,
    CLOSING_BRACKETS,
    DOUBLE_QUOTES,
    EMOJI_PART_SET,
    EMOJI_SET,
    EMOTICON_MOUTH,
    MARKS,
    OPENING_BRACKETS,
    SUPERSCRIPTS,
    UNSPACED_SET,
    char_set,
)

_MARK = char_set(MARKS)
_EMOJI = f"[{EMOJI_SET}{EMOJI_PART_SET}]"
_BLOCK_TAG = r"(?:/(?:p|li|h[1-6]|div|t[dhr]|d[dt]|title|blockquote)|br\ ?/?)>"
_PAIRED = re.escape(DOUBLE_QUOTES + OPENING_BRACKETS + CLOSING_BRACKETS + "`<")
_HARD_CLOSERS = re.escape(CLOSING_BRACKETS + "”’」』")

_HEAD = rf"""
    (?<={_MARK}) (?! (?<=\.)[a-z] | (?<=\d[.．])\d )
        (?: {_MARK} | \ [！？] | \ [.!?…]{{1,8}} (?![^\s"'”’)\]{UNSPACED_SET}]) ){{0,16}}
  | (?<=[{EMOJI_SET}])
  | (?<=\s[:;]) {EMOTICON_MOUTH}
  | (?<=<) {_BLOCK_TAG}
"""
# What stays with the sentence that a mark closes.
_TAIL = rf"""
    [{_HARD_CLOSERS}{SUPERSCRIPTS}{EMOJI_SET}{EMOJI_PART_SET}]
  | ["'“‘«»‹›*_~`＂] (?![^\W_])
  | \[ (?! (?<=[。！？」』]\[) \D ) [^\s\[\]]{{1,20}} (?:\ [^\s\[\]]{{1,20}}){{0,2}}
        (?: \] (?!\() | (?=\ ?\n?\Z) )
  | (?<=[.?!"”’)]) \d{{1,3}} (?:[,–-]\d{{1,3}}){{0,8}} (?=\s|\Z) (?!\ [{UNSPACED_SET}])
  | \( \d{{1,3}} (?:[,–-]\d{{1,3}}){{0,8}} \)
  | </[a-z][a-z0-9]{{0,12}}> | <br\ ?/?> | <sup>[^\s<>]{{1,20}}</sup>
  | \ ?[:;]{EMOTICON_MOUTH}
  | \ (?: (?=[{EMOJI_SET}]){_EMOJI}{{1,40}} | <3 | [”»)\]]{{1,3}} | '' ) (?![^\s.,!?])
  | \ \[ (?: \d{{1,3}} | … | \.\.\. ) \] (?! \ [a-z] | [^\s\[] )
  | \ [」』）。] | &nbsp;
  | \x1b \[ [\d;]{{0,20}} m  # a terminal's colour code
  | \ " (?=\n|\Z)
  | (?<=[^\w\s]) [.!?。！？] (?![\w.])
"""
_EVENT = rf"""
    [{re.escape(MARKS)}\n{CAPITAL_SET}{_PAIRED}{BULLETS}{EMOJI_SET}:;'‘<lead>]
    (?:
        (?<=[{CAPITAL_SET}]) (?<=[\w:)\]"”%*—–-]\ .) \w{{0,30}} (?P<capital>)
      | (?<=\S\.) (?=\ \w) (?P<plain>)  # a short cut for the commonest case of the next
      | (?:{_HEAD})
        (?P<tail> (?:(?!\ \w)(?:{_TAIL})){{0,24}} )
        (?P<loose> \ "(?=\ \S) | "(?=[{UNSPACED_SET}]) )?
        (?:
            (?P<marked_line> [^\S\n]{{0,40}} \n [^\S\n]{{0,200}} )
          | (?=\s) (?P<spaced>)
          | (?= ["“„«(—¿¡]? [{CAPITAL_SET}] (?:[^\W\d_{CAPITAL_SET}] | ['’\ ]\w)
              | [{UNSPACED_SET}「『] | <[a-z] ) (?P<glued>)
          | (?P<inner>)
        )
      | (?<=[{_PAIRED}]) (?P<paired>)
      | (?<=\n) [^\S\n]{{0,200}} (?P<bare_line>)
      | (?: (?<=\S\ [{BULLETS}]) (?=\ ) | (?<=\S\ ) (?=\(?\w{{1,3}}[.)]) ) (?P<bullet>)
      | (?<=['‘]) (?<!\S.) (?P<single>)
    )
"""
EVENT = re.compile(_EVENT.replace("<lead>", ""), re.VERBOSE)
#: The group that an event closes last tells its kind.
CAPITAL, PLAIN, TAIL, LOOSE, MARKED_LINE, SPACED, GLUED, INNER = range(1, 9)
PAIRED, BARE_LINE, BULLET, SINGLE = range(9, EVENT.groups + 1)
#: No event reads further than this from its start, with the window of words after it.
REACH = 2000


@cache
def list_event() -> re.Pattern[str]:
    """The slower EVENT for a paragraph that opens with a list marker: it also stops at spaces."""
    return re.compile(_EVENT.replace("<lead>", " "), re.VERBOSE)
