/* The fast engine at sizes that take too long for every run. */
#include "support/boards.h"
#include "support/fast.h"
#include "support/test.h"

static void published_counts(void **state) {
    (void)state;
    for (nq_kernel kernel = 0; kernel < NQ_KERNEL_COUNT; kernel++) {
        if (!nq_kernel_available(kernel)) {
            print_message("skipped: this processor lacks %s\n", nq_kernel_name(kernel));
            continue;
        }
        for (nqsat_rules rules = 0; nq_rules_name(rules); rules++) {
            for (int n = 15; n <= (kernel == nq_best_kernel() ? 18 : 17); n++) {
                nqsat_problem *problem = empty_problem(rules, n);
                assert_int_equal(fast_count(problem, false, kernel), published_count(rules, n));
                if (rules == NQSAT_RULES_CLASSIC)
                    assert_int_equal(fast_count(problem, true, kernel), published_unique_count(n));
                nqsat_problem_free(problem);
            }
        }
    }
}

static void no_size_stalls(void **state) {
    (void)state;
    static int columns[NQSAT_MAX_N];
    for (nqsat_rules rules = 0; nq_rules_name(rules); rules++) {
        for (int n = 10; n <= NQSAT_MAX_N; n += n < 1000 ? 1 : 4500) {
            if (rules == NQSAT_RULES_TORUS && n % 6 != 1 && n % 6 != 5) continue;
            nqsat_problem *problem = empty_problem(rules, n);
            fast_solve(problem, 0, 20000 + 10 * (uint64_t)n, columns);
            nqsat_problem_free(problem);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(published_counts),
        cmocka_unit_test(no_size_stalls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
