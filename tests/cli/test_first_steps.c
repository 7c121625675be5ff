/* What a newcomer meets first: the packages, the overview, and a picture's file name. */
#include "support/shell.h"
#include "support/test.h"

/* Its apt-get and sudo are stand-ins, so nothing is installed. */
#define INSTALL_WITH_APT_EXITING(code)                                                             \
    "mkdir -p bin && printf '#!/bin/sh\\nexit " code "\\n' >bin/apt-get && "                       \
    "printf '#!/bin/sh\\nexec \"$@\"\\n' >bin/sudo && chmod +x bin/* && "                          \
    "PATH=$PWD/bin:$PATH '" NQ_SOURCE_DIR "/scripts/install-packages' some-package"

static void a_failed_installation_says_what_to_do(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {INSTALL_WITH_APT_EXITING("0"), 0, "", "Installing the missing packages: some-package"},
        {INSTALL_WITH_APT_EXITING("100"), 4, "", "as root run: apt-get install some-package"},
    };
    RUN_CASES(cases);
}

static void the_overview_has_an_example_of_each_use(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat | grep -oP '^  nq-sat \\K[a-z]+' | xargs", 0,
         "count encode check validate compare trace\n", ""},
    };
    RUN_CASES(cases);
}

static void a_file_named_for_another_format_gets_a_hint(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat trace -n 4 -o a.html && head -1 a.html", 0, "place (0,0)\n", "--format html?"},
        {"nq-sat -n 4 -o a.SVG", 0, "", "did you mean --format svg"},
        {"nq-sat encode -n 4 -o a.opb", 0, "", "--format opb?"},
        {"nq-sat draw -n 4 -o a.svg --format board", 0, "", ""},
        {"nq-sat draw -n 4 -o a.svg -q", 0, "", ""},
        {"nq-sat encode -n 4 -o a.dimacs", 0, "", ""},
        {"nq-sat count -n 4 --shard 1/2 -o a.json 2>&1 | grep -c format", 1, "0\n", ""},
    };
    RUN_CASES(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_installation_says_what_to_do),
        cmocka_unit_test(the_overview_has_an_example_of_each_use),
        cmocka_unit_test(a_file_named_for_another_format_gets_a_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
