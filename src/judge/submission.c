#include "judge/submission.h"

#include "io/answers/answer.h"
#include "io/answers/claims.h"
#include "io/boards/board_reader.h"

#include <inttypes.h>
#include <string.h>

nq_submission nq_empty_submission(nq_budget *budget) {
    nq_submission empty = {
        .budget = budget, .models = nq_empty_model_table(budget), .boards = {.budget = budget}};
    nq_answer_init(&empty.said);
    return empty;
}

void nq_submission_free(nq_submission *submission) {
    nq_answer_free(&submission->said);
    nq_model_table_free(&submission->models);
    nq_board_list_free(&submission->boards);
    nq_release(submission->budget, submission->board_lines);
}

/* ---- A solver's output ---- */

nqsat_status nq_add_model(const nq_model *model, void *user, nqsat_error *error) {
    nq_submission *self = user;
    if (self->only_counts || (self->may_be_cut && !model->closed)) return NQSAT_OK;
    self->listed++;
    if (!nq_model_table_add(&self->models, model->literals, model->size, model->line))
        return NQ_OUT_OF_MEMORY(error);
    self->unclosed |= !model->closed;
    const int clash = self->models.clash;
    if (clash && !self->flaw_line) {
        self->flaw_line = model->line;
        nq_text_append(&self->flaw, "the model holds both %d and -%d", clash, clash);
    }
    return NQSAT_OK;
}

void nq_keep_only_models(nq_submission *self) {
    nq_answer_free(&self->said);
    nq_answer_init(&self->said);
    self->said.claim = NQ_CLAIMS_SAT;
}

nqsat_status nq_read_solver_output(nq_submission *self, nq_scanner *scanner, nqsat_error *error) {
    self->name = (nq_text){""};
    nq_text_append(&self->name, "%s", nq_scanner_name(scanner));
    return nq_read_answer(scanner, self->budget, nq_add_model, self, &self->said, error);
}

static nqsat_status read_output(nq_submission *self, nq_scanner *scanner, nqsat_error *error) {
    NQ_TRY(nq_read_solver_output(self, scanner, error));
    if (self->said.unread_line) {
        nq_scanner_describe(scanner, self->said.unread_line, &self->unread,
                            "this stands among a solver's lines, and was not read: %s",
                            self->said.unread.text);
    }
    if (!self->said.stray_line) return NQSAT_OK;
    /* To pass over them could pass over a wrong board or model. */
    return NQ_SCAN_FAIL_AT(scanner, self->said.stray_line, error,
                           "these numbers stand among a solver's lines, but are no model; start a "
                           "model with 'v', and keep boards in a file of their own");
}

/* ---- A list of boards ---- */

static nqsat_status take_board(const nq_listed_board *board, void *user, nqsat_error *error) {
    nq_submission *self = user;
    self->listed++;
    if (self->flaw_line) return NQSAT_OK;
    self->boards.n = board->n;
    if (board->fault) {
        self->flaw_line = board->line;
        nq_text_append(&self->flaw, "%s", board->fault);
        if (board->n <= NQ_LARGEST_KEPT_BOARD)
            memcpy(self->flawed_board, board->columns, (size_t)board->n * sizeof(int));
        return NQSAT_OK;
    }
    uint64_t *lines = nq_grow(self->budget, self->board_lines, &self->line_capacity,
                              self->boards.count + 1, sizeof *lines);
    if (!lines) return NQ_OUT_OF_MEMORY(error);
    self->board_lines = lines;
    lines[self->boards.count] = board->line;
    return nq_board_list_add(&self->boards, board->columns) ? NQSAT_OK : NQ_OUT_OF_MEMORY(error);
}

static void claim_summary(nq_claims *claims, const nq_boards_read *listing) {
    static const nq_claim verdicts[] = {[NQSAT_UNKNOWN] = NQ_CLAIMS_UNKNOWN,
                                        [NQSAT_SAT] = NQ_CLAIMS_SAT,
                                        [NQSAT_UNSAT] = NQ_CLAIMS_UNSAT};
    const uint64_t line = listing->summary.line;
    const bool complete = listing->summary.complete;
    if (listing->summary.status != NQSAT_UNKNOWN || (!complete && !listing->count_is_in_words))
        nq_claim_verdict(claims, verdicts[listing->summary.status], false, line);
    if (!listing->summary.has_count && !complete) return;
    mpz_t count;
    mpz_init(count);
    mpz_import(count, 1, 1, sizeof(uint64_t), 0, 0,
               listing->summary.has_count ? &listing->summary.count : &listing->boards);
    nq_claim_count(claims, complete ? NQ_COUNT_EXACT : NQ_COUNT_AT_LEAST, count, NULL, line);
    mpz_clear(count);
}

static void claim_listing(nq_submission *self, const nq_boards_read *listing) {
    nq_claims claims = {.answer = &self->said};
    if (listing->boards > 0)
        nq_claim_model(&claims, self->boards.count > 0 ? self->board_lines[0] : self->flaw_line);
    if (listing->no_solution_line)
        nq_claim_verdict(&claims, NQ_CLAIMS_UNSAT, false, listing->no_solution_line);
    if (listing->summary.line) claim_summary(&claims, listing);
    nq_claims_conclude(&claims);
    self->shows_samples = listing->shows_samples && !listing->closing_line;
    self->counts_classes = listing->counts_classes;
    if (listing->closing_line) self->said.search = NQ_END_EXHAUSTED;
}

static void note_reading(const nq_submission *self, const nq_boards_read *listing,
                         nq_report *report) {
    if (listing->counted_from_one) {
        nq_report_note(report,
                       "%s holds 1 to %d, so it is read as counted from 1; boards and squares are "
                       "named here as counted from 0",
                       self->name.text, listing->n);
    }
    if (listing->notations & 1U << NQ_AS_CHESS) {
        nq_report_note(report, "%s is read as chess squares; a1 is named here as (%d,0)",
                       self->name.text, listing->n - 1);
    }
    if (listing->shown_twice > 0) {
        nq_report_note(report, "%s shows %" PRIu64 " board%s in two notations; each counts once",
                       self->name.text, listing->shown_twice, nq_plural(listing->shown_twice));
    }
    if (listing->titles > 0) {
        nq_report_note(report, "%s:%" PRIu64 ": passed over %" PRIu64 " line%s of words",
                       self->name.text, listing->first_title_line, listing->titles,
                       nq_plural(listing->titles));
    }
}

static nqsat_status read_listing(nq_submission *self, nq_scanner *scanner, int n, nq_report *report,
                                 nqsat_error *error) {
    nq_lines lines = {.scanner = scanner, .budget = self->budget, .limit = NQ_MAX_BOARD_LINE};
    const nq_board_request request = {
        .n = n, .purpose = self->purpose, .on_board = take_board, .user = self};
    nq_boards_read listing;
    nqsat_error cause = {""};
    const nqsat_status status = nq_read_boards(&lines, &request, &listing, &cause);
    nq_lines_free(&lines);
    /* If not even the first board fits, the file is for another problem. */
    const bool is_unread =
        listing.fault == NQ_UNREAD_LINE || (listing.fault == NQ_MISFIT && listing.boards > 0);
    if (status != NQSAT_OK && !is_unread) return NQ_FAIL(error, status, "%s", cause.message);
    self->of_boards = true;
    self->boards.n = listing.n;
    note_reading(self, &listing, report);
    if (is_unread) {
        self->unread = cause;
        /* Where the first board gave the size, it may be the damaged one. */
        if (n == 0 && listing.fault == NQ_MISFIT && listing.boards == 1) self->listed = 0;
        return nq_scanner_finish(scanner, error);
    }
    if (listing.ambiguous_line) {
        nq_scanner_describe(scanner, listing.ambiguous_line, &self->ambiguity,
                            "these numbers in order may label the columns, or be a wrong board; "
                            "remove the line if it is a header");
    }
    claim_listing(self, &listing);
    return NQSAT_OK;
}

/* Its clauses would read as models. */
static bool is_formula(nq_scanner *scanner) {
    static const char header[] = "\np cnf ";
    const size_t length = sizeof header - 1;
    size_t size = 0;
    const unsigned char *start = nq_scanner_preview(scanner, &size);
    return size >= length &&
           (memcmp(start, header + 1, length - 1) == 0 || memmem(start, size, header, length));
}

nqsat_status nq_read_submission(nq_submission *submission, nq_scanner *scanner, int n,
                                nq_report *report, nqsat_error *error) {
    nq_text_append(&submission->name, "%s", nq_scanner_name(scanner));
    if (is_formula(scanner)) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "%s is a formula, not an answer; give it with --cnf, or test it with "
                       "`nq-sat check-encoding`",
                       submission->name.text);
    }
    nq_answer_kind kind = NQ_SOLVER_OUTPUT;
    NQ_TRY(nq_find_answer_kind(scanner, n, submission->purpose, &kind, error));
    const nqsat_status status = kind == NQ_BOARD_LISTING
                                    ? read_listing(submission, scanner, n, report, error)
                                    : read_output(submission, scanner, error);
    return nq_scanner_conclude(scanner, status, error);
}
