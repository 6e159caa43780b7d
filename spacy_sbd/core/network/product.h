/* The integer product of the networks. Every path gives the same sums, which wrap modulo 2^32.
 *
 * Weights are packed as [panel][pair of inputs][PANEL outputs][2], in int16: see packing.py.
 * The vector paths are compiled whatever the build's flags, and chosen when the module loads.
 */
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

/* One row times one panel. `inputs` holds only the pairs that are not zero, `which` their places. */
static void sbd_row_portable(const int16_t *inputs, const uint16_t *which, size_t count,
                             const int16_t *panel, const int32_t *bias, int32_t *out) {
    uint32_t sums[SBD_PANEL];
    memcpy(sums, bias, sizeof sums);
    for (size_t k = 0; k < count; k++) {
        const int16_t *w = panel + (which ? which[k] : k) * 2 * SBD_PANEL;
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
    for (size_t k = 0; k < count; k++) {
        const __m256i *w = (const __m256i *)(panel + (which ? which[k] : k) * 2 * SBD_PANEL);
        __m256i x = _mm256_set1_epi32(sbd_pair(inputs + 2 * k));
        for (int j = 0; j < 4; j++)
            sums[j] = _mm256_add_epi32(sums[j], _mm256_madd_epi16(x, _mm256_loadu_si256(w + j)));
    }
    for (int j = 0; j < 4; j++) _mm256_storeu_si256((__m256i *)out + j, sums[j]);
}

/* SBD_NARROW_ROWS rows times one panel, half of it at a time: that fills the sixteen registers. */
#define SBD_NARROW_ROWS 6
#define SBD_EACH_NARROW(step) step(0) step(1) step(2) step(3) step(4) step(5)
#define SBD_LOAD(numbers, at) _mm256_loadu_si256((const __m256i *)(numbers) + (at))
#define SBD_NARROW_START(r) __m256i low##r = SBD_LOAD(bias, half), high##r = SBD_LOAD(bias, half + 1);
#define SBD_NARROW_ADD(r)                                           \
    x = _mm256_set1_epi32(sbd_pair(inputs + 2 * (r * pairs + k)));  \
    low##r = _mm256_add_epi32(low##r, _mm256_madd_epi16(x, low));   \
    high##r = _mm256_add_epi32(high##r, _mm256_madd_epi16(x, high)); \
    SBD_IN_PLACE(low##r, high##r);
#define SBD_NARROW_STORE(r)                                            \
    _mm256_storeu_si256((__m256i *)(out + r * width) + half, low##r); \
    _mm256_storeu_si256((__m256i *)(out + r * width) + half + 1, high##r);
#ifdef __GNUC__ /* which would otherwise copy the sums between registers, and spill some */
#define SBD_IN_PLACE(one, other) __asm__("" : "+x"(one), "+x"(other))
#else
#define SBD_IN_PLACE(one, other) ((void)0)
#endif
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
    for (size_t k = 0; k < count; k++) {
        const int16_t *w = panel + (which ? which[k] : k) * 2 * SBD_PANEL;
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

/* A sum over 2^shift, with halves rounded to even, and held between `least` and the most. */
static inline int32_t sbd_round(int32_t sum, int shift, int32_t least) {
    int32_t whole = sum >> shift, rest = sum & ((1 << shift) - 1);
    whole += rest + (whole & 1) > 1 << (shift - 1);
    return whole < least ? least : whole > SBD_MOST_ACTIVE ? SBD_MOST_ACTIVE : whole;
}

#define SBD_DEFINE_ROUNDING(name)                                                                 \
    static void name(const int32_t *sums, size_t count, int shift, int32_t least, int16_t *out) { \
        for (size_t i = 0; i < count; i++) out[i] = (int16_t)sbd_round(sums[i], shift, least);    \
    }
SBD_DEFINE_ROUNDING(sbd_round_all)
#ifdef SBD_X86
SBD_TARGET("avx2") SBD_DEFINE_ROUNDING(sbd_round_avx2)
#endif

/* The same, with the instructions of a path. */
static inline void sbd_round_on(int path, const int32_t *sums, size_t count, int shift,
                                int32_t least, int16_t *out) {
#ifdef SBD_X86
    if (path >= SBD_AVX2) sbd_round_avx2(sums, count, shift, least, out);
    else
#endif
        sbd_round_all(sums, count, shift, least, out);
}

/* Lists the pairs of `count` inputs, from input `first` of a layer on, that are not zero. */
static inline size_t sbd_active(const int32_t *inputs, size_t first, size_t count, int16_t *active,
                                uint16_t *which) {
    size_t found = 0, lead = first % 2;
    active[0] = active[lead + count] = 0;
    for (size_t i = 0; i < count; i++) active[lead + i] = (int16_t)inputs[i];
    for (size_t k = 0; 2 * k < lead + count; k++) {
        int32_t pair = sbd_pair(active + 2 * k);
        memcpy(active + 2 * found, &pair, sizeof pair);
        which[found] = (uint16_t)(first / 2 + k);
        found += pair != 0;
    }
    return found;
}

/* Writes what is left of a layer's `outputs` from one panel's sums; with a `shift`, rounded. */
static inline void sbd_put(int path, const int32_t *sums, size_t left, int shift, int32_t *out) {
    int16_t rounded[SBD_PANEL];
    if (shift) sbd_round_on(path, sums, SBD_PANEL, shift, 0, rounded);
    if (left > SBD_PANEL) left = SBD_PANEL;
    if (!shift) memcpy(out, sums, left * sizeof *out);
    else for (size_t j = 0; j < left; j++) out[j] = rounded[j];
}

/* Some inputs of one row through a layer of `size` inputs: the sums, or with a `shift`, their
 * rounded and rectified values. With no bias they are a part for sbd_total, in whole panels. */
static void sbd_layer(int path, const int32_t *inputs, size_t first, size_t count, size_t size,
                      const int16_t *weights, const int32_t *bias, size_t outputs, int shift,
                      int32_t *out) {
    static const int32_t none[SBD_PANEL] = {0};
    int16_t active[SBD_MOST_INPUTS + 4];
    uint16_t which[SBD_MOST_INPUTS / 2 + 2];
    size_t pairs = (size + 1) / 2, found = sbd_active(inputs, first, count, active, which);
    if (outputs == 1 && bias && !shift) { /* too little for a panel */
        uint32_t sum = (uint32_t)bias[0];
        for (size_t k = 0; k < found; k++) {
            const int16_t *w = weights + which[k] * 2 * SBD_PANEL;
            sum += (uint32_t)(active[2 * k] * w[0]) + (uint32_t)(active[2 * k + 1] * w[1]);
        }
        memcpy(out, &sum, sizeof sum);
        return;
    }
    for (size_t at = 0; at < outputs; at += SBD_PANEL) {
        int32_t sums[SBD_PANEL];
        sbd_row(path, active, which, found, weights + at * 2 * pairs, bias ? bias + at : none,
                bias ? sums : out + at);
        if (bias) sbd_put(path, sums, outputs - at, shift, out + at);
    }
}

static void sbd_add_portable(const int32_t *parts, const int32_t *starts, size_t count,
                             const int32_t *bias, int32_t *out) {
    uint32_t sums[SBD_PANEL];
    memcpy(sums, bias, sizeof sums);
    for (size_t part = 0; part < count; part++)
        for (int j = 0; j < SBD_PANEL; j++) sums[j] += (uint32_t)(parts + starts[part])[j];
    memcpy(out, sums, sizeof sums);
}

#ifdef SBD_X86
SBD_TARGET("avx2")
static void sbd_add_avx2(const int32_t *parts, const int32_t *starts, size_t count,
                         const int32_t *bias, int32_t *out) {
    __m256i sums[4];
    for (int j = 0; j < 4; j++) sums[j] = _mm256_loadu_si256((const __m256i *)bias + j);
    for (size_t part = 0; part < count; part++) {
        const __m256i *some = (const __m256i *)(parts + starts[part]);
        for (int j = 0; j < 4; j++) sums[j] = _mm256_add_epi32(sums[j], _mm256_loadu_si256(some + j));
    }
    for (int j = 0; j < 4; j++) _mm256_storeu_si256((__m256i *)out + j, sums[j]);
}
#endif

/* The bias and the sums of `count` parts of a row, added up, rounded and rectified. Each part can
 * be read to the end of its last panel. */
static void sbd_total(int path, const int32_t *parts, const int32_t *starts, size_t count,
                      const int32_t *bias, size_t outputs, int shift, int32_t *out) {
    for (size_t at = 0; at < outputs; at += SBD_PANEL) {
        int32_t sums[SBD_PANEL];
#ifdef SBD_X86
        if (path >= SBD_AVX2) sbd_add_avx2(parts + at, starts, count, bias + at, sums);
        else
#endif
            sbd_add_portable(parts + at, starts, count, bias + at, sums);
        sbd_put(path, sums, outputs - at, shift, out + at);
    }
}
