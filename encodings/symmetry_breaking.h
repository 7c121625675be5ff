/* Clauses that leave one board of each class: the one whose columns come first. */
#ifndef NQ_ENCODINGS_SYMMETRY_BREAKING_H
#define NQ_ENCODINGS_SYMMETRY_BREAKING_H

#include "lib/board/problem.h"
#include "lib/cnf/sink.h"

/* Over the whole board's variables. The squares fix every auxiliary variable. */
void nq_break_symmetries(const nqsat_problem *problem, nq_sink *sink);

#endif
