#include "io/boards/board_assembly.h"

#include "lib/board/problem.h"

#include <inttypes.h>

nqsat_status nq_assembly_unread(nq_assembly *self, const char *cause) {
    return NQ_STOP_READING(self, NQ_UNREAD_LINE, self->lines->number, "%s: %s", cause,
                           nq_quote(nq_after_blanks(self->lines->text)).text);
}

nqsat_status nq_assembly_size(nq_assembly *self, size_t size, const char *unit) {
    nq_boards_read *listing = self->listing;
    if (size < 1 || size > NQSAT_MAX_LARGE_N) {
        return NQ_LINE_FAIL(self->lines, self->error, "a board has from 1 to %d %ss, not %zu",
                            NQSAT_MAX_LARGE_N, unit, size);
    }
    if (listing->n == 0) {
        listing->n = (int)size;
        self->size_line = self->lines->number;
    }
    if (size == (size_t)listing->n) return NQSAT_OK;
    nq_text source = {""};
    if (self->size_line) nq_text_append(&source, ", by line %" PRIu64, self->size_line);
    return NQ_STOP_READING(self, NQ_MISFIT, self->lines->number,
                           "%zu %s%s here, but the board size is %d%s: %s", size, unit,
                           nq_plural(size), listing->n, source.text,
                           nq_quote(nq_after_blanks(self->lines->text)).text);
}

nqsat_status nq_assembly_add(nq_assembly *self, int row, int column) {
    if (self->queen_count == self->queen_capacity) {
        if (self->queen_count >= 2 * (size_t)NQSAT_MAX_LARGE_N) {
            return NQ_LINE_FAIL(self->lines, self->error,
                                "too many queens: the largest board has %d", NQSAT_MAX_LARGE_N);
        }
        nq_square *queens = nq_grow(self->lines->budget, self->queens, &self->queen_capacity,
                                    self->queen_count + 1, sizeof *queens);
        if (!queens) return NQ_OUT_OF_MEMORY(self->error);
        self->queens = queens;
    }
    if (!self->board_line) self->board_line = self->lines->number;
    self->queens[self->queen_count++] = (nq_square){row, column};
    return NQSAT_OK;
}

/* ---- From what was written to squares ---- */

static bool holds(const nq_assembly *self, nq_notation notation, int number) {
    for (size_t i = 0; i < self->queen_count; i++) {
        const nq_square queen = self->queens[i];
        if (queen.column == number || (notation == NQ_AS_PAIRS && queen.row == number)) return true;
    }
    return false;
}

static void settle_base(nq_assembly *self, nq_notation notation) {
    if (self->base_line || (notation != NQ_AS_COLUMNS && notation != NQ_AS_PAIRS)) return;
    const bool from_zero = holds(self, notation, 0);
    self->listing->counted_from_one = !from_zero && holds(self, notation, self->listing->n);
    if (from_zero || self->listing->counted_from_one) self->base_line = self->board_line;
}

static nq_square square_of(const nq_assembly *self, nq_square written, nq_notation notation) {
    const int base = self->listing->counted_from_one;
    switch (notation) {
    case NQ_AS_COLUMNS: return (nq_square){written.row, written.column - base};
    case NQ_AS_PAIRS: return (nq_square){written.row - base, written.column - base};
    case NQ_AS_CHESS: return (nq_square){self->listing->n - written.row, written.column};
    case NQ_AS_GRID:
    case NQ_AS_FEN: break;
    }
    return written;
}

static void describe_off_board(const nq_assembly *self, nq_square written, nq_notation notation,
                               nq_text *fault) {
    const int base = self->listing->counted_from_one;
    if (notation == NQ_AS_CHESS) {
        nq_text_append(fault, "%c%d is off the board", 'a' + written.column, written.row);
        return;
    }
    if (notation == NQ_AS_PAIRS) {
        nq_text_append(fault, "(%d,%d)", written.row, written.column);
    } else {
        nq_text_append(fault, "column %d of row %d", written.column, written.row);
    }
    nq_text_append(fault, " is off the board, which goes from %d to %d", base,
                   self->listing->n - 1 + base);
    if (self->base_line && self->base_line != self->board_line)
        nq_text_append(fault, ", as on line %" PRIu64, self->base_line);
}

/* Keeps the queens that are on the board, as its squares. */
static void find_squares(nq_assembly *self, nq_notation notation, nq_text *fault) {
    size_t kept = 0;
    for (size_t i = 0; i < self->queen_count; i++) {
        const nq_square written = self->queens[i], queen = square_of(self, written, notation);
        if (nq_square_on_board(self->listing->n, queen)) {
            self->queens[kept++] = queen;
        } else if (!*fault->text && (notation != NQ_AS_COLUMNS || written.column != NQ_NO_QUEEN)) {
            describe_off_board(self, written, notation, fault);
        }
    }
    self->queen_count = kept;
}

static void fill_columns(nq_assembly *self, nq_text *fault) {
    const int n = self->listing->n;
    for (int row = 0; row < n; row++) self->columns[row] = NQ_NO_QUEEN;
    for (size_t i = 0; i < self->queen_count; i++) {
        const nq_square queen = self->queens[i];
        if (self->columns[queen.row] == NQ_NO_QUEEN) {
            self->columns[queen.row] = queen.column;
        } else if (!*fault->text) {
            nq_text_append(fault, "the queens at (%d,%d) and (%d,%d) share a row", queen.row,
                           self->columns[queen.row], queen.row, queen.column);
        }
    }
    for (int row = 0; row < n && !*fault->text; row++)
        if (self->columns[row] == NQ_NO_QUEEN) nq_text_append(fault, "row %d has no queen", row);
}

/* ---- Delivery ---- */

/* Many programs print a list and then draw it, and some list a row for each column. */
static bool is_shown_again(const nq_assembly *self, nq_notation notation) {
    if (!self->may_come_again || notation == self->previous_notation) return false;
    const int n = self->listing->n;
    bool same = true, transposed = true, upside_down = true;
    for (int row = 0; row < n; row++) {
        same &= self->previous[row] == self->columns[row];
        transposed &= self->previous[self->columns[row]] == row;
        upside_down &= self->previous[n - 1 - row] == self->columns[row];
    }
    const bool has_ranks = notation == NQ_AS_CHESS || self->previous_notation == NQ_AS_CHESS;
    return same || transposed || (upside_down && has_ranks);
}

static nqsat_status deliver_answer(nq_assembly *self, nq_notation notation, nq_text *fault) {
    const int n = self->listing->n;
    int *columns = self->previous;
    if (!columns) columns = nq_allocate(self->lines->budget, (size_t)n, sizeof *columns);
    if (!columns) return NQ_OUT_OF_MEMORY(self->error);
    self->previous = self->columns;
    self->columns = columns;
    fill_columns(self, fault);
    const bool again = !*fault->text && is_shown_again(self, notation);
    self->may_come_again = !*fault->text && !again;
    self->previous_notation = notation;
    self->listing->shown_twice += again;
    if (again) return NQSAT_OK;
    self->listing->boards++;
    const nq_listed_board board = {n, self->board_line, columns,
                                   .fault = *fault->text ? fault->text : NULL};
    return self->request->on_board(&board, self->request->user, self->error);
}

static nqsat_status deliver_problem(nq_assembly *self, const nq_text *fault) {
    if (*fault->text) return NQ_STOP_READING(self, NQ_MISFIT, self->board_line, "%s", fault->text);
    self->listing->boards++;
    const nq_listed_board board = {self->listing->n, self->board_line, .queens = self->queens,
                                   .queen_count = self->queen_count};
    return self->request->on_board(&board, self->request->user, self->error);
}

nqsat_status nq_assembly_deliver(nq_assembly *self, nq_notation notation) {
    nq_text fault;
    fault.text[0] = '\0';
    settle_base(self, notation);
    find_squares(self, notation, &fault);
    self->listing->notations |= 1U << notation;
    const nqsat_status status = nq_reads_problem(self) ? deliver_problem(self, &fault)
                                                       : deliver_answer(self, notation, &fault);
    self->board_line = 0;
    self->queen_count = 0;
    return status;
}

void nq_assembly_free(nq_assembly *self) {
    nq_release(self->lines->budget, self->queens);
    nq_release(self->lines->budget, self->columns);
    nq_release(self->lines->budget, self->previous);
}
