/* A part-filled board that fits a vector lane, small enough to copy at every move. */
#ifndef NQ_FAST_COUNT_LAYOUT_H
#define NQ_FAST_COUNT_LAYOUT_H

#include "lib/board/symmetry.h"
#include "lib/engines/fast/kernels/kernel.h"

typedef struct {
    const nqsat_problem *problem;
    uint32_t spared[NQ_LANE_BITS][2 * NQ_LANE_BITS]; /* by column, then 32 + signed distance */
} nq_layout_rules;

typedef struct {
    uint32_t open[NQ_LANE_BITS]; /* a filled row keeps its queen's square */
    uint32_t free_rows, free_columns;
} nq_layout;

/* Sets up the rules, and the board with its blocks and given queens. False if those clash. */
bool nq_layout_start(const nqsat_problem *problem, nq_layout_rules *rules, nq_layout *layout);

/* Returns false, and changes nothing, unless the square is open or has a queen already. */
bool nq_layout_place(const nq_layout_rules *rules, nq_layout *layout, nq_square queen);

/* Counts, without a kernel, the completions that `symmetry` maps onto themselves. Any but the
 * identity leaves few. The count falls short if the deadline passes. */
uint64_t nq_layout_count_fixed(const nq_layout_rules *rules, const nq_layout *layout,
                               nq_symmetry symmetry, const nq_deadline *deadline);

/* Leaves out the columns before `first_column`. They must be filled, and on the torus be none. */
void nq_layout_to_task(const nq_layout_rules *rules, const nq_layout *layout, int first_column,
                       nq_kernel_task *task);

/* Chooses between a kernel's 32-bit and 16-bit lanes. A diagonal that leaves the free columns never
 * comes back, so a board fits 16-bit lanes once the columns at its edge have their queens. */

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
