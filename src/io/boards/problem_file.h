/* Problem files: a lone board size, a picture, or one of CSPLib's formats, told by the content. */
#ifndef NQ_IO_BOARDS_PROBLEM_FILE_H
#define NQ_IO_BOARDS_PROBLEM_FILE_H

#include "io/text/scanner.h"
#include "lib/base/memory.h"

enum { NQ_DIAGONALS_NOT_GIVEN = -1 };

/* Reads to the end of the input. `diagonals` says how many of an excluded-diagonals file's
 * diagonals apply: such a file needs it, and others refuse it. The budget is used only during the
 * call. Sets *out to a problem under the classic rules, or to NULL when it fails. */
nqsat_status nq_read_problem(nq_scanner *scanner, int diagonals, nq_budget *budget,
                             nqsat_problem **out, nqsat_error *error);

#endif
