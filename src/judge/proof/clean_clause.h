/* A clause as the checkers want it: variables numbered densely, and no literal twice. */
#ifndef NQ_JUDGE_PROOF_CLEAN_CLAUSE_H
#define NQ_JUDGE_PROOF_CLEAN_CLAUSE_H

#include "lib/cnf/variable_map.h"

/* Twice the variable's index, plus one if negated. */
typedef uint32_t nq_literal;

static inline nq_literal nq_negated(nq_literal literal) {
    return literal ^ 1;
}

/* Holds one clause at a time. Starts as zeros, but for the budget of `variables`. */
typedef struct {
    nq_variable_map variables;
    size_t literal_limit; /* every literal so far is below it; it grows in large steps */
    bool *holds;          /* by literal */
    nq_literal *literals; /* in their first order, so that a RAT step's pivot stays first */
    uint32_t size;
    bool tautology;
} nq_clean_clause;

void nq_clean_clause_clear(nq_clean_clause *clause);

/* Returns false when memory ran out. */
bool nq_clean_clause_add(nq_clean_clause *clause, int literal);

void nq_clean_clause_free(nq_clean_clause *clause);

#endif
