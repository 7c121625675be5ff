#include "judge/findings.h"

#include "judge/oracle.h"
#include "lib/engines/reference/rules.h"

void nq_start_decoding(const nq_inquiry *inquiry, nq_decoding *board) {
    const int n = board->n = inquiry->problem->n;
    board->columns = inquiry->decoded;
    board->fault.text[0] = '\0';
    for (int row = 0; row < n; row++) board->columns[row] = NQ_NO_QUEEN;
}

void nq_decode_literal(nq_decoding *board, int literal) {
    if (literal < 0 || *board->fault.text) return;
    const int row = (literal - 1) / board->n;
    const int column = (literal - 1) % board->n;
    if (board->columns[row] != NQ_NO_QUEEN) {
        nq_text_append(&board->fault,
                       "the queens at (%d,%d) and (%d,%d) attack each other along a row", row,
                       board->columns[row], row, column);
    }
    board->columns[row] = column;
}

nqsat_status nq_check_decoded(const nq_inquiry *inquiry, nq_decoding *board) {
    inquiry->report->evidence |= NQSAT_EVIDENCE_RULES;
    if (*board->fault.text) return NQSAT_WRONG_ANSWER;
    return nq_check_rules(inquiry->problem, board->columns, &board->fault);
}

nqsat_status nq_note_solution(nq_inquiry *inquiry, const int *columns, uint64_t line) {
    const int n = inquiry->problem->n;
    int *least = inquiry->least;
    nq_least_image(inquiry->merged, n, columns, least);
    const uint64_t first = nq_board_set_find(&inquiry->boards, least);
    if (!first) return nq_board_set_add(&inquiry->boards, least, line) ? NQSAT_OK : NQSAT_NO_MEMORY;
    if (!inquiry->repeat.again) {
        inquiry->repeat = (nq_repeat){first, line};
        inquiry->repeated_board = nq_board_text(columns, n);
    }
    return NQSAT_OK;
}

nq_text nq_solutions_text(const nq_inquiry *inquiry, uint64_t count) {
    nq_text text = {""};
    nq_text_append(&text, "%" PRIu64 " solution%s%s", count, nq_plural(count),
                   inquiry->unique ? " up to symmetry" : "");
    return text;
}

static void name_boards(nq_inquiry *inquiry, nq_board_list *missing, bool are_all,
                        const char *is_missing) {
    nq_board_list_sort(missing);
    /* A wider board is cut short in a message, and its neighbours would look the same. */
    const size_t most = missing->n <= 100 ? NQ_MOST_NAMED : 1;
    for (size_t i = 0; i < missing->count && i < most; i++) {
        NQ_FIND(inquiry, NQ_WRONG, "the board %s %s", nq_board_list_text(missing, i).text,
                is_missing);
    }
    const uint64_t present = inquiry->boards.boards.count;
    NQ_FIND(inquiry, NQ_WRONG, "that leaves %" PRIu64 " of %s%s", present,
            are_all ? "the " : "at least ",
            nq_solutions_text(inquiry, present + missing->count).text);
}

nqsat_status nq_name_missing_boards(nq_inquiry *inquiry, const char *is_missing) {
    nq_board_list missing = {.n = inquiry->problem->n, .budget = inquiry->budget};
    const nqsat_status status = nq_find_missing_boards(inquiry, NQ_MOST_NAMED + 1, &missing);
    const bool are_all = status == NQSAT_OK && missing.count <= NQ_MOST_NAMED;
    if (missing.count > 0) name_boards(inquiry, &missing, are_all, is_missing);
    nq_board_list_free(&missing);
    return status;
}

nqsat_status nq_with_search(nq_inquiry *inquiry, nq_scope scope, const nq_model_table *listed,
                            nq_search_fn *use, void *user) {
    inquiry->task = "searching the formula with PicoSAT";
    if (!inquiry->cnf->is_kept) return NQSAT_NO_MEMORY;
    nq_model_search search;
    nqsat_status status = nq_model_search_open(&search, &inquiry->cnf->formula, listed, scope,
                                               inquiry->request->deadline);
    if (status == NQSAT_OK) status = use(inquiry, &search, user);
    nq_model_search_close(&search);
    if (status == NQSAT_OK) inquiry->report->evidence |= NQ_EVIDENCE_PICOSAT;
    return status;
}
