/* The eight symmetries of a square board. All three rule sets are invariant under them. */
#ifndef NQ_BOARD_SYMMETRY_H
#define NQ_BOARD_SYMMETRY_H

#include "lib/board/problem.h"

/* A symmetry is a sum of these steps, taken in this order; 0 is the identity. */
typedef unsigned nq_symmetry;
enum { NQ_TRANSPOSE = 1, NQ_FLIP_ROWS = 2, NQ_FLIP_COLUMNS = 4, NQ_SYMMETRY_COUNT = 8 };

/* A set of symmetries, with bit s for symmetry s. */
typedef unsigned nq_symmetries;
enum { NQ_IDENTITY_ONLY = 1, NQ_ALL_SYMMETRIES = 0xff };

static inline bool nq_symmetries_have(nq_symmetries set, nq_symmetry symmetry) {
    return set >> symmetry & 1;
}

static inline nq_square nq_square_image(nq_symmetry symmetry, int n, nq_square square) {
    if (symmetry & NQ_TRANSPOSE) square = (nq_square){square.column, square.row};
    if (symmetry & NQ_FLIP_ROWS) square.row = n - 1 - square.row;
    if (symmetry & NQ_FLIP_COLUMNS) square.column = n - 1 - square.column;
    return square;
}

bool nq_is_reflection(nq_symmetry symmetry);

/* The symmetries that map the given queens and the blocks onto themselves. */
nq_symmetries nq_problem_symmetries(const nqsat_problem *problem);

/* Rows may be NQ_NO_QUEEN. No two queens may share a column. */
void nq_board_image(nq_symmetry symmetry, int n, const int *columns, int *image);

/* Writes the lexicographically least image under `group` of a board with one queen in each row
 * and column. */
void nq_least_image(nq_symmetries group, int n, const int *columns, int *least);

/* Whether no image of such a board under `group` comes before it. */
bool nq_is_least_image(nq_symmetries group, int n, const int *columns);

#endif
