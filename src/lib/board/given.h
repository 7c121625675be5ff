/* Those givens of a problem that are enough to leave it without a solution. */
#ifndef NQ_BOARD_GIVEN_H
#define NQ_BOARD_GIVEN_H

#include "lib/board/problem.h"

/* A diagonal as CSPLib's files name it. It never wraps around, whatever the rules. */

/* Type 1 holds the squares with r + c = number, and type 0 those with r - c + n - 1 = number. */
struct nq_diagonal {
    int number, type;
};

/* Where it crosses the row, which may be off the board. */
nq_square nq_diagonal_square(int n, nq_diagonal diagonal, int row);

/* Blocks its squares, and lists it in the problem. Returns false when memory ran out. */
bool nq_exclude_diagonal(nqsat_problem *problem, nq_diagonal diagonal);

typedef enum { NQ_GIVEN_QUEEN, NQ_GIVEN_BLOCK, NQ_GIVEN_DIAGONAL } nq_given_kind;

typedef struct {
    nq_given_kind kind;
    union {
        nq_square square;
        nq_diagonal diagonal;
    };
} nq_given;

typedef struct {
    nq_given *givens; /* in the order of their kinds */
    size_t count;     /* 0 if the empty board has no solution */
    bool minimal;     /* without any one of them, the others have a solution */
} nq_blame;

/* Adds the given to the problem. Returns false when memory ran out. */
bool nq_impose(nqsat_problem *problem, nq_given given);

#endif
