# skipping.py documents the name.

from .memory cimport Chars, Int

cdef extern from * nogil:
    """
    #if defined(__x86_64__) && defined(__GNUC__)
    #include <emmintrin.h>
    /* Sixteen characters at a time, each narrowed to a byte. Any that does not fit becomes 255. */
    static inline int64_t sbd_skip_plain(const Py_UCS4 *text, int64_t at, int64_t limit) {
        for (; at + 16 <= limit; at += 16) {
            const __m128i *four = (const __m128i *)(text + at);
            __m128i low = _mm_packs_epi32(_mm_loadu_si128(four), _mm_loadu_si128(four + 1));
            __m128i high = _mm_packs_epi32(_mm_loadu_si128(four + 2), _mm_loadu_si128(four + 3));
            __m128i all = _mm_packus_epi16(low, high);
            __m128i small = _mm_and_si128(_mm_cmpgt_epi8(all, _mm_set1_epi8('a' - 1)),
                                          _mm_cmplt_epi8(all, _mm_set1_epi8('z' + 1)));
            __m128i between = _mm_or_si128(_mm_cmpeq_epi8(all, _mm_set1_epi8(' ')),
                                           _mm_cmpeq_epi8(all, _mm_set1_epi8(',')));
            int others = _mm_movemask_epi8(_mm_or_si128(small, between)) ^ 0xFFFF;
            if (others) return at + __builtin_ctz(others);
        }
        return at;
    }
    #else
    #define sbd_skip_plain(text, at, limit) (at)
    #endif
    """
    Int skip_plain "sbd_skip_plain" (Chars text, Int at, Int limit)
