/* The rules of chess as bit masks, for boards of up to 64 columns. */
#ifndef NQ_FAST_ATTACKS_H
#define NQ_FAST_ATTACKS_H

#include "lib/board/problem.h"
#include "lib/engines/fast/processor.h"

#include <assert.h>

/* What a rule set adds to the classic rules, for the fast engine alone. */
typedef struct {
    bool diagonals_wrap, knight_moves;
} nq_fast_rules;

NQ_SPECIALISED nq_fast_rules nq_fast_rules_of(nqsat_rules rules) {
    switch (rules) {
    case NQSAT_RULES_CLASSIC: break;
    case NQSAT_RULES_TORUS: return (nq_fast_rules){.diagonals_wrap = true};
    case NQSAT_RULES_SUPER: return (nq_fast_rules){.knight_moves = true};
    }
    return (nq_fast_rules){0};
}

/* The lowest `count` bits, for a count from 1 to 64. */
static inline uint64_t nq_low_bits(int count) {
    assert(count >= 1 && count <= 64);
    return UINT64_MAX >> (64 - count);
}

/* What a queen in `column` attacks in a row that is 1 to n-1 rows away. The rules do not change
 * when rows and columns swap, so this also gives the rows that she attacks in another column. */
static inline uint64_t nq_attack_mask(const nqsat_problem *problem, int column, int distance) {
    const uint64_t queen = (uint64_t)1 << column;
    uint64_t mask = queen | queen << distance | queen >> distance;
    if (nq_fast_rules_of(problem->rules).diagonals_wrap)
        mask |= queen << (problem->n - distance) | queen >> (problem->n - distance);
    if (nq_fast_rules_of(problem->rules).knight_moves && distance <= 2)
        mask |= queen << (3 - distance) | queen >> (3 - distance);
    return mask & nq_low_bits(problem->n);
}

/* The columns of a row that are not blocked. */
static inline uint64_t nq_unblocked_mask(const nqsat_problem *problem, int row) {
    uint64_t mask = 0;
    for (int column = 0; column < problem->n; column++)
        mask |= (uint64_t)!nq_square_set_has(&problem->blocks, (nq_square){row, column}) << column;
    return mask;
}

#endif
