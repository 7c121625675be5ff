/* Every engine and encoding, with the cross-check off so that each stands alone. */
#include "lib/engines/reference/rules.h"
#include "lib/solve/search/engine.h"
#include "support/boards.h"
#include "support/calls.h"
#include "support/test.h"

static void engines_give_the_published_counts(void **state) {
    (void)state;
    for (size_t i = 0; nq_engine_at(i); i++) {
        const char *engine = nq_engine_at(i)->name;
        for (int n = 1; n <= (nq_engine_at(i) == &nq_reference_engine ? 10 : 12); n++) {
            for (nqsat_rules rules = NQSAT_RULES_CLASSIC; rules <= NQSAT_RULES_SUPER; rules++) {
                nqsat_problem *problem = empty_problem(rules, n);
                assert_int_equal(
                    count_with(problem, options_from("engine=%s no-cross-check", engine)),
                    published_count(rules, n));
                if (rules == NQSAT_RULES_CLASSIC) {
                    assert_int_equal(
                        count_with(problem,
                                   options_from("engine=%s no-cross-check unique", engine)),
                        published_unique_count(n));
                }
                nqsat_problem_free(problem);
            }
        }
    }
}

static void encodings_give_the_published_counts(void **state) {
    (void)state;
    for (int n = 1; n <= 10; n++) {
        nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, n);
        for (size_t i = 0; nqsat_encoding_name(i); i++) {
            for (int preserve = 0; preserve < 2; preserve++) {
                nqsat_options *options =
                    options_from("engine=sat no-cross-check encoding=%s %s", nqsat_encoding_name(i),
                                 preserve ? "preserve-count" : "");
                assert_int_equal(count_with(problem, options),
                                 published_count(NQSAT_RULES_CLASSIC, n));
            }
        }
        nqsat_problem_free(problem);
    }
}

static void assert_finds_one_if_any(const nqsat_problem *problem, nqsat_options *options,
                                    bool solvable) {
    nqsat_result *result = NULL;
    ASSERT_OK(nqsat_solve(problem, options, &result, NULL));
    assert_int_equal(nqsat_result_verdict(result), solvable ? NQSAT_SAT : NQSAT_UNSAT);
    nq_text reason;
    if (solvable) ASSERT_OK(nq_check_rules(problem, nqsat_result_columns(result), &reason));
    nqsat_result_free(result);
    nqsat_options_free(options);
}

static void assert_engines_agree(const nqsat_problem *problem, bool unique, uint32_t round) {
    nq_board_list expected = reference_solutions(problem, unique);
    for (size_t i = 0; nq_engine_at(i); i++) {
        nq_text words = {""};
        nq_text_append(&words, "engine=%s no-cross-check encoding=%s seed=%u threads=%u %s",
                       nq_engine_at(i)->name, nqsat_encoding_name(round % 7), round, 1 + round % 3,
                       unique ? "unique" : "");
        nq_board_list actual = enumerate_with(problem, options_from("%s", words.text));
        assert_same_boards(&expected, &actual);
        nq_board_list_free(&actual);
        assert_int_equal(count_with(problem, options_from("%s", words.text)), expected.count);
        assert_finds_one_if_any(problem, options_from("%s", words.text), expected.count > 0);
    }
    nq_board_list_free(&expected);
}

/* An empty board would hide a transposed decoder. */
static void engines_agree_on_random_boards(void **state) {
    (void)state;
    static const nqsat_rules rule_sets[] = {NQSAT_RULES_CLASSIC, NQSAT_RULES_CLASSIC,
                                            NQSAT_RULES_CLASSIC, NQSAT_RULES_TORUS,
                                            NQSAT_RULES_SUPER};
    nq_random random = {3};
    for (uint32_t round = 0; round < 240; round++) {
        const nqsat_rules rules = rule_sets[round % NQ_LENGTH(rule_sets)];
        const int n = (rules == NQSAT_RULES_CLASSIC ? 1 : 2) + (int)nq_random_below(&random, 10);
        nqsat_problem *problem =
            round % 2 ? lopsided_problem(&random, rules, n) : symmetric_problem(&random, rules, n);
        assert_engines_agree(problem, round % 4 < 2, round);
        nqsat_problem_free(problem);
    }
}

static bool same_order(const nq_board_list *a, const nq_board_list *b) {
    int first[64];
    int second[64];
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        nq_board_list_get(a, i, first);
        nq_board_list_get(b, i, second);
        if (nq_board_compare(first, second, a->n) != 0) return false;
    }
    return a->count == b->count;
}

static void assert_order_ignores_threads(const char *engine, int n, const char *words) {
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, n);
    nq_board_list alone =
        enumerate_with(problem, options_from("engine=%s threads=1 %s", engine, words));
    nq_board_list shared =
        enumerate_with(problem, options_from("engine=%s threads=5 %s", engine, words));
    assert_true(alone.count > 0 && same_order(&alone, &shared));
    nq_board_list_free(&alone);
    nq_board_list_free(&shared);
    nqsat_problem_free(problem);
}

static void the_order_is_the_same_on_any_threads(void **state) {
    (void)state;
    for (size_t i = 0; nq_engine_at(i); i++) {
        if (nq_engine_at(i) == &nq_reference_engine) continue;
        assert_order_ignores_threads(nq_engine_at(i)->name, 12, "");
        assert_order_ignores_threads(nq_engine_at(i)->name, 40, "limit=300");
    }
}

static void sorting_gives_the_order_of_the_reference(void **state) {
    (void)state;
    nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, 9);
    nq_board_list expected = reference_solutions(problem, false);
    for (size_t i = 0; nq_engine_at(i); i++) {
        nq_board_list sorted =
            enumerate_with(problem, options_from("engine=%s sort", nq_engine_at(i)->name));
        assert_true(same_order(&expected, &sorted));
        nq_board_list_free(&sorted);
    }
    nq_board_list_free(&expected);
    nqsat_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(engines_give_the_published_counts),
        cmocka_unit_test(encodings_give_the_published_counts),
        cmocka_unit_test(engines_agree_on_random_boards),
        cmocka_unit_test(the_order_is_the_same_on_any_threads),
        cmocka_unit_test(sorting_gives_the_order_of_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
