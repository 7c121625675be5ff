/* The truth about the problem: from the reference solver if its budget is enough, and else from
 * the fast engine. Each call notes the engine as evidence. */
#ifndef NQ_JUDGE_ORACLE_H
#define NQ_JUDGE_ORACLE_H

#include "judge/inquiry.h"

/* Finds solutions that are not among the inquiry's boards, until `missing` has `wanted` of them. */
nqsat_status nq_find_missing_boards(nq_inquiry *inquiry, size_t wanted, nq_board_list *missing);

/* May stop early with `*exact` false once there are more than `claimed`. */
nqsat_status nq_count_solutions(nq_inquiry *inquiry, uint64_t claimed, uint64_t *count,
                                bool *exact);

#endif
