/* Why a problem has no solution: a minimal set of its givens that has none either. */
#ifndef NQ_EXPLAIN_EXPLAIN_H
#define NQ_EXPLAIN_EXPLAIN_H

#include "lib/board/problem.h"
#include "lib/solve/job/job.h"

/* For a problem that is known to have no solution. When time runs out, the set is still to blame
 * but is not called minimal. The job's remark says what was checked. Whatever the status, the
 * caller gives `blame->givens` to nq_release. */
nqsat_status nq_explain(nq_job *job, nq_blame *blame);

#endif
