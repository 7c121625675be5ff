#include "lib/engines/reference/rules.h"

enum { KNIGHTS_REACH = 2 }; /* in rows */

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

/* Whether no queen in the rows from `top` down to this one attacks it. */
static bool safe_from_above(const nqsat_problem *problem, const int *columns, int top,
                            nq_square queen, nq_text *reason) {
    for (int row = top; row < queen.row; row++) {
        const nq_square other = {row, columns[row]};
        if (other.column == NQ_NO_QUEEN || !nq_attack_between(problem, other, queen)) continue;
        nq_describe_attack(problem, other, queen, reason);
        return false;
    }
    return true;
}

static bool diagonals_wrap(nqsat_rules rules) {
    switch (rules) {
    case NQSAT_RULES_TORUS: return true;
    case NQSAT_RULES_CLASSIC:
    case NQSAT_RULES_SUPER: break;
    }
    return false;
}

/* Queens that attack each other from afar have the same column, the same sum of row and column, or
 * the same difference. `seen` has a byte for each value below 2n, with a bit for each of the three.
 * Notes this queen's values there, and returns whether one of them was noted before. */
static bool repeats_a_line(const nqsat_problem *problem, nq_square queen, uint8_t *seen) {
    const int n = problem->n;
    const int values[] = {queen.column, queen.row + queen.column, queen.row - queen.column + n};
    bool repeats = false;
    for (size_t i = 0; i < NQ_LENGTH(values); i++) {
        uint8_t *entry = &seen[diagonals_wrap(problem->rules) ? values[i] % n : values[i]];
        repeats |= *entry >> i & 1;
        *entry |= (uint8_t)(1U << i);
    }
    return repeats;
}

/* For queens in the order of their rows. Only one that repeats a line is compared with all those
 * above it, to name the attacker. The others can be reached by a knight's move alone. */
static bool obeys_rules(const nqsat_problem *problem, const int *columns, nq_square queen,
                        uint8_t *seen, nq_text *reason) {
    if (!may_stand_on(problem, queen, reason)) return false;
    const bool repeats = repeats_a_line(problem, queen, seen);
    const int top = repeats || queen.row < KNIGHTS_REACH ? 0 : queen.row - KNIGHTS_REACH;
    return safe_from_above(problem, columns, top, queen, reason);
}

static bool is_solution(const nqsat_problem *problem, const int *columns, uint8_t *seen,
                        nq_text *reason) {
    for (int row = 0; row < problem->n; row++) {
        if (columns[row] == NQ_NO_QUEEN) {
            nq_text_append(reason, "row %d has no queen", row);
            return false;
        }
        if (!obeys_rules(problem, columns, (nq_square){row, columns[row]}, seen, reason))
            return false;
    }
    for (nq_square given = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &given);) {
        if (columns[given.row] == given.column) continue;
        nq_text_append(reason, "the given queen at (%d,%d) is missing", given.row, given.column);
        return false;
    }
    return true;
}

nqsat_status nq_check_rules(const nqsat_problem *problem, const int *columns, nq_text *reason) {
    reason->text[0] = '\0';
    uint8_t *seen = calloc(2 * (size_t)problem->n, sizeof *seen);
    if (!seen) return NQSAT_NO_MEMORY;
    const bool holds = is_solution(problem, columns, seen, reason);
    free(seen);
    return holds ? NQSAT_OK : NQSAT_WRONG_ANSWER;
}

static bool givens_agree(const nqsat_problem *problem, int *columns, uint8_t *seen,
                         nq_text *reason) {
    nq_place_givens(problem, columns);
    for (nq_square queen = NQ_BEFORE_FIRST_SQUARE; nq_square_set_next(&problem->queens, &queen);) {
        if (columns[queen.row] != queen.column) {
            nq_describe_attack(problem, queen, (nq_square){queen.row, columns[queen.row]}, reason);
            return false;
        }
        if (!obeys_rules(problem, columns, queen, seen, reason)) return false;
    }
    return true;
}

nqsat_status nq_check_givens(const nqsat_problem *problem, nq_text *reason) {
    reason->text[0] = '\0';
    if (problem->queens.count == 0) return NQSAT_OK;
    int *columns = nq_new_board(problem->n);
    uint8_t *seen = calloc(2 * (size_t)problem->n, sizeof *seen);
    nqsat_status status = NQSAT_NO_MEMORY;
    if (columns && seen)
        status = givens_agree(problem, columns, seen, reason) ? NQSAT_OK : NQSAT_WRONG_ANSWER;
    free(columns);
    free(seen);
    return status;
}
