/* Unit propagation over the live clauses of a store, by two watched literals. Clauses in the core
 * go first, so that checks keep resting on the same clauses and fewer need checking (Heule, Hunt
 * and Wetzler, "Trimming while checking clausal proofs", 2013). */
#ifndef NQ_JUDGE_PROOF_PROPAGATOR_H
#define NQ_JUDGE_PROOF_PROPAGATOR_H

#include "judge/proof/clause_store.h"

#include <assert.h>

typedef struct nq_watch_lists nq_watch_lists;

typedef struct {
    nq_clause_ref reason; /* NQ_NO_CLAUSE when assumed */
    uint32_t position;    /* on the trail */
    bool traced;          /* all that it rests on is in the core */
} nq_assignment;

/* Starts as zeros, but for the budget of `store`. */
typedef struct {
    nq_clause_store store;
    size_t literal_limit;
    int8_t *values;             /* by literal: 1 true, -1 false, 0 open */
    nq_watch_lists *watches;    /* by literal */
    nq_assignment *assignments; /* by variable */
    nq_literal *trail;
    nq_clause_ref *stack;          /* of reasons to trace */
    uint32_t assigned, propagated; /* lengths of the trail */
    uint64_t work;                 /* watches looked at */
    bool out_of_memory;            /* a watch was lost, so conflicts may be missed */
} nq_propagator;

/* Makes room for literals below the limit. Returns false when memory ran out. */
bool nq_propagator_reserve(nq_propagator *propagator, size_t literal_limit);
void nq_propagator_free(nq_propagator *propagator);

/* Makes the clause live, and assigns its literal if it is a unit now. Returns false if it is
 * false now. */
bool nq_attach(nq_propagator *propagator, nq_clause_ref ref);
void nq_detach(nq_propagator *propagator, nq_clause_ref ref);

bool nq_is_reason(const nq_propagator *propagator, nq_clause_ref ref);

/* For an open literal. */
static inline void nq_assign(nq_propagator *propagator, nq_literal literal, nq_clause_ref reason) {
    assert(propagator->values[literal] == 0);
    propagator->values[literal] = 1;
    propagator->values[nq_negated(literal)] = -1;
    propagator->assignments[literal / 2] = (nq_assignment){reason, propagator->assigned, false};
    propagator->trail[propagator->assigned++] = literal;
}

/* Returns a false clause, or NQ_NO_CLAUSE when nothing more follows. */
nq_clause_ref nq_propagate(nq_propagator *propagator);

/* Cuts the trail to a length at which nothing more followed. */
void nq_retract(nq_propagator *propagator, uint32_t length);

/* Lets the clause go first like those of the core, without joining it. */
void nq_favour(nq_propagator *propagator, nq_clause_ref ref);

/* Puts into the core a clause whose literals are all assigned, and every reason behind them. */
void nq_trace_clause(nq_propagator *propagator, nq_clause_ref ref);

#endif
