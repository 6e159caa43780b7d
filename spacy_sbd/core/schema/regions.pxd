# regions.py documents each name.

cdef enum RegionKind:
    PARAGRAPH, LIST_ITEM, HEADING, FENCE, TABLE_ROW

cdef enum Progress:
    WAITING, OPEN, CLOSED
