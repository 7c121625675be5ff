/* A list of ints that grows. */
#ifndef NQ_VALIDATE_INTS_H
#define NQ_VALIDATE_INTS_H

#include "base/memory.h"

/* Starts as `{.budget = budget}`. When memory runs out it drops what is pushed and sets `failed`,
 * so that one look at the end is enough. */
typedef struct {
    nq_budget *budget;
    int *items;
    size_t size, capacity;
    bool failed;
} nq_ints;

static inline void nq_push(nq_ints *list, int item) {
    if (list->size == list->capacity) {
        int *grown =
            nq_grow(list->budget, list->items, &list->capacity, list->size + 1, sizeof *grown);
        list->failed |= !grown;
        if (!grown) return;
        list->items = grown;
    }
    list->items[list->size++] = item;
}

static inline void nq_push_all(nq_ints *list, const int *items, size_t count) {
    for (size_t i = 0; i < count; i++) nq_push(list, items[i]);
}

static inline void nq_ints_free(nq_ints *list) {
    nq_release(list->budget, list->items);
    *list = (nq_ints){.budget = list->budget};
}

#endif
