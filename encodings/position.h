/* A problem with some queens on the board, and the squares that they leave open. */
#ifndef NQ_ENCODINGS_POSITION_H
#define NQ_ENCODINGS_POSITION_H

#include "lib/board/problem.h"

/* The rules of the puzzle as lines of squares, each with room for one queen. The reference solver
 * and the fast engine state them again in their own ways, so that each checks the others. */

/* What a rule set adds to the classic rules, for the encodings alone. */
typedef struct {
    bool diagonals_wrap, knight_moves;
} nq_encoded_rules;

static inline nq_encoded_rules nq_encoded_rules_of(nqsat_rules rules) {
    switch (rules) {
    case NQSAT_RULES_CLASSIC: break;
    case NQSAT_RULES_TORUS: return (nq_encoded_rules){.diagonals_wrap = true};
    case NQSAT_RULES_SUPER: return (nq_encoded_rules){.knight_moves = true};
    }
    return (nq_encoded_rules){0};
}

typedef enum { NQ_ROWS, NQ_COLUMNS, NQ_DIAGONALS, NQ_ANTIDIAGONALS } nq_family;
enum { NQ_FAMILY_COUNT = 4 };

typedef struct {
    nq_family family;
    int index;
} nq_line;

/* The four knight's moves that lead down the board; the other four are their reverses. */
static const nq_square nq_knight_moves[] = {{1, -2}, {1, 2}, {2, -1}, {2, 1}};

/* Whether every line of the family has n squares. */
static inline bool nq_family_is_even(const nqsat_problem *problem, nq_family family) {
    return family == NQ_ROWS || family == NQ_COLUMNS ||
           nq_encoded_rules_of(problem->rules).diagonals_wrap;
}

static inline int nq_family_size(const nqsat_problem *problem, nq_family family) {
    return nq_family_is_even(problem, family) ? problem->n : 2 * problem->n - 1;
}

/* A diagonal's index is row - column + n - 1, and an antidiagonal's is row + column. On a torus
 * they count modulo n. */
static inline int nq_line_through(const nqsat_problem *problem, nq_family family,
                                  nq_square square) {
    if (family == NQ_ROWS) return square.row;
    if (family == NQ_COLUMNS) return square.column;
    const int n = problem->n;
    const int index = square.row + (family == NQ_DIAGONALS ? n - 1 - square.column : square.column);
    return nq_encoded_rules_of(problem->rules).diagonals_wrap && index >= n ? index - n : index;
}

/* The column in which a line that is not a row crosses `row`. It may be off the board. */
static inline int nq_line_crossing(const nqsat_problem *problem, nq_line line, int row) {
    if (line.family == NQ_COLUMNS) return line.index;
    int offset = line.index - row;
    if (nq_encoded_rules_of(problem->rules).diagonals_wrap && offset < 0) offset += problem->n;
    return line.family == NQ_DIAGONALS ? problem->n - 1 - offset : offset;
}

typedef struct {
    const nqsat_problem *problem;
    int *columns; /* NQ_NO_QUEEN in an open row */
    bool *taken[NQ_FAMILY_COUNT];
    int open_rows;
    bool impossible; /* a given queen could not be placed, so no square is open */
} nq_position;

/* Places the given queens. Returns false when memory ran out. */
bool nq_position_init(nq_position *position, const nqsat_problem *problem);
bool nq_position_copy(nq_position *copy, const nq_position *position);
void nq_position_free(nq_position *position);

bool nq_position_is_open(const nq_position *position, nq_square square);

/* Only on an open square. */
void nq_position_place(nq_position *position, nq_square square);
void nq_position_lift(nq_position *position, nq_square square);

/* The square at `place` along a row or a column. */
static inline nq_square nq_square_along(nq_line line, int place) {
    return line.family == NQ_ROWS ? (nq_square){line.index, place} : (nq_square){place, line.index};
}

/* Moves a row or a column on to the next one without a queen; false after the last. A walk starts
 * at index -1. */
bool nq_position_next_open(const nq_position *position, nq_line *line);

/* The start of such a walk over the lines that cross a row or a column. */
static inline nq_line nq_before_first_across(nq_line line) {
    return (nq_line){line.family == NQ_ROWS ? NQ_COLUMNS : NQ_ROWS, -1};
}

/* Writes the rows, or the columns, that have no queen. Returns how many: `open_rows`. */
int nq_position_list_open(const nq_position *position, nq_family family, int *indices);

/* The number of open squares in a row or a column. */
int nq_position_count_open(const nq_position *position, nq_line line);

#endif
