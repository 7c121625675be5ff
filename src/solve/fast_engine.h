/* The fast engine within a job. */
#ifndef NQ_SOLVE_FAST_ENGINE_H
#define NQ_SOLVE_FAST_ENGINE_H

#include "solve/job.h"

/* One search on the calling thread, without the cubes and images that the engines share, so that
 * it can check them. With `unique` it passes on the least of each class. Fails with NQSAT_STOPPED
 * also when the node budget is spent; 0 sets none. */
nqsat_status nq_run_fast_search(nq_job *job, uint64_t node_budget, nq_board_fn *take, void *user);

/* The whole count, on the calling thread. It leaves the job's result alone. */
nqsat_status nq_run_fast_counter(nq_job *job, uint64_t *count);

#endif
