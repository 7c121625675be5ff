#include "lib/board/symmetry.h"

#include "lib/board/square.h"

#include <string.h>

/* 64 by 64 squares of a set, which can be turned and compared a word at a time. */

enum { NQ_TILE_SIDE = 64 };

typedef struct {
    uint64_t rows[NQ_TILE_SIDE]; /* with bit c for column c */
} nq_tile;

/* `corner` is the top left square. The tile must lie on the board. */
static nq_tile tile_at(const nq_square_set *set, nq_square corner) {
    nq_tile tile;
    for (int row = 0; row < NQ_TILE_SIDE; row++)
        tile.rows[row] = nq_square_set_word(set, (nq_square){corner.row + row, corner.column});
    return tile;
}

/* The lower half of every run of 2 * `width` bits. */
static uint64_t lower_halves(int width) {
    return UINT64_MAX / (((uint64_t)1 << width) + 1);
}

/* Swaps the two quarters off the diagonal, then does so within each quarter, and so on. */
static void tile_transpose(nq_tile *tile) {
    for (int width = NQ_TILE_SIDE / 2; width > 0; width /= 2) {
        const uint64_t lower = lower_halves(width);
        for (int row = 0; row < NQ_TILE_SIDE; row++) {
            if (row & width) continue;
            const uint64_t differing = (tile->rows[row] >> width ^ tile->rows[row + width]) & lower;
            tile->rows[row] ^= differing << width;
            tile->rows[row + width] ^= differing;
        }
    }
}

static void tile_flip_rows(nq_tile *tile) {
    const nq_tile before = *tile;
    for (int row = 0; row < NQ_TILE_SIDE; row++)
        tile->rows[row] = before.rows[NQ_TILE_SIDE - 1 - row];
}

static void tile_flip_columns(nq_tile *tile) {
    for (int width = NQ_TILE_SIDE / 2; width > 0; width /= 2) {
        const uint64_t lower = lower_halves(width);
        for (int row = 0; row < NQ_TILE_SIDE; row++)
            tile->rows[row] =
                (tile->rows[row] & lower) << width | (tile->rows[row] >> width & lower);
    }
}

bool nq_is_reflection(nq_symmetry symmetry) {
    return __builtin_parity(symmetry);
}

static bool keeps_tile(nq_symmetry symmetry, const nq_square_set *set, nq_square corner) {
    nq_tile tile = tile_at(set, corner);
    if (symmetry & NQ_TRANSPOSE) tile_transpose(&tile);
    if (symmetry & NQ_FLIP_ROWS) tile_flip_rows(&tile);
    if (symmetry & NQ_FLIP_COLUMNS) tile_flip_columns(&tile);
    /* The tiles' corners form a smaller board, which the symmetry moves in the same way. */
    const int corners = set->n - NQ_TILE_SIDE + 1;
    const nq_tile image = tile_at(set, nq_square_image(symmetry, corners, corner));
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
