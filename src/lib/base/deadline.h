/* When to stop: at a point in time, or when somebody says so. */
#ifndef NQ_BASE_DEADLINE_H
#define NQ_BASE_DEADLINE_H

#include <nqsat/nqsat.h>

/* All zeros never passes. */
typedef struct {
    double at; /* on the clock of nq_now, or 0 */
    nqsat_cancel_fn *cancelled;
    void *user;
} nq_deadline;

/* Seconds on a clock that never goes back. */
double nq_now(void);

/* Safe in any thread. It reads the clock, so a tight loop should not ask in every round. */
bool nq_deadline_passed(const nq_deadline *deadline);

#endif
