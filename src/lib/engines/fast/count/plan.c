#include "lib/engines/fast/count/plan.h"

#include "lib/engines/fast/search/search.h"
#include "lib/engines/fast/torus.h"

#include <assert.h>
#include <inttypes.h>

enum { ALWAYS_KERNEL_N = 18, REFUTATION_NODES = 100000 };

/* Where blocks are dense, the search's choice of line saves more than the lanes would. */
static bool suits_kernel(const nqsat_problem *problem) {
    const size_t n = (size_t)problem->n;
    return n <= NQ_LANE_BITS && (n <= ALWAYS_KERNEL_N || 2 * problem->blocks.count < n * n);
}

static bool has_divisor(uint64_t number) {
    for (uint64_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0) return true;
    return false;
}

/* Neighbouring pieces are alike in cost. Stepping through them by the golden ratio, modulo a
 * prime, visits each once and leaves no pattern for a number of shards to fall in step with. */
static void number_units(nq_plan *plan) {
    plan->units = plan->pieces > 0 ? plan->pieces : 1;
    while (has_divisor(plan->units)) plan->units++;
    plan->stride = plan->units * 618034 / 1000000;
}

bool nq_plan_piece(const nq_plan *plan, uint64_t unit, uint64_t *piece) {
    assert(unit < plan->units);
    *piece = unit * plan->stride % plan->units;
    return *piece < plan->pieces && !plan->refuted;
}

static bool stop_at_first(const int *columns, int n, void *user) {
    (void)columns, (void)n, (void)user;
    return false;
}

/* A kernel goes from the top down, and would take an age to meet a plain contradiction in the last
 * rows of a large board. A short search finds it, and leaves the units as they are. */
static nqsat_status try_to_refute(nq_plan *plan, const nq_deadline *deadline, nqsat_error *error) {
    if (!plan->uses_kernel || plan->problem->n <= ALWAYS_KERNEL_N) return NQSAT_OK;
    nq_search *search = NULL;
    NQ_TRY(nq_search_new(plan->problem, plan->budget, &search, error));
    nq_search_job job = {
        .node_budget = REFUTATION_NODES, .deadline = deadline, .on_solution = stop_at_first};
    plan->refuted = nq_search_run(search, &job) == NQ_SEARCH_EXHAUSTED;
    nq_search_free(search);
    return NQSAT_OK;
}

static nqsat_status split(nq_plan *plan, const nq_deadline *deadline, nqsat_error *error) {
    if (nq_torus_is_impossible(plan->problem)) return NQSAT_OK;
    const bool done = plan->uses_kernel
                          ? nq_kernel_split_init(&plan->for_kernel, plan->problem, plan->budget)
                          : nq_search_split_init(&plan->for_search, plan->problem, plan->budget);
    if (!done) return NQ_OUT_OF_MEMORY(error);
    plan->pieces = plan->uses_kernel ? plan->for_kernel.pieces : plan->for_search.pieces;
    return try_to_refute(plan, deadline, error);
}

nqsat_status nq_plan_new(const nqsat_problem *problem, bool unique, nq_budget *budget,
                         const nq_deadline *deadline, nq_plan **out, nqsat_error *error) {
    *out = NULL;
    if (nq_deadline_passed(deadline))
        return NQ_FAIL(error, NQSAT_STOPPED, "stopped before the count began");
    nq_plan *plan = nq_allocate(budget, 1, sizeof *plan);
    if (!plan) return NQ_OUT_OF_MEMORY(error);
    *plan = (nq_plan){.problem = problem,
                      .budget = budget,
                      .merged = unique ? nq_problem_symmetries(problem) : NQ_IDENTITY_ONLY,
                      .uses_kernel = suits_kernel(problem)};
    const nqsat_status status = split(plan, deadline, error);
    if (status != NQSAT_OK) {
        nq_plan_free(plan);
        return status;
    }
    number_units(plan);
    *out = plan;
    return NQSAT_OK;
}

void nq_plan_free(nq_plan *plan) {
    if (!plan) return;
    nq_kernel_split_free(&plan->for_kernel);
    nq_search_split_free(&plan->for_search);
    nq_release(plan->budget, plan);
}

uint64_t nq_plan_units(const nq_plan *plan) {
    return plan->units;
}

bool nq_plan_uses_kernel(const nq_plan *plan) {
    return plan->uses_kernel;
}

/* Burnside's lemma: the shares count each solution once for every merged symmetry that keeps it,
 * which comes to the same number for every class. */
nqsat_status nq_plan_answer(const nq_plan *plan, uint64_t total, uint64_t *answer,
                            nqsat_error *error) {
    const unsigned per_class = (unsigned)__builtin_popcount(plan->merged);
    if (total % per_class != 0)
        return NQ_FAIL(error, NQSAT_WRONG_ANSWER,
                       "the parts of the count add up to %" PRIu64
                       ", which is no multiple of the problem's %u symmetries; count them again",
                       total, per_class);
    *answer = total / per_class;
    return NQSAT_OK;
}

nqsat_status nq_add_share(uint64_t *total, uint64_t share, nqsat_error *error) {
    if (share > UINT64_MAX - *total)
        return NQ_FAIL(
            error, NQSAT_BAD_INPUT,
            "the count is past the limit of 2^64 - 1; split the problem by giving a queen");
    *total += share;
    return NQSAT_OK;
}
