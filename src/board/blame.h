/* Those givens of a problem that are enough to leave it without a solution. */
#ifndef NQ_BOARD_BLAME_H
#define NQ_BOARD_BLAME_H

#include "board/diagonal.h"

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
