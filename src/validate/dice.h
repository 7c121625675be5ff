/* Random choices. C leaves the order of operands and arguments open, so an expression must hold
 * no more than one of these, or the same seed would give other cases under another compiler. */
#ifndef NQ_VALIDATE_DICE_H
#define NQ_VALIDATE_DICE_H

#include "base/random.h"

#include <stdbool.h>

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
