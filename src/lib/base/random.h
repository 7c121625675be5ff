/* Seeded random numbers that are the same on every machine (SplitMix64: Steele, Lea and Flood
 * 2014). Shuffled dumps are made from them, so the sequence must never change. */
#ifndef NQ_BASE_RANDOM_H
#define NQ_BASE_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* starts as the seed */
} nq_random;

/* The generator as it will be after so many more numbers. */
static inline nq_random nq_random_after(nq_random random, uint64_t numbers) {
    return (nq_random){random.state + numbers * 0x9e3779b97f4a7c15U};
}

static inline uint64_t nq_random_next(nq_random *random) {
    *random = nq_random_after(*random, 1);
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

/* From 0 to bound - 1. */
static inline uint32_t nq_random_below(nq_random *random, uint32_t bound) {
    return (uint32_t)((nq_random_next(random) >> 32) * bound >> 32);
}

enum { NQ_LARGEST_SHUFFLED_ITEM = 128 }; /* in bytes */

/* Reorders fewer than 2^32 items. */
void nq_shuffle(nq_random *random, void *items, size_t count, size_t item_size);

/* Random choices. C leaves the order of operands and arguments open, so an expression must hold
 * no more than one of these, or the same seed would give other cases under another compiler. */

static inline bool nq_one_in(nq_random *random, int odds) {
    return nq_random_below(random, (uint32_t)odds) == 0;
}

/* Both ends included. */
static inline int nq_between(nq_random *random, int least, int most) {
    return least + (int)nq_random_below(random, (uint32_t)(most - least + 1));
}

static inline int nq_either_sign(nq_random *random, int literal) {
    return nq_one_in(random, 2) ? literal : -literal;
}

static inline int nq_any_literal(nq_random *random, int variables) {
    return nq_either_sign(random, nq_between(random, 1, variables));
}

/* A seed for one of many things that are made from `seed`. */
static inline uint64_t nq_derive_seed(uint64_t seed, uint64_t which) {
    nq_random random = {seed};
    random.state = nq_random_next(&random) ^ which;
    return nq_random_next(&random);
}

#endif
