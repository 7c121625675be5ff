/* Which squares have a variable, and which one. A dump has them all, in reading order. A solver
 * gets the open squares alone, in a random order. */
#ifndef NQ_ENCODINGS_GRID_H
#define NQ_ENCODINGS_GRID_H

#include "base/deadline.h"
#include "base/memory.h"
#include "base/random.h"
#include "encodings/position.h"

typedef struct {
    const nqsat_problem *problem;
    int variable_count;
    int side; /* the number of open rows, and of open columns */

    /* The rest is NULL for the whole board. */
    nq_budget *budget;
    int *rows, *columns;             /* the open ones */
    int *row_places, *column_places; /* where a line stands in those, or -1 */
    int *variables;                  /* side by side of them, 0 for a closed square */
    size_t capacity;
} nq_grid;

nq_grid nq_whole_grid(const nqsat_problem *problem);

/* An empty grid for positions of `problem`. Returns false when memory ran out. */
bool nq_grid_init(nq_grid *grid, const nqsat_problem *problem, nq_budget *budget);
void nq_grid_free(nq_grid *grid);

/* Numbers the open squares from 1 in reading order. Fails with a status and no message. */
nqsat_status nq_grid_number(nq_grid *grid, const nq_position *position,
                            const nq_deadline *deadline);

/* Returns false when memory ran out. */
bool nq_grid_shuffle(nq_grid *grid, nq_random *random);

/* Whether some open row or column has no open square. */
bool nq_grid_has_empty_line(const nq_grid *grid);

static inline bool nq_grid_is_whole(const nq_grid *grid) {
    return !grid->rows;
}

static inline int nq_grid_row(const nq_grid *grid, int place) {
    return nq_grid_is_whole(grid) ? place : grid->rows[place];
}

static inline int nq_grid_column(const nq_grid *grid, int place) {
    return nq_grid_is_whole(grid) ? place : grid->columns[place];
}

static inline int nq_square_variable(int n, nq_square square) {
    return square.row * n + square.column + 1;
}

/* 0 for a square that is closed or off the board. */
static inline int nq_grid_variable(const nq_grid *grid, nq_square square) {
    if (!nq_square_on_board(grid->problem->n, square)) return 0;
    if (nq_grid_is_whole(grid)) return nq_square_variable(grid->problem->n, square);
    const int row = grid->row_places[square.row];
    const int column = grid->column_places[square.column];
    return row < 0 || column < 0 ? 0 : grid->variables[row * grid->side + column];
}

#endif
