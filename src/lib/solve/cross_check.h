/* Comparing a complete answer, even "no solution", with that of another engine: the reference
 * solver if it can afford it, or else the fast engine. A result is cross-checked only by a
 * different engine. */
#ifndef NQ_SOLVE_CROSS_CHECK_H
#define NQ_SOLVE_CROSS_CHECK_H

#include "lib/board/board_list.h"
#include "lib/solve/search/engine.h"

/* How many boards to keep for it. Of a longer list, only the length is compared. */
uint64_t nq_boards_worth_keeping(const nq_job *job);

/* `kept` holds any number of the `found` solutions, which have passed the rules, and gets sorted.
 * Notes the evidence in the job's result, or fails with NQSAT_WRONG_ANSWER and, if all were kept,
 * names a board. */
nqsat_status nq_cross_check(nq_job *job, const nq_engine *engine, nq_board_list *kept,
                            uint64_t found);

#endif
