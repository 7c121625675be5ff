/* The published verdicts of CSPLib's harder instances. */
#include "support/test.h"
#include "support/verdicts.h"

#include <unistd.h>

static void the_boards_of_the_asp_competition(void **state) {
    (void)state;
    expect_published_verdicts("^blockedqueens", 40, "--engine fast");
    expect_published_verdicts("^blockedqueens.28", 10, "--certificate made");
}

static void excluded_diagonals(void **state) {
    (void)state;
    expect_published_verdicts("^diag-21", 42, "--engine fast --no-cross-check");
}

int main(void) {
    if (access(SHARED_DATA, R_OK) != 0) return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_boards_of_the_asp_competition),
        cmocka_unit_test(excluded_diagonals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
