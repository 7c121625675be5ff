#include "tools/check_encoding/check_encoding.h"

#include "lib/engines/sat/solver.h"
#include "lib/solve/job/job.h"
#include "tools/check_encoding/completeness.h"
#include "tools/check_encoding/culprits.h"
#include "tools/check_encoding/diagnosis.h"
#include "tools/check_encoding/guess.h"

#include <inttypes.h>

enum { MOST_GUESSES_TRIED = 6, EFFORT_FOR_A_MODEL = 2000000 };

typedef struct {
    const nq_encoding_request *request;
    nq_given_cnf cnf;
    nq_probe probe;
    nqsat_error *error;
} check_state;

static nq_encoding_verdict empty_verdict(const check_state *self) {
    return (nq_encoding_verdict){
        .report = {.purpose = NQ_FOR_CHECK, .n = self->request->problem->n}};
}

/* ---- Under one numbering ---- */

static nqsat_status report_loss(const check_state *self, const nq_numbered_cnf *numbered,
                                const int *columns, nq_encoding_verdict *verdict) {
    verdict->lost.n = numbered->problem->n;
    for (int row = 0; row < verdict->lost.n; row++)
        if (!nq_square_set_add(&verdict->lost, (nq_square){row, columns[row]}))
            return NQSAT_NO_MEMORY;
    nq_ints culprits = {.budget = self->cnf.formula.budget};
    const nqsat_status status =
        nq_find_culprits(numbered, columns, self->request->deadline, &culprits);
    if (status == NQSAT_OK) nq_diagnose_loss(numbered, &culprits, &verdict->report);
    nq_ints_free(&culprits);
    return status;
}

static void report_open_questions(const nq_soundness *soundness, const nq_completeness *kept,
                                  nq_report *report) {
    if (soundness->all_hold) {
        nq_report_fact(report, NQ_FACT_ABANDONED,
                       "every board that the formula allows is a solution");
    } else {
        nq_report_fact(
            report, NQ_FACT_ABANDONED, "no wrong board was found, but it is too costly to prove %s",
            soundness->rows_and_columns_hold ? "that there is none"
                                             : "that each row and column has exactly one queen");
    }
    if (kept->all_kept) {
        nq_report_fact(report, NQ_FACT_ABANDONED, "every solution is kept");
    } else {
        nq_report_fact(report, NQ_FACT_ABANDONED,
                       "the %" PRIu64 " solutions that were tried are kept, but it is too costly "
                       "to show that all are",
                       kept->listed);
    }
    nq_report_fact(report, NQ_FACT_ABANDONED, "try the same encoder on a smaller n, such as 8");
}

static nqsat_status conclude(const check_state *self, const nq_numbered_cnf *numbered,
                             nq_soundness *soundness, nq_encoding_verdict *verdict) {
    nq_report *report = &verdict->report;
    verdict->is_numbered = true;
    verdict->numbering = numbered->numbering;
    report->evidence = NQ_EVIDENCE_PICOSAT;
    if (soundness->some_broken) {
        nq_square_set *board =
            &soundness->families[nq_diagnose_weakness(numbered, soundness, report)].board;
        verdict->allowed = *board;
        *board = (nq_square_set){.n = 0};
    }
    nq_completeness kept;
    NQ_TRY(nq_test_completeness(numbered, soundness->some_broken, self->request->deadline, &kept,
                                self->error));
    if (kept.some_lost) return report_loss(self, numbered, kept.lost, verdict);
    if (soundness->all_hold && kept.all_kept) {
        nq_report_fact(report, NQ_FACT_PASSED,
                       "the clauses allow exactly the solutions of the problem of size %d",
                       report->n);
    } else {
        report_open_questions(soundness, &kept, report);
    }
    return NQSAT_OK;
}

/* A numbering that does not fit on its face is given a verdict only if each row and column proves
 * to have one queen. */
static nqsat_status judge_under(check_state *self, nq_guess guess, nq_encoding_verdict *verdict) {
    nq_numbered_cnf numbered;
    nq_soundness soundness = {.all_hold = false};
    nqsat_status status =
        nq_apply_numbering(self->request->problem, &self->cnf, guess.numbering, &numbered);
    if (status == NQSAT_OK)
        status = nq_test_soundness(&numbered, &self->probe, !guess.fits, self->request->deadline,
                                   &soundness);
    const bool cut_after_fault = status == NQSAT_STOPPED && soundness.some_broken;
    if ((status == NQSAT_OK || cut_after_fault) && (guess.fits || soundness.rows_and_columns_hold))
        status = conclude(self, &numbered, &soundness, verdict);
    nq_soundness_free(&soundness);
    nq_numbered_cnf_free(&numbered);
    return status;
}

/* ---- Choosing the numbering ---- */

static nqsat_status seek_model(const check_state *self, nqsat_verdict *found) {
    nq_solver *solver = nq_solver_new(self->cnf.formula.budget, self->request->deadline);
    if (!solver) return NQSAT_NO_MEMORY;
    nq_formula_replay(&self->cnf.formula, nq_solver_start(solver, nq_given_variables(&self->cnf)));
    const nqsat_status status = nq_solver_search(solver, EFFORT_FOR_A_MODEL, found);
    nq_solver_free(solver);
    return status;
}

static void report_no_fit(const check_state *self, const nq_guesses *guesses, nq_report *report) {
    const int n = report->n;
    nq_square pair[2];
    if (guesses->collides && nq_find_collision(guesses->colliding, n, pair)) {
        nq_report_fact(
            report, NQ_FACT_WRONG_ENCODING,
            "two squares share a variable: the rows are numbered as %s, which makes both "
            "(%d,%d) and (%d,%d) variable %" PRId64,
            nq_numbering_text(guesses->colliding).text, pair[0].row, pair[0].column, pair[1].row,
            pair[1].column, nq_number_of(guesses->colliding, pair[0]));
        return;
    }
    const nq_fact fact = report->judgement == NQ_WRONG ? NQ_FACT_WRONG_ENCODING : NQ_FACT_UNKNOWN;
    const int variables = nq_given_variables(&self->cnf);
    nq_report_fact(report, fact,
                   "no numbering of the squares of a board of size %d fits the clauses", n);
    if (guesses->other_size) {
        nq_report_fact(report, fact, "they look like those for size %d", guesses->other_size);
    } else if (variables < n * n) {
        nq_report_fact(report, fact,
                       "they have %d variable%s, and each of the %d squares needs one", variables,
                       nq_plural((uint64_t)variables), n * n);
    } else {
        nq_report_fact(report, fact,
                       "name it with `check-encoding --squares FIRST,ROW_STEP,COLUMN_STEP`");
    }
}

/* Without a model, every rule holds under any numbering, which then shows nothing about it. */
static nqsat_status distrust_if_vacuous(check_state *self, nq_encoding_verdict *verdict) {
    if (verdict->lost.n == 0 || verdict->allowed.n > 0) return NQSAT_OK;
    nqsat_verdict found = NQSAT_UNKNOWN;
    const nqsat_status status = seek_model(self, &found);
    if (found == NQSAT_SAT) return status;
    nq_encoding_verdict_free(verdict);
    *verdict = empty_verdict(self);
    if (found == NQSAT_UNSAT)
        nq_report_fact(&verdict->report, NQ_FACT_WRONG_ENCODING,
                       "too strong: the formula has no model, but the problem has a solution");
    return status;
}

/* The first guess that gets a verdict stands, unless the formula is right when transposed. */
static nqsat_status try_guess(check_state *self, nq_guess guess, nq_encoding_verdict *verdict) {
    nq_encoding_verdict attempt = empty_verdict(self);
    guess.fits &= !verdict->is_numbered;
    nqsat_status status = judge_under(self, guess, &attempt);
    if (status == NQSAT_OK && !guess.fits && !guess.lists_rows)
        status = distrust_if_vacuous(self, &attempt);
    if (verdict->report.judgement == NQ_UNJUDGED || attempt.report.judgement == NQ_RIGHT) {
        nq_encoding_verdict_free(verdict);
        *verdict = attempt;
    } else {
        nq_encoding_verdict_free(&attempt);
    }
    return status;
}

static nqsat_status judge_clauses(check_state *self, nq_encoding_verdict *verdict) {
    const nq_encoding_request *request = self->request;
    NQ_TRY(nq_probe_init(&self->probe, &self->cnf, request->problem->n));
    if (request->numbering)
        return judge_under(self, (nq_guess){*request->numbering, .fits = true}, verdict);
    nq_guesses guesses;
    NQ_TRY(nq_guess_numbering(request->problem, &self->probe, &guesses));
    /* A corner of a larger board would fit, but is not what was meant. */
    const bool is_larger = guesses.other_size > request->problem->n;
    for (size_t i = 0; !is_larger && i < guesses.count && i < MOST_GUESSES_TRIED; i++) {
        if (verdict->report.judgement == NQ_RIGHT) break;
        const bool is_transposed = verdict->is_numbered &&
                                   nq_is_transposed(verdict->numbering, guesses.items[i].numbering);
        if (verdict->report.judgement != NQ_UNJUDGED && !is_transposed) continue;
        NQ_TRY(try_guess(self, guesses.items[i], verdict));
    }
    if (!verdict->is_numbered) report_no_fit(self, &guesses, &verdict->report);
    return NQSAT_OK;
}

/* ---- The file ---- */

static nq_text header_fault(const nq_given_cnf *cnf) {
    const int highest = cnf->summary.highest_variable;
    nq_text text = {"the header declares "};
    const bool too_few = highest > cnf->declared_variables;
    if (too_few)
        nq_text_append(&text, "%d variable%s where the clauses go up to %d",
                       cnf->declared_variables, nq_plural((uint64_t)cnf->declared_variables),
                       highest);
    if (cnf->declared_clauses != cnf->clause_count)
        nq_text_append(&text, "%s%" PRIu64 " clause%s where the file has %zu",
                       too_few ? ", and " : "", cnf->declared_clauses,
                       nq_plural(cnf->declared_clauses), cnf->clause_count);
    nq_text_append(&text, "; it should be 'p cnf %d %zu'", highest, cnf->clause_count);
    return text;
}

/* Strict solvers refuse a wrong header, so it makes the file wrong. */
static void judge_header(const check_state *self, nq_report *report) {
    const nq_given_cnf *cnf = &self->cnf;
    if (!cnf->summary.has_header)
        nq_report_note(report, "most solvers need a header, here 'p cnf %d %zu'",
                       cnf->summary.highest_variable, cnf->clause_count);
    if (!cnf->summary.header_is_wrong) return;
    if (self->request->loose_header) {
        nq_report_note(report, "%s", header_fault(cnf).text);
        return;
    }
    const nq_sentences on_clauses = report->reasons;
    const bool was_wrong = report->judgement == NQ_WRONG;
    nq_report_fact(report, NQ_FACT_WRONG_ENCODING, "%s", header_fault(cnf).text);
    for (size_t i = 0; !was_wrong && i < on_clauses.count; i++)
        nq_report_fact(report, NQ_FACT_WRONG_ENCODING, "%s%s", i == 0 ? "apart from that, " : "",
                       on_clauses.items[i].message);
}

static void report_stop(nqsat_status status, nq_report *report) {
    nq_report_fact(report, NQ_FACT_ABANDONED, "%s before the check had ended; try a smaller n",
                   status == NQSAT_STOPPED ? "stopped" : "memory ran out");
}

static bool is_stop(nqsat_status status) {
    return status == NQSAT_STOPPED || status == NQSAT_NO_MEMORY;
}

static nqsat_status judge_file(check_state *self, nq_encoding_verdict *verdict) {
    if (self->cnf.zero_line) {
        nq_report_fact(&verdict->report, NQ_FACT_WRONG_ENCODING,
                       "line %" PRIu64 " uses 0 as a variable, or has a 0 too many; in DIMACS a 0 "
                       "ends a clause, so number the variables from 1",
                       self->cnf.zero_line);
        return NQSAT_OK;
    }
    if (self->cnf.unclosed_line && !self->request->loose_header) {
        nq_report_fact(&verdict->report, NQ_FACT_WRONG_ENCODING,
                       "line %" PRIu64
                       " has no closing 0, so its clause runs on into the next; the "
                       "header declares %" PRIu64 " clauses where the file has %zu",
                       self->cnf.unclosed_line, self->cnf.declared_clauses, self->cnf.clause_count);
        return NQSAT_OK;
    }
    const nqsat_status status = judge_clauses(self, verdict);
    if (is_stop(status)) report_stop(status, &verdict->report);
    judge_header(self, &verdict->report);
    return is_stop(status) ? NQSAT_OK : status;
}

nqsat_status nq_refuse_large_encoding(const nqsat_problem *problem, nqsat_error *error) {
    if (problem->n <= NQ_LARGEST_CHECKED_ENCODING) return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_BAD_INPUT,
                   "an encoding can be checked for up to %d rows; run the encoder on a smaller n",
                   NQ_LARGEST_CHECKED_ENCODING);
}

nqsat_status nq_check_encoding(const nq_encoding_request *request, nq_encoding_verdict *verdict,
                               nqsat_error *error) {
    nq_budget budget = {.limit = nq_memory_limit(request->options)};
    check_state self = {request, .error = error};
    *verdict = empty_verdict(&self);
    NQ_TRY(nq_refuse_large_encoding(request->problem, error));
    nqsat_status status = nq_read_given_cnf(&self.cnf, request->cnf, &budget, error);
    if (status == NQSAT_OK) status = judge_file(&self, verdict);
    if (is_stop(status)) report_stop(status, &verdict->report);
    nq_probe_free(&self.probe);
    nq_given_cnf_free(&self.cnf);
    return is_stop(status) ? NQSAT_OK : status;
}

void nq_encoding_verdict_free(nq_encoding_verdict *verdict) {
    nq_square_set_free(&verdict->allowed);
    nq_square_set_free(&verdict->lost);
}

/* ---- Boards ---- */

void nq_write_queens(const nq_square_set *queens, const char *caption, const char *indent,
                     nq_writer *writer) {
    if (queens->n > 0) nq_write_format(writer, "%s%s\n", indent, caption);
    for (int row = 0; row < queens->n; row++) {
        nq_write_text(writer, indent);
        for (int column = 0; column < queens->n; column++) {
            nq_write_char(writer, nq_square_set_has(queens, (nq_square){row, column}) ? 'Q' : '.');
            nq_write_char(writer, column + 1 < queens->n ? ' ' : '\n');
        }
    }
}

void nq_write_encoding_details(const nq_encoding_verdict *verdict, const char *indent,
                               nq_writer *writer) {
    if (!verdict->is_numbered) return;
    const nq_numbering numbering = verdict->numbering;
    nq_write_format(writer, "%sSquare (r,c), counted from 0, is taken as variable %s (by %s).\n",
                    indent, nq_numbering_text(numbering).text,
                    abs(numbering.row_step) >= abs(numbering.column_step) ? "rows" : "columns");
    nq_write_queens(&verdict->allowed, "The formula allows this board:", indent, writer);
    nq_write_queens(&verdict->lost, "The formula loses this solution:", indent, writer);
}

json_t *nq_json_of_queens(const nq_square_set *queens) {
    if (queens->n == 0) return NULL;
    json_t *list = json_array();
    for (nq_square square = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(queens, &square);)
        json_array_append_new(list, json_pack("[ii]", square.row, square.column));
    return list;
}
