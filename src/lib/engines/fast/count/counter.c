/* Counts one unit of a plan. */
#include "lib/engines/fast/count/narrowing.h"
#include "lib/engines/fast/count/plan.h"
#include "lib/engines/fast/search/search.h"

#include <inttypes.h>

struct nq_counter {
    const nq_plan *plan;
    nq_kernel_functions kernel;
    nq_stack *stacks;
    nq_search *search;
    int *cube;
    uint64_t found; /* in the current piece, once for each merged symmetry that keeps the board */
};

static nqsat_status equip(nq_counter *counter, nqsat_error *error) {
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
    const nqsat_status status = equip(counter, error);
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
    if (!nq_plan_piece(plan, unit, &index)) return NQSAT_OK;
    if (plan->uses_kernel && !nq_kernel_split_piece(&plan->for_kernel, index, &piece))
        return NQSAT_OK;
    const bool finished = plan->uses_kernel ? count_by_kernel(counter, &piece, deadline)
                                            : count_by_search(counter, index, deadline);
    if (!finished) return NQ_FAIL(error, NQSAT_STOPPED, "stopped before the count was complete");
    for (unsigned image = 0; image < piece.weight; image++)
        NQ_TRY(nq_add_share(share, counter->found, error));
    return NQSAT_OK;
}
