/* Seeded random numbers that are the same on every machine (SplitMix64: Steele, Lea and Flood
 * 2014). Shuffled dumps are made from them, so the sequence must never change. */
#ifndef NQ_BASE_RANDOM_H
#define NQ_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* starts as the seed */
} nq_random;

static inline uint64_t nq_random_next(nq_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

/* From 0 to bound - 1. */
static inline uint32_t nq_random_below(nq_random *random, uint32_t bound) {
    return (uint32_t)((nq_random_next(random) >> 32) * bound >> 32);
}

/* Reorders fewer than 2^32 items of at most 16 bytes each. */
void nq_shuffle(nq_random *random, void *items, size_t count, size_t item_size);

#endif
