#include "board/symmetry.h"

#include <string.h>

bool nq_is_reflection(nq_symmetry symmetry) {
    return __builtin_parity(symmetry);
}

static bool keeps(nq_symmetry symmetry, const nq_square_set *set) {
    for (nq_square square = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(set, &square);)
        if (!nq_square_set_has(set, nq_square_image(symmetry, set->n, square))) return false;
    return true;
}

nq_symmetries nq_problem_symmetries(const nqsat_problem *problem) {
    nq_symmetries group = NQ_IDENTITY_ONLY;
    for (nq_symmetry symmetry = 1; symmetry < NQ_SYMMETRY_COUNT; symmetry++)
        if (keeps(symmetry, &problem->queens) && keeps(symmetry, &problem->blocks))
            group |= 1U << symmetry;
    return group;
}

void nq_board_image(nq_symmetry symmetry, int n, const int *columns, int *image) {
    for (int row = 0; row < n; row++) image[row] = NQ_NO_QUEEN;
    for (int row = 0; row < n; row++) {
        if (columns[row] == NQ_NO_QUEEN) continue;
        const nq_square moved = nq_square_image(symmetry, n, (nq_square){row, columns[row]});
        image[moved.row] = moved.column;
    }
}

void nq_least_image(nq_symmetries group, int n, const int *columns, int *least, int *scratch) {
    memcpy(least, columns, (size_t)n * sizeof *least);
    for (nq_symmetry symmetry = 1; symmetry < NQ_SYMMETRY_COUNT; symmetry++) {
        if (!nq_symmetries_have(group, symmetry)) continue;
        nq_board_image(symmetry, n, columns, scratch);
        if (nq_board_compare(scratch, least, n) < 0)
            memcpy(least, scratch, (size_t)n * sizeof *least);
    }
}

bool nq_is_least_image(nq_symmetries group, int n, const int *columns, int *scratch) {
    for (nq_symmetry symmetry = 1; symmetry < NQ_SYMMETRY_COUNT; symmetry++) {
        if (!nq_symmetries_have(group, symmetry)) continue;
        nq_board_image(symmetry, n, columns, scratch);
        if (nq_board_compare(scratch, columns, n) < 0) return false;
    }
    return true;
}
