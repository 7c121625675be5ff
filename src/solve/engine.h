/* The ways to search, as a table. */
#ifndef NQ_SOLVE_ENGINE_H
#define NQ_SOLVE_ENGINE_H

#include "solve/job.h"

/* An engine is never given queens that clash, and what it finds is checked afterwards. */
struct nq_engine {
    const char *name;

    /* Passes on one solution, if there is any. */
    nqsat_status (*find_one)(nq_job *job, nq_board_fn *take, void *user);

    /* Passes on each solution once, on the calling thread; with `unique`, the least of a class. */
    nqsat_status (*enumerate)(nq_job *job, nq_board_fn *take, void *user);
};

extern const nq_engine nq_sat_engine, nq_reference_engine;

/* By index from 0, then NULL. */
const nq_engine *nq_engine_at(size_t index);

#endif
