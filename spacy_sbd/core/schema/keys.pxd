# keys.py documents each name.

cdef enum KeyKind:
    TOKEN, UNREAD_TOKEN, MARK, CONTEXT, LINE

cdef enum Quotation:
    OUTSIDE, INSIDE, CLOSED, CLOSED_FRESH

cdef enum Bracket:
    NO_BRACKET, NEAR, FURTHER, FAR, SHUT, SHUT_FRESH

cdef enum Opening:
    UNOPENED, AFTER_MARK, AFTER_COLON, AFTER_COMMA, AFTER_WORD

cdef enum Start:
    NO_START, BIG, SMALL

cdef enum LeftSeen:
    UNSEEN, BARE, DOTTED, DOTTED_WITHIN

cdef enum RightSeen:
    AS_WORD = 1, AS_NAME

cdef enum LineEnd:
    NO_SUCH_LINE, MARKED, COMMA, UNMARKED

cdef enum Change:
    NEITHER_HAS, SAME, DEEPER, SHALLOWER

cdef enum LineCase:
    CASELESS, UPPER, TITLE, CAPITAL_FIRST, LOWER

cdef enum Wrapping:
    FIRST_LINE, NONE_WRAPPED, ONE_WRAPPED, LAST_WRAPPED

cdef enum Item:
    NO_ITEM, EARLIER_LINE, THIS_LINE

cdef enum:
    SLOT_COUNT = 12
