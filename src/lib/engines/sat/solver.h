/* PicoSAT, made to stop on time and to survive running out of memory. */
#ifndef NQ_SAT_SOLVER_H
#define NQ_SAT_SOLVER_H

#include "lib/base/deadline.h"
#include "lib/base/memory.h"
#include "lib/base/writer.h"
#include "lib/cnf/formula.h"

#define NQ_UNLIMITED_EFFORT UINT64_MAX

typedef struct nq_solver nq_solver;

/* Sums over all the formulas that a solver has held. */
typedef struct {
    uint64_t formulas, variables, clauses, calls, decisions, propagations;
} nq_solver_work;

/* NULL when memory ran out. */
nq_solver *nq_solver_new(nq_budget *budget, const nq_deadline *deadline);
void nq_solver_free(nq_solver *solver);

/* Drops the formula, and returns the sink for a new one of at most so many variables. The sink
 * stops when time or memory runs out, which the next search reports. */
nq_sink *nq_solver_start(nq_solver *solver, int variables);

/* Makes the search always try the variable as true, and if `first`, before the others. It must be
 * one of those that the start made room for. */
void nq_solver_favour(nq_solver *solver, int variable, bool first);

/* Gives up with NQSAT_UNKNOWN after `effort` propagations. Fails with NQSAT_STOPPED or
 * NQSAT_NO_MEMORY and no message. More clauses may follow, for another search. */
nqsat_status nq_solver_search(nq_solver *solver, uint64_t effort, nqsat_verdict *verdict);

/* The same, with literals that are assumed for this search alone. */
nqsat_status nq_solver_search_assuming(nq_solver *solver, const int *assumed, size_t count,
                                       uint64_t effort, nqsat_verdict *verdict);

/* Only straight after a search that ended in NQSAT_UNSAT: keeps those of its assumed literals that
 * it needed, in their order. Fails as a search does. */
nqsat_status nq_solver_keep_failed(nq_solver *solver, nq_ints *assumed);

/* Starts anew on `formula`, and searches to the end while writing a DRAT proof as text, which is
 * whole if the verdict is NQSAT_UNSAT. Fails as a search does, and stops if the writer fails.
 * No clause and no search may follow. */
nqsat_status nq_solver_prove(nq_solver *solver, const nq_formula *formula, nq_writer *proof,
                             nqsat_verdict *verdict);

/* Only between a search that ended in NQSAT_SAT and the next clause. */
bool nq_solver_is_true(const nq_solver *solver, int variable);

/* Up to date also while the solver asks its deadline. */
nq_solver_work nq_solver_work_done(const nq_solver *solver);

#endif
