/* Solves a problem cube by cube on all threads. Only one cube of each symmetry class is searched;
 * the boards of the others are images of its boards. */
#ifndef NQ_SOLVE_PARALLEL_CUBE_RUNNER_H
#define NQ_SOLVE_PARALLEL_CUBE_RUNNER_H

#include "encodings/position.h"
#include "lib/solve/job/job.h"

/* What an engine brings. Each thread has a searcher of its own. */
typedef struct {
    void *(*create)(nq_job *job, const nq_deadline *deadline); /* NULL when memory ran out */
    void (*destroy)(nq_job *job, void *searcher);              /* tallies its work */

    /* Emits every solution of the position once, in an order that earlier calls do not change,
     * and leaves the position as it was. It may fail only with a status that needs no message. */
    nqsat_status (*enumerate)(void *searcher, nq_position *position, nq_board_fn *emit, void *user);
} nq_searcher_kind;

/* As `enumerate` of an engine. */
nqsat_status nq_enumerate_cubes(nq_job *job, const nq_searcher_kind *searcher_kind,
                                nq_board_fn *take, void *user);

/* As `count_in_units` of an engine. Every board is checked against the rules. */
nqsat_status nq_count_cubes(nq_job *job, const nq_searcher_kind *searcher_kind);

#endif
