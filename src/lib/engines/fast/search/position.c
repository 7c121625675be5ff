#include "lib/engines/fast/search/position.h"

bool nq_given_columns(const nqsat_problem *problem, int *columns) {
    for (int row = 0; row < problem->n; row++) columns[row] = NQ_NO_QUEEN;
    for (nq_square queen = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &queen);) {
        if (columns[queen.row] != NQ_NO_QUEEN) return false;
        columns[queen.row] = queen.column;
    }
    return true;
}
