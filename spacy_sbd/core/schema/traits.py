"""What the core knows of a character."""

#: Stands after the last character that may be read, so that no loop needs a bound of its own.
END = "\uffff"
#: Stands for a `>` that quotes a line. It counts as a space.
QUOTING = "\ufdd0"


class Trait:
    """Bits. For the interpreter they are no enum, whose members are slow to look up."""

    KNOWN = 1 << 0
    USUAL = 1 << 1  #: cleaning leaves it as it is
    NOTABLE = 1 << 2  #: an event can start with it
    SOLID = 1 << 3  #: neither whitespace nor END
    SPACE = 1 << 4  #: any whitespace
    INLINE_SPACE = 1 << 5  #: whitespace other than a line break
    BLANK = 1 << 6  #: the space itself
    LETTER = 1 << 7
    ALNUM = 1 << 8
    WORDLIKE = 1 << 9  #: ALNUM or the underscore
    DIGIT = 1 << 10
    DECIMAL = 1 << 11
    LOWER = 1 << 12
    UPPER = 1 << 13
    TITLE = 1 << 14  #: the capital of a digraph, such as ǅ
    COMBINING = 1 << 15
    UNSTABLE = 1 << 16  #: composing may change it
    MARK = 1 << 17
    STRONG = 1 << 18
    WORD = 1 << 19  #: ALNUM or COMBINING, but no part of a face or an emoji
    UNSPACED = 1 << 20
    ALONE = 1 << 21  #: a token of its own in a language without spaces
    EMOJI = 1 << 22
    EMOJI_PART = 1 << 23
    QUOTE = 1 << 24  #: a double quotation mark
    OPENER = 1 << 25
    CLOSER = 1 << 26
    BULLET = 1 << 27
    SUPERSCRIPT = 1 << 28
    SYLLABLE = 1 << 29  #: of Han, kana or Hangul
    DROPPED = 1 << 30  #: cleaning drops it


#: A character's entry holds its traits, and from these bits on its class of punctuation, its value
#: and its folded form.
CLASS_AT = 32
VALUE_AT = 37
FOLDED_AT = 42
