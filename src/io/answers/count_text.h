/* Counts of models as text. They are often far past 64 bits, and are compared exactly. */
#ifndef NQ_IO_ANSWERS_COUNT_TEXT_H
#define NQ_IO_ANSWERS_COUNT_TEXT_H

#include "io/text/lines.h"
#include "lib/base/text.h"

#include <gmp.h>

enum { NQ_MOST_COUNT_DIGITS = 100000 };

/* Takes a whole number, written as 92, 92.0, 9.2e+01 or 92/1. A point or an exponent shows that it
 * was a double, as does `is_double`. `rounding` is then how far off the true count may be. A
 * fraction is refused if `has_fraction` is NULL. */
nqsat_status nq_take_count(const nq_lines *lines, const char **at, bool is_double, mpz_t count,
                           mpz_t rounding, bool *has_fraction, nqsat_error *error);

/* For a message; a long count is cut short. */
nq_text nq_count_text(const mpz_t count);

#endif
