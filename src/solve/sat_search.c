#include "solve/sat_search.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PAIRWISE_LINE = 20, /* on average; the product encoding is smaller and quicker above */
    GREEDY_ATTEMPTS = 3,
    GREEDY_EFFORT_PER_VARIABLE = 20
};

nq_sat_search *nq_sat_search_new(nq_job *job, const nq_deadline *deadline) {
    nq_sat_search *search = calloc(1, sizeof *search);
    if (!search) return NULL;
    search->options = job->options;
    search->deadline = deadline;
    search->solver = nq_solver_new(&job->budget, deadline);
    search->columns = calloc((size_t)job->problem->n, sizeof(int));
    search->queens = calloc((size_t)job->problem->n, sizeof(int));
    const bool made = search->solver && search->columns && search->queens;
    if (made && nq_grid_init(&search->grid, job->problem, &job->budget)) return search;
    nq_sat_search_free(job, search);
    return NULL;
}

void nq_sat_search_free(nq_job *job, nq_sat_search *search) {
    if (search->solver) {
        const nq_solver_work work = nq_solver_work_done(search->solver);
        nq_result_tally(job->result, "formulas", work.formulas);
        nq_result_tally(job->result, "variables", work.variables);
        nq_result_tally(job->result, "clauses", work.clauses);
        nq_result_tally(job->result, "solver calls", work.calls);
        nq_result_tally(job->result, "decisions", work.decisions);
        nq_result_tally(job->result, "propagations", work.propagations);
    }
    nq_solver_free(search->solver);
    nq_grid_free(&search->grid);
    free(search->columns);
    free(search->queens);
    free(search);
}

nq_encoding nq_encoding_for_solving(const nqsat_options *options, const nq_grid *grid) {
    const bool sparse = grid->variable_count <= LONGEST_PAIRWISE_LINE * grid->side;
    const nq_amo *amo = options->amo ? options->amo : nq_amo_named(sparse ? "pairwise" : "product");
    return (nq_encoding){.amo = amo, .preserve_count = options->preserve_count};
}

/* PicoSAT decides variables in the order of their numbers until conflicts teach it better. In
 * reading order that is the backtracking that stalls; in random order there are few conflicts. */
static nqsat_status load(nq_sat_search *search, nq_random *random, nq_sink **sink) {
    if (!nq_grid_shuffle(&search->grid, random)) return NQSAT_NO_MEMORY;
    const nq_encoding encoding = nq_encoding_for_solving(search->options, &search->grid);
    /* PicoSAT moves its whole formula each time that it must make room for more variables. */
    nq_sink counter = {.size.variables = (uint64_t)search->grid.variable_count};
    if (encoding.amo->at_most_one != nq_pairwise)
        nq_encode_grid(&search->grid, &encoding, &counter);
    *sink = nq_solver_start(search->solver, (int)counter.size.variables);
    nq_encode_grid(&search->grid, &encoding, *sink);
    return NQSAT_OK;
}

/* A row without a queen is passed on as it is, for the rule check to report. */
static size_t read_board(nq_sat_search *search, const nq_position *position) {
    const nq_grid *grid = &search->grid;
    memcpy(search->columns, position->columns, (size_t)grid->problem->n * sizeof(int));
    size_t queens = 0;
    for (int i = 0; i < grid->side; i++) {
        for (int j = 0; j < grid->side; j++) {
            const int variable = grid->variables[i * grid->side + j];
            if (!variable || !nq_solver_is_true(search->solver, variable)) continue;
            search->columns[grid->rows[i]] = grid->columns[j];
            search->queens[queens++] = variable;
            break;
        }
    }
    return queens;
}

/* Placing queens greedily solves an open board at once, or else is stuck for long. So it gets a
 * few short tries, and then PicoSAT's own heuristics take over for good. */
nqsat_status nq_sat_find(nq_sat_search *search, const nq_position *position, bool *found) {
    *found = false;
    NQ_TRY(nq_grid_number(&search->grid, position, search->deadline));
    nq_random random = {search->options->seed};
    nqsat_verdict verdict = NQSAT_UNKNOWN;
    for (int attempt = 0; verdict == NQSAT_UNKNOWN; attempt++) {
        nq_sink *sink = NULL;
        NQ_TRY(load(search, &random, &sink));
        uint64_t effort = NQ_UNLIMITED_EFFORT;
        if (attempt < GREEDY_ATTEMPTS) {
            nq_solver_favour(search->solver, search->grid.variable_count);
            effort = GREEDY_EFFORT_PER_VARIABLE * (sink->size.variables + 1000);
        }
        NQ_TRY(nq_solver_search(search->solver, effort, &verdict));
    }
    *found = verdict == NQSAT_SAT;
    if (*found) read_board(search, position);
    return NQSAT_OK;
}

nqsat_status nq_sat_find_all(nq_sat_search *search, const nq_position *position, nq_board_fn *emit,
                             void *user) {
    NQ_TRY(nq_grid_number(&search->grid, position, search->deadline));
    if (nq_grid_has_empty_line(&search->grid)) return NQSAT_OK;
    nq_sink *sink = NULL;
    NQ_TRY(load(search, &(nq_random){search->options->seed}, &sink));
    nq_solver_favour(search->solver, search->grid.variable_count);
    for (;;) {
        nqsat_verdict verdict = NQSAT_UNKNOWN;
        NQ_TRY(nq_solver_search(search->solver, NQ_UNLIMITED_EFFORT, &verdict));
        if (verdict == NQSAT_UNSAT) return NQSAT_OK;
        const size_t queens = read_board(search, position);
        NQ_TRY(emit(search->columns, user));
        /* The blocking clause: one of these queens must go. It leaves out the auxiliaries, so a
         * board with many models is still found once. */
        for (size_t i = 0; i < queens; i++) search->queens[i] = -search->queens[i];
        nq_sink_clause(sink, search->queens, queens);
    }
}
