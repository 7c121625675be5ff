/* The rules of the puzzle as plain tests on coordinates. The encoder and the fast engine state
 * them again in their own ways and share nothing with this, so that each checks the others. */
#ifndef NQ_REFERENCE_RULES_H
#define NQ_REFERENCE_RULES_H

#include "lib/board/problem.h"

#include <stdlib.h>

typedef enum {
    NQ_NO_ATTACK,
    NQ_SAME_ROW,
    NQ_SAME_COLUMN,
    NQ_SAME_DIAGONAL,
    NQ_SAME_WRAPPED_DIAGONAL,
    NQ_KNIGHTS_MOVE
} nq_attack;

/* How queens on two different squares attack each other. */
static inline nq_attack nq_attack_between(const nqsat_problem *problem, nq_square a, nq_square b) {
    const int rows_apart = abs(a.row - b.row);
    const int columns_apart = abs(a.column - b.column);
    if (rows_apart == 0) return NQ_SAME_ROW;
    if (columns_apart == 0) return NQ_SAME_COLUMN;
    if (rows_apart == columns_apart) return NQ_SAME_DIAGONAL;
    switch (problem->rules) {
    case NQSAT_RULES_CLASSIC: break;
    case NQSAT_RULES_TORUS:
        if (rows_apart + columns_apart == problem->n) return NQ_SAME_WRAPPED_DIAGONAL;
        break;
    case NQSAT_RULES_SUPER:
        if (rows_apart * columns_apart == 2) return NQ_KNIGHTS_MOVE;
        break;
    }
    return NQ_NO_ATTACK;
}

/* As in "along a column". */
const char *nq_attack_words(nq_attack attack);

/* Appends a sentence about two queens that attack each other. */
void nq_describe_attack(const nqsat_problem *problem, nq_square a, nq_square b, nq_text *text);

/* These two take linear time. They fail with NQSAT_WRONG_ANSWER and the `reason`, or with
 * NQSAT_NO_MEMORY. */

/* Demands that `columns`, which may hold any ints, is a solution. */
nqsat_status nq_check_rules(const nqsat_problem *problem, const int *columns, nq_text *reason);

/* Demands that the given queens break no rule among themselves. */
nqsat_status nq_check_givens(const nqsat_problem *problem, nq_text *reason);

#endif
