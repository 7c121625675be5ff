#include "judge/steps.h"

#include <assert.h>
#include <string.h>

/* ---- Against the formula ---- */

static void note_failure(nq_failed_clause *failure, size_t model, const int *literals, size_t size,
                         uint64_t line) {
    if (!failure->line && model != NQ_NO_MODEL)
        *failure = (nq_failed_clause){line, model, nq_literals_text(literals, size)};
}

bool nq_test_clause(nq_judged_formula *cnf, const nq_model_table *models, const int *literals,
                    size_t size, uint64_t line) {
    const size_t model = nq_first_model_missing(models, literals, size);
    if (model == NQ_NO_MODEL || (!cnf->unsatisfied.line && nq_is_tautology(literals, size)))
        return false;
    note_failure(&cnf->unsatisfied, model, literals, size, line);
    note_failure(&cnf->falsified, nq_first_model_falsifying(models, literals, size), literals, size,
                 line);
    return true;
}

void nq_test_clauses(nq_judged_formula *cnf, const nq_model_table *models) {
    assert(cnf->clauses && !cnf->clauses->sink.stopped);
    cnf->has_no_clause = cnf->clauses->used == 0;
    uint64_t number = 0;
    nq_clause_walk walk = {
        .next = nq_skip_satisfied(models, cnf->clauses->literals, cnf->clauses->used, &number)};
    while (models->count > 0 && !cnf->falsified.line && nq_next_clause(cnf->clauses, &walk))
        nq_test_clause(cnf, models, walk.literals, walk.size, ++number);
}

static nqsat_status extend_each(nq_judge *judge, nq_model_search *search, void *unused) {
    (void)unused;
    const nq_model_table *models = &judge->answer.models;
    for (size_t i = 0; i < models->count && !nq_is_refuted(judge); i++) {
        bool found = false;
        nq_model_search_demand(search, i);
        NQ_TRY(nq_model_search_next(search, &found));
        if (found) continue;
        NQ_FIND_AT(judge, NQ_FACT_WRONG_MODEL, models->lines[i],
                   "no model of %s agrees with this %s", nq_formula_name(judge),
                   judge->answer.of_boards ? "board" : "one");
    }
    return NQSAT_OK;
}

/* As `cryptominisat5 --onlysampling` prints them. */
static bool lists_only_the_projection(const nq_judge *judge) {
    const nq_model_table *models = &judge->answer.models;
    const nq_scope shown = judge->cnf->shown;
    for (size_t i = 0; i < models->count; i++) {
        if (nq_model_size(models, i, shown) != (size_t)shown.size ||
            nq_model_size(models, i, NQ_EVERY_VARIABLE) != (size_t)shown.size)
            return false;
    }
    return judge->cnf->projects;
}

static void name_clause(nq_judge *judge, const nq_failed_clause *clause, const char *how) {
    NQ_FIND_AT(judge, NQ_FACT_WRONG_MODEL, judge->answer.models.lines[clause->model],
               "the model %s the clause '%s'%s %" PRIu64 " of %s", how, clause->literals.text,
               *judge->cnf->name.text ? " on line" : ", number", clause->line,
               nq_formula_name(judge));
}

static void name_unsatisfied_clause(nq_judge *judge) {
    const nq_submission *answer = &judge->answer;
    name_clause(judge, &judge->cnf->unsatisfied, "leaves out variables, and does not satisfy");
    if (answer->unclosed) {
        nq_report_note(judge->report, "a model has no closing 0; is it cut short?");
    } else if (judge->problem && answer->models.highest_variable <= nq_squares(judge).size) {
        nq_report_note(judge->report,
                       "the model has only squares; to check its board alone, leave out --cnf");
    }
}

static nqsat_status judge_against_clauses(nq_judge *judge) {
    const nq_judged_formula *cnf = judge->cnf;
    const nq_submission *answer = &judge->answer;
    judge->report->evidence |= NQ_EVIDENCE_CLAUSES;
    if (answer->models.highest_variable > cnf->all.size) {
        NQ_FIND_AT(judge, NQ_FACT_WRONG_MODEL, answer->models.highest_line,
                   "the model has variable %d, but %s has only %d; is it for another formula?",
                   answer->models.highest_variable, nq_formula_name(judge), cnf->all.size);
    } else if (cnf->falsified.line) {
        name_clause(judge, &cnf->falsified, "falsifies");
    } else if (cnf->unsatisfied.line && !lists_only_the_projection(judge)) {
        name_unsatisfied_clause(judge);
    } else if (cnf->unsatisfied.line) {
        nq_report_note(judge->report, "the answer lists only the projection, so a model is "
                                      "right if some values of the other variables complete it");
        return nq_with_search(judge, NQ_EVERY_VARIABLE, &answer->models, extend_each, NULL);
    }
    return NQSAT_OK;
}

static bool add_as_model(nq_judge *judge, size_t index, int *literals) {
    const int n = judge->problem->n;
    int *columns = judge->decoded;
    nq_board_list_get(&judge->answer.boards, index, columns);
    for (int square = 0; square < n * n; square++) literals[square] = -(square + 1);
    for (int row = 0; row < n; row++)
        literals[nq_square_variable(n, (nq_square){row, columns[row]}) - 1] *= -1;
    return nq_model_table_add(&judge->answer.models, literals, (size_t)n * (size_t)n,
                              judge->answer.board_lines[index]);
}

static nqsat_status judge_boards_against_formula(nq_judge *judge) {
    const nq_scope squares = nq_squares(judge);
    int *literals = nq_allocate(judge->budget, (size_t)squares.size, sizeof *literals);
    bool fits = literals;
    for (size_t i = 0; fits && i < judge->answer.boards.count; i++)
        fits = add_as_model(judge, i, literals);
    nq_release(judge->budget, literals);
    if (!fits) return NQSAT_NO_MEMORY;
    return nq_with_search(judge, squares, &judge->answer.models, extend_each, NULL);
}

/* ---- Against the rules ---- */

/* Returns its line. */
static uint64_t decode_listed(const nq_judge *judge, size_t index, nq_text *fault) {
    const nq_submission *answer = &judge->answer;
    if (answer->of_boards) {
        nq_board_list_get(&answer->boards, index, judge->decoded);
        return answer->board_lines[index];
    }
    const nq_scope squares = nq_squares(judge);
    nq_grid_start_board(&judge->grid, judge->decoded);
    size_t slot = 0;
    for (int next = 0; (next = nq_model_next_literal(&answer->models, index, squares, &slot));)
        if (next > 0) nq_grid_add_queen(&judge->grid, next, judge->decoded, fault);
    return answer->models.lines[index];
}

static void keep_wrong_board(nq_report *report, const int *columns, int n) {
    if (n > NQ_LARGEST_KEPT_BOARD) return;
    memcpy(report->wrong_board, columns, (size_t)n * sizeof *columns);
    report->wrong_board_size = n;
}

static nqsat_status judge_against_rules(nq_judge *judge) {
    enum { BOARDS_BETWEEN_CLOCK_READS = 64 };
    const nq_submission *answer = &judge->answer;
    const bool fits_formula = judge->cnf && !answer->of_boards && !nq_is_refuted(judge);
    const size_t count = answer->of_boards ? answer->boards.count : answer->models.count;
    nq_text fault = {""};
    for (size_t i = 0; i < count; i++) {
        if (i % BOARDS_BETWEEN_CLOCK_READS == 0 && nq_deadline_passed(judge->deadline))
            return NQSAT_STOPPED;
        const uint64_t line = decode_listed(judge, i, &fault);
        const nqsat_status status = nq_check_decoded(judge, &fault);
        if (status == NQSAT_NO_MEMORY) return status;
        if (status == NQSAT_OK) {
            NQ_TRY(nq_note_solution(judge, line));
            continue;
        }
        NQ_FIND_AT(judge, NQ_FACT_WRONG_MODEL, line, "%s", fault.text);
        keep_wrong_board(judge->report, judge->decoded, judge->problem->n);
        if (fits_formula) {
            NQ_FIND(judge, NQ_FACT_WRONG_ENCODING,
                    "the model satisfies %s, so the encoding is at fault", nq_formula_name(judge));
        }
        break;
    }
    return NQSAT_OK;
}

nqsat_status nq_judge_each(nq_judge *judge) {
    const nq_submission *answer = &judge->answer;
    judge->task = "checking what the answer lists";
    /* The boards before a flawed one were kept, and may hold an earlier fault. */
    if (answer->of_boards) NQ_TRY(judge_against_rules(judge));
    if (nq_is_refuted(judge)) return NQSAT_OK;
    if (answer->flaw_line) {
        NQ_FIND_AT(judge, NQ_FACT_WRONG_MODEL, answer->flaw_line, "%s", answer->flaw.text);
        if (answer->of_boards)
            keep_wrong_board(judge->report, answer->flawed_board, answer->boards.n);
        return NQSAT_OK;
    }
    if (answer->of_boards)
        return nq_has_foreign_formula(judge) ? judge_boards_against_formula(judge) : NQSAT_OK;
    if (judge->cnf) NQ_TRY(judge_against_clauses(judge));
    return judge->problem ? judge_against_rules(judge) : NQSAT_OK;
}
