#include "tools/render/boards/attacks.h"

#include "lib/engines/reference/rules.h"

bool nq_next_attacking_pair(const nq_attacks *attacks, nq_pair *pair) {
    const nq_square *queens = attacks->queens;
    for (; pair->first < attacks->queen_count; pair->second = ++pair->first) {
        while (++pair->second < attacks->queen_count)
            if (nq_attack_between(attacks->problem, queens[pair->first], queens[pair->second]))
                return true;
    }
    return false;
}

static void find_conflicts(nq_attacks *attacks) {
    const nqsat_problem *problem = attacks->problem;
    for (nq_square queen = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &queen);) {
        attacks->breaks_rule[attacks->queen_count] = nq_square_set_has(&problem->blocks, queen);
        attacks->queens[attacks->queen_count++] = queen;
    }
    for (nq_pair pair = {0}; nq_next_attacking_pair(attacks, &pair); attacks->pair_count++)
        attacks->breaks_rule[pair.first] = attacks->breaks_rule[pair.second] = true;
}

static bool is_attacked(const nq_attacks *attacks, nq_square square) {
    const nqsat_problem *problem = attacks->problem;
    if (nq_square_set_has(&problem->blocks, square) || nq_square_set_has(&problem->queens, square))
        return false;
    for (size_t i = 0; i < attacks->queen_count; i++)
        if (nq_attack_between(problem, attacks->queens[i], square)) return true;
    return false;
}

nqsat_status nq_find_attacks(const nqsat_problem *problem, nq_attacks *attacks,
                             nqsat_error *error) {
    *attacks = (nq_attacks){.problem = problem, .squares = {.n = problem->n}};
    if (problem->n > NQ_ATTACKS_LIMIT || problem->queens.count > NQ_ATTACKS_LIMIT) {
        return NQ_FAIL(
            error, NQSAT_BAD_INPUT,
            "--attacks takes at most %d rows and %d queens, not %d and %zu; leave it out",
            NQ_ATTACKS_LIMIT, NQ_ATTACKS_LIMIT, problem->n, problem->queens.count);
    }
    find_conflicts(attacks);
    for (int row = 0; row < problem->n; row++) {
        for (nq_square square = {row, 0}; square.column < problem->n; square.column++)
            if (is_attacked(attacks, square) && !nq_square_set_add(&attacks->squares, square))
                return NQ_OUT_OF_MEMORY(error);
    }
    return NQSAT_OK;
}

void nq_attacks_free(nq_attacks *attacks) {
    nq_square_set_free(&attacks->squares);
}
