/* A problem with some queens on the board, and the squares that they leave open. */
#ifndef NQ_ENCODINGS_POSITION_H
#define NQ_ENCODINGS_POSITION_H

#include "encodings/lines.h"

typedef struct {
    const nqsat_problem *problem;
    int *columns; /* NQ_NO_QUEEN in an open row */
    bool *taken[NQ_FAMILY_COUNT];
    int open_rows;
    bool impossible; /* a given queen could not be placed, so no square is open */
} nq_position;

/* Places the given queens. Returns false when memory ran out. */
bool nq_position_init(nq_position *position, const nqsat_problem *problem);
bool nq_position_copy(nq_position *copy, const nq_position *position);
void nq_position_free(nq_position *position);

bool nq_position_is_open(const nq_position *position, nq_square square);

/* Only on an open square. */
void nq_position_place(nq_position *position, nq_square square);
void nq_position_lift(nq_position *position, nq_square square);

/* The square at `place` along a row or a column. */
static inline nq_square nq_square_along(nq_line line, int place) {
    return line.family == NQ_ROWS ? (nq_square){line.index, place} : (nq_square){place, line.index};
}

/* Moves a row or a column on to the next one without a queen; false after the last. A walk starts
 * at index -1. */
bool nq_position_next_open(const nq_position *position, nq_line *line);

/* The start of such a walk over the lines that cross a row or a column. */
static inline nq_line nq_before_first_across(nq_line line) {
    return (nq_line){line.family == NQ_ROWS ? NQ_COLUMNS : NQ_ROWS, -1};
}

/* Writes the rows, or the columns, that have no queen. Returns how many: `open_rows`. */
int nq_position_list_open(const nq_position *position, nq_family family, int *indices);

/* The number of open squares in a row or a column. */
int nq_position_count_open(const nq_position *position, nq_line line);

#endif
