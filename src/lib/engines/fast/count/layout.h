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

#endif
