/* The table of the library's options. The program's flags and help are made from it. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "lib/base/value.h"
#include "lib/solve/job/options.h"

typedef struct {
    const char *name;
    const char *value; /* its placeholder in help, or NULL for a switch */
    const char *help;
    nqsat_status (*set)(nqsat_options *options, const char *value, nqsat_error *error);
    size_t flag;         /* where `set` is NULL: the offset of the bool that it switches */
    nq_name_fn *choices; /* its values, where they are a list of names */
} nq_library_option;

/* By index from 0, then NULL. */
const nq_library_option *nq_library_option_at(size_t index);

#endif
