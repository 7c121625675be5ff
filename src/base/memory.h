/* A memory limit that threads share. Whatever grows with the board's area, the formula or the
 * number of solutions is charged to it; arrays of n items are not. */
#ifndef NQ_BASE_MEMORY_H
#define NQ_BASE_MEMORY_H

#include "base/error.h"

#include <stdatomic.h>

#define NQ_MEGABYTE ((size_t)1 << 20)

typedef struct {
    size_t limit;
    atomic_size_t used;
} nq_budget;

bool nq_budget_take(nq_budget *budget, size_t bytes);
void nq_budget_give(nq_budget *budget, size_t bytes);

/* As malloc, realloc and free, but NULL also when the budget is spent. `block` may be NULL. */
void *nq_allocate(nq_budget *budget, size_t count, size_t item_size);
void *nq_reallocate(nq_budget *budget, void *block, size_t count, size_t item_size);
void nq_release(nq_budget *budget, void *block);

/* Returns `block` or its larger successor, with room for `needed` items, and updates `capacity`.
 * On NULL the old block stays valid. */
void *nq_grow(nq_budget *budget, void *block, size_t *capacity, size_t needed, size_t item_size);

/* Lengthens the array that `array` points to from `old` to `count` items, the new ones zero.
 * Returns false, and keeps the array, when memory ran out. */
bool nq_extend_zeroed(nq_budget *budget, void *array, size_t old, size_t count, size_t item_size);

#endif
