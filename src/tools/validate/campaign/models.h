/* Checks the models that a solver prints: each by itself, and a list as a whole. */
#ifndef NQ_VALIDATE_CAMPAIGN_MODELS_H
#define NQ_VALIDATE_CAMPAIGN_MODELS_H

#include "io/answers/answer.h"
#include "tools/validate/cases/oracle.h"
#include "tools/validate/report/outcome.h"

/* A model may leave out variables. In a list it then stands for all ways to fill them in. */
typedef struct {
    const nq_case *item;
    const nq_deadline *deadline;
    nq_finding finding; /* the first thing that is wrong, or NQ_CASE_PASSED */
    bool stopped;       /* the solver was stopped, perhaps in the middle of a model */
    nq_value *values, *spare_values;

    /* For a list. */
    nq_formula copy; /* to ask the oracle under assumptions; made when first needed */
    nq_ints scope;   /* the variables that tell models apart */
    nq_ints cube;
    nq_ints rows; /* for each model a bit per variable of the scope, then its line */
    size_t listed;
} nq_model_check;

/* False when memory ran out. Either way the check must be closed. */
bool nq_model_check_open(nq_model_check *check, const nq_case *item, const nq_deadline *deadline);
void nq_model_check_close(nq_model_check *check);

nq_model_fn nq_check_next_model;

/* After the last model of a list: looks for a repeat, and if it claims to be `complete`, a gap. */
nq_finding nq_check_list(nq_model_check *check, bool complete);

/* Sets `values`, which are all 0, to the model. Unless it passes, says what is wrong with it, as
 * the end of "the solver gives a model that". */
nq_finding nq_check_model(const nq_formula *formula, const int *literals, size_t size,
                          nq_value *values);

#endif
