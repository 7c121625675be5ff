/* Tells from the first bytes of an answer which reader it needs. */
#ifndef NQ_IO_ANSWERS_ANSWER_KIND_H
#define NQ_IO_ANSWERS_ANSWER_KIND_H

#include "io/text/scanner.h"

typedef enum {
    NQ_SOLVER_OUTPUT, /* for nq_read_answer; also an empty file, and text with no board in it */
    NQ_BOARD_LISTING  /* for nq_read_boards */
} nq_answer_kind;

/* Call it before anything is scanned; it takes nothing away. `n` is the board size, or 0. A lone
 * number is a count, and so solver output, except for "-1" and for the board "0" where n is 1. */
nqsat_status nq_find_answer_kind(nq_scanner *scanner, int n, nq_answer_kind *kind,
                                 nqsat_error *error);

#endif
