/* A count as counters print it, turned into plain digits so that it can be compared exactly. */
#ifndef NQ_IO_ANSWERS_COUNT_TEXT_H
#define NQ_IO_ANSWERS_COUNT_TEXT_H

#include "io/text/lines.h"

/* Takes a whole number of any length, written as 92, 92.0, 9.2e+01 or 92/1. Its digits come
 * without leading zeros, and are charged to the budget of `lines`. */
nqsat_status nq_take_count(const nq_lines *lines, const char **at, char **digits,
                           nqsat_error *error);

/* Orders two such runs of digits by their value, as strcmp would. */
int nq_compare_counts(const char *a, const char *b);

#endif
