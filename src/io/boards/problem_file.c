#include "io/boards/problem_file.h"

#include "io/boards/picture.h"
#include "lib/board/problem.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_TITLE_LINES = 5 };

typedef struct {
    nq_lines lines;
    nqsat_error *error;
    nqsat_problem *problem;
    int stated_size;     /* by a line before the rest, or 0 */
    uint64_t size_line;  /* the line that fixed the size */
    uint64_t title_line; /* the last one, or 0 */
    int rows;            /* of the picture, so far */
    nq_picture_row row;
} reader;

static nqsat_status next_content(reader *self) {
    do {
        NQ_TRY(nq_lines_next(&self->lines, self->error));
        self->lines.text[strcspn(self->lines.text, "$")] = '\0'; /* a comment in Essence' */
    } while (!self->lines.at_end && !nq_trim_to_content(self->lines.text));
    return NQSAT_OK;
}

/* A damaged first row can pass for a title, so messages point to it. */
static nq_text title_hint(const reader *self) {
    nq_text hint = {""};
    if (self->title_line)
        nq_text_append(&hint, " (line %" PRIu64 " was taken for a title)", self->title_line);
    return hint;
}

static nqsat_status skip_titles(reader *self) {
    for (int titles = 0;; titles++) {
        NQ_TRY(next_content(self));
        const char *text = self->lines.text;
        if (nq_take_word(&text, "p cnf"))
            return NQ_LINE_FAIL(&self->lines, self->error, "this is a formula, and not a board");
        if (titles == MAX_TITLE_LINES || nq_starts_csplib_statement(text) || !nq_is_title(text))
            return NQSAT_OK;
        self->title_line = self->lines.number;
    }
}

/* ---- Pictures ---- */

static nqsat_status begin_picture(reader *self, uint64_t line) {
    if (!self->stated_size) self->size_line = line;
    if (self->row.width == 0 || self->row.width > NQ_WIDEST_PICTURE) {
        nq_scanner_describe(self->lines.scanner, line, self->error,
                            "a row must have from 1 to %d squares, not %zu", NQ_WIDEST_PICTURE,
                            self->row.width);
        return NQSAT_BAD_INPUT;
    }
    const int n = self->stated_size ? self->stated_size : (int)self->row.width;
    return nqsat_problem_new_large(n, &self->problem, self->error);
}

static nqsat_status add_row(reader *self, uint64_t line) {
    if (!self->problem) NQ_TRY(begin_picture(self, line));
    nqsat_problem *problem = self->problem;
    if (self->row.width != (size_t)problem->n) {
        return NQ_SCAN_FAIL_AT(self->lines.scanner, line, self->error,
                               "this row has %zu square%s, but by line %" PRIu64 " it needs %d",
                               self->row.width, nq_plural(self->row.width), self->size_line,
                               problem->n);
    }
    if (self->rows == problem->n) {
        return NQ_SCAN_FAIL_AT(self->lines.scanner, line, self->error,
                               "one row too many: a problem is one square board, here %d by %d",
                               problem->n, problem->n);
    }
    for (int column = 0; column < problem->n; column++) {
        const nq_cell cell = self->row.cells[column];
        if (cell == NQ_FREE_CELL) continue;
        nq_square_set *set = cell == NQ_QUEEN_CELL ? &problem->queens : &problem->blocks;
        if (!nq_square_set_add(set, (nq_square){self->rows, column}))
            return NQ_OUT_OF_MEMORY(self->error);
    }
    self->rows++;
    return NQSAT_OK;
}

static nqsat_status read_rows_of_line(reader *self) {
    for (char *text = self->lines.text, *rest = NULL; text; text = rest) {
        rest = nq_split_off_group(text);
        const char *flaw = nq_parse_picture_row(text, &self->row);
        if (flaw) return NQ_LINE_EXPECTED(&self->lines, flaw, NQ_CELL_CHOICES, self->error);
        NQ_TRY(add_row(self, self->lines.number));
    }
    return NQSAT_OK;
}

static nqsat_status read_picture(reader *self) {
    while (!self->lines.at_end) {
        NQ_TRY(read_rows_of_line(self));
        NQ_TRY(next_content(self));
    }
    if (!self->problem) {
        return NQ_LINE_FAIL(&self->lines, self->error,
                            "no problem here: give a board size, a picture or a CSPLib file%s",
                            title_hint(self).text);
    }
    if (self->rows == self->problem->n) return NQSAT_OK;
    return NQ_LINE_FAIL(&self->lines, self->error, "the picture ends after %d of its %d rows%s",
                        self->rows, self->problem->n, title_hint(self).text);
}

/* ---- A size, alone or before the rest ---- */

/* Where the number starts in "8" or "n = 8", or in a slip such as "8x"; else NULL. */
static const char *size_in(const char *text) {
    const char *at = nq_after_separators(text);
    if (nq_take_word(&at, "n") && !nq_take_word(&at, "=")) return NULL;
    at = nq_after_blanks(at);
    const char *digits = at + (*at == '-' || *at == '+');
    const size_t length = strspn(digits, "0123456789");
    const bool alone = !*nq_after_separators(digits + length);
    const bool slip = strspn(digits, "01") < length && !strpbrk(digits, " \t,;");
    return length > 0 && (alone || slip) ? at : NULL;
}

static nqsat_status take_size(reader *self, const char *at) {
    NQ_TRY(nq_take_integer(&self->lines, &at, "the board size", 1, NQSAT_MAX_LARGE_N,
                           &self->stated_size, self->error));
    if (!*nq_after_separators(at)) return NQSAT_OK;
    return NQ_LINE_EXPECTED(&self->lines, at, "nothing after the board size", self->error);
}

/* "1000" is a size, unless another row of four squares follows it. "0100" is always a row. */
static nqsat_status read_size(reader *self, const char *number) {
    const bool may_be_row = !nq_parse_picture_row(self->lines.text, &self->row) &&
                            self->row.width > 1 && strpbrk(number, "0123456789") == number;
    if (may_be_row && (*number == '0' || self->row.width > sizeof "1000000")) return NQSAT_OK;
    self->size_line = self->lines.number;
    const nqsat_status as_size = take_size(self, number);
    if (!may_be_row) NQ_TRY(as_size);
    NQ_TRY(next_content(self));
    if (!may_be_row || self->lines.at_end) return as_size;
    nq_picture_row second;
    const bool is_row = !nq_parse_picture_row(self->lines.text, &second);
    if (as_size == NQSAT_OK && (!is_row || second.width == (size_t)self->stated_size))
        return NQSAT_OK;
    self->stated_size = 0;
    return add_row(self, self->size_line);
}

static nqsat_status read_any_kind(reader *self, int diagonals) {
    NQ_TRY(skip_titles(self));
    const char *number = size_in(self->lines.text);
    if (number) NQ_TRY(read_size(self, number));
    bool has_diagonals = false;
    if (self->stated_size && self->lines.at_end) {
        NQ_TRY(nqsat_problem_new_large(self->stated_size, &self->problem, self->error));
    } else if (!self->problem && nq_starts_csplib_statement(self->lines.text)) {
        NQ_TRY(nq_read_csplib(&self->lines, self->stated_size, diagonals, &self->problem,
                              &has_diagonals, self->error));
    } else {
        NQ_TRY(read_picture(self));
    }
    if (has_diagonals || diagonals == NQ_DIAGONALS_NOT_GIVEN) return NQSAT_OK;
    return NQ_FAIL(self->error, NQSAT_BAD_INPUT,
                   "%s: no excluded diagonals are listed; leave out --diagonals",
                   nq_scanner_name(self->lines.scanner));
}

nqsat_status nq_read_problem(nq_scanner *scanner, int diagonals, nq_budget *budget,
                             nqsat_problem **out, nqsat_error *error) {
    reader self = {.lines = {.scanner = scanner, .budget = budget, .limit = NQ_MAX_BOARD_LINE},
                   .error = error};
    const nqsat_status status = read_any_kind(&self, diagonals);
    nq_lines_free(&self.lines);
    if (status != NQSAT_OK) nqsat_problem_free(self.problem);
    *out = status == NQSAT_OK ? self.problem : NULL;
    return status;
}
