#include "tools/compare/solvers.h"

#include "io/dimacs/dimacs_reader.h"
#include "io/json.h"
#include "lib/base/machine.h"
#include "lib/engines/sat/solver.h"
#include "process/command.h"

#include <stdlib.h>
#include <string.h>

/* ---- Commands and their names ---- */

/* The words of a command but for {cnf} and {out}, which tell no two solvers apart. */
static json_t *join_words(const char *const *command) {
    size_t size = 1;
    for (const char *const *word = command; *word; word++) size += strlen(*word) + 1;
    char *text = malloc(size);
    if (!text) return NULL;
    char *end = stpcpy(text, command[0]);
    for (const char *const *word = command + 1; *word; word++)
        if (strcmp(*word, "{cnf}") != 0 && strcmp(*word, "{out}") != 0)
            end = stpcpy(stpcpy(end, " "), *word);
    for (char *at = text; at < end; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f) *at = ' ';
    json_t *valid = nq_json_text(text);
    free(text);
    return valid;
}

static bool is_taken(const nq_experiment *experiment, const char *name) {
    for (size_t i = 0; i < experiment->solver_count; i++)
        if (strcmp(experiment->solvers[i].name, name) == 0) return true;
    return false;
}

/* Returns NULL when memory ran out. */
static char *new_name(const nq_experiment *experiment, const char *wanted) {
    char *name = wanted ? strdup(wanted) : NULL;
    for (int copy = 2; name && is_taken(experiment, name); copy++) {
        free(name);
        if (asprintf(&name, "%s #%d", wanted, copy) < 0) return NULL;
    }
    return name;
}

static nqsat_status add_solver(nq_experiment *experiment, const char *const *command,
                               const char *const *title, nqsat_error *error) {
    if (!command[0]) return NQ_FAIL(error, NQSAT_BAD_INPUT, "name a solver after each `--`");
    if (experiment->solver_count == NQ_MOST_COMPARED)
        return NQ_FAIL(error, NQSAT_BAD_INPUT, "compare at most %d solvers", NQ_MOST_COMPARED);
    char path[PATH_MAX];
    NQ_TRY(nq_find_program(command[0], path, error));
    json_t *words = join_words(title);
    char *name = new_name(experiment, json_string_value(words));
    json_decref(words);
    if (!name) return NQ_OUT_OF_MEMORY(error);
    experiment->solvers[experiment->solver_count++] = (nq_compared_solver){name, command};
    return NQSAT_OK;
}

nqsat_status nq_set_solvers(nq_experiment *experiment, char **words, nqsat_error *error) {
    static const char *const built_in[] = {NQ_OWN_PROGRAM, "compare", "--built-in", "{cnf}", NULL};
    if (!words)
        return add_solver(experiment, built_in, (const char *[]){"built-in PicoSAT", NULL}, error);
    for (bool more = true; more; words++) {
        const char *const *command = (const char *const *)words;
        while (*words && strcmp(*words, "--") != 0) words++;
        more = *words;
        *words = NULL;
        NQ_TRY(add_solver(experiment, command, command, error));
    }
    return NQSAT_OK;
}

/* ---- The built-in solver ---- */

static void write_answer(const nq_solver *solver, nqsat_verdict verdict, int variables,
                         nq_writer *writer) {
    enum { LITERALS_PER_LINE = 10 };
    nq_write_text(writer, verdict == NQSAT_SAT ? "s SATISFIABLE\nv" : "s UNSATISFIABLE\n");
    if (verdict != NQSAT_SAT) return;
    for (int i = 0; i < variables; i++) {
        nq_write_text(writer, i > 0 && i % LITERALS_PER_LINE == 0 ? "\nv " : " ");
        nq_write_integer(writer, nq_solver_is_true(solver, i + 1) ? i + 1 : -(i + 1));
    }
    nq_write_text(writer, " 0\n");
}

static nqsat_status read_and_solve(nq_scanner *scanner, nq_solver *solver, nq_budget *budget,
                                   nq_writer *writer, nqsat_error *error) {
    const nq_dimacs_receiver receiver = {.sink = nq_solver_start(solver, 0)};
    nq_dimacs_summary summary = {0};
    const nqsat_status read = nq_read_dimacs(scanner, &receiver, budget, &summary, error);
    /* If the solver stopped the reading, its search says why. */
    if (!receiver.sink->stopped) NQ_TRY(read);
    nqsat_verdict verdict = NQSAT_UNKNOWN;
    const nqsat_status status = nq_solver_search(solver, NQ_UNLIMITED_EFFORT, &verdict);
    if (status == NQSAT_NO_MEMORY) return NQ_OUT_OF_MEMORY(error);
    if (status != NQSAT_OK) return NQ_FAIL(error, status, "interrupted before the end");
    write_answer(solver, verdict, (int)summary.size.variables, writer);
    return NQSAT_OK;
}

nqsat_status nq_solve_as_built_in(const char *path, const nq_deadline *deadline, nq_writer *writer,
                                  nqsat_error *error) {
    nq_scanner *scanner = NULL;
    NQ_TRY(nq_scanner_open(path, deadline, &scanner, error));
    nq_budget budget = {.limit = nq_usable_memory()};
    nq_solver *solver = nq_solver_new(&budget, deadline);
    nqsat_status status = NQ_OUT_OF_MEMORY(error);
    if (solver) status = read_and_solve(scanner, solver, &budget, writer, error);
    nq_solver_free(solver);
    nq_scanner_close(scanner);
    return status;
}
