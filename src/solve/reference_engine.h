/* The reference solver within a job. */
#ifndef NQ_SOLVE_REFERENCE_ENGINE_H
#define NQ_SOLVE_REFERENCE_ENGINE_H

#include "solve/job.h"

/* Its budget as a checker, in nodes times n: an empty board of 10 rows, and a few milliseconds at
 * any size. */
enum { NQ_REFERENCE_WORK = 4000000 };

/* Passes on the solutions in lexicographic order; with `unique`, the least of each class. Fails
 * with NQSAT_STOPPED also when the node budget is spent. */
nqsat_status nq_run_reference(nq_job *job, uint64_t node_budget, nq_board_fn *take, void *user);

#endif
