/* For the readers of each notation: turns the queens that they found into a board, or into the
 * reason why they are none. */
#ifndef NQ_IO_BOARDS_BOARD_ASSEMBLY_H
#define NQ_IO_BOARDS_BOARD_ASSEMBLY_H

#include "io/boards/board_reader.h"

typedef struct {
    nq_lines *lines;
    const nq_board_request *request;
    nq_boards_read *listing;
    nqsat_error *error;
    uint64_t size_line; /* the line that gave the size, unless the caller did */
    uint64_t base_line; /* the line that settled how to count, or 0 */

    uint64_t board_line; /* where the current board starts; 0 if there is none */
    nq_square *queens;   /* this and the columns are charged to the budget of the lines */
    size_t queen_count, queen_capacity;
    int *columns, *previous; /* of this board and the one before it */
    nq_notation previous_notation;
    bool may_come_again; /* the previous board, in another notation */
} nq_assembly;

static inline bool nq_reads_problem(const nq_assembly *self) {
    return self->request->purpose == NQ_PROBLEM_WANTED;
}

/* Ends the reading, for `return`. */
#define NQ_STOP_READING(self, kind, line, ...)                                                     \
    ((self)->listing->fault = (kind),                                                              \
     NQ_SCAN_FAIL_AT((self)->lines->scanner, line, (self)->error, __VA_ARGS__))

/* Ends it at the current line, and shows that. */
nqsat_status nq_assembly_unread(nq_assembly *self, const char *cause);

/* Takes the size if it is not known yet, and else demands it. `unit` is as in "square". */
nqsat_status nq_assembly_size(nq_assembly *self, size_t size, const char *unit);

/* Adds a queen as it was written; in chess notation, the row is the rank. */
nqsat_status nq_assembly_add(nq_assembly *self, int row, int column);

/* Passes the board to the callback. The size must be known. */
nqsat_status nq_assembly_deliver(nq_assembly *self, nq_notation notation);

void nq_assembly_free(nq_assembly *self);

#endif
