#include "encodings/position.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* With no line taken, and the columns not set. */
static bool allocate(nq_position *position, const nqsat_problem *problem) {
    const size_t n = (size_t)problem->n;
    *position = (nq_position){.problem = problem, .open_rows = problem->n};
    position->columns = nq_new_board(problem->n);
    position->taken[0] = calloc(2 * n * NQ_FAMILY_COUNT, sizeof(bool));
    if (!position->columns || !position->taken[0]) {
        nq_position_free(position);
        return false;
    }
    for (size_t i = 1; i < NQ_FAMILY_COUNT; i++)
        position->taken[i] = position->taken[i - 1] + 2 * n;
    return true;
}

bool nq_position_init(nq_position *position, const nqsat_problem *problem) {
    if (!allocate(position, problem)) return false;
    for (int row = 0; row < problem->n; row++) position->columns[row] = NQ_NO_QUEEN;
    for (nq_square given = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &given);) {
        position->impossible = !nq_position_is_open(position, given);
        if (position->impossible) break;
        nq_position_place(position, given);
    }
    return true;
}

bool nq_position_copy(nq_position *copy, const nq_position *position) {
    if (!allocate(copy, position->problem)) return false;
    copy->impossible = position->impossible;
    for (int row = 0; row < position->problem->n; row++) {
        copy->columns[row] = position->columns[row];
        if (copy->columns[row] != NQ_NO_QUEEN)
            nq_position_place(copy, (nq_square){row, copy->columns[row]});
    }
    return true;
}

void nq_position_free(nq_position *position) {
    free(position->columns);
    free(position->taken[0]);
    *position = (nq_position){0};
}

static bool holds_queen(const nq_position *position, int row, int column) {
    return nq_square_on_board(position->problem->n, (nq_square){row, column}) &&
           position->columns[row] == column;
}

static bool queen_a_knights_move_away(const nq_position *position, nq_square square) {
    for (size_t i = 0; i < NQ_LENGTH(nq_knight_moves); i++) {
        const nq_square move = nq_knight_moves[i];
        if (holds_queen(position, square.row + move.row, square.column + move.column)) return true;
        if (holds_queen(position, square.row - move.row, square.column - move.column)) return true;
    }
    return false;
}

bool nq_position_is_open(const nq_position *position, nq_square square) {
    const nqsat_problem *problem = position->problem;
    bool closed = position->impossible;
    for (nq_family family = NQ_ROWS; family <= NQ_ANTIDIAGONALS; family++)
        closed |= position->taken[family][nq_line_through(problem, family, square)];
    if (problem->blocks.count > 0) closed |= nq_square_set_has(&problem->blocks, square);
    if (!nq_encoded_rules_of(problem->rules).knight_moves) return !closed;
    return !closed && !queen_a_knights_move_away(position, square);
}

static void mark_lines(nq_position *position, nq_square square, bool taken) {
    for (nq_family family = NQ_ROWS; family <= NQ_ANTIDIAGONALS; family++)
        position->taken[family][nq_line_through(position->problem, family, square)] = taken;
}

void nq_position_place(nq_position *position, nq_square square) {
    assert(position->columns[square.row] == NQ_NO_QUEEN ||
           position->columns[square.row] == square.column);
    mark_lines(position, square, true);
    position->columns[square.row] = square.column;
    position->open_rows--;
}

void nq_position_lift(nq_position *position, nq_square square) {
    assert(position->columns[square.row] == square.column);
    mark_lines(position, square, false);
    position->columns[square.row] = NQ_NO_QUEEN;
    position->open_rows++;
}

bool nq_position_next_open(const nq_position *position, nq_line *line) {
    const bool *taken = position->taken[line->family];
    const int from = line->index + 1;
    const bool *open = memchr(taken + from, false, (size_t)(position->problem->n - from));
    if (open) line->index = (int)(open - taken);
    return open;
}

int nq_position_list_open(const nq_position *position, nq_family family, int *indices) {
    int count = 0;
    for (nq_line line = {family, -1}; nq_position_next_open(position, &line);)
        indices[count++] = line.index;
    return count;
}

int nq_position_count_open(const nq_position *position, nq_line line) {
    int count = 0;
    for (nq_line across = nq_before_first_across(line); nq_position_next_open(position, &across);)
        count += nq_position_is_open(position, nq_square_along(line, across.index));
    return count;
}
