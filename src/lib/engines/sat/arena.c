#include "lib/engines/sat/arena.h"

#include "lib/base/machine.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_CHUNK_SIZE (NQ_MEGABYTE / 16)

/* PicoSAT's header and eight pointers. Each square's list of binary clauses grows to this size, so
 * smaller blocks would be freed at once and never used again. */
enum { SMALLEST_BLOCK = 80 };

/* A large block, or a chunk that small ones are cut from. Its bytes follow. */
struct nq_region {
    nq_region *previous, *next;
    size_t size;
};

static nq_region *add_region(nq_arena *arena, size_t size) {
    if (!nq_budget_take(arena->budget, size)) return NULL;
    nq_region *region = nq_allocate_pages(size);
    if (!region) {
        nq_budget_give(arena->budget, size);
        return NULL;
    }
    *region = (nq_region){.next = arena->regions, .size = size};
    if (arena->regions) arena->regions->previous = region;
    arena->regions = region;
    return region;
}

static void remove_region(nq_arena *arena, nq_region *region) {
    if (region->next) region->next->previous = region->previous;
    *(region->previous ? &region->previous->next : &arena->regions) = region->next;
    nq_budget_give(arena->budget, region->size);
    free(region);
}

static void cut_from(nq_arena *arena, nq_region *chunk) {
    arena->next = (char *)(chunk + 1);
    arena->room = chunk->size - sizeof *chunk;
    arena->chunk_size = chunk->size;
}

static bool add_chunk(nq_arena *arena) {
    size_t size = arena->first_chunk ? 2 * arena->chunk_size : FIRST_CHUNK_SIZE;
    if (size > 4 * NQ_HUGE_PAGE_SIZE) size = arena->chunk_size;
    nq_region *chunk = add_region(arena, size);
    if (!chunk) return false;
    if (!arena->first_chunk) arena->first_chunk = chunk;
    cut_from(arena, chunk);
    return true;
}

static size_t grains_in(size_t size) {
    if (size < SMALLEST_BLOCK) size = SMALLEST_BLOCK;
    return (size + NQ_ARENA_GRAIN - 1) / NQ_ARENA_GRAIN;
}

void *nq_arena_allocate(nq_arena *arena, size_t size) {
    if (size > NQ_ARENA_LARGEST_SMALL) {
        nq_region *region = add_region(arena, sizeof *region + size);
        return region ? region + 1 : NULL;
    }
    const size_t grains = grains_in(size);
    void *block = arena->spare[grains];
    if (block) {
        arena->spare[grains] = *(void **)block;
        return block;
    }
    if (arena->room < grains * NQ_ARENA_GRAIN && !add_chunk(arena)) return NULL;
    block = arena->next;
    arena->next += grains * NQ_ARENA_GRAIN;
    arena->room -= grains * NQ_ARENA_GRAIN;
    return block;
}

void nq_arena_release(nq_arena *arena, void *block, size_t size) {
    if (!block) return;
    if (size > NQ_ARENA_LARGEST_SMALL) {
        remove_region(arena, (nq_region *)block - 1);
        return;
    }
    *(void **)block = arena->spare[grains_in(size)];
    arena->spare[grains_in(size)] = block;
}

void *nq_arena_resize(nq_arena *arena, void *block, size_t old_size, size_t new_size) {
    if (block && old_size <= SMALLEST_BLOCK && new_size <= SMALLEST_BLOCK) return block;
    void *moved = nq_arena_allocate(arena, new_size);
    if (!moved || !block) return moved;
    memcpy(moved, block, old_size < new_size ? old_size : new_size);
    nq_arena_release(arena, block, old_size);
    return moved;
}

void nq_arena_reset(nq_arena *arena) {
    nq_region *kept = arena->first_chunk;
    for (nq_region *region = arena->regions, *next = NULL; region; region = next) {
        next = region->next;
        if (region != kept) remove_region(arena, region);
    }
    *arena = (nq_arena){.budget = arena->budget, .regions = kept, .first_chunk = kept};
    if (kept) cut_from(arena, kept);
}

void nq_arena_free(nq_arena *arena) {
    arena->first_chunk = NULL;
    nq_arena_reset(arena);
}
