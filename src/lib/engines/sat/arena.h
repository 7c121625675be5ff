/* Memory for one solver. A solver makes millions of tiny blocks and knows their sizes, so they
 * need no headers; and all can be dropped at once, even when the solver is left half-way. */
#ifndef NQ_SAT_ARENA_H
#define NQ_SAT_ARENA_H

#include "lib/base/memory.h"

enum { NQ_ARENA_GRAIN = 8, NQ_ARENA_LARGEST_SMALL = 1024 };

typedef struct nq_region nq_region;

/* `{.budget = budget}` is an empty arena. */
typedef struct {
    nq_budget *budget;
    nq_region *regions;
    nq_region *first_chunk; /* kept by a reset, since most solvers need no other */
    char *next;
    size_t room, chunk_size;
    void *spare[NQ_ARENA_LARGEST_SMALL / NQ_ARENA_GRAIN + 1]; /* freed blocks, by size */
} nq_arena;

/* Aligned to the grain. NULL when memory ran out. */
void *nq_arena_allocate(nq_arena *arena, size_t size);
void *nq_arena_resize(nq_arena *arena, void *block, size_t old_size, size_t new_size);
void nq_arena_release(nq_arena *arena, void *block, size_t size);

/* Releases every block. */
void nq_arena_reset(nq_arena *arena);
void nq_arena_free(nq_arena *arena);

#endif
