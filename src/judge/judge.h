/* The judges, a file for each kind of claim. They put their findings into the inquiry's report. */
#ifndef NQ_JUDGE_JUDGE_H
#define NQ_JUDGE_JUDGE_H

#include "judge/inquiry.h"

/* judge_each.c: every listed model or board, by itself. Fills the inquiry's boards. */
nqsat_status nq_judge_each(nq_inquiry *inquiry);

/* judge_list.c: what the models or boards claim together, once each has passed. */
nqsat_status nq_judge_list(nq_inquiry *inquiry);

/* judge_count.c */
nqsat_status nq_judge_count(nq_inquiry *inquiry);

/* Whether a long list has as many entries as the formula has models within the scope. The counter
 * is much quicker than excluding each from a search, but may give up: false settles nothing. */
bool nq_counter_confirms_length(nq_inquiry *inquiry, nq_scope scope);

/* judge_verdict.c: "unsatisfiable", with or without a proof, and "satisfiable" without a model. */
nqsat_status nq_judge_unsat(nq_inquiry *inquiry);
nqsat_status nq_judge_bare_sat(nq_inquiry *inquiry);

/* judge_encoding.c: whether the models of a foreign formula are the problem's solutions. */
nqsat_status nq_judge_encoding(nq_inquiry *inquiry);

#endif
