#include "lib/cnf/formula.h"

#include <string.h>

enum { CLAUSES_BETWEEN_CLOCK_READS = 4096 };

bool nq_formula_reserve(nq_formula *formula, size_t slots) {
    int *grown =
        nq_grow(formula->budget, formula->literals, &formula->capacity, slots, sizeof *grown);
    if (grown) formula->literals = grown;
    return grown;
}

static void store_clause(nq_sink *sink, const int *literals, size_t size) {
    nq_formula *formula = (nq_formula *)sink;
    if (formula->deadline && sink->size.clauses % CLAUSES_BETWEEN_CLOCK_READS == 0)
        sink->stopped |= nq_deadline_passed(formula->deadline);
    sink->stopped = sink->stopped || !nq_formula_reserve(formula, formula->used + size + 1);
    if (sink->stopped) return;
    if (size > 0) memcpy(formula->literals + formula->used, literals, size * sizeof *literals);
    formula->used += size;
    formula->literals[formula->used++] = 0;
}

nq_formula nq_empty_formula(nq_budget *budget) {
    return (nq_formula){.sink = {.clause = store_clause}, .budget = budget};
}

void nq_formula_free(nq_formula *formula) {
    nq_release(formula->budget, formula->literals);
    *formula = nq_empty_formula(formula->budget);
}

void nq_formula_clear(nq_formula *formula) {
    formula->sink = (nq_sink){.clause = store_clause};
    formula->used = 0;
}

static void declare_variables(const nq_formula *formula, nq_sink *sink) {
    if (sink->size.variables < formula->sink.size.variables)
        sink->size.variables = formula->sink.size.variables;
}

void nq_formula_replay(const nq_formula *formula, nq_sink *sink) {
    declare_variables(formula, sink);
    for (size_t at = 0; at < formula->used && !sink->stopped;) {
        const size_t size = nq_clause_size(formula->literals + at);
        nq_sink_clause(sink, formula->literals + at, size);
        at += size + 1;
    }
}

bool nq_formula_replay_shuffled(nq_formula *formula, nq_random *random, nq_sink *sink) {
    const size_t count = formula->sink.size.clauses;
    size_t *starts = nq_allocate(formula->budget, count, sizeof *starts);
    if (!starts) return false;
    for (size_t i = 0, at = 0; i < count; i++) {
        starts[i] = at;
        at += nq_clause_size(formula->literals + at) + 1;
    }
    declare_variables(formula, sink);
    /* Clauses are drawn one at a time, so that a long shuffle ends when the sink stops. */
    for (size_t left = count; left > 0 && !sink->stopped; left--) {
        const size_t drawn = nq_random_below(random, (uint32_t)left);
        int *clause = formula->literals + starts[drawn];
        starts[drawn] = starts[left - 1];
        const size_t size = nq_clause_size(clause);
        nq_shuffle(random, clause, size, sizeof *clause);
        nq_sink_clause(sink, clause, size);
    }
    nq_release(formula->budget, starts);
    return true;
}
