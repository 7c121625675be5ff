/* Counts of models, exact up to 432 digits: past what a double can hold. Unlike an nq_natural, one
 * is a plain value, so that cases can be copied and their arithmetic cannot run out of memory. */
#ifndef NQ_VALIDATE_CASES_NUMBER_H
#define NQ_VALIDATE_CASES_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

enum { NQ_LIMBS = 48, NQ_LIMB_DIGITS = 9 };

/* All zeros is 0. */
typedef struct {
    uint32_t limbs[NQ_LIMBS]; /* the lowest first */
    int size;
    bool overflowed; /* the value is lost, here and in all that is made from it */
} nq_number;

typedef struct {
    char text[NQ_LIMBS * NQ_LIMB_DIGITS + 1];
} nq_digits;

nq_number nq_number_of(uint64_t value);
void nq_number_add(nq_number *sum, const nq_number *term);
void nq_number_multiply(nq_number *product, const nq_number *factor);
void nq_number_scale(nq_number *product, uint64_t factor);
void nq_number_double(nq_number *product, int times);

/* The value, or `most` if that is less. `most` is below 10^18. */
uint64_t nq_number_at_most(const nq_number *number, uint64_t most);

nq_digits nq_number_digits(const nq_number *number);

/* False unless the text is decimal digits that fit. */
bool nq_number_parse(const char *text, nq_number *out);

#endif
