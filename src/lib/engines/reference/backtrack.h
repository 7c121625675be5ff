/* The reference solver: plain row-by-row backtracking in O(n) space. It is the yardstick for the
 * other engines, so it stays simple enough to be right by inspection. */
#ifndef NQ_REFERENCE_BACKTRACK_H
#define NQ_REFERENCE_BACKTRACK_H

#include "lib/base/deadline.h"
#include "lib/board/problem.h"

#define NQ_UNLIMITED_NODES UINT64_MAX

typedef enum { NQ_PLACE, NQ_REFUSE_BLOCKED, NQ_REFUSE_ATTACKED, NQ_TAKE_BACK } nq_action;

typedef struct {
    nq_action action;
    nq_square square;
    nq_square attacker; /* for NQ_REFUSE_ATTACKED: the topmost queen that attacks the square */
} nq_step;

typedef struct {
    const nqsat_problem *problem;   /* not a large one */
    nqsat_solution_fn *on_solution; /* gets the solutions in lexicographic order */
    void *user;
    uint64_t node_budget; /* a node is a square that was tried */
    const nq_deadline *deadline;
    uint64_t nodes; /* counted by the search */
    /* May be NULL. Sees each step before it is taken, and returns false to end the search. */
    bool (*on_step)(nq_step step, void *user);
} nq_backtracking;

/* Returns true if the whole tree was searched, and false if a callback, the budget or the
 * deadline ended the search first. */
bool nq_backtrack(nq_backtracking *search);

#endif
