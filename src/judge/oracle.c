#include "judge/oracle.h"

#include "lib/engines/reference/backtrack.h"
#include "lib/solve/search/engine.h"

/* An empty board of this size is counted in a moment. Past it, a small claim is refuted sooner by
 * finding one solution too many. */
enum { LARGEST_QUICK_COUNT = 16, LARGEST_SMALL_CLAIM = 100000 };

typedef struct {
    nq_inquiry *inquiry;
    uint64_t wanted, found;
    nq_board_list *kept; /* those that the inquiry's boards lack; NULL just counts all */
    bool out_of_memory;
} hunt;

static hunt start_hunt(nq_inquiry *inquiry, uint64_t wanted, nq_board_list *kept) {
    if (kept) kept->count = 0;
    return (hunt){.inquiry = inquiry, .wanted = wanted, .kept = kept};
}

static bool take_solution(const int *columns, int n, void *user) {
    hunt *self = user;
    if (!nq_is_least_image(self->inquiry->merged, n, columns)) return true;
    if (self->kept && nq_board_set_find(&self->inquiry->boards, columns)) return true;
    self->out_of_memory = self->kept && !nq_board_list_add(self->kept, columns);
    return ++self->found < self->wanted && !self->out_of_memory;
}

static bool reference_settles(hunt *self) {
    const nqsat_problem *problem = self->inquiry->problem;
    nq_backtracking search = {.problem = problem,
                              .on_solution = take_solution,
                              .user = self,
                              .node_budget = NQ_REFERENCE_WORK / (uint64_t)problem->n,
                              .deadline = self->inquiry->request->deadline};
    if (!nq_backtrack(&search) && self->found < self->wanted) return false;
    self->inquiry->report->evidence |= NQSAT_EVIDENCE_REFERENCE;
    return true;
}

static nqsat_status call_fast_engine(hunt *self, nqsat_result **result) {
    nq_inquiry *inquiry = self->inquiry;
    const nqsat_problem *problem = inquiry->problem;
    nqsat_options options = *inquiry->request->options;
    options.unique = inquiry->unique;
    options.cross_check = NQ_CHECK_NEVER;
    options.memory_limit = inquiry->budget->limit - inquiry->budget->used + 1;
    NQ_TRY(nqsat_options_set(&options, "engine", "fast", inquiry->error));
    if (self->wanted == UINT64_MAX) {
        NQ_TRY(nqsat_count(problem, &options, result, inquiry->error));
        self->found = nqsat_result_count(*result);
    } else if (self->wanted == 1 && inquiry->boards.boards.count == 0) {
        NQ_TRY(nqsat_solve(problem, &options, result, inquiry->error));
        const int *columns = nqsat_result_columns(*result);
        if (columns) take_solution(columns, problem->n, self);
    } else {
        NQ_TRY(nqsat_enumerate(problem, &options, take_solution, self, result, inquiry->error));
    }
    return NQSAT_OK;
}

static nqsat_status ask_fast_engine(hunt *self) {
    nqsat_result *result = NULL;
    NQ_TRY(call_fast_engine(self, &result));
    const bool exhausted = nqsat_result_ending(result) == NQSAT_EXHAUSTED;
    nqsat_result_free(result);
    if (self->out_of_memory) return NQSAT_NO_MEMORY;
    const bool settled = exhausted || self->found == self->wanted;
    if (settled || (self->kept && self->found > 0))
        self->inquiry->report->evidence |= NQSAT_EVIDENCE_FAST;
    return settled ? NQSAT_OK : NQSAT_STOPPED;
}

static nqsat_status refuse_large(const nq_inquiry *inquiry) {
    return nq_refuse_large(inquiry->problem, "judging a count, a whole list or \"no solution\"",
                           "check some boards alone", inquiry->error);
}

nqsat_status nq_find_missing_boards(nq_inquiry *inquiry, size_t wanted, nq_board_list *missing) {
    NQ_TRY(refuse_large(inquiry));
    inquiry->task = "looking for a solution that the answer denies";
    hunt search = start_hunt(inquiry, wanted, missing);
    if (reference_settles(&search)) return search.out_of_memory ? NQSAT_NO_MEMORY : NQSAT_OK;
    search = start_hunt(inquiry, wanted, missing);
    return ask_fast_engine(&search);
}

nqsat_status nq_count_solutions(nq_inquiry *inquiry, uint64_t claimed, uint64_t *count,
                                bool *exact) {
    NQ_TRY(refuse_large(inquiry));
    inquiry->task = "counting the solutions";
    hunt search = start_hunt(inquiry, UINT64_MAX, NULL);
    if (!reference_settles(&search)) {
        const bool quick = inquiry->problem->n <= LARGEST_QUICK_COUNT;
        const bool capped = !quick && claimed <= LARGEST_SMALL_CLAIM;
        search = start_hunt(inquiry, capped ? claimed + 1 : UINT64_MAX, NULL);
        NQ_TRY(ask_fast_engine(&search));
    }
    *count = search.found;
    *exact = search.found < search.wanted;
    return NQSAT_OK;
}
