#include "lib/board/given.h"

#include <stdlib.h>

nq_square nq_diagonal_square(int n, nq_diagonal diagonal, int row) {
    return (nq_square){row, diagonal.type ? diagonal.number - row : row + n - 1 - diagonal.number};
}

bool nq_exclude_diagonal(nqsat_problem *problem, nq_diagonal diagonal) {
    nq_diagonal *list = realloc(problem->diagonals, (problem->diagonal_count + 1) * sizeof *list);
    if (!list) return false;
    problem->diagonals = list;
    list[problem->diagonal_count++] = diagonal;
    for (int row = 0; row < problem->n; row++) {
        const nq_square square = nq_diagonal_square(problem->n, diagonal, row);
        if (nq_square_on_board(problem->n, square) && !nq_square_set_add(&problem->blocks, square))
            return false;
    }
    return true;
}

bool nq_impose(nqsat_problem *problem, nq_given given) {
    if (given.kind == NQ_GIVEN_DIAGONAL) return nq_exclude_diagonal(problem, given.diagonal);
    return nq_square_set_add(given.kind == NQ_GIVEN_QUEEN ? &problem->queens : &problem->blocks,
                             given.square);
}
