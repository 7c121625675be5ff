/* Different boards of one size, each with the line where it was first seen. */
#ifndef NQ_BOARD_BOARD_SET_H
#define NQ_BOARD_BOARD_SET_H

#include "lib/board/board_list.h"

typedef struct {
    uint64_t line; /* 0 in a free place */
    uint32_t hash, index;
} nq_board_entry;

/* `{.boards = {.n = n, .budget = budget}}` is the empty set. */
typedef struct {
    nq_board_list boards;
    nq_board_entry *entries;
    size_t capacity; /* 0 or a power of two */
} nq_board_set;

/* The board's line, or 0 if it is not in the set. */
uint64_t nq_board_set_find(const nq_board_set *set, const int *columns);

/* The same, in the form of a callback. */
static inline bool nq_board_set_has(const void *set, const int *columns) {
    return nq_board_set_find(set, columns) != 0;
}

/* For a board that is not in the set, and a line from 1. Returns false when memory ran out. */
bool nq_board_set_add(nq_board_set *set, const int *columns, uint64_t line);

void nq_board_set_free(nq_board_set *set);

#endif
