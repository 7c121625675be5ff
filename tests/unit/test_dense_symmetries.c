/* The symmetries of densely blocked boards, which are found a tile at a time. */
#include "support/boards.h"
#include "support/test.h"

static nq_symmetries symmetries_by_definition(const nq_square_set *set) {
    nq_symmetries group = NQ_ALL_SYMMETRIES;
    for (nq_square square = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(set, &square);)
        for (nq_symmetry symmetry = 0; symmetry < NQ_SYMMETRY_COUNT; symmetry++)
            if (!nq_square_set_has(set, nq_square_image(symmetry, set->n, square)))
                group &= ~(1U << symmetry);
    return group;
}

static void every_subgroup_is_found_and_one_square_spoils_it(void **state) {
    (void)state;
    const int sizes[] = {63, 64, 65, 127, 128, 150};
    nq_random random = {1};
    for (size_t i = 0; i < NQ_LENGTH(sizes); i++) {
        for (nq_symmetry pair = 0; pair < NQ_SYMMETRY_COUNT * NQ_SYMMETRY_COUNT; pair++) {
            const int n = sizes[i];
            const nq_symmetry a = pair / NQ_SYMMETRY_COUNT, b = pair % NQ_SYMMETRY_COUNT;
            nqsat_problem *problem = empty_problem(NQSAT_RULES_CLASSIC, n);
            nq_square_set *blocks = &problem->blocks;
            while (blocks->count < 16 * (size_t)n)
                block_orbit(problem, random_square(&random, n), a, b);
            assert_int_equal(nq_problem_symmetries(problem), symmetries_by_definition(blocks));
            REQUIRE(nq_square_set_add(blocks, random_square(&random, n)));
            assert_int_equal(nq_problem_symmetries(problem), symmetries_by_definition(blocks));
            nqsat_problem_free(problem);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_subgroup_is_found_and_one_square_spoils_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
