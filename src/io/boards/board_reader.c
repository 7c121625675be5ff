#include "io/boards/board_reader.h"

#include "io/boards/board_assembly.h"
#include "io/boards/board_json.h"
#include "io/boards/picture.h"
#include "lib/base/text.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* "0 1 0 1" is a row of a matrix, or a list that is no solution. The other lines of the file tell
 * which. */
typedef enum { UNDECIDED, MATRIX_ROWS, LISTS } bit_rows;

typedef struct {
    nq_assembly assembly;
    nq_picture_row row;
    int rows; /* of the picture being read; 0 if the current board is given as positions */
    bit_rows bit_rows;
    uint8_t first_row[NQ_WIDEST_PICTURE]; /* kept while that is undecided */
} reader;

#define FAIL(assembly, ...) NQ_LINE_FAIL(&(assembly)->lines, (assembly)->error, __VA_ARGS__)

static bool has_only_bits(const char *text) {
    return !strpbrk(text, ".-_QqxX") && strpbrk(text, "01");
}

/* ---- Numbers ---- */

static nqsat_status take_number(nq_assembly *self, const char **at, const char *what, int *out) {
    NQ_TRY(nq_take_integer(&self->lines, at, what, -INT_MAX, INT_MAX, out, self->error));
    *at = nq_after_separators(*at);
    return NQSAT_OK;
}

/* Makes "3" of "3.0" and "3.", as spreadsheets and NumPy write whole numbers. */
static void blank_zero_fractions(char *text) {
    for (char *point = strchr(text, '.'); point; point = strchr(point + 1, '.')) {
        const size_t length = 1 + strspn(point + 1, "0");
        if (point > text && nq_is_digit(point[-1]) && !nq_is_digit(point[length]))
            memset(point, ' ', length);
    }
}

static nqsat_status read_list(nq_assembly *self, char *text) {
    blank_zero_fractions(text);
    const char *at = nq_after_separators(text);
    for (int row = 0; *at; row++) {
        int column = 0;
        NQ_TRY(take_number(self, &at, "a column or a row of a picture", &column));
        NQ_TRY(nq_assembly_add(self, row, column));
    }
    NQ_TRY(nq_assembly_size(self, self->queen_count, "column"));
    return nq_assembly_deliver(self, NQ_COLUMNS_WRITTEN);
}

/* Whether the first bracket to close holds two numbers. On a board of two rows, that is a list
 * unless it stands in parentheses. */
static bool is_positions(const char *text, int n) {
    const char *end = strpbrk(text, ")]}");
    if (!end || (*end != ')' && n == 2)) return false;
    size_t numbers = 0;
    for (const char *at = nq_after_separators(text); at < end; at = nq_after_separators(at)) {
        const size_t length = strspn(at, "+-0123456789");
        if (length == 0) return false;
        at += length;
        numbers++;
    }
    return numbers == 2;
}

static nqsat_status deliver_positions(nq_assembly *self) {
    if (!self->listing->n) NQ_TRY(nq_assembly_size(self, self->queen_count, "queen"));
    return nq_assembly_deliver(self, NQ_POSITIONS_WRITTEN);
}

static nqsat_status read_position(nq_assembly *self, const char **at) {
    int row = 0;
    int column = 0;
    if (!is_positions(*at, 0))
        return NQ_LINE_EXPECTED(&self->lines, *at, "a position such as (0,1)", self->error);
    NQ_TRY(take_number(self, at, "a row", &row));
    NQ_TRY(take_number(self, at, "a column", &column));
    return nq_assembly_add(self, row, column);
}

/* ---- Boards of several lines ---- */

static nqsat_status reread_row_as_list(reader *self) {
    nq_assembly *assembly = &self->assembly;
    self->rows = 0;
    assembly->queen_count = 0;
    for (int row = 0; row < assembly->listing->n; row++)
        NQ_TRY(nq_assembly_add(assembly, row, self->first_row[row] == NQ_QUEEN_CELL));
    self->bit_rows = LISTS;
    return nq_assembly_deliver(assembly, NQ_COLUMNS_WRITTEN);
}

/* Called for whatever cannot continue the current board. */
static nqsat_status end_board(reader *self) {
    nq_assembly *assembly = &self->assembly;
    if (!assembly->board_line) return NQSAT_OK;
    if (self->rows == 0) return deliver_positions(assembly);
    if (self->bit_rows == UNDECIDED) return reread_row_as_list(self);
    return FAIL(assembly, "the board from line %" PRIu64 " ends after %d of its %d rows",
                assembly->board_line, self->rows, assembly->listing->n);
}

/* A line is a board, but lines of one position each add up to one. */
static nqsat_status read_positions(reader *self, const char *at) {
    nq_assembly *assembly = &self->assembly;
    const bool single = !*nq_after_separators(at + strcspn(at, ")]}"));
    if (!single || self->rows > 0) NQ_TRY(end_board(self));
    at = nq_after_separators(at);
    while (*at) NQ_TRY(read_position(assembly, &at));
    if (single && assembly->queen_count != (size_t)assembly->listing->n) return NQSAT_OK;
    return deliver_positions(assembly);
}

static nqsat_status add_picture_row(reader *self, bool only_bits) {
    nq_assembly *assembly = &self->assembly;
    if (self->rows == 0) NQ_TRY(end_board(self));
    if (self->row.width > NQ_WIDEST_PICTURE) {
        return FAIL(assembly,
                    "a row of a picture has at most %d squares, not %zu; give a larger "
                    "board as a list of columns",
                    NQ_WIDEST_PICTURE, self->row.width);
    }
    NQ_TRY(nq_assembly_size(assembly, self->row.width, "square"));
    nq_assembly_begin(assembly);
    if (!only_bits || self->rows > 0) self->bit_rows = MATRIX_ROWS;
    if (self->bit_rows == UNDECIDED) memcpy(self->first_row, self->row.cells, self->row.width);
    /* A row with two queens is already wrong, so further ones need not be kept. */
    for (int column = 0, queens = 0; column < assembly->listing->n && queens < 2; column++) {
        if (self->row.cells[column] != NQ_QUEEN_CELL) continue;
        NQ_TRY(nq_assembly_add(assembly, self->rows, column));
        queens++;
    }
    if (++self->rows < assembly->listing->n) return NQSAT_OK;
    self->rows = 0;
    return nq_assembly_deliver(assembly, NQ_DRAWN);
}

/* ---- Lines ---- */

static nqsat_status read_row_or_list(reader *self, char *text) {
    nq_assembly *assembly = &self->assembly;
    const char *flaw = nq_parse_picture_row(text, &self->row);
    const bool only_bits = has_only_bits(text);
    /* A lone 0 is the list of the smallest board, and no picture has "-1" in it. */
    const bool lists = self->bit_rows == LISTS || self->row.width == 1;
    if (!flaw && !(only_bits && lists) && !strstr(text, "-1"))
        return add_picture_row(self, only_bits);
    if (flaw && (!strpbrk(text, "0123456789") || (self->rows > 0 && self->bit_rows != UNDECIDED)))
        return NQ_LINE_EXPECTED(&assembly->lines, flaw, NQ_CELL_CHOICES, assembly->error);
    NQ_TRY(end_board(self));
    self->bit_rows = LISTS;
    return read_list(assembly, text);
}

static bool says_no_solution(const char *at) {
    at = nq_after_separators(at);
    if (nq_take_word(&at, "-1")) return !*nq_after_separators(at);
    return nq_take_word(&at, "no") &&
           (nq_take_word(&at, "solution") || nq_take_word(&at, "solutions"));
}

/* The board after a label such as "Solution 3:" or "queens =", or else all of the text. */
static char *after_label(char *text) {
    char *sign = strpbrk(text, ":=");
    if (!sign || nq_is_title(sign + 1)) return text;
    const char *first = nq_after_separators(sign + 1);
    const char *end = first + strspn(first, "-0123456789");
    const char *second = nq_after_separators(end);
    return second > end && (nq_is_digit(*second) || *second == '-') ? sign + 1 : text;
}

static nqsat_status read_words(reader *self, bool no_solution) {
    NQ_TRY(end_board(self));
    nq_boards_read *listing = self->assembly.listing;
    uint64_t *first = no_solution ? &listing->no_solution_line : &listing->first_title_line;
    if (!*first) *first = self->assembly.lines.number;
    listing->titles += !no_solution;
    return NQSAT_OK;
}

static nqsat_status read_line(reader *self) {
    nq_assembly *assembly = &self->assembly;
    char *text = assembly->lines.text;
    if (nq_starts_json_object(text)) {
        NQ_TRY(end_board(self));
        return nq_read_json_objects(assembly);
    }
    if (!nq_trim_to_content(text))
        return self->rows > 0 || assembly->listing->n ? NQSAT_OK : end_board(self);
    if (says_no_solution(text)) return read_words(self, true);
    text = after_label(text);
    if (nq_is_title(text)) return read_words(self, false);
    if (is_positions(text, assembly->listing->n)) return read_positions(self, text);
    for (char *rest = NULL; text; text = rest) {
        rest = nq_split_off_group(text);
        NQ_TRY(read_row_or_list(self, text));
    }
    return NQSAT_OK;
}

static nqsat_status read_lines(reader *self) {
    nq_lines *lines = &self->assembly.lines;
    for (;;) {
        NQ_TRY(nq_lines_next(lines, self->assembly.error));
        if (lines->at_end) return end_board(self);
        NQ_TRY(read_line(self));
    }
}

nqsat_status nq_read_boards(nq_scanner *scanner, int n, nq_budget *budget,
                            nq_listed_board_fn *on_board, void *user, nq_boards_read *listing,
                            nqsat_error *error) {
    *listing = (nq_boards_read){.n = n};
    reader *self = nq_allocate(budget, 1, sizeof *self);
    if (!self) return NQ_OUT_OF_MEMORY(error);
    memset(self, 0, sizeof *self);
    nq_assembly *assembly = &self->assembly;
    assembly->lines = (nq_lines){.scanner = scanner, .budget = budget, .limit = NQ_MAX_BOARD_LINE};
    assembly->listing = listing;
    assembly->on_board = on_board;
    assembly->user = user;
    assembly->error = error;
    const nqsat_status status = read_lines(self);
    nq_lines_free(&assembly->lines);
    nq_release(budget, assembly->queens);
    nq_release(budget, assembly->columns);
    nq_release(budget, self);
    return status;
}
