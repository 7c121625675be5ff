#include "board/blame.h"

bool nq_impose(nqsat_problem *problem, nq_given given) {
    if (given.kind == NQ_GIVEN_DIAGONAL) return nq_exclude_diagonal(problem, given.diagonal);
    return nq_square_set_add(given.kind == NQ_GIVEN_QUEEN ? &problem->queens : &problem->blocks,
                             given.square);
}
