#include "io/boards/drawing.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { SYMBOLS = UCHAR_MAX + 1 };

/* ---- Which symbol is the queen ---- */

typedef struct {
    size_t cells[SYMBOLS];
    int rows_with_one[SYMBOLS];
} tally;

static void count_symbols(const nq_drawing *self, size_t n, tally *counts) {
    for (const uint8_t *row = self->cells; row < self->cells + n * n; row += n) {
        int in_row[SYMBOLS] = {0};
        for (size_t i = 0; i < n; i++) in_row[row[i]]++;
        for (size_t i = 0; i < n; i++) {
            counts->cells[row[i]]++;
            counts->rows_with_one[row[i]] += in_row[row[i]] == 1;
        }
    }
}

/* The one other symbol of a grid that is mostly 1, which is then its empty square; or 0. */
static uint8_t symbol_among_ones(const nq_drawing *self, size_t n) {
    uint8_t other = 0;
    size_t others = 0;
    for (const uint8_t *cell = self->cells; cell < self->cells + n * n; cell++) {
        if (*cell == '1') continue;
        if ((other && *cell != other) || ++others * 2 >= n * n) return 0;
        other = *cell;
    }
    return other;
}

/* Sets `queen` to 0 where the usual symbols are the queens. If no symbol stands once in each row,
 * the board is wrong whichever is taken, and the nearest one gives the best reason. */
static nqsat_status find_queen(const nq_drawing *self, uint8_t *queen) {
    const int n = self->assembly->listing->n;
    const bool has_usual = self->meanings & NQ_QUEEN_CELL;
    *queen =
        n > 2 && self->cells[self->cells[0] != '1'] == '1' ? symbol_among_ones(self, (size_t)n) : 0;
    if (*queen || (has_usual && !(self->meanings & NQ_OTHER_CELL))) return NQSAT_OK;
    tally counts = {0};
    count_symbols(self, (size_t)n, &counts);
    int candidates = 0;
    for (int symbol = 1; symbol < SYMBOLS && !has_usual; symbol++) {
        if (symbol == ' ' || (n < 3 && nq_meaning((uint8_t)symbol) == NQ_FREE_CELL)) continue;
        candidates += counts.rows_with_one[symbol] == n;
        if (counts.rows_with_one[symbol] > counts.rows_with_one[*queen]) *queen = (uint8_t)symbol;
    }
    if (candidates > 1 && n > 3) {
        return NQ_STOP_READING(self->assembly, NQ_UNREAD_LINE, self->line,
                               "two symbols stand once in each row of this grid, so either may be "
                               "the queen");
    }
    for (int symbol = 1; symbol < SYMBOLS && n > 3; symbol++) {
        const bool is_rare = counts.cells[symbol] > 0 && counts.cells[symbol] < (size_t)n;
        if (!is_rare || symbol == *queen || nq_meaning((uint8_t)symbol) != NQ_OTHER_CELL) continue;
        const char text[] = {(char)symbol, '\0'};
        return NQ_STOP_READING(self->assembly, NQ_UNREAD_LINE, self->line,
                               "%s in this grid is neither its queen nor its empty square",
                               symbol <= SCHAR_MAX ? nq_quote(text).text : "a symbol");
    }
    return NQSAT_OK;
}

static nqsat_status deliver(nq_drawing *self) {
    nq_assembly *assembly = self->assembly;
    const int n = assembly->listing->n;
    self->rows = 0;
    self->rule_count = 0;
    if (nq_reads_problem(assembly)) {
        assembly->listing->boards++;
        const nq_listed_board board = {n, self->line, .cells = self->cells};
        return assembly->request->on_board(&board, assembly->request->user, assembly->error);
    }
    if (n == 1 && assembly->size_line && assembly->listing->boards > 0)
        return nq_assembly_unread(assembly, "cannot tell the squares of this grid apart; add -n N");
    uint8_t queen = 0;
    NQ_TRY(find_queen(self, &queen));
    assembly->board_line = self->line;
    for (int row = 0; row < n; row++) {
        const uint8_t *cells = self->cells + (size_t)row * (size_t)n;
        /* A row with two queens is already wrong, so further ones need not be kept. */
        for (int column = 0, queens = 0; column < n && queens < 2; column++) {
            if (queen ? cells[column] != queen : nq_meaning(cells[column]) != NQ_QUEEN_CELL)
                continue;
            NQ_TRY(nq_assembly_add(assembly, row, column));
            queens++;
        }
    }
    return nq_assembly_deliver(assembly, NQ_AS_GRID);
}

/* ---- Rows ---- */

static nqsat_status make_room(nq_drawing *self, size_t rows) {
    const nq_assembly *assembly = self->assembly;
    uint8_t *cells = nq_grow(assembly->lines->budget, self->cells, &self->capacity,
                             rows * (size_t)assembly->listing->n, 1);
    if (!cells) return NQ_OUT_OF_MEMORY(assembly->error);
    self->cells = cells;
    return NQSAT_OK;
}

static nqsat_status complete_with_rules(nq_drawing *self) {
    const size_t n = self->rule_width, added = n - (size_t)self->rows;
    NQ_TRY(nq_assembly_size(self->assembly, n, "square"));
    NQ_TRY(make_room(self, n));
    memmove(self->cells + added * n, self->cells, (size_t)self->rows * n);
    for (size_t row = 0; row < added; row++)
        memset(self->cells + row * n, self->rules[self->rule_count - added + row], n);
    if (self->rows == 0) self->meanings = 0;
    self->line = self->rule_line;
    return deliver(self);
}

static nqsat_status note_rule(nq_drawing *self, const nq_picture_row *row) {
    const size_t n = (size_t)self->assembly->listing->n;
    if (row->width < 2 || row->width > NQ_WIDEST_PICTURE || (n && row->width != n)) return NQSAT_OK;
    if (row->width != self->rule_width) self->rule_count = 0;
    if (self->rule_count == 0) self->rule_line = self->assembly->lines->number;
    self->rule_width = row->width;
    if (self->rule_count < row->width) self->rules[self->rule_count++] = row->cells[0];
    return self->rule_count == n ? complete_with_rules(self) : NQSAT_OK;
}

/* Labels that do not count up or down may be cells of a larger board. */
static nqsat_status follow_labels(nq_drawing *self, int label) {
    const int step = label - self->label;
    const bool is_labelled = label != NQ_NO_LABEL;
    const bool follows =
        is_labelled == (self->label != NQ_NO_LABEL) &&
        (!is_labelled || (self->rows == 1 ? step == 1 || step == -1 : step == self->label_step));
    self->label = label;
    self->label_step = step;
    if (self->rows == 0 || follows) return NQSAT_OK;
    return NQ_STOP_READING(
        self->assembly, NQ_MISFIT, self->assembly->lines->number,
        "the rows have more than %d squares, or labels that are out of order: %s",
        self->assembly->listing->n, nq_quote(self->assembly->lines->text).text);
}

static nqsat_status demand_width(nq_assembly *assembly, size_t width) {
    const int n = assembly->listing->n;
    if (width > NQ_WIDEST_PICTURE) {
        return NQ_LINE_FAIL(assembly->lines, assembly->error,
                            "a row must have from 1 to %d squares, not %zu; give a larger board "
                            "as a list of columns",
                            NQ_WIDEST_PICTURE, width);
    }
    if (nq_reads_problem(assembly) && assembly->listing->boards > 0) {
        return NQ_LINE_FAIL(assembly->lines, assembly->error,
                            "one row too many: a problem is one square board, here %d by %d", n, n);
    }
    if (n == 0 || width == (size_t)n) return nq_assembly_size(assembly, width, "square");
    nq_text source = {""};
    if (assembly->size_line) nq_text_append(&source, "by line %" PRIu64 " ", assembly->size_line);
    return NQ_STOP_READING(assembly, NQ_MISFIT, assembly->lines->number,
                           "this row has %zu square%s, but %sit needs %d: %s", width,
                           nq_plural(width), source.text, n, nq_quote(assembly->lines->text).text);
}

nqsat_status nq_drawing_add(nq_drawing *self, const nq_picture_row *row) {
    nq_assembly *assembly = self->assembly;
    if (nq_may_be_rule(row)) {
        if (self->rows == 0) return note_rule(self, row);
        const bool is_padding = row->meanings == NQ_BLANK_CELL && self->meanings & NQ_FREE_CELL;
        if (is_padding || row->width != (size_t)assembly->listing->n) return NQSAT_OK;
    }
    NQ_TRY(demand_width(assembly, row->width));
    NQ_TRY(follow_labels(self, row->label));
    NQ_TRY(make_room(self, (size_t)self->rows + 1));
    if (self->rows == 0) {
        self->line = assembly->lines->number;
        self->meanings = 0;
        self->first_number = 1;
        self->first_filling = 0;
    }
    self->may_be_list = self->rows == 0 && row->only_bits && row->is_spaced &&
                        row->label == NQ_NO_LABEL && !nq_reads_problem(assembly);
    self->meanings |= row->meanings;
    memcpy(self->cells + (size_t)self->rows * row->width, row->cells, row->width);
    if (++self->rows < assembly->listing->n) return NQSAT_OK;
    const bool has_spare_row = self->rule_count > 0 && self->rule_width == row->width &&
                               self->rules[self->rule_count - 1] == '#' &&
                               memchr(self->cells, '#', row->width * row->width);
    if (!has_spare_row || !nq_reads_problem(assembly)) return deliver(self);
    return NQ_STOP_READING(assembly, NQ_MISFIT, self->rule_line,
                           "this line of # is a comment, or else the picture has a row too many");
}

/* "0 1 0 1" alone is no row of a matrix, but a list that is no solution. */
static nqsat_status deliver_as_list(nq_drawing *self) {
    nq_assembly *assembly = self->assembly;
    self->rows = 0;
    assembly->board_line = self->line;
    for (int row = 0; row < assembly->listing->n; row++)
        NQ_TRY(nq_assembly_add(assembly, row,
                               self->cells[row] == '1' ? self->first_number : self->first_filling));
    return nq_assembly_deliver(assembly, NQ_AS_COLUMNS);
}

nqsat_status nq_drawing_end(nq_drawing *self, bool at_end) {
    nq_assembly *assembly = self->assembly;
    const size_t n = (size_t)assembly->listing->n;
    const bool rules_fill_it = self->rule_count > 0 && (!n || self->rule_width == n) &&
                               self->rule_count + (size_t)self->rows >= self->rule_width;
    if (rules_fill_it && (self->rows > 0 || at_end)) return complete_with_rules(self);
    self->rule_count = 0;
    if (self->rows == 0) return NQSAT_OK;
    if (self->may_be_list) return deliver_as_list(self);
    return NQ_STOP_READING(assembly, NQ_MISFIT, assembly->lines->number,
                           "the picture ends after %d of its %zu rows; it starts on line %" PRIu64,
                           self->rows, n, self->line);
}

void nq_drawing_free(nq_drawing *self) {
    nq_release(self->assembly->lines->budget, self->cells);
}
