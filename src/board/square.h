/* A square, and a set of squares as one bit each. */
#ifndef NQ_BOARD_SQUARE_H
#define NQ_BOARD_SQUARE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int row, column;
} nq_square;

/* Where a walk over a set starts. */
#define NQ_BEFORE_FIRST_SQUARE ((nq_square){0, -1})

/* `{.n = n}` is the empty set; the bits are allocated by the first addition. */
typedef struct {
    int n;
    size_t count;
    uint64_t *bits;
} nq_square_set;

static inline size_t nq_square_index(int n, nq_square square) {
    return (size_t)square.row * (size_t)n + (size_t)square.column;
}

static inline bool nq_square_on_board(int n, nq_square square) {
    return square.row >= 0 && square.row < n && square.column >= 0 && square.column < n;
}

static inline bool nq_square_set_has(const nq_square_set *set, nq_square square) {
    const size_t index = nq_square_index(set->n, square);
    return set->bits && (set->bits[index / 64] >> index % 64 & 1);
}

/* Returns false when memory ran out. */
bool nq_square_set_add(nq_square_set *set, nq_square square);
void nq_square_set_free(nq_square_set *set);

/* Moves `square` to the set's next member in reading order; false after the last. */
bool nq_square_set_next(const nq_square_set *set, nq_square *square);

#endif
