/* Where an engine's boards arrive: each is checked, counted, kept if need be, and passed on. */
#ifndef NQ_SOLVE_JOB_COLLECTOR_H
#define NQ_SOLVE_JOB_COLLECTOR_H

#include "lib/board/board_list.h"
#include "lib/solve/job/job.h"

typedef struct {
    nq_job *job;
    nqsat_solution_fn *on_solution; /* may be NULL */
    void *user;
    uint64_t limit;     /* 0 for none */
    bool hold_back;     /* keep all boards, until nq_release_sorted */
    uint64_t most_kept; /* otherwise keep so many, for the cross-check */
    nq_board_list kept;
    uint64_t found;
    bool satisfied; /* the limit was reached, or the caller wants no more */
} nq_collector;

/* Holds a board against the rules. A failure is a fault in nq-sat. */
nqsat_status nq_check_board(const nqsat_problem *problem, const int *columns, nqsat_error *error);

/* An nq_board_fn for a collector. It fails with NQSAT_STOPPED when that is satisfied. */
nqsat_status nq_collect(const int *columns, void *user);

/* Passes on the boards that were held back, however late it is. */
nqsat_status nq_release_sorted(nq_collector *collector);

#endif
