#include "encodings/grid.h"
#include "judge/findings.h"
#include "judge/judge.h"

/* ---- Against the formula ---- */

static nqsat_status extend_each(nq_inquiry *inquiry, nq_model_search *search, void *unused) {
    (void)unused;
    const nq_model_table *models = &inquiry->answer.models;
    for (size_t i = 0; i < models->count && !nq_is_refuted(inquiry); i++) {
        bool found = false;
        nq_model_search_demand(search, i);
        NQ_TRY(nq_model_search_next(search, &found));
        if (found) continue;
        NQ_FIND_AT(inquiry, NQ_WRONG, models->lines[i], "no model of %s agrees with this %s",
                   inquiry->cnf->name.text, inquiry->answer.of_boards ? "board" : "one");
    }
    return NQSAT_OK;
}

/* As `cryptominisat5 --onlysampling` prints them. */
static bool lists_only_the_projection(const nq_inquiry *inquiry) {
    const nq_model_table *models = &inquiry->answer.models;
    const nq_scope shown = nq_shown_variables(inquiry->cnf);
    for (size_t i = 0; i < models->count; i++) {
        if (nq_model_size(models, i, shown) != (size_t)shown.size ||
            nq_model_size(models, i, NQ_EVERY_VARIABLE) != (size_t)shown.size)
            return false;
    }
    return inquiry->cnf->projection.given;
}

static void name_clause(nq_inquiry *inquiry, const nq_failed_clause *clause, const char *how) {
    NQ_FIND_AT(inquiry, NQ_WRONG, inquiry->answer.models.lines[clause->model],
               "the model %s the clause '%s' on line %" PRIu64 " of %s", how, clause->literals.text,
               clause->line, inquiry->cnf->name.text);
}

static void name_unsatisfied_clause(nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    name_clause(inquiry, &inquiry->cnf->unsatisfied, "leaves out variables, and does not satisfy");
    if (answer->unclosed) {
        nq_report_note(inquiry->report, "a model has no closing 0; is it cut short?");
    } else if (inquiry->problem && answer->models.highest_variable <= nq_squares(inquiry).size) {
        nq_report_note(inquiry->report,
                       "the model has only squares; to check its board alone, leave out --cnf");
    }
}

static nqsat_status judge_against_clauses(nq_inquiry *inquiry) {
    const nq_cnf_file *cnf = inquiry->cnf;
    const nq_submission *answer = &inquiry->answer;
    inquiry->report->evidence |= NQ_EVIDENCE_CLAUSES;
    if (answer->models.highest_variable > nq_all_variables(cnf).size) {
        NQ_FIND_AT(inquiry, NQ_WRONG, answer->models.highest_line,
                   "the model has variable %d, but %s has only %d; is it for another formula?",
                   answer->models.highest_variable, cnf->name.text, nq_all_variables(cnf).size);
    } else if (cnf->falsified.line) {
        name_clause(inquiry, &cnf->falsified, "falsifies");
    } else if (cnf->unsatisfied.line && !lists_only_the_projection(inquiry)) {
        name_unsatisfied_clause(inquiry);
    } else if (cnf->unsatisfied.line) {
        nq_report_note(inquiry->report, "the answer lists only the projection, so a model is "
                                        "right if some values of the other variables complete it");
        return nq_with_search(inquiry, NQ_EVERY_VARIABLE, &answer->models, extend_each, NULL);
    }
    return NQSAT_OK;
}

static bool add_as_model(nq_inquiry *inquiry, size_t index, int *literals) {
    const int n = inquiry->problem->n;
    int *columns = inquiry->decoded;
    nq_board_list_get(&inquiry->answer.boards, index, columns);
    for (int square = 0; square < n * n; square++) literals[square] = -(square + 1);
    for (int row = 0; row < n; row++)
        literals[nq_square_variable(n, (nq_square){row, columns[row]}) - 1] *= -1;
    return nq_model_table_add(&inquiry->answer.models, literals, (size_t)n * (size_t)n,
                              inquiry->answer.board_lines[index]);
}

static nqsat_status judge_boards_against_formula(nq_inquiry *inquiry) {
    const nq_scope squares = nq_squares(inquiry);
    int *literals = nq_allocate(inquiry->budget, (size_t)squares.size, sizeof *literals);
    bool fits = literals;
    for (size_t i = 0; fits && i < inquiry->answer.boards.count; i++)
        fits = add_as_model(inquiry, i, literals);
    nq_release(inquiry->budget, literals);
    if (!fits) return NQSAT_NO_MEMORY;
    return nq_with_search(inquiry, squares, &inquiry->answer.models, extend_each, NULL);
}

/* ---- Against the rules ---- */

/* Returns its line. */
static uint64_t decode_listed(const nq_inquiry *inquiry, size_t index, nq_decoding *board) {
    const nq_submission *answer = &inquiry->answer;
    nq_start_decoding(inquiry, board);
    if (answer->of_boards) {
        nq_board_list_get(&answer->boards, index, board->columns);
        return answer->board_lines[index];
    }
    const nq_scope squares = nq_squares(inquiry);
    size_t slot = 0;
    for (int next = 0; (next = nq_model_next_literal(&answer->models, index, squares, &slot));)
        nq_decode_literal(board, next);
    return answer->models.lines[index];
}

static nqsat_status judge_against_rules(nq_inquiry *inquiry) {
    enum { BOARDS_BETWEEN_CLOCK_READS = 64 };
    const nq_submission *answer = &inquiry->answer;
    const bool fits_formula = inquiry->cnf && !answer->of_boards && !nq_is_refuted(inquiry);
    const size_t count = answer->of_boards ? answer->boards.count : answer->models.count;
    nq_decoding board;
    for (size_t i = 0; i < count; i++) {
        if (i % BOARDS_BETWEEN_CLOCK_READS == 0 && nq_deadline_passed(inquiry->request->deadline))
            return NQSAT_STOPPED;
        const uint64_t line = decode_listed(inquiry, i, &board);
        const nqsat_status status = nq_check_decoded(inquiry, &board);
        if (status == NQSAT_NO_MEMORY) return status;
        if (status == NQSAT_OK) {
            NQ_TRY(nq_note_solution(inquiry, board.columns, line));
            continue;
        }
        NQ_FIND_AT(inquiry, NQ_WRONG, line, "%s", board.fault.text);
        if (fits_formula) {
            NQ_FIND(inquiry, NQ_WRONG, "the model satisfies %s, so the encoding is at fault",
                    inquiry->cnf->name.text);
        }
        break;
    }
    return NQSAT_OK;
}

nqsat_status nq_judge_each(nq_inquiry *inquiry) {
    const nq_submission *answer = &inquiry->answer;
    inquiry->task = "checking what the answer lists";
    /* The boards before a flawed one were kept, and may hold an earlier fault. */
    if (answer->of_boards) NQ_TRY(judge_against_rules(inquiry));
    if (nq_is_refuted(inquiry)) return NQSAT_OK;
    if (answer->flaw_line) {
        NQ_FIND_AT(inquiry, NQ_WRONG, answer->flaw_line, "%s", answer->flaw.text);
        return NQSAT_OK;
    }
    if (answer->of_boards)
        return nq_has_foreign_formula(inquiry) ? judge_boards_against_formula(inquiry) : NQSAT_OK;
    if (inquiry->cnf) NQ_TRY(judge_against_clauses(inquiry));
    return inquiry->problem ? judge_against_rules(inquiry) : NQSAT_OK;
}
