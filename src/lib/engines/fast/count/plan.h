/* The inside of the plan of count.h. */
#ifndef NQ_FAST_COUNT_PLAN_H
#define NQ_FAST_COUNT_PLAN_H

#include "lib/engines/fast/count/count.h"
#include "lib/engines/fast/count/kernel_split.h"
#include "lib/engines/fast/count/search_split.h"

struct nq_plan {
    const nqsat_problem *problem;
    nq_budget *budget;
    nq_symmetries merged; /* boards that one of these maps onto each other count once */
    bool uses_kernel;
    bool refuted; /* so every share is 0 */
    nq_kernel_split for_kernel;
    nq_search_split for_search;
    uint64_t pieces, units, stride;
};

/* Returns false if the unit has no piece to count. */
bool nq_plan_piece(const nq_plan *plan, uint64_t unit, uint64_t *piece);

#endif
