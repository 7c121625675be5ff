/* The counting kernel with one lane, for any processor. */
#include <stdbool.h>
#include <stdint.h>

#define TARGET

enum { LANES = 1 };
typedef uint32_t word;
typedef word lanes;
typedef bool verdicts;
typedef bool packing;

static inline verdicts nonzero(lanes words) {
    return words != 0;
}

static inline verdicts and_nonzero(verdicts yes, lanes words) {
    return yes & (words != 0);
}

static inline unsigned tally(verdicts yes) {
    return yes;
}

static inline packing packing_of(verdicts yes) {
    return yes;
}

static inline lanes pack(packing order, lanes words) {
    (void)order;
    return words;
}

#include "fast/kernel_wide.h"

#include "fast/kernel_body.h"

bool nq_count_scalar(const nq_kernel_task *task, nq_stack *stacks, const nq_deadline *deadline,
                     uint64_t *count) {
    return count_task(task, stacks, deadline, count);
}
