/* What changes on a terminal, which script(1) provides. */
#include "support/shell.h"
#include "support/test.h"

/* Both streams of the command arrive on standard output, without carriage returns. */
#define ON_TERMINAL(command)                                                                       \
    "env -u NO_COLOR TERM=xterm LC_ALL=C.UTF-8 SHELL=/bin/sh script -qec '" command                \
    "' /dev/null | stdbuf -o0 tr -d '\\r'"

static void a_board_suits_the_terminal(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {ON_TERMINAL("nq-sat -qn 1"), 0, "\033[30;48;5;230m\u265b \033[0m\n", NULL},
        {ON_TERMINAL("LC_ALL=C nq-sat -qn 1"), 0, "\033[30;48;5;230mQ \033[0m\n", NULL},
        {ON_TERMINAL("NO_COLOR=1 nq-sat -qn 1"), 0, "Q\n", NULL},
        {ON_TERMINAL("TERM=dumb nq-sat -qn 1"), 0, "Q\n", NULL},
        {ON_TERMINAL("nq-sat -qn 1 -o board; cat board"), 0, "Q\n", NULL},
        {ON_TERMINAL("stty cols 7; nq-sat -qn 4 --queen 0,1"), 0, "1 3 0 2\n", NULL},
        {ON_TERMINAL("stty cols 8; nq-sat -qn 4") " | wc -l", 0, "4\n", NULL},
    };
    RUN_CASES(cases);
}

static void the_size_is_asked_for(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"echo 8 | " ON_TERMINAL("nq-sat count -q 2>prompt >total") " >/dev/null; cat prompt total",
         0, "Board size: 92\n", NULL},
        {"echo 8 | nq-sat count -q", 0, "92\n", ""},
    };
    RUN_CASES(cases);
}

static void progress_fits_on_one_line(void **state) {
    (void)state;
    static const shell_case cases[] = {
        /* The count runs until its progress has been seen. */
        {"mkfifo seen; " ON_TERMINAL(
             "stty cols 13; nq-sat count -n 25 --threads 1 --timeout 60 & read x <seen; kill $!; "
             "wait") " | { IFS= read -rd K line; echo >seen; cat >/dev/null; echo \"$line\"; }",
         0, "counting for\033[\n", NULL},
    };
    RUN_CASES(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_suits_the_terminal),
        cmocka_unit_test(the_size_is_asked_for),
        cmocka_unit_test(progress_fits_on_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
