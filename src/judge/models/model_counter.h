/* Counts the models of a formula without listing them. It branches on a variable, propagates, and
 * multiplies the counts of the parts that then share no variable (Bayardo and Pehoushek 2000).
 * That suits an encoding whose auxiliary variables are loose. It neither learns nor caches. */
#ifndef NQ_JUDGE_MODELS_MODEL_COUNTER_H
#define NQ_JUDGE_MODELS_MODEL_COUNTER_H

#include "judge/models/model_table.h"
#include "lib/cnf/formula.h"

#include <gmp.h>

/* Counts the ways to set those variables of the scope that occur in a clause so that a model
 * remains; each of the `unused` others would double that. Fails without a message: with
 * NQSAT_STOPPED at the deadline or after `effort` looks at a clause, and with NQSAT_NO_MEMORY also
 * where the branching runs too deep for the stack. */
nqsat_status nq_count_models(const nq_formula *formula, nq_scope scope, uint64_t effort,
                             const nq_deadline *deadline, mpz_t count, uint64_t *unused);

#endif
