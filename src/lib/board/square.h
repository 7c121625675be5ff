/* A square, and a set of squares whose memory grows with its members and not with the board. */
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

/* A row lists its members until it has more than one for every so many columns. From then on it
 * has a bit for each column, which is quicker to look up. */
enum { NQ_COLUMNS_PER_LISTED_SQUARE = 1024 };

typedef struct {
    int count;
    union {
        int *columns; /* ascending */
        uint64_t *bits;
    };
} nq_set_row;

/* `{.n = n}` is the empty set; the rows are allocated by the first addition. */
typedef struct {
    int n;
    size_t count;
    nq_set_row *rows;
} nq_square_set;

static inline size_t nq_square_index(int n, nq_square square) {
    return (size_t)square.row * (size_t)n + (size_t)square.column;
}

static inline bool nq_square_on_board(int n, nq_square square) {
    return square.row >= 0 && square.row < n && square.column >= 0 && square.column < n;
}

/* Reading order, for qsort and bsearch on anything that starts with a square. */
int nq_square_compare(const void *a, const void *b);

static inline bool nq_set_row_has_bits(const nq_square_set *set, const nq_set_row *row) {
    return row->count > set->n / NQ_COLUMNS_PER_LISTED_SQUARE;
}

/* The slow half of nq_square_set_has. */
bool nq_set_row_lists(const nq_set_row *row, int column);

/* The square must be on the board. */
static inline bool nq_square_set_has(const nq_square_set *set, nq_square square) {
    if (!set->rows) return false;
    const nq_set_row *row = &set->rows[square.row];
    const unsigned column = (unsigned)square.column;
    if (nq_set_row_has_bits(set, row)) return row->bits[column / 64] >> column % 64 & 1;
    return row->count > 0 && nq_set_row_lists(row, square.column);
}

static inline int nq_square_set_count_in_row(const nq_square_set *set, int row) {
    return set->rows ? set->rows[row].count : 0;
}

/* The members among 64 squares of a row, with bit 0 for `first`, which must be on the board. */
uint64_t nq_square_set_word(const nq_square_set *set, nq_square first);

/* Returns false when memory ran out. */
bool nq_square_set_add(nq_square_set *set, nq_square square);
void nq_square_set_free(nq_square_set *set);

/* Moves `square` to the set's next member in reading order; false after the last. */
bool nq_square_set_next(const nq_square_set *set, nq_square *square);

#endif
