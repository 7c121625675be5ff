/* A private temporary folder for the files of one solver at a time. It can serve many runs. */
#ifndef NQ_PROCESS_SCRATCH_H
#define NQ_PROCESS_SCRATCH_H

#include "lib/base/error.h"

#include <limits.h>

/* Absolute paths. Only the folder exists at first. */
typedef struct {
    char folder[PATH_MAX];
    char cnf[PATH_MAX];    /* {cnf} */
    char out[PATH_MAX];    /* {out} */
    char proof[PATH_MAX];  /* {proof} */
    char output[PATH_MAX]; /* the solver's standard output */
} nq_scratch;

/* Makes the folder in TMPDIR, or in /tmp if that is not set. */
nqsat_status nq_scratch_new(nq_scratch **out, nqsat_error *error);

/* Removes the folder with everything in it. Accepts NULL. */
void nq_scratch_free(nq_scratch *scratch);

#endif
