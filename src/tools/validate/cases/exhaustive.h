/* Exhaustive search on any formula. It learns nothing, so that it stays right by inspection, and
 * gives up when it has looked at `steps` literals. */
#ifndef NQ_VALIDATE_CASES_EXHAUSTIVE_H
#define NQ_VALIDATE_CASES_EXHAUSTIVE_H

#include "tools/validate/cases/case.h"

/* `values` has room for an entry per variable from 1. A model leaves 1, -1 or, for "either", 0. */
nqsat_verdict nq_search_exhaustively(const nq_formula *formula, uint64_t steps,
                                     signed char *values);

#endif
