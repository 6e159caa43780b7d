/* Quick ways over text. skipping.py documents each name. None reads beyond what its caller would. */
#include <stdint.h>
#include <wchar.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define SBD_VECTORS

/* Sixteen characters, each narrowed to a byte. Any that does not fit becomes 255, or -1. */
static inline __m128i sbd_sixteen(const Py_UCS4 *text) {
    const __m128i *four = (const __m128i *)text;
    __m128i low = _mm_packs_epi32(_mm_loadu_si128(four), _mm_loadu_si128(four + 1));
    __m128i high = _mm_packs_epi32(_mm_loadu_si128(four + 2), _mm_loadu_si128(four + 3));
    return _mm_packus_epi16(low, high);
}

#define SBD_IS(bytes, one) _mm_cmpeq_epi8(bytes, _mm_set1_epi8(one))
#define SBD_WITHIN(bytes, first, last) /* the range is moved to the top of the signed bytes */ \
    _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(127 - (last))),                           \
                   _mm_set1_epi8(126 - ((last) - (first))))

static inline int64_t sbd_skip_plain(const Py_UCS4 *text, int64_t at, int64_t limit) {
    for (; at + 16 <= limit; at += 16) {
        __m128i all = sbd_sixteen(text + at);
        __m128i words = _mm_or_si128(SBD_WITHIN(all, 'a', 'z'), SBD_IS(all, ' '));
        __m128i numbers = _mm_andnot_si128(SBD_IS(all, '.'), SBD_WITHIN(all, ',', '9'));
        int others = _mm_movemask_epi8(_mm_or_si128(words, numbers)) ^ 0xFFFF;
        if (others) return at + __builtin_ctz(others);
    }
    return at;
}

static inline int64_t sbd_skip_clean(const Py_UCS4 *text, int64_t at, int64_t limit) {
    for (; at + 16 <= limit; at += 16) {
        __m128i all = sbd_sixteen(text + at);
        __m128i clean = _mm_andnot_si128(SBD_IS(all, '>'), SBD_WITHIN(all, ' ', '~'));
        int others = _mm_movemask_epi8(clean) ^ 0xFFFF;
        if (others) return at + __builtin_ctz(others);
    }
    return at;
}

#define SBD_EIGHT(from) _mm256_loadu_si256((const __m256i *)(text + at + (from)))
#define SBD_SAME(eight, one) _mm256_cmpeq_epi32(eight, _mm256_set1_epi32((int)(one)))
__attribute__((target("avx2")))
static inline int64_t sbd_skip_unlike_avx2(const Py_UCS4 *text, int64_t at, int64_t limit,
                                           const Py_UCS4 *word, int64_t size, Py_UCS4 unread) {
    for (; at + 8 <= limit; at += 8) {
        __m256i firsts = _mm256_or_si256(SBD_EIGHT(0), _mm256_set1_epi32((int)unread));
        __m256i like = _mm256_and_si256(SBD_SAME(SBD_EIGHT(1), word[1]),
                                        SBD_SAME(SBD_EIGHT(size - 1), word[size - 1]));
        like = _mm256_and_si256(like, SBD_SAME(firsts, word[0] | unread));
        int hits = _mm256_movemask_ps(_mm256_castsi256_ps(like));
        if (hits) return at + __builtin_ctz(hits);
    }
    return at;
}
#else
#define sbd_skip_plain(text, at, limit) (at)
#define sbd_skip_clean(text, at, limit) (at)
#endif

static inline int64_t sbd_skip_line(const Py_UCS4 *text, int64_t at, int64_t limit) {
    if (sizeof(wchar_t) != sizeof(Py_UCS4) || at >= limit) return at;
    const wchar_t *found = wmemchr((const wchar_t *)text + at, '\n', (size_t)(limit - at));
    return found ? (const Py_UCS4 *)found - text : limit;
}

static inline int64_t sbd_skip_unlike(const Py_UCS4 *text, int64_t at, int64_t limit, int64_t start,
                                      int64_t size) {
    const Py_UCS4 *word = text + start;
    /* Of the first letter: in ASCII the bit of its case, and otherwise all. */
    Py_UCS4 unread = word[0] < 128 ? 32 : 0x1FFFFF;
#ifdef SBD_VECTORS
    if (__builtin_cpu_supports("avx2")) return sbd_skip_unlike_avx2(text, at, limit, word, size, unread);
#endif
    for (; at + 16 <= limit; at += 16) {
        int hits = 0;
        for (int j = 0; j < 16; j++) /* with no branch, so that it is done many at once */
            hits |= ((text[at + j] | unread) == (word[0] | unread)) & (text[at + j + 1] == word[1]) &
                    (text[at + j + size - 1] == word[size - 1]);
        if (hits) break;
    }
    return at;
}
