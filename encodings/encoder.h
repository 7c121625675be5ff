/* From a problem to clauses. Each function takes a sink that is still empty. */
#ifndef NQ_ENCODINGS_ENCODER_H
#define NQ_ENCODINGS_ENCODER_H

#include "encodings/constraints.h"

/* The most clauses, and the most variables, that solvers read. */
#define NQ_MAX_CNF_SIZE ((uint64_t)INT32_MAX)

/* The formula for a solver: the rules on the open squares of a grid. */
void nq_encode_grid(const nq_grid *grid, const nq_encoding *encoding, nq_sink *sink);

/* The formula of a dump: all squares, with a unit clause for each given queen and block. */
void nq_encode_problem(const nqsat_problem *problem, const nq_encoding *encoding, nq_sink *sink);

/* The size of that formula, in time that does not grow with the number of clauses. */
nq_cnf_size nq_measure_problem(const nqsat_problem *problem, const nq_encoding *encoding);

/* What `auto` means for a dump. */
const nq_amo *nq_amo_for_dump(int n);

bool nq_preserves_count(const nq_encoding *encoding);

#endif
