#include "reference/backtrack.h"

#include "reference/rules.h"

enum { NODES_BETWEEN_CLOCK_READS = 1024 };

static bool is_safe(const nqsat_problem *problem, const int *columns, nq_square square) {
    if (nq_square_set_has(&problem->blocks, square)) return false;
    for (int row = 0; row < problem->n; row++) {
        if (row == square.row || columns[row] == NQ_NO_QUEEN) continue;
        if (nq_attack_between(problem, square, (nq_square){row, columns[row]})) return false;
    }
    return true;
}

static bool may_go_on(nq_backtracking *search) {
    if (search->nodes == search->node_budget) return false;
    search->nodes++;
    return search->nodes % NODES_BETWEEN_CLOCK_READS != 0 || !nq_deadline_passed(search->deadline);
}

/* Tries every way to fill the empty rows from `row` down. Returns false to end the search. */
static bool fill_rows(nq_backtracking *search, int *columns, int row) {
    const int n = search->problem->n;
    while (row < n && columns[row] != NQ_NO_QUEEN) row++;
    if (row == n) return search->on_solution(columns, n, search->user);

    for (int column = 0; column < n; column++) {
        if (!may_go_on(search)) return false;
        if (!is_safe(search->problem, columns, (nq_square){row, column})) continue;
        columns[row] = column;
        if (!fill_rows(search, columns, row + 1)) return false;
        columns[row] = NQ_NO_QUEEN;
    }
    return true;
}

bool nq_backtrack(nq_backtracking *search) {
    const nqsat_problem *problem = search->problem;
    nq_text reason;
    if (nq_givens_clash(problem, &reason)) return true;

    int columns[NQSAT_MAX_N];
    for (int row = 0; row < problem->n; row++) columns[row] = NQ_NO_QUEEN;
    for (nq_square given = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &given);)
        columns[given.row] = given.column;
    return fill_rows(search, columns, 0);
}
