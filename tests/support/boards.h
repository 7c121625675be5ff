/* Problems for tests, and their true answers. */
#ifndef NQ_TESTS_BOARDS_H
#define NQ_TESTS_BOARDS_H

#include "lib/base/random.h"
#include "lib/board/board_list.h"
#include "lib/board/symmetry.h"

/* Published counts for empty boards of up to 18 rows. */
uint64_t published_count(nqsat_rules rules, int n);
uint64_t published_unique_count(int n);

/* A budget without a limit. */
nq_budget *ample_budget(void);

nqsat_problem *empty_problem(nqsat_rules rules, int n);

nq_square random_square(nq_random *random, int n);

/* Blocks the square, and all that the two symmetries lead to from there. */
void block_orbit(nqsat_problem *problem, nq_square square, nq_symmetry a, nq_symmetry b);

/* Random blocks and up to two queens, which as a rule no symmetry keeps. */
nqsat_problem *lopsided_problem(nq_random *random, nqsat_rules rules, int n);

/* Random blocks, closed under two random symmetries, so that every subgroup turns up. */
nqsat_problem *symmetric_problem(nq_random *random, nqsat_rules rules, int n);

/* An nqsat_solution_fn that adds to the nq_board_list in `list`. */
bool collect_board(const int *columns, int n, void *list);

/* The reference solver's solutions; with `unique`, the least of each class. */
nq_board_list reference_solutions(const nqsat_problem *problem, bool unique);

/* Fails the test unless the lists hold the same boards equally often. Sorts both. */
void assert_same_boards(nq_board_list *expected, nq_board_list *actual);

#endif
