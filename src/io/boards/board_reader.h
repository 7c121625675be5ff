/* Reads boards back from the text formats that `solve` prints, as people save or type them:
 * pictures, matrices, lists of columns, positions and JSON Lines. It knows no rules of chess. */
#ifndef NQ_IO_BOARDS_BOARD_READER_H
#define NQ_IO_BOARDS_BOARD_READER_H

#include "io/text/scanner.h"
#include "lib/base/memory.h"

typedef struct {
    int n;
    const int *columns; /* counted from 0, and all on the board; NULL if there is a fault */
    const char *fault;  /* why it is not one queen in each row, or NULL */
    uint64_t line;      /* where it starts */
} nq_listed_board;

/* Any status but NQSAT_OK ends the reading, and is its result. */
typedef nqsat_status nq_listed_board_fn(const nq_listed_board *board, void *user,
                                        nqsat_error *error);

/* What the file says beside its boards. Nothing here is compared with them. A line of 0 means that
 * there is no such line. */
typedef struct {
    int n;           /* 0 if neither the caller nor the content gave it */
    uint64_t boards; /* faulty ones included */

    /* The first list that holds a 0, or each of 1 to n, settles how all later ones count. */
    bool counted_from_one;

    uint64_t no_solution_line; /* "no solution", or the matrix format's "-1" */
    uint64_t titles;           /* lines of words, such as "Solution 1:", that were passed over */
    uint64_t first_title_line;

    struct {
        uint64_t line;
        nqsat_verdict status; /* NQSAT_UNKNOWN also if it is left out */
        bool has_count, complete;
        uint64_t count;
    } summary; /* of JSON */
} nq_boards_read;

/* `n` is 0 to take the size from the first board. A board of another size, a short row or a
 * picture that breaks off is NQSAT_BAD_INPUT. */
nqsat_status nq_read_boards(nq_scanner *scanner, int n, nq_budget *budget,
                            nq_listed_board_fn *on_board, void *user, nq_boards_read *listing,
                            nqsat_error *error);

#endif
