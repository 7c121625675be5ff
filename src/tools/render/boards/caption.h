/* The words around a picture. None of them comes from a user: a problem is numbers alone. */
#ifndef NQ_RENDER_BOARDS_CAPTION_H
#define NQ_RENDER_BOARDS_CAPTION_H

#include "lib/board/problem.h"

/* As in "8 queens on a torus". */
nq_text nq_problem_title(const nqsat_problem *problem);

/* "No solution", with the reason if it is that the given queens break a rule. */
nq_text nq_no_solution_note(const nqsat_problem *problem);

#endif
