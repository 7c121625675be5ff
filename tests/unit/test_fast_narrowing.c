/* Narrow lanes: the kernel that has them, and the way a board is made to fit them. */
#include "lib/engines/fast/count/narrowing.h"
#include "support/boards.h"
#include "support/fast.h"
#include "support/test.h"

static const nq_deadline never;
static nq_stack stacks[NQ_LANE_BITS];

/* Solved but for the queens that stand in `width` columns from `first`, with a few blocks. */
static nqsat_problem *problem_with_gap(nq_random *random, nqsat_rules rules, int n, int first,
                                       int width, int free_rows) {
    nqsat_problem *problem = empty_problem(rules, n);
    int columns[NQ_LANE_BITS], freed[NQ_LANE_BITS];
    fast_solve(problem, nq_random_next(random), 0, columns);
    /* The gap's outermost columns are always free, so that it has its full width. */
    for (int i = 0; i < width; i++) freed[i] = i == 0 || i == width - 1 || i < free_rows - 1;
    nq_shuffle(random, freed + 1, (size_t)width - 2, sizeof *freed);
    for (int row = 0; row < n; row++) {
        const int place = columns[row] - first;
        if (place < 0 || place >= width || !freed[place])
            ASSERT_OK(nqsat_problem_add_queen(problem, row, columns[row], NULL));
        const nq_square block = random_square(random, n);
        if (row % 4 == 0 && columns[block.row] != block.column)
            ASSERT_OK(nqsat_problem_add_block(problem, block.row, block.column, NULL));
    }
    return problem;
}

/* On the larger boards, free rows lie further apart than a narrow word is wide. */
static void the_narrow_kernel_agrees_with_the_search(void **state) {
    (void)state;
    nq_kernel_fn *narrow = nq_kernel_functions_of(NQ_KERNEL_AVX2).narrow;
    if (!nq_kernel_available(NQ_KERNEL_AVX2)) skip();
    REQUIRE(narrow);
    nq_random random = {1};
    for (int round = 0; round < 600; round++) {
        const int n = 16 + round % 17, first = (int)nq_random_below(&random, (uint32_t)n - 15);
        const int free_rows = 3 + (int)nq_random_below(&random, n < 22 ? 11 : 14);
        const nqsat_rules rules = round % 2 ? NQSAT_RULES_SUPER : NQSAT_RULES_CLASSIC;
        nqsat_problem *problem = problem_with_gap(&random, rules, n, first, 16, free_rows);
        nq_layout_rules layout_rules;
        nq_layout layout;
        nq_kernel_task task;
        REQUIRE(nq_layout_start(problem, &layout_rules, &layout));
        nq_layout_to_task(&layout_rules, &layout, first, &task);
        uint64_t count = 0;
        assert_true(narrow(&task, stacks, &never, &count));
        assert_int_equal(count, fast_solution_count(problem));
        nqsat_problem_free(problem);
    }
}

static unsigned narrow_calls;

/* Stands in for a narrow kernel on any processor, and holds its caller to the limits of one. */
static bool strict_narrow(const nq_kernel_task *task, nq_stack *room, const nq_deadline *deadline,
                          uint64_t *count) {
    narrow_calls++;
    assert_int_not_equal(task->rules, NQSAT_RULES_TORUS);
    assert_in_range(task->free_columns, 1, UINT16_MAX);
    assert_in_range(task->row_count, NQ_KERNEL_MIN_ROWS, NQ_NARROW_LANE_BITS);
    return nq_kernel_functions_of(nq_best_kernel()).wide(task, room, deadline, count);
}

static bool count_completions(const nqsat_problem *problem, nq_kernel_fn *narrow,
                              const nq_deadline *deadline, uint64_t *count) {
    nq_layout_rules rules;
    nq_layout layout;
    REQUIRE(nq_layout_start(problem, &rules, &layout));
    const nq_kernel_job job = {
        &rules, {nq_kernel_functions_of(nq_best_kernel()).wide, narrow}, stacks, deadline};
    narrow_calls = 0;
    return nq_count_completions(&job, &layout, count);
}

static void filling_columns_keeps_the_count(void **state) {
    (void)state;
    nq_random random = {2};
    for (int width = 16; width <= 19; width++) {
        for (int first = 0; first <= 1; first++) {
            nqsat_problem *problem = problem_with_gap(&random, NQSAT_RULES_CLASSIC, first + width,
                                                      first, width, width < 19 ? 14 : 15);
            uint64_t wide = 0, narrowed = 0;
            assert_true(count_completions(problem, NULL, &never, &wide));
            assert_true(count_completions(problem, strict_narrow, &never, &narrowed));
            assert_int_equal(narrowed, wide);
            assert_true(width == 16 ? narrow_calls == 1 : narrow_calls > 1);
            nqsat_problem_free(problem);
        }
    }
}

static void a_torus_keeps_to_wide_lanes(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_TORUS, 13);
    uint64_t count = 0;
    assert_true(count_completions(problem, strict_narrow, &never, &count));
    assert_int_equal(count, published_count(NQSAT_RULES_TORUS, 13));
    assert_int_equal(narrow_calls, 0);
    nqsat_problem_free(problem);
}

static bool after_the_first_part(void *unused) {
    (void)unused;
    return narrow_calls > 0;
}

/* The parts are too small for the kernel to look at the deadline itself. */
static void a_deadline_stops_between_parts(void **state) {
    (void)state;
    nqsat_problem *problem = problem_with_gap(&(nq_random){3}, NQSAT_RULES_CLASSIC, 18, 0, 18, 14);
    const nq_deadline soon = {.cancelled = after_the_first_part};
    uint64_t count = 0;
    assert_false(count_completions(problem, strict_narrow, &soon, &count));
    assert_int_equal(narrow_calls, 1);
    nqsat_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_narrow_kernel_agrees_with_the_search),
        cmocka_unit_test(filling_columns_keeps_the_count),
        cmocka_unit_test(a_torus_keeps_to_wide_lanes),
        cmocka_unit_test(a_deadline_stops_between_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
