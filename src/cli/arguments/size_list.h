/* The value of --sizes: numbers and ranges with commas, as in "4,6,8", "1..10" or "10..100:10". */
#ifndef NQ_CLI_ARGUMENTS_SIZE_LIST_H
#define NQ_CLI_ARGUMENTS_SIZE_LIST_H

#include "lib/base/memory.h"

/* Fills `sizes`, which starts empty and with a budget, in rising order and without repeats. Each
 * size is from 1 to `most`. The caller frees the list, also after a failure. */
nqsat_status nq_parse_size_list(const char *text, int most, nq_ints *sizes, nqsat_error *error);

#endif
