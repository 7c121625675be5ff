/* 64 by 64 squares of a set, which can be turned and compared a word at a time. */
#ifndef NQ_BOARD_TILE_H
#define NQ_BOARD_TILE_H

#include "lib/board/square.h"

enum { NQ_TILE_SIDE = 64 };

typedef struct {
    uint64_t rows[NQ_TILE_SIDE]; /* with bit c for column c */
} nq_tile;

/* `corner` is the top left square. The tile must lie on the board. */
nq_tile nq_tile_at(const nq_square_set *set, nq_square corner);

void nq_tile_transpose(nq_tile *tile);
void nq_tile_flip_rows(nq_tile *tile);
void nq_tile_flip_columns(nq_tile *tile);

#endif
