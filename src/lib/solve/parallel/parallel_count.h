/* A count in numbered units: threads work through those of the job's shard in any order, while the
 * calling thread reports progress and saves checkpoints. */
#ifndef NQ_SOLVE_PARALLEL_PARALLEL_COUNT_H
#define NQ_SOLVE_PARALLEL_PARALLEL_COUNT_H

#include "lib/base/thread.h"
#include "lib/solve/job/job.h"
#include "lib/solve/job/options.h"

typedef struct {
    uint64_t unit_count;
    unsigned divisor; /* the shares of all units add up to the count times this */
    nq_worker_kind worker;

    /* On any thread. */
    nqsat_status (*count)(void *worker, uint64_t unit, uint64_t *share, nqsat_error *error);
} nq_count_task;

/* The job's result must name the split. It gets the count, or as much as was reached. */
nqsat_status nq_count_in_parallel(nq_job *job, const nq_count_task *task);

/* Which units of a count are done, and what they add up to. As text, it is a checkpoint's state. */

/* Room for every number of a log, and its seal. */
enum { NQ_UNIT_LOG_TEXT_SIZE = (NQ_MOST_THREADS + 3) * sizeof "18446744073709551615" };

/* The units below `next` are done, except the open ones. So a slow unit holds up no other. */
typedef struct {
    uint64_t identity; /* a digest of the count, its split and its shard */
    uint64_t units, next, sum;
    struct {
        uint64_t unit;
        bool taken;
    } open[NQ_MOST_THREADS];
    size_t open_count;
} nq_unit_log;

/* Returns false if no unit is left to take. At most NQ_MOST_THREADS may be out at a time. */
bool nq_unit_log_take(nq_unit_log *log, uint64_t *unit);

/* Enters a unit that was taken. Fails, and changes nothing, if the sum would overflow. */
nqsat_status nq_unit_log_enter(nq_unit_log *log, uint64_t unit, uint64_t share, nqsat_error *error);

static inline uint64_t nq_unit_log_done(const nq_unit_log *log) {
    return log->next - log->open_count;
}

void nq_unit_log_write(const nq_unit_log *log, char text[NQ_UNIT_LOG_TEXT_SIZE]);

/* Into a log that has only its identity and units. Returns false if the text is damaged, or
 * was written under another identity. */
bool nq_unit_log_read(nq_unit_log *log, const char *text);

#endif
