/* Solving through another solver, as an engine whose every answer is checked. */
#ifndef NQ_DELEGATE_DELEGATE_H
#define NQ_DELEGATE_DELEGATE_H

#include <nqsat/nqsat.h>

/* As nqsat_enumerate, or as nqsat_solve when `on_solution` is NULL. `command` is the solver's
 * words, then NULL. A solver that gives no answer, or a claim that could not be settled, ends as
 * NQSAT_CANCELLED with the reason in the remark. */
nqsat_status nq_delegate(const char *const *command, const nqsat_problem *problem,
                         const nqsat_options *options, nqsat_solution_fn *on_solution, void *user,
                         nqsat_result **out, nqsat_error *error);

#endif
