/* A model counter too plain to be wrong, for small formulas. */
#ifndef NQ_TESTS_MODELS_H
#define NQ_TESTS_MODELS_H

#include "lib/cnf/formula.h"

/* The assignments to all variables that satisfy the formula and the `assumed` literals. */
uint64_t count_models(const nq_formula *formula, const int *assumed, size_t assumed_count);

#endif
