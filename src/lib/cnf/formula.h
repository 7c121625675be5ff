/* A formula in memory. */
#ifndef NQ_CNF_FORMULA_H
#define NQ_CNF_FORMULA_H

#include "lib/base/deadline.h"
#include "lib/base/memory.h"
#include "lib/base/random.h"
#include "lib/cnf/sink.h"

/* Clauses come in through `sink`, whose size is the formula's. When memory or time runs out, the
 * sink is stopped and the formula is good only for freeing. */
typedef struct {
    nq_sink sink;
    nq_budget *budget;
    const nq_deadline *deadline; /* may be NULL */
    int *literals;               /* the clauses in a row, each closed by 0 */
    size_t used, capacity;
} nq_formula;

nq_formula nq_empty_formula(nq_budget *budget);
void nq_formula_free(nq_formula *formula);

/* Makes room for so many literals and closing zeros. Returns false when memory ran out. */
bool nq_formula_reserve(nq_formula *formula, size_t slots);

/* The number of literals before the closing 0. */
static inline size_t nq_clause_size(const int *clause) {
    size_t size = 0;
    while (clause[size]) size++;
    return size;
}

static inline int nq_variables_of(const nq_formula *formula) {
    return (int)formula->sink.size.variables;
}

/* Steps through the clauses from `{0}`; false after the last. */
typedef struct {
    const int *literals;
    size_t size, next;
} nq_clause_walk;

static inline bool nq_next_clause(const nq_formula *formula, nq_clause_walk *walk) {
    if (walk->next >= formula->used) return false;
    walk->literals = formula->literals + walk->next;
    walk->size = nq_clause_size(walk->literals);
    walk->next += walk->size + 1;
    return true;
}

/* Passes the clauses on, and raises the sink's number of variables to the formula's. */
void nq_formula_replay(const nq_formula *formula, nq_sink *sink);

/* The same, with clauses and literals in random order. Returns false when memory ran out. */
bool nq_formula_replay_shuffled(nq_formula *formula, nq_random *random, nq_sink *sink);

#endif
