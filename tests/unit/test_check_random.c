/* The check and its model counter on seeded random formulas, against trying every assignment. */
#include "io/dimacs/dimacs_reader.h"
#include "judge/models/model_counter.h"
#include "lib/solve/job/options.h"
#include "support/scanning.h"
#include "tools/check/check.h"

enum { CASES = 400, MOST_VARIABLES = 12, MOST_CLAUSES = 24 };

/* Sets of variables are bits, the lowest for variable 1. */
typedef struct {
    unsigned variables, clauses;
    unsigned positive[MOST_CLAUSES], negative[MOST_CLAUSES];
    unsigned shown;
    char *text;
} sample;

static void print_literals(FILE *file, unsigned positive, unsigned negative) {
    for (int bit = 0; bit < MOST_VARIABLES; bit++) {
        if (positive >> bit & 1) fprintf(file, "%d ", bit + 1);
        if (negative >> bit & 1) fprintf(file, "%d ", -(bit + 1));
    }
    fputs("0\n", file);
}

static sample random_sample(nq_random *random) {
    sample made = {.variables = 1 + nq_random_below(random, MOST_VARIABLES)};
    made.clauses = nq_random_below(random, 2 * made.variables);
    const unsigned all = (1U << made.variables) - 1;
    made.shown = nq_random_below(random, 2) ? all : nq_random_below(random, all + 1);
    size_t size = 0;
    FILE *file = open_memstream(&made.text, &size);
    fprintf(file, "p cnf %u %u\n", made.variables, made.clauses);
    if (made.shown != all) {
        fputs("c p show ", file);
        print_literals(file, made.shown, 0);
    }
    for (unsigned i = 0; i < made.clauses; i++) {
        for (unsigned left = 1 + nq_random_below(random, 4); left > 0; left--) {
            unsigned *side = nq_random_below(random, 2) ? made.positive : made.negative;
            side[i] |= 1U << nq_random_below(random, made.variables);
        }
        print_literals(file, made.positive[i], made.negative[i]);
    }
    fclose(file);
    return made;
}

static bool satisfies(const sample *formula, unsigned values) {
    for (unsigned i = 0; i < formula->clauses; i++)
        if (!(formula->positive[i] & values) && !(formula->negative[i] & ~values)) return false;
    return true;
}

/* One model for each way to set the `shown` variables. */
static unsigned find_models(const sample *formula, unsigned shown, unsigned *models) {
    bool seen[1 << MOST_VARIABLES] = {false};
    unsigned count = 0;
    for (unsigned values = 0; values < 1U << formula->variables; values++) {
        if (seen[values & shown] || !satisfies(formula, values)) continue;
        seen[values & shown] = true;
        models[count++] = values;
    }
    return count;
}

static void expect(bool right, const sample *formula, const char *answer, bool all) {
    static nq_report report;
    const nq_check_request request = {.cnf = scan_text(formula->text),
                                      .answer = scan_text(answer),
                                      .all = all,
                                      .options = &(nqsat_options){0},
                                      .deadline = &(nq_deadline){0}};
    nqsat_error error;
    if (nq_check(&request, &report, &error) != NQSAT_OK) FAIL("%s", error.message);
    if (report.judgement != (right ? NQ_RIGHT : NQ_WRONG))
        FAIL("%s%.500s\n%s", formula->text, answer, report.reasons.items[0].message);
    nq_scanner_close(request.cnf);
    nq_scanner_close(request.answer);
}

static void expect_of_list(bool right, const sample *formula, const unsigned *models,
                           unsigned count, bool all) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    for (unsigned i = 0; i < count; i++) {
        fputs("v ", file);
        print_literals(file, models[i], ~models[i] & ((1U << formula->variables) - 1));
    }
    fclose(file);
    expect(right, formula, text, all);
    free(text);
}

static void only_true_claims_pass(void **state) {
    (void)state;
    nq_random random = {1};
    for (int round = 0; round < CASES; round++) {
        const sample formula = random_sample(&random);
        unsigned models[(1 << MOST_VARIABLES) + 1];
        const unsigned count = find_models(&formula, formula.shown, models);
        expect(count == 0, &formula, "s UNSATISFIABLE\n", false);
        for (unsigned claimed = count ? count - 1 : 0; claimed <= count + 1; claimed++) {
            nq_text answer = {""};
            nq_text_append(&answer, "s mc %u\n", claimed);
            expect(claimed == count, &formula, answer.text, false);
        }
        const unsigned guess = nq_random_below(&random, 1U << formula.variables);
        expect_of_list(satisfies(&formula, guess), &formula, &guess, 1, false);
        if (count > 1 && count < 300) {
            nq_shuffle(&random, models, count, sizeof *models);
            expect_of_list(true, &formula, models, count, true);
            expect_of_list(false, &formula, models, count - 1, true);
            models[count] = satisfies(&formula, guess) ? models[count / 2] : guess;
            expect_of_list(false, &formula, models, count + 1, false);
        }
        free(formula.text);
    }
}

static void assert_counted(const char *text, nq_scope scope, const char *expected) {
    nq_budget budget = {.limit = SIZE_MAX};
    nq_formula formula = nq_empty_formula(&budget);
    nq_scanner *scanner = scan_text(text);
    ASSERT_OK(nq_read_formula(scanner, &formula, NULL));
    mpz_t count;
    mpz_init(count);
    uint64_t unused = 0;
    ASSERT_OK(nq_count_models(&formula, scope, UINT64_MAX, &(nq_deadline){0}, count, &unused));
    char *digits = mpz_get_str(NULL, 10, count);
    if (strcmp(digits, expected) != 0) FAIL("%s%s, not %s", text, digits, expected);
    free(digits);
    mpz_clear(count);
    nq_formula_free(&formula);
    nq_scanner_close(scanner);
    assert_int_equal(budget.used, 0);
}

static void the_counter_agrees(void **state) {
    (void)state;
    nq_random random = {2};
    for (int round = 0; round < 5 * CASES; round++) {
        const sample formula = random_sample(&random);
        unsigned used = 0, models[1 << MOST_VARIABLES];
        for (unsigned i = 0; i < formula.clauses; i++)
            used |= formula.positive[i] | formula.negative[i];
        int shown[MOST_VARIABLES], size = 0;
        for (int bit = 0; bit < MOST_VARIABLES; bit++)
            if (formula.shown >> bit & 1) shown[size++] = bit + 1;
        nq_text expected = {""};
        nq_text_append(&expected, "%u", find_models(&formula, formula.shown & used, models));
        assert_counted(formula.text, (nq_scope){size, shown}, expected.text);
        free(formula.text);
    }
}

/* Each of two hubs is true or else forces its 30 pairs, which leaves (3^30 + 1)^2 models. */
static void large_counts_are_added_and_multiplied(void **state) {
    (void)state;
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    for (int hub = 1; hub <= 62; hub += 61) {
        for (int a = hub + 1; a < hub + 60; a += 2)
            fprintf(file, "%d %d 0 %d %d 0 %d %d 0\n", a, a + 1, hub, a, hub, a + 1);
    }
    fclose(file);
    assert_counted(text, NQ_EVERY_VARIABLE, "42391158275216615296558622500");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_true_claims_pass),
        cmocka_unit_test(the_counter_agrees),
        cmocka_unit_test(large_counts_are_added_and_multiplied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
