#include "support/fast.h"
#include "lib/engines/fast/search/search.h"
#include "lib/engines/reference/rules.h"
#include "support/boards.h"
#include "support/test.h"

uint64_t fast_count(const nqsat_problem *problem, bool unique, nq_kernel kernel) {
    const nq_deadline never = {0};
    nq_budget budget = {.limit = 8 * NQ_MEGABYTE};
    nq_plan *plan = NULL;
    nq_counter *counter = NULL;
    ASSERT_OK(nq_plan_new(problem, unique, &budget, &never, &plan, NULL));
    ASSERT_OK(nq_counter_new(plan, kernel, &counter, NULL));
    uint64_t total = 0, answer = 0;
    for (uint64_t unit = 0; unit < nq_plan_units(plan); unit++) {
        uint64_t share = 0;
        ASSERT_OK(nq_count_unit(counter, unit, &never, &share, NULL));
        ASSERT_OK(nq_add_share(&total, share, NULL));
    }
    ASSERT_OK(nq_plan_answer(plan, total, &answer, NULL));
    nq_counter_free(counter);
    nq_plan_free(plan);
    assert_int_equal(budget.used, 0);
    return answer;
}

static nq_search_ending run_once(const nqsat_problem *problem, nq_search_job *job) {
    nq_search *search = NULL;
    ASSERT_OK(nq_search_new(problem, ample_budget(), &search, NULL));
    const nq_search_ending ending = nq_search_run(search, job);
    nq_search_free(search);
    return ending;
}

nq_board_list fast_solutions(const nqsat_problem *problem, uint64_t seed) {
    nq_board_list list = {.n = problem->n, .budget = ample_budget()};
    nq_search_job job = {.seed = seed, .on_solution = collect_board, .user = &list};
    assert_int_equal(run_once(problem, &job), NQ_SEARCH_EXHAUSTED);
    assert_int_equal(job.solutions, list.count);
    return list;
}

uint64_t fast_solution_count(const nqsat_problem *problem) {
    nq_board_list boards = fast_solutions(problem, 0);
    const uint64_t count = boards.count;
    nq_board_list_free(&boards);
    return count;
}

static bool keep_first(const int *columns, int n, void *kept) {
    memcpy(kept, columns, (size_t)n * sizeof *columns);
    return false;
}

void fast_solve(const nqsat_problem *problem, uint64_t seed, uint64_t nodes, int *columns) {
    nq_search_job job = {
        .seed = seed, .node_budget = nodes, .on_solution = keep_first, .user = columns};
    if (run_once(problem, &job) != NQ_SEARCH_ENOUGH)
        FAIL("no solution for n=%d, %s", problem->n, nq_rules_name(problem->rules));
    nq_text reason = {0};
    if (nq_check_rules(problem, columns, &reason) != NQSAT_OK) FAIL("%s", reason.text);
}

nqsat_problem *completion_problem(nqsat_rules rules, int n, int free_rows, uint64_t seed) {
    nqsat_problem *problem = empty_problem(rules, n);
    int columns[NQSAT_MAX_N], rows[NQSAT_MAX_N];
    fast_solve(problem, seed, 0, columns);
    for (int row = 0; row < n; row++) rows[row] = row;
    nq_shuffle(&(nq_random){seed}, rows, (size_t)n, sizeof *rows);
    for (int i = free_rows; i < n; i++)
        ASSERT_OK(nqsat_problem_add_queen(problem, rows[i], columns[rows[i]], NULL));
    return problem;
}
