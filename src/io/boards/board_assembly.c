#include "io/boards/board_assembly.h"

#include "lib/board/problem.h"

#include <inttypes.h>

nqsat_status nq_assembly_size(nq_assembly *self, size_t size, const char *unit) {
    nq_boards_read *listing = self->listing;
    if (size < 1 || size > NQSAT_MAX_LARGE_N) {
        return NQ_LINE_FAIL(&self->lines, self->error, "a board has from 1 to %d %ss, not %zu",
                            NQSAT_MAX_LARGE_N, unit, size);
    }
    if (listing->n == 0) {
        listing->n = (int)size;
        self->size_line = self->lines.number;
    }
    if (size == (size_t)listing->n) return NQSAT_OK;
    nq_text source = {""};
    if (self->size_line) nq_text_append(&source, ", by line %" PRIu64, self->size_line);
    return NQ_LINE_FAIL(&self->lines, self->error, "%zu %s%s here, but the board size is %d%s",
                        size, unit, nq_plural(size), listing->n, source.text);
}

void nq_assembly_begin(nq_assembly *self) {
    if (!self->board_line) self->board_line = self->lines.number;
}

nqsat_status nq_assembly_add(nq_assembly *self, int row, int column) {
    if (self->queen_count == 2 * (size_t)NQSAT_MAX_LARGE_N) {
        return NQ_LINE_FAIL(&self->lines, self->error, "too many queens: the largest board has %d",
                            NQSAT_MAX_LARGE_N);
    }
    nq_square *queens = nq_grow(self->lines.budget, self->queens, &self->queen_capacity,
                                self->queen_count + 1, sizeof *queens);
    if (!queens) return NQ_OUT_OF_MEMORY(self->error);
    self->queens = queens;
    nq_assembly_begin(self);
    queens[self->queen_count++] = (nq_square){row, column};
    return NQSAT_OK;
}

static void clear_columns(nq_assembly *self) {
    for (int row = 0; row < self->listing->n; row++) self->columns[row] = NQ_NO_QUEEN;
}

static bool holds_zero(const nq_assembly *self, nq_notation notation) {
    for (size_t i = 0; i < self->queen_count; i++) {
        const nq_square queen = self->queens[i];
        if (queen.column == 0 || (notation == NQ_POSITIONS_WRITTEN && queen.row == 0)) return true;
    }
    return false;
}

static bool holds_one_to_n(nq_assembly *self) {
    const int n = self->listing->n;
    clear_columns(self);
    for (size_t i = 0; i < self->queen_count; i++) {
        const int column = self->queens[i].column;
        if (column < 1 || column > n || self->columns[column - 1] != NQ_NO_QUEEN) return false;
        self->columns[column - 1] = column;
    }
    return self->queen_count == (size_t)n;
}

static void settle_base(nq_assembly *self, nq_notation notation) {
    if (self->base_line || notation == NQ_DRAWN) return;
    const bool from_zero = holds_zero(self, notation);
    self->listing->counted_from_one = !from_zero && holds_one_to_n(self);
    if (from_zero || self->listing->counted_from_one) self->base_line = self->board_line;
}

static void describe_off_board(const nq_assembly *self, nq_square written, nq_notation notation,
                               nq_text *fault) {
    const int base = self->listing->counted_from_one;
    if (notation == NQ_POSITIONS_WRITTEN) {
        nq_text_append(fault, "(%d,%d)", written.row, written.column);
    } else {
        nq_text_append(fault, "column %d of row %d", written.column, written.row);
    }
    nq_text_append(fault, " is off the board, which goes from %d to %d", base,
                   self->listing->n - 1 + base);
    if (self->base_line && self->base_line != self->board_line)
        nq_text_append(fault, ", as on line %" PRIu64, self->base_line);
}

/* Fills the columns, and returns false with the first fault. */
static bool place_queens(nq_assembly *self, nq_notation notation, nq_text *fault) {
    const int base = notation != NQ_DRAWN && self->listing->counted_from_one;
    clear_columns(self);
    for (size_t i = 0; i < self->queen_count; i++) {
        const nq_square written = self->queens[i];
        if (notation == NQ_COLUMNS_WRITTEN && written.column == NQ_NO_QUEEN) continue;
        const nq_square queen = {written.row - (notation == NQ_POSITIONS_WRITTEN ? base : 0),
                                 written.column - base};
        if (!nq_square_on_board(self->listing->n, queen)) {
            describe_off_board(self, written, notation, fault);
            return false;
        }
        if (self->columns[queen.row] != NQ_NO_QUEEN) {
            nq_text_append(fault, "the queens at (%d,%d) and (%d,%d) share a row", queen.row,
                           self->columns[queen.row], queen.row, queen.column);
            return false;
        }
        self->columns[queen.row] = queen.column;
    }
    return true;
}

static bool fills_every_row(const nq_assembly *self, nq_text *fault) {
    for (int row = 0; row < self->listing->n; row++) {
        if (self->columns[row] != NQ_NO_QUEEN) continue;
        nq_text_append(fault, "row %d has no queen", row);
        return false;
    }
    return true;
}

nqsat_status nq_assembly_deliver(nq_assembly *self, nq_notation notation) {
    if (!self->columns)
        self->columns = nq_allocate(self->lines.budget, (size_t)self->listing->n, sizeof(int));
    if (!self->columns) return NQ_OUT_OF_MEMORY(self->error);
    settle_base(self, notation);
    nq_text fault = {""};
    const bool sound = place_queens(self, notation, &fault) && fills_every_row(self, &fault);
    const nq_listed_board board = {self->listing->n, sound ? self->columns : NULL,
                                   sound ? NULL : fault.text, self->board_line};
    self->board_line = 0;
    self->queen_count = 0;
    self->listing->boards++;
    return self->on_board(&board, self->user, self->error);
}
