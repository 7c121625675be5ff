/* One test for a solver: a formula, the way it is written, and its true answer. */
#ifndef NQ_VALIDATE_CASES_CASE_H
#define NQ_VALIDATE_CASES_CASE_H

#include "lib/base/memory.h"
#include "lib/base/text.h"
#include "lib/cnf/formula.h"
#include "tools/validate/cases/number.h"

#include <limits.h>

enum { NQ_MOST_CASE_VARIABLES = 1 << 24 };

typedef enum { NQ_MODE_SAT, NQ_MODE_ALL, NQ_MODE_COUNT, NQ_MODE_IPASIR } nq_mode;

/* What a solver is asked. */
typedef struct {
    nq_mode mode;
    bool projected;
} nq_question;

/* In the order of nq_mode, then NULL. */
const char *nq_mode_name(size_t index);

/* The same without IPASIR: the values of --mode. */
const char *nq_solver_mode_name(size_t index);

static inline bool nq_wants_count(nq_question question) {
    return question.mode == NQ_MODE_ALL || question.mode == NQ_MODE_COUNT;
}

/* Whether the models must be as many as the solutions of the board. */
static inline bool nq_needs_fixed_auxiliaries(nq_question question) {
    return nq_wants_count(question) && !question.projected;
}

typedef struct {
    bool satisfiable;
    nq_number count; /* where the question wants one */
} nq_truth;

/* For IPASIR the formula is a script. A clause that starts with one of these marks is a step: a
 * call under the assumptions that follow, or a clause against the last model on the variables that
 * follow. The true answers depend on those models, so `truth` is not used. */
enum { NQ_STEP_SOLVE = INT_MIN, NQ_STEP_BLOCK = INT_MIN + 1 };

static inline bool nq_is_step(int literal) {
    return literal <= NQ_STEP_BLOCK;
}

typedef struct {
    nq_question question;
    nq_formula formula;
    nq_ints shown; /* the literals that say "a queen is here"; a projection is on their variables */
    nq_truth truth;
    unsigned rewrites, layouts; /* a bit for each row of their tables */
    uint64_t layout_seed;
    nq_text origin; /* as in "n=8, pairwise" */
} nq_case;

nq_case nq_empty_case(nq_question question, nq_budget *budget);
void nq_case_free(nq_case *item);

/* The same case without clauses and shown variables. */
nq_case nq_case_outline(const nq_case *item);

/* False if memory ran out while it was built. */
bool nq_case_is_whole(const nq_case *item);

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

/* Adds the list as a clause, and empties it. */
void nq_add_listed_clause(nq_formula *formula, nq_ints *clause);

/* What is legal about the clauses and yet so rare that a solver may refuse it, or NULL. */
const char *nq_oddity_of(const nq_formula *formula);

/* As in "satisfiable" or "92 models". */
nq_text nq_truth_text(const nq_case *item);

#endif
