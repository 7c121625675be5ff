#include "judge/proof/clean_clause.h"

#include <stdlib.h>

void nq_clean_clause_clear(nq_clean_clause *clause) {
    for (uint32_t i = 0; i < clause->size; i++) clause->holds[clause->literals[i]] = false;
    clause->size = 0;
    clause->tautology = false;
}

static bool raise_limit(nq_clean_clause *clause) {
    nq_budget *budget = clause->variables.budget;
    const size_t old = clause->literal_limit, limit = old + old / 4 * 2 + 16;
    if (!nq_extend_zeroed(budget, &clause->holds, old, limit, sizeof(bool)) ||
        !nq_extend_zeroed(budget, &clause->literals, old, limit, sizeof(nq_literal)))
        return false;
    clause->literal_limit = limit;
    return true;
}

bool nq_clean_clause_add(nq_clean_clause *clause, int literal) {
    int index = nq_variable_find(&clause->variables, abs(literal));
    if (index == NQ_NO_INDEX) index = nq_variable_add(&clause->variables, abs(literal));
    if (index == NQ_NO_INDEX) return false;
    const nq_literal dense = 2 * (nq_literal)index + (literal < 0);
    if (dense >= clause->literal_limit && !raise_limit(clause)) return false;
    if (clause->holds[dense]) return true;
    if (clause->holds[nq_negated(dense)]) clause->tautology = true;
    clause->holds[dense] = true;
    clause->literals[clause->size++] = dense;
    return true;
}

void nq_clean_clause_free(nq_clean_clause *clause) {
    nq_release(clause->variables.budget, clause->holds);
    nq_release(clause->variables.budget, clause->literals);
    nq_variable_map_free(&clause->variables);
}
