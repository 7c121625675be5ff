/* Problem files: a lone board size, a board, or one of CSPLib's formats, told by the content. */
#ifndef NQ_IO_BOARDS_PROBLEM_FILE_H
#define NQ_IO_BOARDS_PROBLEM_FILE_H

#include "io/text/lines.h"
#include "io/text/scanner.h"
#include "lib/base/memory.h"

enum { NQ_DIAGONALS_NOT_GIVEN = -1 };

/* Reads to the end of the input. `size` is for a file that only names squares, or 0. `diagonals`
 * says how many of an excluded-diagonals file's diagonals apply: such a file needs it, and others
 * refuse it. The budget is used only during the call. Sets *out to a problem under the classic
 * rules, or to NULL when it fails. */
nqsat_status nq_read_problem(nq_scanner *scanner, int size, int diagonals, nq_budget *budget,
                             nqsat_problem **out, nqsat_error *error);

/* The parameter files of CSPLib's problems 079 (completion, excluded diagonals) and 080 (blocked
 * queens), with what Essence' allows around them. */

bool nq_starts_csplib_statement(const char *text);

/* Reads from the current line to the end. `n` is the size if an earlier line gave it, else 0.
 * The caller frees *out even after a failure. `has_diagonals` tells the kind of file. */
nqsat_status nq_read_csplib(nq_lines *lines, int n, int diagonals, nqsat_problem **out,
                            bool *has_diagonals, nqsat_error *error);

#endif
