/* The rules of the puzzle as lines of squares, each with room for one queen. The reference solver
 * and the fast engine state them again in their own ways, so that each checks the others. */
#ifndef NQ_ENCODINGS_LINES_H
#define NQ_ENCODINGS_LINES_H

#include "board/problem.h"

typedef enum { NQ_ROWS, NQ_COLUMNS, NQ_DIAGONALS, NQ_ANTIDIAGONALS } nq_family;
enum { NQ_FAMILY_COUNT = 4 };

typedef struct {
    nq_family family;
    int index;
} nq_line;

/* The four knight's moves that lead down the board; the other four are their reverses. */
static const nq_square nq_knight_moves[] = {{1, -2}, {1, 2}, {2, -1}, {2, 1}};

/* Whether every line of the family has n squares. */
static inline bool nq_family_is_even(const nqsat_problem *problem, nq_family family) {
    return family == NQ_ROWS || family == NQ_COLUMNS || problem->rules == NQSAT_RULES_TORUS;
}

static inline int nq_family_size(const nqsat_problem *problem, nq_family family) {
    return nq_family_is_even(problem, family) ? problem->n : 2 * problem->n - 1;
}

/* A diagonal's index is row - column + n - 1, and an antidiagonal's is row + column. On a torus
 * they count modulo n. */
static inline int nq_line_through(const nqsat_problem *problem, nq_family family,
                                  nq_square square) {
    if (family == NQ_ROWS) return square.row;
    if (family == NQ_COLUMNS) return square.column;
    const int n = problem->n;
    const int index = square.row + (family == NQ_DIAGONALS ? n - 1 - square.column : square.column);
    return problem->rules == NQSAT_RULES_TORUS && index >= n ? index - n : index;
}

/* The column in which a line that is not a row crosses `row`. It may be off the board. */
static inline int nq_line_crossing(const nqsat_problem *problem, nq_line line, int row) {
    if (line.family == NQ_COLUMNS) return line.index;
    int offset = line.index - row;
    if (problem->rules == NQSAT_RULES_TORUS && offset < 0) offset += problem->n;
    return line.family == NQ_DIAGONALS ? problem->n - 1 - offset : offset;
}

#endif
