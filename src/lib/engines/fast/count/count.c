/* A count is split in three steps:
 *   1. Openings. The queens of the middle rows and columns are placed in every way. One placement
 *      from each symmetry class is kept, weighted by the size of the class (kernel_split.h).
 *   2. Pieces. An opening that leaves many rows free is split by the queens of its top rows.
 *   3. Units. The pieces are numbered in a scattered order.
 *
 * With `unique`, a unit also counts its solutions that a symmetry keeps, and the total is divided
 * by the number of symmetries (Burnside's lemma).
 *
 * Boards of more than 32 rows, and densely blocked ones, are counted by the search instead, with a
 * cube for each unit and without symmetry (search_split.h). */
#include "lib/engines/fast/count/count.h"
#include "lib/engines/fast/count/kernel_split.h"
#include "lib/engines/fast/count/layout.h"
#include "lib/engines/fast/count/search_split.h"
#include "lib/engines/fast/search/search.h"
#include "lib/engines/fast/torus.h"

#include <assert.h>
#include <inttypes.h>

/* ---- The plan ---- */

struct nq_plan {
    const nqsat_problem *problem;
    nq_budget *budget;
    nq_symmetries merged; /* boards that one of these maps onto each other count once */
    bool uses_kernel;
    bool refuted; /* so every share is 0 */
    nq_kernel_split for_kernel;
    nq_search_split for_search;
    uint64_t pieces, units, stride;
};

enum { ALWAYS_KERNEL_N = 18, REFUTATION_NODES = 100000 };

/* With many blocks the search is quicker than a kernel, since it can branch on the tightest
 * line. */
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

/* Returns false if the unit has no piece to count. */
static bool plan_piece(const nq_plan *plan, uint64_t unit, uint64_t *piece) {
    assert(unit < plan->units);
    *piece = unit * plan->stride % plan->units;
    return *piece < plan->pieces && !plan->refuted;
}

static bool stop_at_first(const int *columns, int n, void *user) {
    (void)columns, (void)n, (void)user;
    return false;
}

/* A kernel goes from the top down, and would take very long to reach a plain contradiction in the
 * last rows of a large board. A short search finds it, and leaves the units as they are. */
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

/* ---- Counting one unit ---- */

struct nq_counter {
    const nq_plan *plan;
    nq_kernel_functions kernel;
    nq_stack *stacks;
    nq_search *search;
    int *cube;
    uint64_t found; /* in the current piece, once for each merged symmetry that keeps the board */
};

static nqsat_status allocate_workspace(nq_counter *counter, nqsat_error *error) {
    const nq_plan *plan = counter->plan;
    if (!plan->uses_kernel) {
        counter->cube = nq_allocate(plan->budget, (size_t)plan->problem->n, sizeof(int));
        if (!counter->cube) return NQ_OUT_OF_MEMORY(error);
        return nq_search_new(plan->problem, plan->budget, &counter->search, error);
    }
    const size_t rows = (size_t)plan->for_kernel.kernel_rows;
    counter->stacks = nq_allocate(plan->budget, rows, sizeof(nq_stack));
    return counter->stacks ? NQSAT_OK : NQ_OUT_OF_MEMORY(error);
}

nqsat_status nq_counter_new(const nq_plan *plan, nq_kernel kernel, nq_counter **out,
                            nqsat_error *error) {
    *out = NULL;
    NQ_TRY(nq_require_kernel(kernel, error));
    nq_counter *counter = nq_allocate(plan->budget, 1, sizeof *counter);
    if (!counter) return NQ_OUT_OF_MEMORY(error);
    *counter = (nq_counter){.plan = plan, .kernel = nq_kernel_functions_of(kernel)};
    const nqsat_status status = allocate_workspace(counter, error);
    if (status == NQSAT_OK)
        *out = counter;
    else
        nq_counter_free(counter);
    return status;
}

void nq_counter_free(nq_counter *counter) {
    if (!counter) return;
    nq_search_free(counter->search);
    nq_release(counter->plan->budget, counter->cube);
    nq_release(counter->plan->budget, counter->stacks);
    nq_release(counter->plan->budget, counter);
}

static bool symmetry_keeps(nq_symmetry symmetry, const int *columns, int n) {
    for (int row = 0; row < n; row++) {
        const nq_square image = nq_square_image(symmetry, n, (nq_square){row, columns[row]});
        if (columns[image.row] != image.column) return false;
    }
    return true;
}

static bool count_board(const int *columns, int n, void *user) {
    nq_counter *counter = user;
    counter->found++;
    for (nq_symmetry symmetry = 1; symmetry < NQ_SYMMETRY_COUNT; symmetry++)
        counter->found += nq_symmetries_have(counter->plan->merged, symmetry) &&
                          symmetry_keeps(symmetry, columns, n);
    return true;
}

/* This and count_by_kernel return false if the deadline passed. */
static bool count_by_search(nq_counter *counter, uint64_t index, const nq_deadline *deadline) {
    nq_search_split_cube(&counter->plan->for_search, index, counter->cube);
    nq_search_job job = {
        .cube = counter->cube, .deadline = deadline, .on_solution = count_board, .user = counter};
    return nq_search_run(counter->search, &job) == NQ_SEARCH_EXHAUSTED;
}

static bool count_by_kernel(nq_counter *counter, const nq_piece *piece,
                            const nq_deadline *deadline) {
    const nq_layout_rules *rules = &counter->plan->for_kernel.rules;
    /* A symmetry that keeps a solution also keeps its opening. */
    nq_symmetries by_orbits = counter->plan->merged & piece->keeping;
    if (__builtin_popcount(piece->layout.free_rows) >= NQ_KERNEL_MIN_ROWS) {
        const nq_kernel_job job = {rules, counter->kernel, counter->stacks, deadline};
        if (!nq_count_completions(&job, &piece->layout, &counter->found)) return false;
        by_orbits &= ~(nq_symmetries)NQ_IDENTITY_ONLY;
    }
    for (nq_symmetry symmetry = 0; symmetry < NQ_SYMMETRY_COUNT; symmetry++)
        if (nq_symmetries_have(by_orbits, symmetry))
            counter->found += nq_layout_count_fixed(rules, &piece->layout, symmetry, deadline);
    return !nq_deadline_passed(deadline);
}

nqsat_status nq_count_unit(nq_counter *counter, uint64_t unit, const nq_deadline *deadline,
                           uint64_t *share, nqsat_error *error) {
    const nq_plan *plan = counter->plan;
    *share = counter->found = 0;
    if (unit >= plan->units)
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "there is no unit %" PRIu64 ": this count has %" PRIu64 ", from 0", unit,
                       plan->units);
    uint64_t index = 0;
    nq_piece piece = {.weight = 1};
    if (!plan_piece(plan, unit, &index)) return NQSAT_OK;
    if (plan->uses_kernel && !nq_kernel_split_piece(&plan->for_kernel, index, &piece))
        return NQSAT_OK;
    const bool finished = plan->uses_kernel ? count_by_kernel(counter, &piece, deadline)
                                            : count_by_search(counter, index, deadline);
    if (!finished) return NQ_FAIL(error, NQSAT_STOPPED, "stopped before the count was complete");
    for (unsigned image = 0; image < piece.weight; image++)
        NQ_TRY(nq_add_share(share, counter->found, error));
    return NQSAT_OK;
}
