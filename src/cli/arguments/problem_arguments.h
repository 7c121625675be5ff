/* The problem that a command line describes. */
#ifndef NQ_CLI_ARGUMENTS_PROBLEM_ARGUMENTS_H
#define NQ_CLI_ARGUMENTS_PROBLEM_ARGUMENTS_H

#include "cli/arguments/arguments.h"

/* Whether any of NQ_PROBLEM_OPTIONS was given. */
bool nq_describes_problem(const nq_arguments *arguments);

/* From -n or -f, or else from standard input. The caller frees it; a failure leaves NULL. */
nqsat_status nq_problem_from(const nq_arguments *arguments, nqsat_problem **out,
                             nqsat_error *error);

#endif
