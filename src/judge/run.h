/* Judges a run of another solver: how it ended, what it printed, its exit code and its proof. */
#ifndef NQ_JUDGE_RUN_H
#define NQ_JUDGE_RUN_H

#include "judge/judge.h"
#include "process/run.h"

/* NQ_FACT_PASSED if the solver came to its end. */
nq_fact nq_fact_of_ending(const nq_run *run);

/* As in "exited with code 1, saying '...'". `remark` may be empty. */
nq_text nq_describe_ending(const nq_run *run, const char *remark);

/* The judge needs a formula with its clauses, and an empty answer, which the caller frees. */
nqsat_status nq_judge_run(nq_judge *judge, const char *const *command, const nq_scratch *scratch,
                          const nq_run *run);

#endif
