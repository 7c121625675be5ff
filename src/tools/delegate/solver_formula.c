#include "tools/delegate/solver_formula.h"

#include "judge/models/model_table.h"
#include "lib/cnf/text_sink.h"
#include "lib/engines/reference/rules.h"
#include "lib/solve/dump.h"
#include "lib/solve/search/size_check.h"
#include "process/file_writer.h"

#include <inttypes.h>
#include <stdlib.h>

/* Up to here a failed run can be repeated with the file that `encode` writes. */
enum { LARGEST_WHOLE_BOARD = 100 };

/* ---- Clauses ---- */

static nqsat_status why_stopped(const nq_solver_formula *formula) {
    if (!formula->clauses.sink.stopped) return NQSAT_OK;
    return nq_deadline_passed(&formula->job->deadline) ? NQSAT_STOPPED : NQSAT_NO_MEMORY;
}

static nqsat_status make_room(nq_solver_formula *formula, nq_cnf_size size) {
    if (size.clauses > NQ_MAX_CNF_SIZE || size.variables > NQ_MAX_CNF_SIZE) {
        return NQ_FAIL(&formula->job->error, NQSAT_BAD_INPUT,
                       "the formula has %" PRIu64 " clauses, and solvers read at most %" PRIu64
                       "; try --encoding product",
                       size.clauses, NQ_MAX_CNF_SIZE);
    }
    return nq_formula_reserve(&formula->clauses, size.literals + size.clauses) ? NQSAT_OK
                                                                               : NQSAT_NO_MEMORY;
}

static nqsat_status encode_whole_board(nq_solver_formula *formula) {
    nq_job *job = formula->job;
    nq_encoding encoding = nq_encoding_for_dump(job->problem, job->options);
    encoding.unique = false;
    nq_cnf_size size;
    NQ_TRY(nq_check_dump_size(job, &encoding, &size));
    NQ_TRY(make_room(formula, size));
    nq_encode_problem(job->problem, &encoding, &formula->clauses.sink);
    return why_stopped(formula);
}

static nqsat_status encode_open_squares(nq_solver_formula *formula) {
    nq_job *job = formula->job;
    nq_position position;
    if (!nq_grid_init(&formula->grid, job->problem, &job->budget) ||
        !nq_position_init(&position, job->problem))
        return NQSAT_NO_MEMORY;
    const nqsat_status status = nq_grid_number(&formula->grid, &position, &job->deadline);
    nq_position_free(&position);
    NQ_TRY(status);
    const nq_encoding encoding = {.amo = job->options->amo ? job->options->amo
                                                           : nq_amo_for_dump(formula->grid.side),
                                  .preserve_count = job->options->preserve_count};
    nq_sink counter = {0};
    nq_encode_grid(&formula->grid, &encoding, &counter);
    NQ_TRY(make_room(formula, counter.size));
    nq_encode_grid(&formula->grid, &encoding, &formula->clauses.sink);
    return why_stopped(formula);
}

nqsat_status nq_solver_formula_init(nq_solver_formula *formula, nq_job *job) {
    const nqsat_problem *problem = job->problem;
    *formula = (nq_solver_formula){
        .job = job, .grid = nq_whole_grid(problem), .clauses = nq_empty_formula(&job->budget)};
    formula->clauses.deadline = &job->deadline;
    const bool empty = problem->queens.count == 0 && problem->blocks.count == 0;
    return empty || problem->n <= LARGEST_WHOLE_BOARD ? encode_whole_board(formula)
                                                      : encode_open_squares(formula);
}

void nq_solver_formula_free(nq_solver_formula *formula) {
    if (!nq_grid_is_whole(&formula->grid)) nq_grid_free(&formula->grid);
    nq_formula_free(&formula->clauses);
}

nqsat_status nq_solver_formula_block(nq_solver_formula *formula, const int *columns) {
    nq_encode_blocking_clause(&formula->grid, columns, &formula->clauses.sink);
    return why_stopped(formula);
}

nqsat_status nq_solver_formula_write(const nq_solver_formula *formula, const char *path) {
    nq_file_writer file;
    nq_file_writer_open(&file, path, &formula->job->deadline);
    const nq_cnf_size size = formula->clauses.sink.size;
    nq_write_format(&file.writer, "p cnf %" PRIu64 " %" PRIu64 "\n", size.variables, size.clauses);
    nq_text_sink text = nq_dimacs_sink(&file.writer, false);
    nq_formula_replay(&formula->clauses, &text.sink);
    return nq_file_writer_close(&file, "set TMPDIR to a folder with room", &formula->job->error);
}

/* ---- Models ---- */

static bool is_assignment(const nq_solver_formula *formula, const nq_model_table *model,
                          nq_text *reason) {
    const uint64_t variables = formula->clauses.sink.size.variables;
    if ((uint64_t)model->highest_variable > variables) {
        nq_text_append(reason, "it sets variable %d, but the formula has only %" PRIu64,
                       model->highest_variable, variables);
        return false;
    }
    if (model->clash)
        nq_text_append(reason, "it holds both %d and -%d", model->clash, model->clash);
    return !model->clash;
}

/* A second queen in a row is left to the clauses to find. */
static void read_board(const nq_grid *grid, const nq_model_table *model, int *columns) {
    for (int row = 0; row < grid->problem->n; row++) columns[row] = NQ_NO_QUEEN;
    nq_square square = NQ_BEFORE_FIRST_SQUARE;
    while (!nq_grid_is_whole(grid) && nq_square_set_next(&grid->problem->queens, &square))
        columns[square.row] = square.column;
    for (int i = 0; i < grid->variable_count; i++) {
        const nq_grid_entry entry = nq_grid_at(grid, i);
        if (nq_model_holds(model, 0, entry.variable))
            columns[entry.square.row] = entry.square.column;
    }
}

static void describe_clause(const nq_solver_formula *formula, const nq_model_table *model,
                            const int *clause, uint64_t number, nq_text *reason) {
    const int *unset = clause;
    while (*unset && nq_model_holds(model, 0, -*unset)) unset++;
    if (*unset) nq_text_append(reason, "it leaves out variable %d, and ", abs(*unset));
    nq_text_append(reason, "it does not satisfy clause %" PRIu64 " of %" PRIu64 ":", number,
                   formula->clauses.sink.size.clauses);
    for (size_t i = 0; i <= nq_clause_size(clause); i++) nq_text_append(reason, " %d", clause[i]);
}

static bool satisfies_clauses(const nq_solver_formula *formula, const nq_model_table *model,
                              nq_text *reason) {
    const int *clause = formula->clauses.literals;
    for (uint64_t number = 1; number <= formula->clauses.sink.size.clauses; number++) {
        const size_t size = nq_clause_size(clause);
        if (nq_first_model_missing(model, clause, size) != NQ_NO_MODEL) {
            describe_clause(formula, model, clause, number, reason);
            return false;
        }
        clause += size + 1;
    }
    return true;
}

static nqsat_status spell_solution(const nq_solver_formula *formula, const nq_model_table *model,
                                   int *columns, nq_text *reason) {
    if (!is_assignment(formula, model, reason)) return NQSAT_WRONG_ANSWER;
    read_board(&formula->grid, model, columns);
    NQ_TRY(nq_check_rules(formula->job->problem, columns, reason));
    return satisfies_clauses(formula, model, reason) ? NQSAT_OK : NQSAT_WRONG_ANSWER;
}

nqsat_status nq_decode_model(const nq_solver_formula *formula, const int *literals, size_t size,
                             int *columns, nq_text *reason) {
    *reason = (nq_text){""};
    nq_model_table model = nq_empty_model_table(&formula->job->budget);
    nqsat_status status = NQSAT_NO_MEMORY;
    if (nq_model_table_add(&model, literals, size, 0))
        status = spell_solution(formula, &model, columns, reason);
    nq_model_table_free(&model);
    return status;
}
