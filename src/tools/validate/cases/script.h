/* Sessions for an incremental solver. */
#ifndef NQ_VALIDATE_CASES_SCRIPT_H
#define NQ_VALIDATE_CASES_SCRIPT_H

#include "tools/validate/cases/case.h"

/* Puts calls among the clauses and after them: with and without assumptions, and with models
 * blocked and clauses added in between. */
void nq_turn_into_script(nq_random *random, int level, nq_case *item);

#endif
