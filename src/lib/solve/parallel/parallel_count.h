/* A count in numbered units: threads work through those of the job's shard in any order, while the
 * calling thread reports progress and saves checkpoints. */
#ifndef NQ_SOLVE_PARALLEL_PARALLEL_COUNT_H
#define NQ_SOLVE_PARALLEL_PARALLEL_COUNT_H

#include "lib/base/thread.h"
#include "lib/solve/job/job.h"

typedef struct {
    uint64_t unit_count;
    unsigned divisor; /* the shares of all units add up to the count times this */
    nq_worker_kind worker;

    /* On any thread. */
    nqsat_status (*count)(void *worker, uint64_t unit, uint64_t *share, nqsat_error *error);
} nq_count_task;

/* The job's result must name the split. It gets the count, or as much as was reached. */
nqsat_status nq_count_in_parallel(nq_job *job, const nq_count_task *task);

#endif
