/* `nq-sat check` on what the real solvers print now. */
#include "support/shell.h"
#include "support/test.h"

static int make_files(void **state) {
    (void)state;
    return run_shell(
               "set -e; nq-sat encode -n 8 --encoding sequential -o sat.cnf; "
               "nq-sat encode -n 6 --rules torus -o unsat.cnf; "
               "nq-sat encode -n 8 -o q8.cnf; grep -v ^c q8.cnf >foreign.cnf; "
               "nq-sat encode -n 8 --queen 0,0 --queen 1,1 --encoding sequential -o other.cnf")
        .code;
}

static void expect(int code, const char *solver, const char *check) {
    const shell_outcome outcome = run_shell("nq-sat check %s", check);
    if (outcome.code != code)
        FAIL("%s: check %s gave %d\n%s%s", solver, check, outcome.code, outcome.out, outcome.err);
}

static void each_solver_is_right_on_its_formula_and_wrong_on_another(void **state) {
    (void)state;
    static const char *const solvers[] = {
        "picosat $f.cnf >$f",
        "cadical --colors $f.cnf >$f",
        "minisat $f.cnf $f",
        "cryptominisat5 $f.cnf >$f",
        "clasp $f.cnf >$f",
        "z3 -dimacs $f.cnf >$f",
        "java -jar /usr/bin/sat4j $f.cnf >$f",
    };
    for (size_t i = 0; i < NQ_LENGTH(solvers); i++) {
        run_shell("for f in sat unsat; do rm -f $f; %s; done", solvers[i]);
        expect(0, solvers[i], "--cnf sat.cnf sat");
        expect(0, solvers[i], "-n 8 sat");
        expect(0, solvers[i], "--cnf unsat.cnf unsat");
        expect(1, solvers[i], "--cnf other.cnf sat");
        expect(1, solvers[i], "--cnf sat.cnf unsat");
    }
}

static void enumerations_and_counts_pass(void **state) {
    (void)state;
    static const char *const solvers[] = {
        "picosat --all",
        "picosat --all -n",
        "clasp -n 0",
        "clasp -n 0 -q",
        "cryptominisat5 --maxsol 1000",
    };
    run_shell("nq-sat encode -n 8 --block 0,0 -o fewer.cnf; sed 's/^p cnf 64/p cnf 65/' q8.cnf "
              ">more.cnf");
    for (size_t i = 0; i < NQ_LENGTH(solvers); i++) {
        run_shell("%s q8.cnf >all; %s fewer.cnf >fewer; %s more.cnf >more", solvers[i], solvers[i],
                  solvers[i]);
        expect(0, solvers[i], "--cnf q8.cnf all");
        expect(0, solvers[i], "--cnf foreign.cnf all");
        expect(0, solvers[i], "-n 8 all");
        expect(0, solvers[i], "--cnf more.cnf more");
        expect(1, solvers[i], "--cnf q8.cnf fewer");
        expect(1, solvers[i], "--cnf foreign.cnf fewer");
        expect(1, solvers[i], "--cnf fewer.cnf all");
    }
}

static void proofs_pass_for_their_own_formula_only(void **state) {
    (void)state;
    static const char *const solvers[] = {
        "cadical unsat.cnf proof",
        "cadical --no-binary unsat.cnf plain; xz <plain >proof",
        "picosat -R proof unsat.cnf",
    };
    run_shell("nq-sat encode -n 6 -o q6.cnf");
    for (size_t i = 0; i < NQ_LENGTH(solvers); i++) {
        run_shell("rm -f proof; { %s; } >said", solvers[i]);
        expect(0, solvers[i], "--cnf unsat.cnf --proof proof");
        expect(0, solvers[i], "--cnf unsat.cnf --proof proof said");
        expect(1, solvers[i], "--cnf q6.cnf --proof proof");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_solver_is_right_on_its_formula_and_wrong_on_another),
        cmocka_unit_test(enumerations_and_counts_pass),
        cmocka_unit_test(proofs_pass_for_their_own_formula_only),
    };
    return cmocka_run_group_tests(tests, make_files, NULL);
}
