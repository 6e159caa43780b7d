/* The integer product of the networks. Every path gives the same sums, which wrap modulo 2^32.
 *
 * Weights are packed as [panel][pair of inputs][PANEL outputs][2], in int16: see packing.py.
 * The vector paths are compiled whatever the build's flags, and chosen when the module loads.
 */
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SBD_PANEL 32
#define SBD_MOST_INPUTS 8192
#define SBD_MOST_ACTIVE 32767
enum { SBD_PORTABLE, SBD_AVX2, SBD_AVX512, SBD_VNNI };

#if (defined(__x86_64__) && defined(__GNUC__)) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>
#define SBD_X86
#ifdef __GNUC__
#define SBD_TARGET(features) __attribute__((target(features)))
#if __GNUC__ >= 9 || __clang_major__ >= 9
#define SBD_WIDE
#endif
#else
#include <intrin.h>
#define SBD_TARGET(features)
#endif
#endif

static int sbd_best_path(void) {
#if defined(SBD_X86) && defined(__GNUC__)
#ifdef SBD_WIDE
    if (__builtin_cpu_supports("avx512bw"))
        return __builtin_cpu_supports("avx512vnni") ? SBD_VNNI : SBD_AVX512;
#endif
    if (__builtin_cpu_supports("avx2")) return SBD_AVX2;
#elif defined(SBD_X86)
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    if ((basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (extended[1] >> 5 & 1)) return SBD_AVX2;
#endif
    return SBD_PORTABLE;
}

static inline int32_t sbd_pair(const int16_t *inputs) {
    int32_t pair;
    memcpy(&pair, inputs, sizeof pair);
    return pair;
}

/* One row times one panel. `which` lists the pairs that are not zero; without it, all count. */
static void sbd_row_portable(const int16_t *inputs, const uint16_t *which, size_t count,
                             const int16_t *panel, const int32_t *bias, int32_t *out) {
    uint32_t sums[SBD_PANEL];
    memcpy(sums, bias, sizeof sums);
    for (size_t i = 0; i < count; i++) {
        size_t k = which ? which[i] : i;
        const int16_t *w = panel + k * 2 * SBD_PANEL;
        int32_t first = inputs[2 * k], second = inputs[2 * k + 1];
        for (int j = 0; j < SBD_PANEL; j++)
            sums[j] += (uint32_t)(first * w[2 * j]) + (uint32_t)(second * w[2 * j + 1]);
    }
    memcpy(out, sums, sizeof sums);
}

#ifdef SBD_X86
SBD_TARGET("avx2")
static void sbd_row_avx2(const int16_t *inputs, const uint16_t *which, size_t count,
                         const int16_t *panel, const int32_t *bias, int32_t *out) {
    __m256i sums[4];
    for (int j = 0; j < 4; j++) sums[j] = _mm256_loadu_si256((const __m256i *)bias + j);
    for (size_t i = 0; i < count; i++) {
        size_t k = which ? which[i] : i;
        const __m256i *w = (const __m256i *)(panel + k * 2 * SBD_PANEL);
        __m256i x = _mm256_set1_epi32(sbd_pair(inputs + 2 * k));
        for (int j = 0; j < 4; j++)
            sums[j] = _mm256_add_epi32(sums[j], _mm256_madd_epi16(x, _mm256_loadu_si256(w + j)));
    }
    for (int j = 0; j < 4; j++) _mm256_storeu_si256((__m256i *)out + j, sums[j]);
}

#define SBD_LOAD(numbers, at) _mm256_loadu_si256((const __m256i *)(numbers) + (at))
#ifdef __GNUC__ /* which would otherwise copy the sums between registers, and spill some */
#define SBD_IN_PLACE(sums) __asm__("" : "+x"(sums))
#define SBD_UNROLLED _Pragma("GCC unroll 16")
#else
#define SBD_IN_PLACE(sums) ((void)0)
#define SBD_UNROLLED
#endif

/* One row times so many vectors of outputs, from one panel on: the list is read once for all. */
#define SBD_DEFINE_WIDE_ROW(name, vectors)                                                     \
    static void name(const int16_t *inputs, const uint16_t *which, size_t count, size_t pairs, \
                     const int16_t *panel, const int32_t *bias, int32_t *out) {                \
        __m256i sums[vectors];                                                                 \
        SBD_UNROLLED for (int j = 0; j < vectors; j++) sums[j] = SBD_LOAD(bias, j);            \
        for (size_t i = 0; i < count; i++) {                                                   \
            const int16_t *w = panel + (size_t)which[i] * 2 * SBD_PANEL;                       \
            __m256i x = _mm256_set1_epi32(sbd_pair(inputs + 2 * which[i]));                    \
            SBD_UNROLLED for (int j = 0; j < vectors; j++) {                                   \
                __m256i sum = _mm256_madd_epi16(x, SBD_LOAD(w, j / 4 * 4 * pairs + j % 4));    \
                sum = _mm256_add_epi32(sum, sums[j]);                                          \
                SBD_IN_PLACE(sum);                                                             \
                sums[j] = sum;                                                                 \
            }                                                                                  \
        }                                                                                      \
        SBD_UNROLLED for (int j = 0; j < vectors; j++)                                         \
            _mm256_storeu_si256((__m256i *)out + j, sums[j]);                                  \
    }
SBD_TARGET("avx2") SBD_DEFINE_WIDE_ROW(sbd_row_of_64, 8)
SBD_TARGET("avx2") SBD_DEFINE_WIDE_ROW(sbd_row_of_96, 12)
SBD_TARGET("avx2") SBD_DEFINE_WIDE_ROW(sbd_row_of_112, 14)

/* SBD_NARROW_ROWS rows times one panel, half of it at a time: that fills the sixteen registers. */
#define SBD_NARROW_ROWS 6
#define SBD_EACH_NARROW(step) step(0) step(1) step(2) step(3) step(4) step(5)
#define SBD_NARROW_START(r) __m256i low##r = SBD_LOAD(bias, half), high##r = SBD_LOAD(bias, half + 1);
#define SBD_NARROW_ADD(r)                                           \
    x = _mm256_set1_epi32(sbd_pair(inputs + 2 * (r * pairs + k)));  \
    low##r = _mm256_add_epi32(low##r, _mm256_madd_epi16(x, low));   \
    high##r = _mm256_add_epi32(high##r, _mm256_madd_epi16(x, high)); \
    SBD_IN_PLACE(low##r);                                           \
    SBD_IN_PLACE(high##r);
#define SBD_NARROW_STORE(r)                                            \
    _mm256_storeu_si256((__m256i *)(out + r * width) + half, low##r); \
    _mm256_storeu_si256((__m256i *)(out + r * width) + half + 1, high##r);
SBD_TARGET("avx2")
static void sbd_rows_avx2(const int16_t *inputs, size_t pairs, const int16_t *panel,
                          const int32_t *bias, int32_t *out, size_t width) {
    for (size_t half = 0; half < 4; half += 2) {
        SBD_EACH_NARROW(SBD_NARROW_START)
        for (size_t k = 0; k < pairs; k++) {
            __m256i x, low = SBD_LOAD(panel, 4 * k + half), high = SBD_LOAD(panel, 4 * k + half + 1);
            SBD_EACH_NARROW(SBD_NARROW_ADD)
        }
        SBD_EACH_NARROW(SBD_NARROW_STORE)
    }
}
#endif

#ifdef SBD_WIDE
#define SBD_ROWS 8
SBD_TARGET("avx512f,avx512bw")
static void sbd_row_avx512(const int16_t *inputs, const uint16_t *which, size_t count,
                           const int16_t *panel, const int32_t *bias, int32_t *out) {
    __m512i low = _mm512_loadu_si512(bias), high = _mm512_loadu_si512(bias + 16);
    for (size_t i = 0; i < count; i++) {
        size_t k = which ? which[i] : i;
        const int16_t *w = panel + k * 2 * SBD_PANEL;
        __m512i x = _mm512_set1_epi32(sbd_pair(inputs + 2 * k));
        low = _mm512_add_epi32(low, _mm512_madd_epi16(x, _mm512_loadu_si512(w)));
        high = _mm512_add_epi32(high, _mm512_madd_epi16(x, _mm512_loadu_si512(w + 32)));
    }
    _mm512_storeu_si512(out, low);
    _mm512_storeu_si512(out + 16, high);
}

/* SBD_ROWS rows times one panel, so that each weight is loaded once for them all. */
#define SBD_EACH_ROW(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7)
#define SBD_START(r) __m512i low##r = _mm512_loadu_si512(bias), high##r = _mm512_loadu_si512(bias + 16);
#define SBD_ADD(r)                                                 \
    x = _mm512_set1_epi32(sbd_pair(inputs + 2 * (r * pairs + k))); \
    low##r = SBD_DOT(low##r, x, low), high##r = SBD_DOT(high##r, x, high);
#define SBD_STORE(r) \
    _mm512_storeu_si512(out + r * width, low##r), _mm512_storeu_si512(out + r * width + 16, high##r);
#define SBD_DEFINE_ROWS(name)                                                                  \
    static void name(const int16_t *inputs, size_t pairs, const int16_t *panel,                \
                     const int32_t *bias, int32_t *out, size_t width) {                        \
        SBD_EACH_ROW(SBD_START)                                                                \
        for (size_t k = 0; k < pairs; k++, panel += 2 * SBD_PANEL) {                           \
            __m512i x, low = _mm512_loadu_si512(panel), high = _mm512_loadu_si512(panel + 32); \
            SBD_EACH_ROW(SBD_ADD)                                                              \
        }                                                                                      \
        SBD_EACH_ROW(SBD_STORE)                                                                \
    }
#define SBD_DOT(sums, x, w) _mm512_add_epi32(sums, _mm512_madd_epi16(x, w))
SBD_TARGET("avx512f,avx512bw") SBD_DEFINE_ROWS(sbd_rows_avx512)
#undef SBD_DOT
#define SBD_DOT _mm512_dpwssd_epi32
SBD_TARGET("avx512f,avx512bw,avx512vnni") SBD_DEFINE_ROWS(sbd_rows_vnni)
#endif

static inline void sbd_row(int path, const int16_t *inputs, const uint16_t *which, size_t count,
                           const int16_t *panel, const int32_t *bias, int32_t *out) {
    switch (path) {
#ifdef SBD_WIDE
    case SBD_VNNI:
    case SBD_AVX512: sbd_row_avx512(inputs, which, count, panel, bias, out); break;
#endif
#ifdef SBD_X86
    case SBD_AVX2: sbd_row_avx2(inputs, which, count, panel, bias, out); break;
#endif
    default: sbd_row_portable(inputs, which, count, panel, bias, out);
    }
}

/* The sums of many rows, as out[rows][panels * SBD_PANEL]. */
static void sbd_sums(int path, const int16_t *inputs, size_t rows, size_t pairs,
                     const int16_t *weights, const int32_t *bias, size_t panels, int32_t *out) {
    size_t width = panels * SBD_PANEL, block = 72; /* rows that stay in the cache together */
    for (size_t first = 0; first < rows; first += block) {
        size_t last = first + block < rows ? first + block : rows;
        for (size_t at = 0; at < width; at += SBD_PANEL) {
            const int16_t *panel = weights + at * 2 * pairs;
            size_t r = first;
#ifdef SBD_WIDE
            for (; path >= SBD_AVX512 && r + SBD_ROWS <= last; r += SBD_ROWS)
                (path == SBD_VNNI ? sbd_rows_vnni : sbd_rows_avx512)(
                    inputs + r * 2 * pairs, pairs, panel, bias + at, out + r * width + at, width);
#endif
#ifdef SBD_X86
            for (; path == SBD_AVX2 && r + SBD_NARROW_ROWS <= last; r += SBD_NARROW_ROWS)
                sbd_rows_avx2(inputs + r * 2 * pairs, pairs, panel, bias + at, out + r * width + at,
                              width);
#endif
            for (; r < last; r++)
                sbd_row(path, inputs + r * 2 * pairs, NULL, pairs, panel, bias + at,
                        out + r * width + at);
        }
    }
}

/* Sums over 2^shift, with halves rounded to even, and held between `least` and the most. */
static void sbd_round_all(const int32_t *sums, size_t count, int shift, int32_t least, int16_t *out) {
    for (size_t i = 0; i < count; i++) {
        int32_t whole = sums[i] >> shift, rest = sums[i] & ((1 << shift) - 1);
        whole += rest + (whole & 1) > 1 << (shift - 1);
        out[i] = (int16_t)(whole < least ? least : whole > SBD_MOST_ACTIVE ? SBD_MOST_ACTIVE : whole);
    }
}

#ifdef SBD_X86
/* Sixteen at a time. It says how many it has done. */
SBD_TARGET("avx2")
static size_t sbd_round_avx2(const int32_t *sums, size_t count, int shift, int32_t least, int16_t *out) {
    __m256i by = _mm256_set1_epi32(shift), one = _mm256_set1_epi32(1), both[2];
    __m256i rest = _mm256_set1_epi32((1 << shift) - 1), half = _mm256_set1_epi32(1 << (shift - 1));
    size_t i = 0;
    for (; i + 16 <= count; i += 16) {
        for (int j = 0; j < 2; j++) {
            __m256i sum = SBD_LOAD(sums + i, j), whole = _mm256_srav_epi32(sum, by);
            __m256i over = _mm256_add_epi32(_mm256_and_si256(sum, rest), _mm256_and_si256(whole, one));
            both[j] = _mm256_sub_epi32(whole, _mm256_cmpgt_epi32(over, half));
        }
        __m256i held = _mm256_permute4x64_epi64(_mm256_packs_epi32(both[0], both[1]), 0xD8);
        _mm256_storeu_si256((__m256i *)(out + i), _mm256_max_epi16(held, _mm256_set1_epi16((int16_t)least)));
    }
    return i;
}
#endif

/* The same, with the instructions of a path. */
static inline void sbd_round_on(int path, const int32_t *sums, size_t count, int shift,
                                int32_t least, int16_t *out) {
    size_t done = 0;
#ifdef SBD_X86
    if (path >= SBD_AVX2) done = sbd_round_avx2(sums, count, shift, least, out);
#endif
    if (done < count) sbd_round_all(sums + done, count - done, shift, least, out + done);
}

/* Numbers from 0 to 1 in whole steps of 1 / scale, which is a power of two. Halves go to even. */
static inline void sbd_steps(const float *values, size_t count, float scale, int16_t *out) {
    size_t i = 0;
#ifdef SBD_X86
    for (__m128 by = _mm_set1_ps(scale); i + 8 <= count; i += 8) {
        __m128i low = _mm_cvtps_epi32(_mm_mul_ps(_mm_loadu_ps(values + i), by));
        __m128i high = _mm_cvtps_epi32(_mm_mul_ps(_mm_loadu_ps(values + i + 4), by));
        _mm_storeu_si128((__m128i *)(out + i), _mm_packs_epi32(low, high));
    }
#endif
    for (; i < count; i++) out[i] = (int16_t)lrintf(values[i] * scale);
}

/* Lists the pairs that are not zero, with no branch. `which` has room for every pair. */
static inline size_t sbd_active(int path, const int16_t *inputs, size_t pairs, uint16_t *which) {
    size_t found = 0, k = 0;
#ifdef SBD_X86
    static const uint16_t places[16][4] = { /* of the pairs whose bit is not set */
        {0, 1, 2, 3}, {1, 2, 3}, {0, 2, 3}, {2, 3}, {0, 1, 3}, {1, 3}, {0, 3}, {3},
        {0, 1, 2},    {1, 2},    {0, 2},    {2},    {0, 1},    {1},    {0},    {0}};
    static const uint8_t counts[16] = {4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0};
    for (; path != SBD_PORTABLE && k + 4 <= pairs; k += 4) {
        __m128i four = _mm_loadu_si128((const __m128i *)(inputs + 2 * k));
        int zeros = _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(four, _mm_setzero_si128())));
        uint64_t listed;
        memcpy(&listed, places[zeros], sizeof listed);
        listed += k * UINT64_C(0x0001000100010001);
        memcpy(which + found, &listed, sizeof listed);
        found += counts[zeros];
    }
#endif
    for (; k < pairs; k++) {
        which[found] = (uint16_t)k;
        found += sbd_pair(inputs + 2 * k) != 0;
    }
    return found;
}

/* One row through a layer, as out[outputs in whole panels]. A zero follows an odd row. */
static void sbd_layer(int path, const int16_t *inputs, size_t pairs, const int16_t *weights,
                      const int32_t *bias, size_t outputs, int32_t *out) {
    uint16_t which[SBD_MOST_INPUTS / 2];
    size_t count = sbd_active(path, inputs, pairs, which), at = 0;
#ifdef SBD_X86
    while (path == SBD_AVX2 && at + SBD_PANEL < outputs) {
        size_t left = outputs - at, size = left > 112 ? 64 : (left + 31) / 32 * 32;
        (size > 96 ? sbd_row_of_112 : size > 64 ? sbd_row_of_96 : sbd_row_of_64)(
            inputs, which, count, pairs, weights + at * 2 * pairs, bias + at, out + at);
        at += size;
    }
#endif
    for (; at < outputs; at += SBD_PANEL)
        sbd_row(path, inputs, which, count, weights + at * 2 * pairs, bias + at, out + at);
}
