/* Chooses between a kernel's wide and narrow lanes. A diagonal that leaves the free columns never
 * comes back, so a board fits narrow lanes once the columns at its edge have their queens. */
#ifndef NQ_FAST_COUNT_NARROWING_H
#define NQ_FAST_COUNT_NARROWING_H

#include "lib/engines/fast/count/layout.h"

typedef struct {
    const nq_layout_rules *rules;
    nq_kernel_functions kernel;
    nq_stack *stacks; /* one for each free row */
    const nq_deadline *deadline;
} nq_kernel_job;

/* Adds the completions of a layout with at least NQ_KERNEL_MIN_ROWS free rows to `count`. Returns
 * false, and the count falls short, if the deadline passed. */
bool nq_count_completions(const nq_kernel_job *job, const nq_layout *layout, uint64_t *count);

#endif
