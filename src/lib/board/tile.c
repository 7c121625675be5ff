#include "lib/board/tile.h"

nq_tile nq_tile_at(const nq_square_set *set, nq_square corner) {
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
void nq_tile_transpose(nq_tile *tile) {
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

void nq_tile_flip_rows(nq_tile *tile) {
    const nq_tile before = *tile;
    for (int row = 0; row < NQ_TILE_SIDE; row++)
        tile->rows[row] = before.rows[NQ_TILE_SIDE - 1 - row];
}

void nq_tile_flip_columns(nq_tile *tile) {
    for (int width = NQ_TILE_SIDE / 2; width > 0; width /= 2) {
        const uint64_t lower = lower_halves(width);
        for (int row = 0; row < NQ_TILE_SIDE; row++)
            tile->rows[row] =
                (tile->rows[row] & lower) << width | (tile->rows[row] >> width & lower);
    }
}
