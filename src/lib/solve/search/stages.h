/* One solution of a position with many open rows, as a series of small formulas.
 *
 * Nearly any open square of a row will do, so each stage offers PicoSAT a few squares in each of
 * some rows, and places the queens that it chooses. The last rows get the formula of all that is
 * still open. If that has no model, some queens are lifted and the last formula grows, until it is
 * the whole one. Only clauses of the whole formula can show that there is no solution. */
#ifndef NQ_SOLVE_SEARCH_STAGES_H
#define NQ_SOLVE_SEARCH_STAGES_H

#include "lib/solve/search/sat_search.h"

enum { NQ_MOST_ROWS_IN_ONE_FORMULA = 64 };

/* A named encoding gets one formula at any size, since people time encodings that way. */
bool nq_goes_in_stages(const nqsat_options *options, const nq_position *position);

/* As nq_sat_find_at_once, in stages where those apply. If they fail on a position whose whole
 * formula is past all limits, that is NQSAT_NO_MEMORY with `search->outgrown` set. */
nqsat_status nq_sat_find(nq_sat_search *search, const nq_position *position, bool *found);

#endif
