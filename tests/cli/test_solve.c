#include "support/shell.h"
#include "support/test.h"

static void formats_show_solutions(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat -n 4 --engine reference", 0, ". Q . .\n. . . Q\nQ . . .\n. . Q .\n",
         "checked against the rules"},
        {"nq-sat -n 4 --engine reference --format positions", 0, "(0,1) (1,3) (2,0) (3,2)\n", NULL},
        {"nq-sat -n 4 --all --sort --format list", 0, "1 3 0 2\n2 0 3 1\n",
         "reference solver finds the same"},
        {"echo 4 | nq-sat --all --engine reference --format matrix", 0,
         "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n", NULL},
        {"nq-sat -n 4 --all --block 0,2 --format json", 0,
         "{\"columns\":[1,3,0,2]}\n{\"n\":4,\"status\":\"sat\",\"count\":\"1\",\"complete\":true,"
         "\"evidence\":[\"rules\",\"reference\"]}\n",
         NULL},
        {"nq-sat -n 4 --queen 0,1 --format competition", 10,
         "s SATISFIABLE\nv -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 0\n", NULL},
    };
    RUN_CASES(cases);
}

static void formats_show_that_there_is_none(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat -n 3", 0, "no solution\n", "reference solver finds none"},
        {"nq-sat -n 3 --format list", 0, "", NULL},
        {"nq-sat -n 3 --format positions", 0, "", NULL},
        {"echo 3 | nq-sat --all --engine reference --format matrix", 0, "-1\n", NULL},
        {"nq-sat -n 2 --format json", 0,
         "{\"n\":2,\"status\":\"unsat\",\"count\":\"0\",\"complete\":true,\"evidence\":["
         "\"reference\"]}\n",
         NULL},
        {"nq-sat -n 3 --format competition", 20, "s UNSATISFIABLE\n", NULL},
        {"nq-sat -n 8 --queen 0,0 --queen 5,5", 0, "no solution\n",
         "(0,0) and (5,5) attack each other"},
        {"nq-sat -n 8 --queen 1,2 --block 1,2", 0, "no solution\n", "(1,2)"},
    };
    RUN_CASES(cases);
}

static void options_do_what_they_say(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat -n 30 --format list | wc -w", 0, "30\n", NULL},
        {"nq-sat -n 8 --all --format list | sort -u | wc -l", 0, "92\n", NULL},
        {"nq-sat -n 8 --all --unique --sort --format list | sed -n '1p;$='", 0,
         "0 4 7 5 2 6 1 3\n12\n", NULL},
        {"nq-sat -n 60 --limit 200 --format list | sort -u | wc -l", 0, "200\n", "the limit"},
        {"nq-sat -n 4 --limit 9 --format list | wc -l", 0, "2\n", NULL},
        {"for s in 1 2 3 1; do nq-sat -n 30 --seed $s --format list; done | sort -u | wc -l", 0,
         "3\n", NULL},
        {"nq-sat -n 8 --stats", 0, NULL, "propagations"},
        {"nq-sat -n 8 -q", 0, NULL, ""},
        {"nq-sat count -n 8 --queen 3,3 --queen 4,1 --engine sat", 0, "2\n", NULL},
        {"nq-sat -n 9 -q | nq-sat count -f -", 0, "1\n", NULL},
        {"nq-sat", 0, NULL, ""},
        {"nq-sat count --help | grep -c -e --unique", 0, "1\n", ""},
    };
    RUN_CASES(cases);
}

static void evidence_is_no_more_than_was_obtained(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"nq-sat -n 8 --all --no-cross-check --format json | tail -1 | grep -o 'evidence.*'", 0,
         "evidence\":[\"rules\"]}\n", "not cross-checked"},
        {"nq-sat -n 8 --all --engine reference --format json | tail -1 | grep -o 'evidence.*'", 0,
         "evidence\":[\"rules\",\"fast\"]}\n", NULL},
        {"nq-sat -n 8 --limit 3 --format json | tail -1 | grep -o 'complete.*'", 0,
         "complete\":false,\"evidence\":[\"rules\"]}\n", NULL},
        {"nq-sat count -n 11 --engine sat --format json | grep -c reference", 1, "0\n", NULL},
        {"nq-sat count -n 11 --engine sat --cross-check --format json | grep -c reference", 0,
         "1\n", NULL},
    };
    RUN_CASES(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_show_solutions),
        cmocka_unit_test(formats_show_that_there_is_none),
        cmocka_unit_test(options_do_what_they_say),
        cmocka_unit_test(evidence_is_no_more_than_was_obtained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
