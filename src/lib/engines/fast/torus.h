/* What arithmetic says about the torus, where a search alone is lost beyond some dozens of rows. */
#ifndef NQ_FAST_TORUS_H
#define NQ_FAST_TORUS_H

#include "lib/engines/fast/attacks.h"

/* Whether this is a torus whose size allows no solution (Pólya 1918). */
bool nq_torus_is_impossible(const nqsat_problem *problem);

/* Whether the boards with column = slope * row + offset, modulo n, obey the rules of the torus. */
bool nq_torus_slope_works(int n, int slope);

/* Writes that board, unless it meets a block or differs from a queen in `placed`. */
bool nq_linear_board(const nqsat_problem *problem, const int *placed, int slope, int offset,
                     int *columns);

/* Whether a full board has that form. */
bool nq_is_linear_board(const int *columns, int n);

#endif
