#include "lib/engines/reference/backtrack.h"
#include "lib/engines/reference/rules.h"
#include "support/boards.h"
#include "support/test.h"

static void gives_the_published_counts(void **state) {
    (void)state;
    for (nqsat_rules rules = 0; nq_rules_name(rules); rules++) {
        for (int n = 1; n <= 11; n++) {
            nqsat_problem *problem = empty_problem(rules, n);
            nq_board_list all = reference_solutions(problem, false);
            assert_int_equal(all.count, published_count(rules, n));
            nq_board_list_free(&all);
            nqsat_problem_free(problem);
        }
    }
}

static void lists_boards_in_lexicographic_order(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 8);
    nq_board_list all = reference_solutions(problem, false);
    int before[8];
    int after[8];
    nq_board_list_get(&all, 0, before);
    assert_string_equal(nq_board_text(before, 8).text, "0 4 7 5 2 6 1 3");
    for (size_t i = 1; i < all.count; i++) {
        nq_board_list_get(&all, i - 1, before);
        nq_board_list_get(&all, i, after);
        assert_true(nq_board_compare(before, after, 8) < 0);
    }
    nq_board_list_free(&all);
    nqsat_problem_free(problem);
}

static void completes_naucks_puzzle_in_two_ways(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 8);
    ASSERT_OK(nqsat_problem_add_queen(problem, 3, 3, NULL));
    ASSERT_OK(nqsat_problem_add_queen(problem, 4, 1, NULL));
    nq_board_list all = reference_solutions(problem, false);
    assert_int_equal(all.count, 2);
    nq_board_list_free(&all);
    nqsat_problem_free(problem);
}

static void stops_at_its_node_budget(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 8);
    nq_board_list found = {.n = 8, .budget = ample_budget()};
    nq_backtracking search = {problem, collect_board, &found, 100, &(nq_deadline){0}, 0, NULL};
    assert_false(nq_backtrack(&search));
    assert_int_equal(search.nodes, 100);
    assert_int_equal(found.count, 0);
    nqsat_problem_free(problem);
}

static void assert_refused(const nqsat_problem *problem, const int *columns, const char *why) {
    nq_text reason;
    assert_int_equal(nq_check_rules(problem, columns, &reason), NQSAT_WRONG_ANSWER);
    ASSERT_CONTAINS(reason.text, why);
}

static void the_rule_check_says_what_is_wrong(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 4);
    const int solution[] = {1, 3, 0, 2};
    nq_text reason;
    ASSERT_OK(nq_check_rules(problem, solution, &reason));
    assert_refused(problem, (int[]){2, 1, 3, 0}, "(0,2) and (1,1) attack each other along a diag");
    assert_refused(problem, (int[]){1, 3, 1, 2}, "(0,1) and (2,1) attack each other along a col");
    assert_refused(problem, (int[]){1, 3, 0, 4}, "(3,4) is off the board");
    assert_refused(problem, (int[]){1, 3, NQ_NO_QUEEN, 2}, "row 2 has no queen");
    problem->rules = NQSAT_RULES_TORUS;
    assert_refused(problem, solution, "wraps around");
    problem->rules = NQSAT_RULES_SUPER;
    assert_refused(problem, solution, "knight's move");
    problem->rules = NQSAT_RULES_CLASSIC;
    ASSERT_OK(nqsat_problem_add_queen(problem, 0, 2, NULL));
    assert_refused(problem, solution, "given queen at (0,2) is missing");
    ASSERT_OK(nqsat_problem_add_block(problem, 1, 3, NULL));
    assert_refused(problem, solution, "(1,3) is on a blocked square");
    nqsat_problem_free(problem);
}

static void given_queens_that_clash_are_named(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 8);
    nq_text reason;
    ASSERT_OK(nqsat_problem_add_queen(problem, 2, 1, NULL));
    ASSERT_OK(nqsat_problem_add_queen(problem, 2, 1, NULL));
    ASSERT_OK(nq_check_givens(problem, &reason));
    ASSERT_OK(nqsat_problem_add_queen(problem, 2, 6, NULL));
    assert_int_equal(nq_check_givens(problem, &reason), NQSAT_WRONG_ANSWER);
    ASSERT_CONTAINS(reason.text, "(2,1) and (2,6) attack each other along a row");
    assert_int_equal(reference_solutions(problem, false).count, 0);
    nqsat_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_counts),
        cmocka_unit_test(lists_boards_in_lexicographic_order),
        cmocka_unit_test(completes_naucks_puzzle_in_two_ways),
        cmocka_unit_test(stops_at_its_node_budget),
        cmocka_unit_test(the_rule_check_says_what_is_wrong),
        cmocka_unit_test(given_queens_that_clash_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
