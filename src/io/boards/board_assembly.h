/* For the board reader: turns the queens that it found, in whatever format, into a board or into
 * the reason why they are none. */
#ifndef NQ_IO_BOARDS_BOARD_ASSEMBLY_H
#define NQ_IO_BOARDS_BOARD_ASSEMBLY_H

#include "io/boards/board_reader.h"
#include "io/text/lines.h"
#include "lib/board/square.h"

/* Which coordinates were written as numbers, and so may count from 1. */
typedef enum { NQ_DRAWN, NQ_COLUMNS_WRITTEN, NQ_POSITIONS_WRITTEN } nq_notation;

typedef struct {
    nq_lines lines;
    nq_boards_read *listing;
    nq_listed_board_fn *on_board;
    void *user;
    nqsat_error *error;
    uint64_t size_line; /* the line that gave the size, unless the caller did */
    uint64_t base_line; /* the line that settled how to count, or 0 */

    uint64_t board_line; /* where the current board starts; 0 if there is none */
    nq_square *queens;   /* this and the columns are charged to the budget of the lines */
    size_t queen_count, queen_capacity;
    int *columns;
} nq_assembly;

/* Takes the size if it is not known yet, and else demands it. `unit` is as in "square". */
nqsat_status nq_assembly_size(nq_assembly *self, size_t size, const char *unit);

/* Notes that a board starts at the current line, unless one has begun already. */
void nq_assembly_begin(nq_assembly *self);

nqsat_status nq_assembly_add(nq_assembly *self, int row, int column);

/* Passes the board to the callback. The size must be known. */
nqsat_status nq_assembly_deliver(nq_assembly *self, nq_notation notation);

#endif
