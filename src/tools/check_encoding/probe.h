/* Which squares does a queen rule out directly? Unit propagation answers that here, passing through
 * helper variables but never through other squares, so that it shows the rules as they were
 * written. It serves to guess the numbering and to word a diagnosis; no proof rests on it. */
#ifndef NQ_CHECK_ENCODING_PROBE_H
#define NQ_CHECK_ENCODING_PROBE_H

#include "tools/check_encoding/numbering.h"

typedef struct {
    const nq_given_cnf *cnf;
    int *first_use; /* by literal, where its clauses start in `uses` */
    int *uses;
    signed char *values; /* by variable */
    nq_ints trail;
    size_t fixed; /* how much of the trail holds without a queen */

    const nq_numbered_cnf *numbered;
    bool *excluded;        /* by square */
    nq_ints excluded_list; /* the same squares */
} nq_probe;

/* The caller frees it whatever the status, which is NQSAT_NO_MEMORY if it fails. */
nqsat_status nq_probe_init(nq_probe *probe, const nq_given_cnf *cnf, int n);
void nq_probe_free(nq_probe *probe);

/* Sets the numbering for the probes that follow. It must outlast them. */
void nq_probe_use(nq_probe *probe, const nq_numbered_cnf *numbered);

/* Fills `excluded` and its list for a queen on the square. */
void nq_probe_square(nq_probe *probe, int square);

#endif
