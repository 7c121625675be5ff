#include "lib/engines/reference/backtrack.h"
#include "lib/solve/search/engine.h"

typedef struct {
    nq_symmetries group;
    nq_board_fn *take;
    void *user;
    nqsat_status status;
} relay;

static bool pass_on_if_least(const int *columns, int n, void *user) {
    relay *to = user;
    if (nq_is_least_image(to->group, n, columns)) to->status = to->take(columns, to->user);
    return to->status == NQSAT_OK;
}

nqsat_status nq_run_reference(nq_job *job, uint64_t node_budget, nq_board_fn *take, void *user) {
    relay to = {nq_job_merged(job), take, user, NQSAT_OK};
    nq_backtracking search = {.problem = job->problem,
                              .on_solution = pass_on_if_least,
                              .user = &to,
                              .node_budget = node_budget,
                              .deadline = &job->deadline};
    const bool finished = nq_backtrack(&search);
    nq_result_tally(job->result, "reference nodes", search.nodes);
    return finished || to.status != NQSAT_OK ? to.status : NQSAT_STOPPED;
}

/* It also finds one, since the taker then stops it. */
static nqsat_status enumerate(nq_job *job, nq_board_fn *take, void *user) {
    return nq_run_reference(job, NQ_UNLIMITED_NODES, take, user);
}

const nq_engine nq_reference_engine = {.name = "reference",
                                       .title = "the reference solver",
                                       .find_one = enumerate,
                                       .enumerate = enumerate};
