/* The rules as clauses over the squares of a grid. */
#ifndef NQ_ENCODINGS_CONSTRAINTS_H
#define NQ_ENCODINGS_CONSTRAINTS_H

#include "encodings/at_most_one.h"
#include "encodings/grid.h"

typedef struct {
    const nq_amo *amo; /* NULL where the sink has at-most-one built in */
    bool preserve_count;
    bool unique; /* for the whole board only */
} nq_encoding;

/* Exactly one queen in each open row or column, or at most one on each diagonal. */
void nq_encode_family(const nq_grid *grid, const nq_encoding *encoding, nq_family family,
                      nq_sink *sink);

/* No two queens a knight's move apart. */
void nq_encode_knight_moves(const nq_grid *grid, nq_sink *sink);

/* Forbids one solution: a queen of its open rows must go. The clause leaves out the auxiliary
 * variables, so it forbids all models of that board. */
void nq_encode_blocking_clause(const nq_grid *grid, const int *columns, nq_sink *sink);

#endif
