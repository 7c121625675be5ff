#include "encodings/encoder.h"
#include "support/boards.h"
#include "support/models.h"
#include "support/test.h"

static nq_formula formula_of(const nqsat_problem *problem, nq_encoding encoding) {
    nq_formula formula = nq_empty_formula(ample_budget());
    nq_encode_problem(problem, &encoding, &formula.sink);
    return formula;
}

static uint64_t models_of(const nqsat_problem *problem, nq_encoding encoding) {
    nq_formula formula = formula_of(problem, encoding);
    const uint64_t models = count_models(&formula, NULL, 0);
    nq_formula_free(&formula);
    return models;
}

/* Each of the reference's boards is one model, and there is no other. */
static void assert_models_are_solutions(const nqsat_problem *problem, const nq_amo *amo,
                                        bool unique) {
    const int n = problem->n;
    nq_formula formula = formula_of(problem, (nq_encoding){amo, true, unique});
    nq_board_list boards = reference_solutions(problem, unique);
    assert_int_equal(count_models(&formula, NULL, 0), boards.count);
    for (size_t i = 0; i < boards.count; i++) {
        int queens[8];
        nq_board_list_get(&boards, i, queens);
        for (int row = 0; row < n; row++) queens[row] += row * n + 1;
        assert_int_equal(count_models(&formula, queens, (size_t)n), 1);
    }
    nq_board_list_free(&boards);
    nq_formula_free(&formula);
}

static const nq_amo *any_encoding(nq_random *random) {
    uint32_t count = 0;
    while (nq_amo_at(count)) count++;
    return nq_amo_at(nq_random_below(random, count));
}

static void models_are_as_many_as_published(void **state) {
    (void)state;
    for (int n = 1; n <= 8; n++) {
        nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, n);
        for (size_t i = 0; nq_amo_at(i); i++) {
            assert_int_equal(models_of(problem, (nq_encoding){nq_amo_at(i), true, false}),
                             published_count(NQSAT_RULES_CLASSIC, n));
        }
        assert_int_equal(models_of(problem, (nq_encoding){nq_amo_at(0), false, true}),
                         published_unique_count(n));
        nqsat_problem_free(problem);
    }
}

static void the_textbook_counter_has_more_models_than_boards(void **state) {
    (void)state;
    static const uint64_t models[] = {32, 930, 5184};
    for (int n = 4; n <= 6; n++) {
        nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, n);
        assert_int_equal(models_of(problem, (nq_encoding){.amo = nq_amo_named("sequential")}),
                         models[n - 4]);
        nqsat_problem_free(problem);
    }
}

static void models_are_the_solutions_of_random_boards(void **state) {
    (void)state;
    nq_random random = {1};
    for (int round = 0; round < 150; round++) {
        const nqsat_rules rules = round % 5 ? NQSAT_RULES_CLASSIC : NQSAT_RULES_TORUS;
        const int n = 1 + (int)nq_random_below(&random, 7);
        nqsat_problem *problem =
            round % 2 ? lopsided_problem(&random, rules, n) : symmetric_problem(&random, rules, n);
        assert_models_are_solutions(problem, any_encoding(&random), round % 4 < 2);
        nqsat_problem_free(problem);
    }
}

static void assert_size_is_foretold(const nqsat_problem *problem, nq_encoding encoding) {
    nq_formula formula = formula_of(problem, encoding);
    const nq_cnf_size foretold = nq_measure_problem(problem, &encoding);
    nq_cnf_size found = {0};
    for (size_t i = 0; i < formula.used; i++) {
        const uint64_t variable = (uint64_t)abs(formula.literals[i]);
        if (variable > found.variables) found.variables = variable;
        found.literals += variable != 0;
        found.clauses += variable == 0;
    }
    assert_memory_equal(&foretold, &found, sizeof found);
    nq_formula_free(&formula);
}

static void the_size_for_the_header_is_that_of_the_clauses(void **state) {
    (void)state;
    nq_random random = {2};
    for (int n = 1; n <= 24; n++) {
        for (nqsat_rules rules = NQSAT_RULES_CLASSIC; rules <= NQSAT_RULES_SUPER; rules++) {
            nqsat_problem *problem = nq_random_below(&random, 3)
                                         ? empty_problem(rules, n)
                                         : symmetric_problem(&random, rules, n);
            for (size_t i = 0; nq_amo_at(i); i++)
                for (int mode = 0; mode < 4; mode++)
                    assert_size_is_foretold(problem,
                                            (nq_encoding){nq_amo_at(i), mode & 1, mode & 2});
            nqsat_problem_free(problem);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_are_as_many_as_published),
        cmocka_unit_test(the_textbook_counter_has_more_models_than_boards),
        cmocka_unit_test(models_are_the_solutions_of_random_boards),
        cmocka_unit_test(the_size_for_the_header_is_that_of_the_clauses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
