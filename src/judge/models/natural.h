/* Whole numbers of any size, with the little arithmetic that counting models needs. GMP would
 * abort when memory runs out, where these keep to a budget. */
#ifndef NQ_JUDGE_MODELS_NATURAL_H
#define NQ_JUDGE_MODELS_NATURAL_H

#include "lib/base/memory.h"

/* `{.budget = budget}` is 0. A function that returns false has run out of memory. */
typedef struct {
    nq_budget *budget;
    uint32_t *limbs; /* nine decimal digits each, the lowest first, the last never 0 */
    size_t size, capacity;
} nq_natural;

void nq_natural_free(nq_natural *number);

bool nq_natural_set(nq_natural *number, uint64_t value);
bool nq_natural_add(nq_natural *sum, const nq_natural *term);
bool nq_natural_multiply(nq_natural *product, const nq_natural *factor);

/* Multiplies by 2 to the power of `exponent`, in time that grows with its square. */
bool nq_natural_double(nq_natural *number, uint64_t exponent);

/* Decimal digits, for nq_release; or NULL. */
char *nq_natural_digits(const nq_natural *number);

#endif
