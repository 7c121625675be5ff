#include "io/answers/answer.h"

#include <string.h>

/* What the first lines have. */
typedef struct {
    bool solver_line, comment, verdict, long_count;
    bool board, columns;
} survey;

static survey survey_lines(nq_scanner *start, int n, bool is_all) {
    char line[2 * NQ_PREVIEW_SIZE];
    survey found = {0};
    while (nq_scan_peek(start) != NQ_SCAN_END && !found.solver_line) {
        const size_t length = nq_scan_line(start, line, sizeof line);
        /* Cut off after its first letter, "Solution" would be a solver's line. */
        if (!is_all && length < sizeof "unsatisfiable" && nq_scan_peek(start) == NQ_SCAN_END) break;
        const char *text = nq_after_blanks(line);
        if (nq_is_plain_verdict(text)) {
            found.verdict = true;
        } else if (nq_is_solver_line(text)) {
            *(*text == 'c' ? &found.comment : &found.solver_line) = true;
        } else {
            found.long_count |= strspn(text, "0123456789") >= sizeof "9223372036854775807" &&
                                strpbrk(text, "23456789") && nq_bare_number_count(text) == 1;
            found.columns |= n > 1 && nq_bare_number_count(text) == (size_t)n;
            found.board |= *text != '#' && nq_shows_board(text);
        }
    }
    return found;
}

static nqsat_status drop_board(const nq_listed_board *board, void *user, nqsat_error *error) {
    (void)board, (void)user, (void)error;
    return NQSAT_OK;
}

/* Whether the board reader finds more than a lone number, which may count models. */
static bool is_listing(nq_scanner *start, int n, nq_reading purpose, bool is_all,
                       bool may_be_model) {
    if (!is_all && !may_be_model && nq_scan_skip_space(start) == '#') return true;
    nq_budget budget = {.limit = SIZE_MAX};
    nq_lines lines = {.scanner = start, .budget = &budget, .limit = NQ_MAX_BOARD_LINE};
    const nq_board_request request = {.n = n, .purpose = purpose, .on_board = drop_board};
    nq_boards_read listing;
    const nqsat_status status = nq_read_boards(&lines, &request, &listing, NULL);
    nq_lines_free(&lines);
    if (may_be_model) return listing.notations & 1U << NQ_AS_PAIRS;
    return status != NQSAT_OK || listing.boards > 0 || listing.no_solution_line ||
           (listing.summary.line && !listing.count_is_bare);
}

/* One line that only a solver prints makes it a solver's output. A verdict is not enough beside a
 * board, as clingo prints them, nor is a `c` comment, since people write those themselves. */
nqsat_status nq_find_answer_kind(nq_scanner *scanner, int n, nq_reading purpose,
                                 nq_answer_kind *kind, nqsat_error *error) {
    size_t size = 0;
    const unsigned char *bytes = nq_scanner_preview(scanner, &size);
    nq_scanner *start = NULL; /* decodes the preview as the real one will */
    NQ_TRY(nq_scanner_open_memory(bytes, size, "", NULL, &start, error));
    const survey found = survey_lines(start, n, size < NQ_PREVIEW_SIZE);
    nq_scanner_close(start);
    *kind = NQ_SOLVER_OUTPUT;
    if (found.solver_line || (found.verdict && found.comment && !found.board) ||
        (!found.board && (found.long_count || (found.comment && !found.columns))))
        return NQSAT_OK;
    NQ_TRY(nq_scanner_open_memory(bytes, size, "", NULL, &start, error));
    if (is_listing(start, n, purpose, size < NQ_PREVIEW_SIZE, found.verdict && !found.board))
        *kind = NQ_BOARD_LISTING;
    nq_scanner_close(start);
    return NQSAT_OK;
}
