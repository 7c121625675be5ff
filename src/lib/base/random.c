#include "lib/base/random.h"

#include <assert.h>
#include <string.h>

void nq_shuffle(nq_random *random, void *items, size_t count, size_t item_size) {
    char *bytes = items;
    char held[NQ_LARGEST_SHUFFLED_ITEM];
    assert(item_size <= sizeof held && count <= UINT32_MAX);
    for (size_t left = count; left > 1; left--) {
        char *last = bytes + (left - 1) * item_size;
        char *picked = bytes + nq_random_below(random, (uint32_t)left) * item_size;
        memcpy(held, picked, item_size);
        memmove(picked, last, item_size);
        memcpy(last, held, item_size);
    }
}
