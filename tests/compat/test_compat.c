/* Runs the frozen command lines of every version. See README.md in this folder. */
#include "support/pages.h"
#include "support/test.h"

#define COMPAT NQ_SOURCE_DIR "/tests/compat"

static void every_frozen_command_line_still_works(void **state) {
    (void)state;
    REQUIRE(setenv("COMPAT", COMPAT, 1) == 0);
    run_pages(COMPAT "/*/*.md");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_frozen_command_line_still_works)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
