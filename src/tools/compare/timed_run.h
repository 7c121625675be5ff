/* One run of an experiment: its formula is made and shuffled, the solver is timed on it, and the
 * answer is judged. */
#ifndef NQ_COMPARE_TIMED_RUN_H
#define NQ_COMPARE_TIMED_RUN_H

#include "lib/cnf/formula.h"
#include "process/run.h"
#include "tools/compare/experiment.h"

/* What a thread keeps between runs. The caller sets the first five members and zeros the rest. */
typedef struct {
    const nq_experiment *experiment;
    _Atomic(nqsat_verdict) *verdicts; /* by instance, as far as they are known; shared */
    nq_deadline stop;
    nq_formula formula;
    nq_scratch *scratch;

    nqsat_problem *problem; /* NULL in a suite */
    bool has_formula;       /* in memory and in the scratch folder, for these three: */
    size_t instance, encoding, repeat;
} nq_run_site;

/* Fills in the measurement, whose pair, instance and repeat are set. Whatever the solver does is a
 * result and no failure. NQSAT_STOPPED comes without a message. */
nqsat_status nq_time_run(nq_run_site *site, nq_measurement *run, nqsat_error *error);

void nq_run_site_free(nq_run_site *site);

#endif
