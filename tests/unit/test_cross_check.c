/* The linker puts a spoiler between the encoder and its families of constraints. */
#include "encodings/constraints.h"
#include "support/boards.h"
#include "support/calls.h"
#include "support/test.h"

static int dropped_family = -1;
static bool corner_forbidden;
static int corner_column;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void __real_nq_encode_family(const nq_grid *grid, const nq_encoding *encoding, nq_family family,
                             nq_sink *sink);
void __wrap_nq_encode_family(const nq_grid *grid, const nq_encoding *encoding, nq_family family,
                             nq_sink *sink);

void __wrap_nq_encode_family(const nq_grid *grid, const nq_encoding *encoding, nq_family family,
                             nq_sink *sink) {
    if ((int)family != dropped_family) __real_nq_encode_family(grid, encoding, family, sink);
    const int corner = corner_forbidden ? nq_grid_variable(grid, (nq_square){0, corner_column}) : 0;
    if (corner) nq_sink_unit(sink, -corner);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static nqsat_status count_spoiled(nqsat_problem *problem, nqsat_error *error) {
    nqsat_options *options = options_from("engine=sat");
    nqsat_result *result = NULL;
    const nqsat_status status = nqsat_count(problem, options, &result, error);
    assert_int_equal(result != NULL, status == NQSAT_OK);
    nqsat_result_free(result);
    nqsat_options_free(options);
    nqsat_problem_free(problem);
    dropped_family = -1;
    corner_forbidden = false;
    corner_column = 0;
    return status;
}

static void an_unspoiled_encoding_passes(void **state) {
    (void)state;
    ASSERT_OK(count_spoiled(empty_problem(NQSAT_RULES_CLASSIC, 6), NULL));
}

static void each_dropped_family_is_noticed(void **state) {
    (void)state;
    for (int family = 0; family < NQ_FAMILY_COUNT; family++) {
        dropped_family = family;
        nqsat_error error;
        assert_int_equal(count_spoiled(empty_problem(NQSAT_RULES_CLASSIC, 6), &error),
                         NQSAT_WRONG_ANSWER);
        ASSERT_CONTAINS(error.message, "cross-check failed: the engine found the board");
    }
}

/* Every board that is left obeys the rules, so only the comparison of the sets can tell. */
static void a_missing_board_is_named(void **state) {
    (void)state;
    corner_forbidden = true;
    nqsat_error error;
    assert_int_equal(count_spoiled(empty_problem(NQSAT_RULES_CLASSIC, 8), &error),
                     NQSAT_WRONG_ANSWER);
    ASSERT_CONTAINS(error.message, "0 4 7 5 2 6 1 3 was found only by the reference solver");
}

static void a_false_no_solution_is_noticed(void **state) {
    (void)state;
    corner_forbidden = true;
    nqsat_error error;
    assert_int_equal(count_spoiled(empty_problem(NQSAT_RULES_CLASSIC, 1), &error),
                     NQSAT_WRONG_ANSWER);
    ASSERT_CONTAINS(error.message, "the board 0 was found only by the reference solver");
}

/* The reference solver runs out before it gets to the last corner. Of many solutions the fast
 * engine's counter notices the loss, and of few its search. */
static void the_fast_engine_names_a_missing_board(void **state) {
    (void)state;
    for (nqsat_rules rules = NQSAT_RULES_CLASSIC; rules <= NQSAT_RULES_SUPER; rules++) {
        if (rules == NQSAT_RULES_TORUS) continue;
        nqsat_problem *problem = empty_problem(rules, 14);
        ASSERT_OK(nqsat_problem_add_queen(problem, 6, 5, NULL));
        corner_forbidden = true;
        corner_column = 13;
        nqsat_error error;
        assert_int_equal(count_spoiled(problem, &error), NQSAT_WRONG_ANSWER);
        ASSERT_CONTAINS(error.message, "the board 13 ");
        ASSERT_CONTAINS(error.message, "was found only by the fast engine");
    }
}

static bool save_nothing(const nqsat_result *so_far, const char *state, void *user) {
    (void)so_far, (void)state, (void)user;
    return true;
}

static void a_count_with_a_checkpoint_is_checked_too(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 8);
    nqsat_options *options = options_from("engine=sat");
    nqsat_options_on_checkpoint(options, NULL, save_nothing, NULL);
    nqsat_result *result = NULL;
    nqsat_error error;
    corner_forbidden = true;
    assert_int_equal(nqsat_count(problem, options, &result, &error), NQSAT_WRONG_ANSWER);
    ASSERT_CONTAINS(error.message, "and the reference solver 92");
    corner_forbidden = false;
    dropped_family = NQ_ANTIDIAGONALS;
    assert_int_equal(nqsat_count(problem, options, &result, &error), NQSAT_WRONG_ANSWER);
    ASSERT_CONTAINS(error.message, "the engine found the board");
    dropped_family = -1;
    nqsat_options_free(options);
    nqsat_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unspoiled_encoding_passes),
        cmocka_unit_test(each_dropped_family_is_noticed),
        cmocka_unit_test(a_missing_board_is_named),
        cmocka_unit_test(a_false_no_solution_is_noticed),
        cmocka_unit_test(the_fast_engine_names_a_missing_board),
        cmocka_unit_test(a_count_with_a_checkpoint_is_checked_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
