/* `validate` finds every fault of tests/faulty, and none in solvers that have none. */
#include "support/faulty.h"
#include "support/shell.h"
#include "support/test.h"

static void every_fault_is_found(void **state) {
    (void)state;
    const int faults = (int)strtol(run_shell(FAULTY " --list-faults | wc -l").out, NULL, 10);
    expect_faults_found(".", faults, 3000);
}

#define CLEAN(words)                                                                               \
    { "nq-sat validate --cases 1500 --timeout 3 " words " >&2", 0, NULL, NULL }

static void sound_solvers_raise_no_alarm(void **state) {
    (void)state;
    static const shell_case cases[] = {
        CLEAN("-- " FAULTY " {cnf} {proof}"),
        CLEAN("--mode all --projected -- " FAULTY " --all {cnf}"),
        CLEAN("--mode count -- " FAULTY " --count {cnf}"),
        CLEAN("--ipasir " FAULTY_LIBRARY),
        CLEAN("-- picosat -R {proof} {cnf}"),
        CLEAN("-- cadical {cnf} {proof}"),
        CLEAN("-- minisat {cnf} {out}"),
        CLEAN("-- cryptominisat5 {cnf}"),
        CLEAN("--mode all -- clasp -n 0 {cnf}"),
        CLEAN("--mode count -- picosat --all {cnf}"),
    };
    RUN_CASES(cases);
}

/* It ends within ten seconds of its time, though every run of the solver takes one. */
static void a_slow_solver_cannot_prolong_the_run(void **state) {
    (void)state;
    static const shell_case cases[] = {
        {"timeout 12 nq-sat validate --time 2 -- sh -c 'sleep 1; echo s UNSATISFIABLE' >&2", 1, "",
         "wrong-verdict"},
        {"timeout 11 nq-sat validate --time 1 --timeout 100 -- sleep 100 >&2", 3, "", "UNDECIDED"},
    };
    RUN_CASES(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fault_is_found),
        cmocka_unit_test(sound_solvers_raise_no_alarm),
        cmocka_unit_test(a_slow_solver_cannot_prolong_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
