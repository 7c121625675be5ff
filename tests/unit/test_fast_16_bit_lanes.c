/* 16-bit lanes: the kernel that has them, and the way a board is made to fit them. */
#include "lib/engines/fast/count/layout.h"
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

/* On the larger boards, free rows lie further apart than a 16-bit word has columns. */
static void the_16_bit_kernel_agrees_with_the_search(void **state) {
    (void)state;
    nq_kernel_fn *count_16 = nq_kernel_functions_of(NQ_KERNEL_AVX2).count_16;
    if (!nq_kernel_available(NQ_KERNEL_AVX2)) skip();
    REQUIRE(count_16);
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
        assert_true(count_16(&task, stacks, &never, &count));
        assert_int_equal(count, fast_solution_count(problem));
        nqsat_problem_free(problem);
    }
}

static unsigned calls_of_16;

/* Stands in for a 16-bit kernel on any processor, and holds its caller to the limits of one. */
static bool strict_16(const nq_kernel_task *task, nq_stack *room, const nq_deadline *deadline,
                      uint64_t *count) {
    calls_of_16++;
    assert_int_not_equal(task->rules, NQSAT_RULES_TORUS);
    assert_in_range(task->free_columns, 1, UINT16_MAX);
    assert_in_range(task->row_count, NQ_KERNEL_MIN_ROWS, NQ_HALF_LANE_BITS);
    return nq_kernel_functions_of(nq_best_kernel()).count_32(task, room, deadline, count);
}

static bool count_completions(const nqsat_problem *problem, nq_kernel_fn *count_16,
                              const nq_deadline *deadline, uint64_t *count) {
    nq_layout_rules rules;
    nq_layout layout;
    REQUIRE(nq_layout_start(problem, &rules, &layout));
    const nq_kernel_job job = {
        &rules, {nq_kernel_functions_of(nq_best_kernel()).count_32, count_16}, stacks, deadline};
    calls_of_16 = 0;
    return nq_count_completions(&job, &layout, count);
}

static void filling_columns_keeps_the_count(void **state) {
    (void)state;
    nq_random random = {2};
    for (int width = 16; width <= 19; width++) {
        for (int first = 0; first <= 1; first++) {
            nqsat_problem *problem = problem_with_gap(&random, NQSAT_RULES_CLASSIC, first + width,
                                                      first, width, width < 19 ? 14 : 15);
            uint64_t by_32 = 0, by_16 = 0;
            assert_true(count_completions(problem, NULL, &never, &by_32));
            assert_true(count_completions(problem, strict_16, &never, &by_16));
            assert_int_equal(by_16, by_32);
            assert_true(width == 16 ? calls_of_16 == 1 : calls_of_16 > 1);
            nqsat_problem_free(problem);
        }
    }
}

static void a_torus_keeps_to_32_bit_lanes(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_TORUS, 13);
    uint64_t count = 0;
    assert_true(count_completions(problem, strict_16, &never, &count));
    assert_int_equal(count, published_count(NQSAT_RULES_TORUS, 13));
    assert_int_equal(calls_of_16, 0);
    nqsat_problem_free(problem);
}

static bool after_the_first_part(void *unused) {
    (void)unused;
    return calls_of_16 > 0;
}

/* The parts are too small for the kernel to look at the deadline itself. */
static void a_deadline_stops_between_parts(void **state) {
    (void)state;
    nqsat_problem *problem = problem_with_gap(&(nq_random){3}, NQSAT_RULES_CLASSIC, 18, 0, 18, 14);
    const nq_deadline soon = {.cancelled = after_the_first_part};
    uint64_t count = 0;
    assert_false(count_completions(problem, strict_16, &soon, &count));
    assert_int_equal(calls_of_16, 1);
    nqsat_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_16_bit_kernel_agrees_with_the_search),
        cmocka_unit_test(filling_columns_keeps_the_count),
        cmocka_unit_test(a_torus_keeps_to_32_bit_lanes),
        cmocka_unit_test(a_deadline_stops_between_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
