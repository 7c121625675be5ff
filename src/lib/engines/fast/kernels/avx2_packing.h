/* Moves chosen lanes of 32 bits to the front of a vector, for which AVX2 has no instruction. */
#ifndef NQ_FAST_KERNELS_AVX2_PACKING_H
#define NQ_FAST_KERNELS_AVX2_PACKING_H

#include "lib/engines/fast/processor.h"

#include <immintrin.h>

#define TARGET NQ_TARGET("avx2")

enum { CELLS_PER_VECTOR = 8 };

/* The numbers of the lanes that stay, a byte each, for every set of refusals. Going from the last
 * lane to the first, a lane that stays shifts its number in at the front. */
#define LANE_0(later) (later) << 8, (later)
#define LANE_1(later) LANE_0((later) << 8 | 1), LANE_0(later)
#define LANE_2(later) LANE_1((later) << 8 | 2), LANE_1(later)
#define LANE_3(later) LANE_2((later) << 8 | 3), LANE_2(later)
#define LANE_4(later) LANE_3((later) << 8 | 4), LANE_3(later)
#define LANE_5(later) LANE_4((later) << 8 | 5), LANE_4(later)
#define LANE_6(later) LANE_5((later) << 8 | 6), LANE_5(later)
static const uint64_t packings[1 << CELLS_PER_VECTOR] = {LANE_6(UINT64_C(7)), LANE_6(UINT64_C(0))};

/* A bit for each lane whose top bit is set. */
TARGET static inline unsigned refusals_in(__m256i refused) {
    return (unsigned)_mm256_movemask_ps((__m256)refused);
}

TARGET static inline unsigned count_staying(unsigned refusals) {
    return CELLS_PER_VECTOR - (unsigned)__builtin_popcount(refusals);
}

/* For _mm256_permutevar8x32_epi32. */
TARGET static inline __m256i order_of_staying(unsigned refusals) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&packings[refusals]));
}

#endif
