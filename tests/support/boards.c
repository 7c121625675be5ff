#include "support/boards.h"
#include "lib/engines/reference/backtrack.h"
#include "support/test.h"

enum { PUBLISHED_SIZES = 18 };

uint64_t published_count(nqsat_rules rules, int n) {
    /* OEIS A000170, A051906 and A051223. */
    static const uint64_t counts[][PUBLISHED_SIZES] = {
        {1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
         95815104, 666090624},
        {1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140692, 0},
        {1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32516, 202900, 1330622, 8924976},
    };
    REQUIRE(n >= 1 && n <= PUBLISHED_SIZES);
    return counts[rules][n - 1];
}

uint64_t published_unique_count(int n) {
    /* OEIS A002562. */
    static const uint64_t counts[PUBLISHED_SIZES] = {
        1,  0,   0,    1,    2,     1,      6,       12,       46,
        92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939, 83263591};
    REQUIRE(n >= 1 && n <= PUBLISHED_SIZES);
    return counts[n - 1];
}

nq_budget *ample_budget(void) {
    static nq_budget budget = {.limit = SIZE_MAX};
    return &budget;
}

nqsat_problem *empty_problem(nqsat_rules rules, int n) {
    nqsat_problem *problem = NULL;
    ASSERT_OK(nqsat_problem_new(n, &problem, NULL));
    ASSERT_OK(nqsat_problem_set_rules(problem, rules, NULL));
    return problem;
}

nq_square random_square(nq_random *random, int n) {
    const int row = (int)nq_random_below(random, (uint32_t)n);
    return (nq_square){row, (int)nq_random_below(random, (uint32_t)n)};
}

nqsat_problem *lopsided_problem(nq_random *random, nqsat_rules rules, int n) {
    nqsat_problem *problem = empty_problem(rules, n);
    for (uint32_t left = 1 + nq_random_below(random, 2 * (uint32_t)n); left > 0; left--)
        REQUIRE(nq_square_set_add(&problem->blocks, random_square(random, n)));
    for (uint32_t left = nq_random_below(random, 6) / 2; left > 0; left--)
        REQUIRE(nq_square_set_add(&problem->queens, random_square(random, n)));
    return problem;
}

void block_orbit(nqsat_problem *problem, nq_square square, nq_symmetry a, nq_symmetry b) {
    if (nq_square_set_has(&problem->blocks, square)) return;
    REQUIRE(nq_square_set_add(&problem->blocks, square));
    block_orbit(problem, nq_square_image(a, problem->n, square), a, b);
    block_orbit(problem, nq_square_image(b, problem->n, square), a, b);
}

nqsat_problem *symmetric_problem(nq_random *random, nqsat_rules rules, int n) {
    nqsat_problem *problem = empty_problem(rules, n);
    const nq_symmetry a = nq_random_below(random, NQ_SYMMETRY_COUNT);
    const nq_symmetry b = nq_random_below(random, NQ_SYMMETRY_COUNT);
    for (int orbit = 0; orbit < 3; orbit++) block_orbit(problem, random_square(random, n), a, b);
    if (n % 2 == 1 && nq_random_below(random, 4) == 0)
        ASSERT_OK(nqsat_problem_add_queen(problem, n / 2, n / 2, NULL));
    return problem;
}

bool collect_board(const int *columns, int n, void *list) {
    assert_int_equal(n, ((nq_board_list *)list)->n);
    REQUIRE(nq_board_list_add(list, columns));
    return true;
}

typedef struct {
    nq_board_list list;
    nq_symmetries group;
} least_boards;

static bool collect_if_least(const int *columns, int n, void *user) {
    least_boards *boards = user;
    if (!nq_is_least_image(boards->group, n, columns)) return true;
    return collect_board(columns, n, &boards->list);
}

nq_board_list reference_solutions(const nqsat_problem *problem, bool unique) {
    least_boards boards = {{.n = problem->n, .budget = ample_budget()},
                           unique ? nq_problem_symmetries(problem) : NQ_IDENTITY_ONLY};
    nq_backtracking search = {.problem = problem,
                              .on_solution = collect_if_least,
                              .user = &boards,
                              .node_budget = NQ_UNLIMITED_NODES,
                              .deadline = &(nq_deadline){0}};
    REQUIRE(nq_backtrack(&search));
    return boards.list;
}

void assert_same_boards(nq_board_list *expected, nq_board_list *actual) {
    assert_int_equal(actual->count, expected->count);
    nq_board_list_sort(expected);
    nq_board_list_sort(actual);
    int wanted[NQSAT_MAX_N];
    int found[NQSAT_MAX_N];
    for (size_t i = 0; i < expected->count; i++) {
        nq_board_list_get(expected, i, wanted);
        nq_board_list_get(actual, i, found);
        assert_memory_equal(found, wanted, (size_t)expected->n * sizeof *found);
    }
}
