/* One call of the library: its problem, its options and the limits that follow from them. */
#ifndef NQ_SOLVE_JOB_H
#define NQ_SOLVE_JOB_H

#include "base/deadline.h"
#include "base/memory.h"
#include "board/symmetry.h"
#include "solve/options.h"
#include "solve/result.h"

/* Within a job, NQSAT_STOPPED and NQSAT_NO_MEMORY travel without a message; other failures leave
 * one in `error`. Only the calling thread writes to `result` and `error`. */
typedef struct {
    const nqsat_problem *problem;
    const nqsat_options *options;
    nq_budget budget;
    nq_deadline deadline;
    bool in_overtime;
    const nq_engine *engine; /* that searches, once it is known */
    uint64_t stages;         /* that the sat engine has gone through */
    nqsat_result *result;
    nqsat_error error;
} nq_job;

/* In bytes: what the options allow, and the process can have. */
size_t nq_memory_limit(const nqsat_options *options);

/* Starts the clock. `options` may be NULL. */
void nq_job_init(nq_job *job, const nqsat_problem *problem, const nqsat_options *options);

/* Whether it is a shard or has a checkpoint, so that its units must be the same in every run. */
bool nq_job_is_piecemeal(const nq_job *job);

/* Boards that one of these maps onto each other count as one. */
nq_symmetries nq_job_merged(const nq_job *job);

unsigned nq_job_threads(const nq_job *job);
void nq_job_progress(const nq_job *job, uint64_t done, uint64_t total);

/* Announces that boards which were found in time will now be passed on, even past the deadline. */
void nq_job_begin_overtime(nq_job *job);

/* The same, if the deadline has passed. */
void nq_job_overrun_if_late(nq_job *job);

/* Hands a failure to the caller, with a message for every status. */
nqsat_status nq_job_report(const nq_job *job, nqsat_status status, nqsat_error *error);

#endif
