/* Quick ways over text. skipping.py documents each name. None reads beyond what its caller would. */
#include <stdint.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define SBD_VECTORS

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
#endif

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
