/* The counting kernel with the 8 lanes of AVX2. */
#include "fast/kernel_task.h"
#include "fast/processor.h"

#if NQ_X86
#include <immintrin.h>

#define TARGET NQ_TARGET("avx2")

enum { LANES = 8 };
typedef uint32_t lanes __attribute__((vector_size(32)));
typedef lanes verdicts; /* zero for no, so that a minimum joins two in one step */
typedef __m256i packing;

TARGET static inline verdicts nonzero(lanes words) {
    return words;
}

TARGET static inline verdicts and_nonzero(verdicts yes, lanes words) {
    return (verdicts)_mm256_min_epu32((__m256i)yes, (__m256i)words);
}

TARGET static inline unsigned refusals(verdicts yes) {
    return (unsigned)_mm256_movemask_ps((__m256)(yes == 0));
}

TARGET static inline unsigned tally(verdicts yes) {
    return LANES - (unsigned)__builtin_popcount(refusals(yes));
}

/* The numbers of the lanes that stay, a byte each, for every set of refusals. Going from the last
 * lane to the first, a lane that stays shifts its number in at the front. */
#define LANE_0(later) (later) << 8, (later)
#define LANE_1(later) LANE_0((later) << 8 | 1), LANE_0(later)
#define LANE_2(later) LANE_1((later) << 8 | 2), LANE_1(later)
#define LANE_3(later) LANE_2((later) << 8 | 3), LANE_2(later)
#define LANE_4(later) LANE_3((later) << 8 | 4), LANE_3(later)
#define LANE_5(later) LANE_4((later) << 8 | 5), LANE_4(later)
#define LANE_6(later) LANE_5((later) << 8 | 6), LANE_5(later)
static const uint64_t packings[1 << LANES] = {LANE_6(UINT64_C(7)), LANE_6(UINT64_C(0))};

TARGET static inline packing packing_of(verdicts yes) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&packings[refusals(yes)]));
}

TARGET static inline lanes pack(packing order, lanes words) {
    return (lanes)_mm256_permutevar8x32_epi32((__m256i)words, order);
}

#include "fast/kernel_body.h"

TARGET bool nq_count_avx2(const nq_kernel_task *task, nq_stack *stacks, const nq_deadline *deadline,
                          uint64_t *count) {
    return count_task(task, stacks, deadline, count);
}
#endif
