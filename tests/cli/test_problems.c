/* Problem files and rule sets, through every command and engine. */
#include "support/shell.h"
#include "support/test.h"

/* Each way to count, from a command's output or from another solver's work on its formula. */
static void expect_solutions(const char *problem, int count) {
    static const char *const ways[] = {
        "p count --engine sat",
        "p count --engine fast",
        "p count --engine reference",
        "p --all --format list --engine sat | wc -l",
        "p --all --format list --engine fast | wc -l",
        "p --all --format list --engine reference | wc -l",
        "p --all --format list --certificate made >/dev/null && wc -l <made/solutions.txt",
        "p encode | { picosat --all || :; } | sed -n 's/^s SOLUTIONS //p'",
        "p --all >boards && p check --all boards >/dev/null && p count",
        "p --all --format list -- clasp -n 0 | wc -l",
    };
    for (size_t i = 0; i < NQ_LENGTH(ways); i++) {
        const shell_outcome outcome = run_shell("p() { case $1 in -*) set -- solve \"$@\" ;; esac; "
                                                "nq-sat $1 %s \"${@:2}\"; }; %s",
                                                problem, ways[i]);
        char *end = NULL;
        if (outcome.code != 0 || strtol(outcome.out, &end, 10) != count || end == outcome.out)
            FAIL("%s, by %s:\n%s%s", problem, ways[i], outcome.out, outcome.err);
    }
}

static void write_file(const char *name, const char *text) {
    assert_int_equal(run_shell("cat >%s <<'END'\n%s\nEND", name, text).code, 0);
}

/* Nauck's puzzle of 1850 has two solutions. */
static void every_kind_of_file_works_everywhere(void **state) {
    (void)state;
    write_file("size", "6");
    expect_solutions("-f size", 4);
    write_file("picture", "# Nauck\n........\n........\n........\n...Q....\n"
                          ".Q......\n........\n........\n........");
    expect_solutions("-f picture", 2);
    write_file("completion", "language ESSENCE' 1.0\n$ Nauck\nletting n be 8\n"
                             "letting init be [[3, 3], [4, 1]]");
    expect_solutions("-f - <completion", 2);
    write_file("blocked", "letting n = 5\nletting blocks = [[1, 1],\n[1, 2],\n]");
    expect_solutions("-f blocked", 6);
    expect_solutions("-f blocked --block 0,2", 4);
    write_file("diagonals", "n = 4\nnumdiags = 2\ndiags = [[1, 1], [5, 0]]");
    expect_solutions("-f diagonals --diagonals 1", 0);
    expect_solutions("-f diagonals --diagonals 0", 2);
}

static void every_rule_set_works_everywhere(void **state) {
    (void)state;
    expect_solutions("-n 7 --rules torus", 28);
    expect_solutions("-n 7 --rules torus --queen 0,0", 4);
    expect_solutions("-n 6 --rules torus", 0);
    expect_solutions("-n 10 --rules super", 4);
    expect_solutions("-n 9 --rules super", 0);
}

static void squares_keep_their_places(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"echo 'letting n = 4 letting init = [[0, 1]]' | nq-sat --all --format list", 0,
         "1 3 0 2\n", NULL},
        {"echo 'letting n = 4 letting blocks = [[1, 2]]' | nq-sat --all", 0,
         ". x Q .\nQ . . .\n. . . Q\n. Q . .\n", NULL},
        {"nq-sat count <picture", 0, "2\n", NULL},
        {"nq-sat -n 4 --block 0,1 | nq-sat -f -", 0, ". x Q .\nQ . . .\n. . . Q\n. Q . .\n", NULL},
        {"echo 'n = 5 diags = [[1, 1], [8, 0], [0, 0]]' | nq-sat --diagonals 2 --queen 0,0 "
         "--engine reference",
         0, "Q x . . .\nx . Q . .\n. . . . Q\n. Q . . .\nx . . Q .\n", NULL},
        {"printf '%.18e %.18e %.18e %.18e\\n' 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 | nq-sat --format "
         "list",
         0, "2 0 3 1\n", NULL},
        {"printf '\\xef\\xbb\\xbf. q . .\\r\\n. . . .\\r\\n. . . .\\r\\n. . . .' | gzip | "
         "nq-sat --format list",
         0, "1 3 0 2\n", NULL},
    };
    RUN_CASES(cases);
}

static void a_bad_problem_names_its_cause(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat -f missing", 2, "", "cannot read 'missing'"},
        {"printf '....\\n...\\n' >short; nq-sat count -f short", 2, "", "short:2: this row has 3"},
        {"echo 'n = 4 diags = [[1, 1]]' | nq-sat -f -", 2, "", "--diagonals, from 0 to 1"},
        {"echo 'n = 4 diags = [[1, 1]]' | nq-sat encode --diagonals 2", 2, "", "from 0 to 1"},
        {"echo 8 | nq-sat --diagonals 1", 2, "", "leave out --diagonals"},
        {"nq-sat -n 8 --diagonals 1", 2, "", "add -f FILE"},
        {"echo 8 | nq-sat -n 9 -f -", 2, "", "leave out -n"},
        {"echo 'letting n = 4 letting blocks = [[0, 1]]' | nq-sat -f -", 2, "", "from 1 to 4"},
        {"nq-sat -n 8 --rules toros", 2, "", "did you mean 'torus'"},
    };
    RUN_CASES(cases);
}

/* The whole board would have 6.5 million variables, far past this memory limit. */
static void only_open_squares_reach_the_solver(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"seq -s ' ' 1 2 2549 | tr '\\n' ' ' >known; seq -s ' ' 0 2 2548 >>known; "
         "awk '{print \"letting n = 2550 letting init = [\"; for (r = 0; r < NF; r++) "
         "if (r % 255 != 7) print \"[\" r \",\" $(r + 1) \"],\"; print \"]\"}' known >large",
         0, "", ""},
        {"nq-sat -f large --memory-limit 20 --format list | cmp - known", 0, "", NULL},
        {"nq-sat -f large --memory-limit 20 --format list --engine fast | cmp - known", 0, "",
         NULL},
        {"nq-sat -f large --format list --engine reference | cmp - known", 0, "", NULL},
        {"nq-sat count -f large --memory-limit 20 --engine sat", 0, "1\n", NULL},
        {"nq-sat -f large --memory-limit 50 --format list --all -- cadical {cnf} {proof} | "
         "cmp - known",
         0, "", "proof holds"},
        {"nq-sat -f large --block 7,15 -- minisat {cnf} {out}", 0, "no solution\n", NULL},
        {"nq-sat -f large --block 7,15 --explain --timeout 0.5", 3, NULL, "timed out"},
    };
    RUN_CASES(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_file_works_everywhere),
        cmocka_unit_test(every_rule_set_works_everywhere),
        cmocka_unit_test(squares_keep_their_places),
        cmocka_unit_test(a_bad_problem_names_its_cause),
        cmocka_unit_test(only_open_squares_reach_the_solver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
