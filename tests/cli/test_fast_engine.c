/* --engine fast and --kernel, and the evidence that each engine may claim. */
#include "lib/engines/fast/kernels/kernel.h"
#include "support/boards.h"
#include "support/shell.h"
#include "support/test.h"

#define EVIDENCE " --format json | tail -1 | jq -c .evidence"

static void each_kernel_counts_or_is_refused(void **state) {
    (void)state;
    for (nq_kernel kernel = 0; kernel < NQ_KERNEL_COUNT; kernel++) {
        const char *name = nq_kernel_name(kernel);
        if (!nq_kernel_available(kernel)) {
            print_message("not tested: this processor lacks the %s kernel\n", name);
            const shell_outcome outcome = run_shell("nq-sat count -n 8 --kernel %s", name);
            assert_int_equal(outcome.code, 2);
            ASSERT_CONTAINS(outcome.err, "cannot run on this processor");
            continue;
        }
        for (int n = 1; n <= 14; n++) {
            const shell_outcome outcome = run_shell("nq-sat count -n %d --kernel %s", n, name);
            assert_int_equal(outcome.code, 0);
            assert_int_equal(strtoull(outcome.out, NULL, 10),
                             published_count(NQSAT_RULES_CLASSIC, n));
            ASSERT_CONTAINS(outcome.err, name);
        }
    }
}

static void the_search_takes_the_options_of_solve(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat -n 4 --engine fast --all --sort --format list", 0, "1 3 0 2\n2 0 3 1\n", NULL},
        {"nq-sat -n 6 --engine fast --unique --format list", 0, "1 3 5 0 2 4\n", NULL},
        {"nq-sat -n 3 --engine fast", 0, "no solution\n", "the reference solver finds none"},
        {"for seed in 1 1 2; do nq-sat -n 50 --engine fast --seed $seed --format list; done | "
         "uniq | wc -l",
         0, "2\n", NULL},
        /* Few boards of this size are the least of their class. */
        {"for seed in 1 2 3 4; do nq-sat -n 200 --engine fast --unique --limit 9 --seed $seed "
         "--format list | sort -u | wc -l; done",
         0, "9\n9\n9\n9\n", NULL},
        {"nq-sat count -n 40 --rules torus", 0, "0\n", "search"},
        {"nq-sat count -n 8 --kernel avx", 2, "", "did you mean 'avx2'"},
    };
    RUN_CASES(cases);
}

static void the_evidence_is_what_was_checked(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat count -n 8" EVIDENCE, 0, "[\"reference\"]\n", "counts as many"},
        {"nq-sat count -n 12" EVIDENCE, 0, "[]\n", "not cross-checked"},
        {"nq-sat count -n 11 --cross-check" EVIDENCE, 0, "[\"reference\"]\n", NULL},
        {"nq-sat count -n 8 --encoding ladder" EVIDENCE, 0, "[\"rules\",\"reference\"]\n", NULL},
        {"nq-sat -n 11 --all --engine fast" EVIDENCE, 0, "[\"rules\"]\n", "not cross-checked"},
        {"nq-sat -n 11 --all" EVIDENCE, 0, "[\"rules\",\"fast\"]\n",
         "reference solver's budget, but the fast engine finds the same"},
        {"nq-sat -n 11 --all --unique" EVIDENCE, 0, "[\"rules\",\"fast\"]\n", "finds the same"},
        {"nq-sat -n 8 --all --engine reference" EVIDENCE, 0, "[\"rules\",\"fast\"]\n", NULL},
        {"nq-sat -n 11 --all --no-cross-check" EVIDENCE, 0, "[\"rules\"]\n", NULL},
        {"nq-sat -n 30 $(printf -- '--block 29,%d ' {0..29})" EVIDENCE, 0, "[\"fast\"]\n",
         "the fast engine finds none either"},
    };
    RUN_CASES(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kernel_counts_or_is_refused),
        cmocka_unit_test(the_search_takes_the_options_of_solve),
        cmocka_unit_test(the_evidence_is_what_was_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
