/* A diagonal as CSPLib's files name it. It never wraps around, whatever the rules. */
#ifndef NQ_BOARD_DIAGONAL_H
#define NQ_BOARD_DIAGONAL_H

#include "board/problem.h"

/* Type 1 holds the squares with r + c = number, and type 0 those with r - c + n - 1 = number. */
struct nq_diagonal {
    int number, type;
};

/* Where it crosses the row, which may be off the board. */
nq_square nq_diagonal_square(int n, nq_diagonal diagonal, int row);

/* Blocks its squares, and lists it in the problem. Returns false when memory ran out. */
bool nq_exclude_diagonal(nqsat_problem *problem, nq_diagonal diagonal);

#endif
