#include "reference/rules.h"

const char *nq_attack_words(nq_attack attack) {
    static const char *const ways[] = {
        [NQ_SAME_ROW] = "along a row",
        [NQ_SAME_COLUMN] = "along a column",
        [NQ_SAME_DIAGONAL] = "along a diagonal",
        [NQ_SAME_WRAPPED_DIAGONAL] = "along a diagonal that wraps around",
        [NQ_KNIGHTS_MOVE] = "by a knight's move",
    };
    return ways[attack];
}

void nq_describe_attack(const nqsat_problem *problem, nq_square a, nq_square b, nq_text *text) {
    nq_text_append(text, "the queens at (%d,%d) and (%d,%d) attack each other %s", a.row, a.column,
                   b.row, b.column, nq_attack_words(nq_attack_between(problem, a, b)));
}

static bool may_stand_on(const nqsat_problem *problem, nq_square queen, nq_text *reason) {
    const bool on_board = nq_square_on_board(problem->n, queen);
    if (on_board && !nq_square_set_has(&problem->blocks, queen)) return true;
    nq_text_append(reason, "the queen at (%d,%d) is %s", queen.row, queen.column,
                   on_board ? "on a blocked square" : "off the board");
    return false;
}

/* Whether no queen in the rows above attacks this one. */
static bool safe_from_above(const nqsat_problem *problem, const int *columns, nq_square queen,
                            nq_text *reason) {
    for (int row = 0; row < queen.row; row++) {
        const nq_square other = {row, columns[row]};
        if (other.column == NQ_NO_QUEEN || !nq_attack_between(problem, other, queen)) continue;
        nq_describe_attack(problem, other, queen, reason);
        return false;
    }
    return true;
}

bool nq_is_solution(const nqsat_problem *problem, const int *columns, nq_text *reason) {
    reason->text[0] = '\0';
    for (int row = 0; row < problem->n; row++) {
        const nq_square queen = {row, columns[row]};
        if (queen.column == NQ_NO_QUEEN) {
            nq_text_append(reason, "row %d has no queen", row);
            return false;
        }
        if (!may_stand_on(problem, queen, reason)) return false;
        if (!safe_from_above(problem, columns, queen, reason)) return false;
    }
    for (nq_square given = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &given);) {
        if (columns[given.row] == given.column) continue;
        nq_text_append(reason, "the given queen at (%d,%d) is missing", given.row, given.column);
        return false;
    }
    return true;
}

bool nq_givens_clash(const nqsat_problem *problem, nq_text *reason) {
    reason->text[0] = '\0';
    int columns[NQSAT_MAX_N];
    nq_place_givens(problem, columns);
    for (nq_square queen = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &queen);) {
        if (columns[queen.row] != queen.column) {
            nq_describe_attack(problem, queen, (nq_square){queen.row, columns[queen.row]}, reason);
            return true;
        }
        if (!may_stand_on(problem, queen, reason)) return true;
        if (!safe_from_above(problem, columns, queen, reason)) return true;
    }
    return false;
}
