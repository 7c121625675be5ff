#include "lib/engines/reference/backtrack.h"

#include "lib/engines/reference/rules.h"

enum { NODES_BETWEEN_CLOCK_READS = 1024 };

static nq_step try_square(const nqsat_problem *problem, const int *columns, nq_square square) {
    if (nq_square_set_has(&problem->blocks, square))
        return (nq_step){NQ_REFUSE_BLOCKED, .square = square};
    for (int row = 0; row < problem->n; row++) {
        const nq_square queen = {row, columns[row]};
        if (row == square.row || queen.column == NQ_NO_QUEEN) continue;
        if (nq_attack_between(problem, square, queen))
            return (nq_step){NQ_REFUSE_ATTACKED, square, queen};
    }
    return (nq_step){NQ_PLACE, .square = square};
}

static bool announce(const nq_backtracking *search, nq_step step) {
    return !search->on_step || search->on_step(step, search->user);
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
        const nq_step step = try_square(search->problem, columns, (nq_square){row, column});
        if (!announce(search, step)) return false;
        if (step.action != NQ_PLACE) continue;
        columns[row] = column;
        if (!fill_rows(search, columns, row + 1)) return false;
        if (!announce(search, (nq_step){NQ_TAKE_BACK, .square = step.square})) return false;
        columns[row] = NQ_NO_QUEEN;
    }
    return true;
}

/* Returns false if they break a rule. */
static bool place_givens(const nqsat_problem *problem, int *columns) {
    for (int row = 0; row < problem->n; row++) columns[row] = NQ_NO_QUEEN;
    for (nq_square queen = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &queen);) {
        if (columns[queen.row] != NQ_NO_QUEEN) return false;
        if (try_square(problem, columns, queen).action != NQ_PLACE) return false;
        columns[queen.row] = queen.column;
    }
    return true;
}

bool nq_backtrack(nq_backtracking *search) {
    int columns[NQSAT_MAX_N];
    return !place_givens(search->problem, columns) || fill_rows(search, columns, 0);
}
