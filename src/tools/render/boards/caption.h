/* The words around a picture. None of them comes from a user: a problem is numbers alone. */
#ifndef NQ_RENDER_BOARDS_CAPTION_H
#define NQ_RENDER_BOARDS_CAPTION_H

#include "lib/base/writer.h"
#include "lib/board/problem.h"

/* As in "8 queens on a torus". */
nq_text nq_problem_title(const nqsat_problem *problem);

/* "No solution", with the reason if it is that the given queens break a rule. */
nq_text nq_no_solution_note(const nqsat_problem *problem);

/* Text that stays text in XML and HTML, between tags or between quotes. */
void nq_write_escaped(nq_writer *writer, const char *text, size_t size);
void nq_write_escaped_text(nq_writer *writer, const char *text);

#endif
