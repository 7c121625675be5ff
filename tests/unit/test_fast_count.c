/* Each kernel, forced, against the published counts and the reference solver. */
#include "lib/engines/reference/rules.h"
#include "support/boards.h"
#include "support/fast.h"
#include "support/test.h"

static nq_kernel kernel_or_skip(void **state) {
    const nq_kernel kernel = *(const nq_kernel *)*state;
    if (!nq_kernel_available(kernel)) skip();
    return kernel;
}

/* Frees the problem. */
static void assert_counts_as_reference(nqsat_problem *problem, nq_kernel kernel) {
    for (int unique = 0; unique <= 1; unique++) {
        nq_board_list expected = reference_solutions(problem, unique);
        assert_int_equal(fast_count(problem, unique, kernel), expected.count);
        nq_board_list_free(&expected);
    }
    nqsat_problem_free(problem);
}

static void published_counts(void **state) {
    const nq_kernel kernel = kernel_or_skip(state);
    for (nqsat_rules rules = 0; nq_rules_name(rules); rules++) {
        for (int n = 1; n <= (rules == NQSAT_RULES_CLASSIC ? 14 : 16); n++) {
            nqsat_problem *problem = empty_problem(rules, n);
            assert_int_equal(fast_count(problem, false, kernel), published_count(rules, n));
            if (rules == NQSAT_RULES_CLASSIC)
                assert_int_equal(fast_count(problem, true, kernel), published_unique_count(n));
            nqsat_problem_free(problem);
        }
    }
}

static void seeded_boards(void **state) {
    const nq_kernel kernel = kernel_or_skip(state);
    nq_random random = {kernel};
    for (nqsat_rules rules = 0; nq_rules_name(rules); rules++) {
        /* The other rules have few solutions on boards as small as these, but for a few sizes. */
        const int largest = rules == NQSAT_RULES_CLASSIC ? 9 : 11;
        for (int n = 1; n <= largest; n++) {
            for (int round = 0; round < (n < 9 ? 12 : 3); round++) {
                assert_counts_as_reference(lopsided_problem(&random, rules, n), kernel);
                assert_counts_as_reference(symmetric_problem(&random, rules, n), kernel);
            }
        }
    }
}

/* These reach the last bit of a lane, long gaps between free rows, and the fall-back. */
static void wide_part_filled_boards(void **state) {
    const nq_kernel kernel = kernel_or_skip(state);
    for (nqsat_rules rules = 0; nq_rules_name(rules); rules++) {
        for (int n = 29; n <= 35; n++) {
            if (rules == NQSAT_RULES_TORUS && (n % 2 == 0 || n % 3 == 0)) continue;
            for (int free_rows = 0; free_rows <= 14; free_rows += free_rows < 4 ? 1 : 5) {
                nqsat_problem *problem = completion_problem(rules, n, free_rows, (uint64_t)n);
                assert_int_equal(fast_count(problem, false, kernel), fast_solution_count(problem));
                nqsat_problem_free(problem);
            }
        }
    }
}

static bool try_queen(nqsat_problem *problem, nq_square square) {
    for (nq_square queen = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &queen);)
        if (nq_attack_between(problem, queen, square) != NQ_NO_ATTACK) return false;
    ASSERT_OK(nqsat_problem_add_queen(problem, square.row, square.column, NULL));
    return true;
}

/* A queen and her images under a turn, wherever they fit: on the cross, the border or neither. */
static void given_queens_that_a_turn_keeps(void **state) {
    const nq_kernel kernel = kernel_or_skip(state);
    const nq_symmetry turns[] = {NQ_FLIP_ROWS | NQ_FLIP_COLUMNS, NQ_TRANSPOSE | NQ_FLIP_ROWS};
    for (int n = 8; n <= 9; n++) {
        for (int variant = 0; variant < 4 * n * (n / 2); variant++) {
            nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, n);
            nq_square queen = {variant / 4 / n, variant / 4 % n};
            while (try_queen(problem, queen)) queen = nq_square_image(turns[variant % 2], n, queen);
            if (variant % 4 >= 2) try_queen(problem, (nq_square){n / 2, n / 2});
            assert_counts_as_reference(problem, kernel);
        }
    }
}

#define WITH_KERNEL(test, kernel)                                                                  \
    { #test " with " #kernel, test, NULL, NULL, &(kernel) }
#define WITH_EACH_KERNEL(test)                                                                     \
    WITH_KERNEL(test, scalar), WITH_KERNEL(test, avx2), WITH_KERNEL(test, avx512)

int main(void) {
    static nq_kernel scalar = NQ_KERNEL_SCALAR, avx2 = NQ_KERNEL_AVX2, avx512 = NQ_KERNEL_AVX512;
    const struct CMUnitTest tests[] = {
        WITH_EACH_KERNEL(published_counts),
        WITH_EACH_KERNEL(seeded_boards),
        WITH_EACH_KERNEL(wide_part_filled_boards),
        WITH_EACH_KERNEL(given_queens_that_a_turn_keeps),
    };
#ifdef NQ_PORTABLE
    if (nq_best_kernel() != NQ_KERNEL_SCALAR) return EXIT_FAILURE;
#endif
#ifdef NQ_SIMULATED
    if (nq_best_kernel() != NQ_KERNEL_AVX512) return EXIT_FAILURE;
    cmocka_set_test_filter("* with avx512");
#endif
    return cmocka_run_group_tests(tests, NULL, NULL);
}
