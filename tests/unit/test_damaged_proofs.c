/* Proofs from the real cadical and picosat, and made-up ones, are damaged in seeded ways and
 * written in all four formats. The naive checker judges every verdict. */
#include "support/test.h"

#include "support/boards.h"
#include "support/naive_proof.h"
#include "support/proofs.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define CNF_PATH NQ_BUILD_DIR "/damaged_proofs.cnf"
#define PROOF_PATH NQ_BUILD_DIR "/damaged_proofs.proof"

enum { UNSATISFIABLE = 20 }; /* a solver's exit code */

static nq_random chance = {1};
static naive_steps clauses, drat, lrat, damaged_clauses, damaged;

/* How often each case came up, so that a test cannot pass by missing one. */
static struct {
    int verdicts[2][NQ_PROOF_VERIFIED + 1]; /* by whether it is LRAT */
    int satisfiable;
    uint64_t rat_steps[2];
} seen;

static int below(int bound) {
    return (int)nq_random_below(&chance, (uint32_t)bound);
}

static int random_literal(int variables) {
    const int variable = 1 + below(variables);
    return below(2) ? variable : -variable;
}

static void randomise(naive_step *clause, int size, int variables) {
    clause->deletion = false;
    clause->size = size;
    for (int i = 0; i < size; i++) clause->literals[i] = random_literal(variables);
}

static void make_formula(int variables, int count, int least_size) {
    for (clauses.count = 0; clauses.count < count; clauses.count++) {
        randomise(&clauses.steps[clauses.count], below(8) ? 3 : least_size + below(2), variables);
        clauses.steps[clauses.count].id = clauses.count + 1;
    }
}

static nq_formula formula_of(const naive_steps *steps) {
    nq_formula formula = nq_empty_formula(ample_budget());
    formula.sink.size.variables = NAIVE_VARIABLES;
    for (int i = 0; i < steps->count; i++)
        nq_sink_clause(&formula.sink, steps->steps[i].literals, (size_t)steps->steps[i].size);
    return formula;
}

/* ---- Writing ---- */

static void write_number(FILE *file, bool binary, int number) {
    if (!binary) {
        fprintf(file, "%d ", number);
        return;
    }
    int code = 2 * abs(number) + (number < 0);
    for (; code >= 128; code /= 128) fputc(128 + code % 128, file);
    fputc(code, file);
}

static void write_list(FILE *file, bool binary, const int *numbers, int count) {
    for (int i = 0; i <= count; i++) write_number(file, binary, i < count ? numbers[i] : 0);
}

static void write_steps(FILE *file, bool binary, const naive_steps *proof) {
    for (const naive_step *step = proof->steps; step < proof->steps + proof->count; step++) {
        if (binary) fputc(step->deletion ? 'd' : 'a', file);
        if (proof->lrat && !(binary && step->deletion)) write_number(file, binary, step->id);
        if (!binary && step->deletion) fputs("d ", file);
        if (!proof->lrat || !step->deletion) write_list(file, binary, step->literals, step->size);
        if (proof->lrat) write_list(file, binary, step->hints, step->hint_count);
        if (!binary) fputc('\n', file);
    }
}

/* ---- Judging ---- */

static nq_proof_verdict judge(const naive_steps *cnf, const naive_steps *proof) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    REQUIRE(file);
    write_steps(file, below(2), proof);
    fclose(file);
    nq_formula formula = formula_of(cnf);
    const nq_proof_result result = checked_proof(&formula, scan_bytes(bytes, size));
    const bool misread = (result.kind == NQ_LRAT) != proof->lrat;
    const char *objection = naive_objection(cnf, proof, &result);
    /* A proof without additions can be of either kind. */
    if (misread) objection = result.additions > 0 ? "it mistakes the kind" : NULL;
    if (objection) {
        write_steps(stderr, false, cnf);
        fputs("|\n", stderr);
        write_steps(stderr, false, proof);
        FAIL("%s: %s", objection, result.reason.message);
    }
    seen.verdicts[proof->lrat][result.verdict]++;
    seen.rat_steps[proof->lrat] += result.rat_steps;
    nq_formula_free(&formula);
    free(bytes);
    return result.verdict;
}

static void copy_steps(naive_steps *to, const naive_steps *from) {
    memcpy(to, from, offsetof(naive_steps, steps) + (size_t)from->count * sizeof(naive_step));
}

static void damage_list(int *numbers, int *count, int room, int stranger, bool signs) {
    const int way = *count ? below(signs ? 5 : 4) : 0, at = below(*count);
    if (way == 0 && *count < room) numbers[(*count)++] = stranger;
    if (way == 1) memmove(numbers + at, numbers + at + 1, (size_t)(--*count - at) * sizeof(int));
    if (way == 2) numbers[at] = stranger;
    if (way == 3) nq_shuffle(&chance, numbers, (size_t)*count, sizeof(int));
    if (way == 4) numbers[at] = -numbers[at];
}

static void damage_step(naive_steps *proof, int variables) {
    naive_step *step = &proof->steps[below(proof->count)];
    const int way = below(8);
    if (way == 0) {
        const naive_step *end = &proof->steps[--proof->count];
        memmove(step, step + 1, (size_t)(end - step) * sizeof *step);
    } else if (way == 1) {
        *step = proof->steps[below(proof->count)];
    } else if (way == 2 && !proof->lrat) {
        *step = clauses.steps[below(clauses.count)];
        step->deletion = true;
    } else if (way == 3 && below(2)) {
        proof->count = (int)(step - proof->steps);
    } else if (proof->lrat && (step->deletion || way < 6)) {
        damage_list(step->hints, &step->hint_count, NAIVE_HINTS, 1 + below(step->id),
                    !step->deletion);
    } else {
        damage_list(step->literals, &step->size, NAIVE_LITERALS, random_literal(variables), true);
    }
}

static void try_damage(const naive_steps *proof, int variables, int rounds) {
    for (int round = 0; round < rounds; round++) {
        copy_steps(&damaged, proof);
        for (int hits = 1 + below(3); hits > 0 && damaged.count > 0; hits--)
            damage_step(&damaged, variables + 1);
        judge(&clauses, &damaged);
    }
}

/* Changes clauses until there is a model, so that the proof is very nearly right. */
static void try_satisfiable_neighbour(int variables) {
    copy_steps(&damaged_clauses, &clauses);
    while (!naive_satisfiable(&damaged_clauses)) {
        naive_step *clause = &damaged_clauses.steps[below(clauses.count)];
        clause->literals[below(clause->size)] = 1 + below(variables);
    }
    assert_int_not_equal(judge(&damaged_clauses, &drat), NQ_PROOF_VERIFIED);
    assert_int_not_equal(judge(&damaged_clauses, &lrat), NQ_PROOF_VERIFIED);
    seen.satisfiable++;
}

static void assert_every_case_came_up(void) {
    for (int kind = 0; kind < 2; kind++)
        for (int verdict = NQ_PROOF_NO_CONFLICT; verdict <= NQ_PROOF_VERIFIED; verdict++)
            assert_true(seen.verdicts[kind][verdict] >= 20);
    assert_true(seen.satisfiable >= 20);
    memset(&seen, 0, sizeof seen);
}

/* ---- Proofs from solvers ---- */

/* The exit code; skips the test if the solver is not installed. */
static int run_solver(char *const *command, int variables) {
    FILE *file = fopen(CNF_PATH, "w");
    REQUIRE(file);
    fprintf(file, "p cnf %d %d\n", variables, clauses.count);
    write_steps(file, false, &clauses);
    REQUIRE(fclose(file) == 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, command[0], &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) skip();
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void try_solver(char *const *command) {
    enum { VARIABLES = 24 };
    for (int proofs = 0; proofs < 12;) {
        make_formula(VARIABLES, 130, 3);
        const int code = run_solver(command, VARIABLES);
        assert_int_equal(code != UNSATISFIABLE, naive_satisfiable(&clauses));
        if (code != UNSATISFIABLE) continue;
        nq_formula formula = formula_of(&clauses);
        assert_int_equal(checked_proof(&formula, scan_file(PROOF_PATH)).verdict, NQ_PROOF_VERIFIED);
        nq_scanner *proof = scan_file(PROOF_PATH);
        REQUIRE(naive_from_proof(&formula, proof, &drat));
        nq_scanner_close(proof);
        nq_formula_free(&formula);
        naive_elaborate(&clauses, &drat, &lrat);
        assert_int_equal(judge(&clauses, &lrat), NQ_PROOF_VERIFIED);
        try_damage(&drat, VARIABLES, 80);
        try_damage(&lrat, VARIABLES, 80);
        for (int round = 0; round < 5; round++) try_satisfiable_neighbour(VARIABLES);
        proofs++;
    }
    assert_every_case_came_up();
}

static void proofs_from_cadical(void **state) {
    (void)state;
    try_solver((char *[]){"cadical", CNF_PATH, PROOF_PATH, NULL});
}

/* Too long for the naive checker, so cadical says which formulas have a model. */
static void long_proofs_pass_only_for_their_formula(void **state) {
    (void)state;
    enum { VARIABLES = 115 };
    uint64_t longest = 0;
    for (int round = 0; round < 10; round++) {
        for (clauses.count = 0; clauses.count < NAIVE_STEPS; clauses.count++)
            randomise(&clauses.steps[clauses.count], 3, VARIABLES);
        if (run_solver((char *[]){"cadical", CNF_PATH, PROOF_PATH, NULL}, VARIABLES) !=
            UNSATISFIABLE)
            continue;
        nq_formula formula = formula_of(&clauses);
        const nq_proof_result result = checked_proof(&formula, scan_file(PROOF_PATH));
        assert_int_equal(result.verdict, NQ_PROOF_VERIFIED);
        if (result.additions > longest) longest = result.additions;
        nq_formula_free(&formula);
        do clauses.count -= 4;
        while (run_solver((char *[]){"cadical", CNF_PATH, NULL}, VARIABLES) == UNSATISFIABLE);
        formula = formula_of(&clauses);
        assert_int_not_equal(checked_proof(&formula, scan_file(PROOF_PATH)).verdict,
                             NQ_PROOF_VERIFIED);
        nq_formula_free(&formula);
    }
    assert_true(longest > 500);
}

static void proofs_from_picosat(void **state) {
    (void)state;
    try_solver((char *[]){"picosat", "-R", PROOF_PATH, CNF_PATH, NULL});
}

/* ---- Made-up proofs: solvers hardly use RAT, new variables, repeats or deletions of reasons ----
 */

static void make_up_proof(int variables) {
    drat.lrat = false;
    for (drat.count = 0; drat.count < 40; drat.count++) {
        naive_step *step = &drat.steps[drat.count];
        randomise(step, 1 + below(3), variables + 2);
        if (below(4)) continue;
        const naive_steps *from = below(2) || drat.count == 0 ? &clauses : &drat;
        *step = from->steps[below(from->count)];
        step->deletion = true;
    }
    drat.steps[drat.count++] = (naive_step){.size = 0};
}

/* Keeps the additions that follow, and the deletions, as `lrat` shows them. */
static void keep_what_follows(void) {
    int kept = 0;
    for (int i = 0; i < lrat.count; i++)
        drat.steps[kept++] = drat.steps[lrat.steps[i].id - clauses.count - 1];
    drat.count = kept;
}

static void made_up_proofs(void **state) {
    (void)state;
    for (int round = 0; round < 3000; round++) {
        const int variables = 3 + below(5);
        make_formula(variables, variables * (2 + below(6)), 1 + below(2));
        seen.satisfiable += naive_satisfiable(&clauses);
        make_up_proof(variables);
        judge(&clauses, &drat);
        naive_elaborate(&clauses, &drat, &lrat);
        keep_what_follows();
        assert_int_not_equal(judge(&clauses, &drat), NQ_PROOF_REJECTED);
        assert_int_not_equal(judge(&clauses, &lrat), NQ_PROOF_REJECTED);
        try_damage(&drat, variables, 3);
        try_damage(&lrat, variables, 3);
    }
    assert_true(seen.rat_steps[false] >= 100 && seen.rat_steps[true] >= 100);
    assert_every_case_came_up();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(made_up_proofs),
        cmocka_unit_test(proofs_from_cadical),
        cmocka_unit_test(proofs_from_picosat),
        cmocka_unit_test(long_proofs_pass_only_for_their_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
