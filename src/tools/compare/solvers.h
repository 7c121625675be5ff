/* The solvers of an experiment: the user's commands, or else the built-in PicoSAT. */
#ifndef NQ_COMPARE_SOLVERS_H
#define NQ_COMPARE_SOLVERS_H

#include "lib/base/writer.h"
#include "tools/compare/experiment.h"

/* Splits `words` in place at each "--", and names each solver after its command. Without words, the
 * solver is this program with --built-in, so that it is limited and measured like any other. The
 * caller frees the names, also after a failure. */
nqsat_status nq_set_solvers(nq_experiment *experiment, char **words, nqsat_error *error);

/* Solves a DIMACS file with PicoSAT, and writes the answer as in the SAT Competition. */
nqsat_status nq_solve_as_built_in(const char *path, const nq_deadline *deadline, nq_writer *writer,
                                  nqsat_error *error);

#endif
