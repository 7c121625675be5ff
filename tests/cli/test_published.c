/* The published verdicts and counts of CSPLib's smaller instances. */
#include "support/shell.h"
#include "support/test.h"
#include "support/verdicts.h"

#include <unistd.h>

static void verdicts(void **state) {
    (void)state;
    expect_published_verdicts("^diag-10", 12, "--engine reference");
    expect_published_verdicts("^diag-1[02]|queens.28", 39, "--engine sat --no-cross-check");
    expect_published_verdicts("^diag-1[02]|queens.28", 39, "--engine fast --no-cross-check");
    expect_published_verdicts("^diag-12", 17, "--certificate made");
    expect_published_verdicts("queens.28.14498", 5, "-- cadical {cnf} {proof}");
}

static void counts(void **state) {
    (void)state;
    static const char *const engines[] = {"sat", "fast", "reference"};
    for (size_t i = 0; i < NQ_LENGTH(engines); i++) {
        const shell_outcome outcome =
            run_shell("cd '" SHARED_DATA "/csplib'; count() { nq-sat count --engine %s -f $@; }\n"
                      "echo $(count block-10-24-833.param; count block-10-44-34.param\n"
                      "       for d in {1..7}; do count diag-10-4-1.param --diagonals $d; done)",
                      engines[i]);
        assert_string_equal(outcome.out, "30 1 320 198 63 11 2 2 0\n");
    }
}

int main(void) {
    if (access(SHARED_DATA, R_OK) != 0) return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {cmocka_unit_test(verdicts), cmocka_unit_test(counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
