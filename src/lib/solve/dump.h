/* A problem's formula as a file for other solvers. */
#ifndef NQ_SOLVE_DUMP_H
#define NQ_SOLVE_DUMP_H

#include "encodings/encoder.h"
#include "lib/solve/job/job.h"

/* The encoding that the options ask for, with `auto` settled for a CNF of this problem. */
nq_encoding nq_encoding_for_dump(const nqsat_problem *problem, const nqsat_options *options);

/* By index from 0, then NULL. */
const char *nq_dump_format_name(size_t index);

nqsat_status nq_dump(nq_job *job, const char *format, nqsat_write_fn *write, void *user);

#endif
