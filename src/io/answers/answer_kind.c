#include "io/answers/answer.h"
#include "io/boards/board_json.h"
#include "io/boards/picture.h"

#include <string.h>

static bool is_count(const char *text, int n) {
    text = nq_after_blanks(text);
    const size_t length = strspn(text, "0123456789");
    return length > 0 && !*nq_after_blanks(text + length) && !(n == 1 && *text == '0');
}

static bool is_board_line(char *text) {
    const char *at = nq_after_separators(text);
    if (nq_starts_json_object(text) || nq_take_word(&at, "no solution") ||
        nq_take_word(&at, "no solutions"))
        return true;
    const char *label_end = strpbrk(text, ":=");
    if (label_end && !nq_is_title(label_end) && nq_after_separators(label_end + 1)[0]) return true;
    return nq_trim_to_content(text) && !nq_is_title(text);
}

/* One line that only a solver prints makes it a solver's output. A `c` comment is not enough beside
 * a list of n columns, since people write such comments themselves. */
static nq_answer_kind kind_of(nq_scanner *start, int n, bool is_all) {
    char text[2 * NQ_PREVIEW_SIZE];
    size_t counts = 0;
    bool comments = false, columns = false;
    bool boards = !is_all && nq_scan_skip_space(start) == '#';
    while (nq_scan_peek(start) != NQ_SCAN_END) {
        nq_scan_line(start, text, sizeof text);
        if (nq_is_solver_line(text)) {
            if (*nq_after_blanks(text) != 'c') return NQ_SOLVER_OUTPUT;
            comments = true;
        } else if (is_count(text, n)) {
            counts++;
        } else {
            columns |= n > 1 && nq_bare_number_count(text) == (size_t)n;
            boards |= is_board_line(text);
        }
    }
    if (comments && !columns) return NQ_SOLVER_OUTPUT;
    /* Several numbers are the rows of a matrix without spaces. */
    return boards || counts > 1 ? NQ_BOARD_LISTING : NQ_SOLVER_OUTPUT;
}

nqsat_status nq_find_answer_kind(nq_scanner *scanner, int n, nq_answer_kind *kind,
                                 nqsat_error *error) {
    size_t size = 0;
    const unsigned char *bytes = nq_scanner_preview(scanner, &size);
    nq_scanner *start = NULL; /* decodes the preview as the real one will */
    NQ_TRY(nq_scanner_open_memory(bytes, size, "", NULL, &start, error));
    *kind = kind_of(start, n, size < NQ_PREVIEW_SIZE);
    nq_scanner_close(start);
    return NQSAT_OK;
}
