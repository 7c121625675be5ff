/* Which variable of a file stands for which square. Here a square is its index, r*n + c. */
#ifndef NQ_CHECK_ENCODING_NUMBERING_H
#define NQ_CHECK_ENCODING_NUMBERING_H

#include "lib/board/problem.h"
#include "tools/check_encoding/given_cnf.h"

#include <stdlib.h>

/* Square (r,c) is the file's variable first + r*row_step + c*column_step. */
typedef struct {
    int first, row_step, column_step;
} nq_numbering;

static inline nq_square nq_square_at(int n, int index) {
    return (nq_square){index / n, index % n};
}

static inline int64_t nq_number_of(nq_numbering numbering, nq_square square) {
    return numbering.first + (int64_t)square.row * numbering.row_step +
           (int64_t)square.column * numbering.column_step;
}

static inline bool nq_is_transposed(nq_numbering a, nq_numbering b) {
    return a.first == b.first && a.row_step == b.column_step && a.column_step == b.row_step;
}

/* Reads "FIRST,ROW_STEP,COLUMN_STEP", which must give each square a variable of its own. */
nqsat_status nq_parse_numbering(const char *text, int n, nq_numbering *out, nqsat_error *error);

/* Whether all squares get numbers from 1 to INT_MAX. */
bool nq_numbering_in_range(nq_numbering numbering, int n);

/* Finds two squares with the same number, if there are any. */
bool nq_find_collision(nq_numbering numbering, int n, nq_square pair[2]);

/* As in "1 + 8r + c". */
nq_text nq_numbering_text(nq_numbering numbering);

/* As in "(2,3)". */
nq_text nq_square_text(int n, int index);

/* A CNF together with a numbering, in the CNF's own dense variables. */

enum { NQ_HELPER = -1 };

typedef struct {
    const nqsat_problem *problem;
    const nq_given_cnf *cnf;
    nq_numbering numbering;
    int variables;    /* those of the CNF, and one for each square that no clause mentions */
    int *variable_of; /* by square */
    int *square_of;   /* by variable, or NQ_HELPER */
} nq_numbered_cnf;

/* The numbering must be in range and without a collision. The caller frees the result whatever the
 * status, which is NQSAT_NO_MEMORY without a message if it fails. */
nqsat_status nq_apply_numbering(const nqsat_problem *problem, const nq_given_cnf *cnf,
                                nq_numbering numbering, nq_numbered_cnf *out);
void nq_numbered_cnf_free(nq_numbered_cnf *numbered);

static inline int nq_square_of(const nq_numbered_cnf *numbered, int literal) {
    return numbered->square_of[abs(literal)];
}

#endif
