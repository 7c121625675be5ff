#include "lib/board/symmetry.h"

#include "lib/board/tile.h"

#include <string.h>

bool nq_is_reflection(nq_symmetry symmetry) {
    return __builtin_parity(symmetry);
}

static bool keeps_tile(nq_symmetry symmetry, const nq_square_set *set, nq_square corner) {
    nq_tile tile = nq_tile_at(set, corner);
    if (symmetry & NQ_TRANSPOSE) nq_tile_transpose(&tile);
    if (symmetry & NQ_FLIP_ROWS) nq_tile_flip_rows(&tile);
    if (symmetry & NQ_FLIP_COLUMNS) nq_tile_flip_columns(&tile);
    /* The tiles' corners form a smaller board, which the symmetry moves in the same way. */
    const int corners = set->n - NQ_TILE_SIDE + 1;
    const nq_tile image = nq_tile_at(set, nq_square_image(symmetry, corners, corner));
    return memcmp(&tile, &image, sizeof tile) == 0;
}

/* The last tiles overlap their neighbours, so that all lie on the board. */
static bool keeps_tiles(nq_symmetry symmetry, const nq_square_set *set) {
    const int last = set->n - NQ_TILE_SIDE;
    for (int row = 0; row < set->n; row += NQ_TILE_SIDE) {
        for (int column = 0; column < set->n; column += NQ_TILE_SIDE) {
            const nq_square corner = {row < last ? row : last, column < last ? column : last};
            if (!keeps_tile(symmetry, set, corner)) return false;
        }
    }
    return true;
}

static bool keeps(nq_symmetry symmetry, const nq_square_set *set) {
    /* Square by square, a large and dense set would take seconds, past any deadline. */
    if (set->n >= NQ_TILE_SIDE && set->count > (size_t)set->n * (size_t)set->n / NQ_TILE_SIDE)
        return keeps_tiles(symmetry, set);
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

/* Whether the image of `columns` comes before `other`, without writing the image down. */
static bool image_precedes(nq_symmetry symmetry, int n, const int *columns, const int *other) {
    nq_square first_difference = {n, 0};
    for (int row = 0; row < n; row++) {
        const nq_square moved = nq_square_image(symmetry, n, (nq_square){row, columns[row]});
        if (moved.row < first_difference.row && other[moved.row] != moved.column)
            first_difference = moved;
    }
    return first_difference.row < n && first_difference.column < other[first_difference.row];
}

void nq_least_image(nq_symmetries group, int n, const int *columns, int *least) {
    memcpy(least, columns, (size_t)n * sizeof *least);
    for (nq_symmetry symmetry = 1; symmetry < NQ_SYMMETRY_COUNT; symmetry++)
        if (nq_symmetries_have(group, symmetry) && image_precedes(symmetry, n, columns, least))
            nq_board_image(symmetry, n, columns, least);
}

bool nq_is_least_image(nq_symmetries group, int n, const int *columns) {
    for (nq_symmetry symmetry = 1; symmetry < NQ_SYMMETRY_COUNT; symmetry++)
        if (nq_symmetries_have(group, symmetry) && image_precedes(symmetry, n, columns, columns))
            return false;
    return true;
}
