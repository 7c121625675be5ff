/* Cuts a failing case down, by delta debugging (Zeller and Hildebrandt 2002) over its clauses,
 * variables and literals. A smaller case counts only if the oracle knows its true answer. */
#ifndef NQ_VALIDATE_SHRINK_SHRINK_H
#define NQ_VALIDATE_SHRINK_SHRINK_H

#include "tools/validate/cases/case.h"

/* Whether the candidate still shows the failure. If so, it becomes the case. */
typedef bool nq_still_fails_fn(const nq_case *candidate, void *user);

/* Ends when no single step helps any more, or at the deadline. */
void nq_shrink(nq_case *item, nq_still_fails_fn *still_fails, void *user,
               const nq_deadline *deadline);

#endif
