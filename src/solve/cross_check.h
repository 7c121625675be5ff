/* Comparing a complete list of solutions, even an empty one, with the reference solver's. */
#ifndef NQ_SOLVE_CROSS_CHECK_H
#define NQ_SOLVE_CROSS_CHECK_H

#include "board/board_list.h"
#include "solve/job.h"

/* How many boards to keep for it: of a longer list, the reference could not reach the end. */
uint64_t nq_boards_worth_keeping(const nq_job *job);

/* `kept` holds the first of the `found` boards, and gets sorted. Notes the evidence in the job's
 * result, or fails with NQSAT_WRONG_ANSWER and names a board. */
nqsat_status nq_cross_check(nq_job *job, nq_board_list *kept, uint64_t found);

#endif
