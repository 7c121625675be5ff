/* Reads boards as people and their programs print them: grids, numbers, chess notation and JSON,
 * with what the words around them claim. It knows no rules of chess. */
#ifndef NQ_IO_BOARDS_BOARD_READER_H
#define NQ_IO_BOARDS_BOARD_READER_H

#include "io/text/lines.h"
#include "lib/board/square.h"

#define NQ_MAX_BOARD_LINE (64 * NQ_MEGABYTE)

typedef struct {
    int n;
    uint64_t line; /* where it starts */

    /* Of an answer. */
    const int *columns; /* each row's first queen, counted from 0, or NQ_NO_QUEEN */
    const char *fault;  /* why it is not one queen in each row, or NULL */

    /* Of a problem: the symbols of a grid, row by row, or else queens that are on the board. */
    const uint8_t *cells;
    const nq_square *queens;
    size_t queen_count;
} nq_listed_board;

/* Any status but NQSAT_OK ends the reading, and is its result. */
typedef nqsat_status nq_listed_board_fn(const nq_listed_board *board, void *user,
                                        nqsat_error *error);

typedef enum { NQ_AS_GRID, NQ_AS_COLUMNS, NQ_AS_PAIRS, NQ_AS_CHESS, NQ_AS_FEN } nq_notation;

/* Why the reading ended with NQSAT_BAD_INPUT. */
typedef enum {
    NQ_BROKEN_FILE,
    NQ_MISFIT,     /* a board of another size, or one that breaks off */
    NQ_UNREAD_LINE /* it looks like data */
} nq_reading_fault;

/* What the file says beside its boards. Nothing here is compared with them. A line of 0 means that
 * there is no such line. */
typedef struct {
    int n;              /* 0 if neither the caller nor the content gave it */
    uint64_t boards;    /* faulty ones included */
    unsigned notations; /* a bit for each */

    /* The first board that holds a 0, or else an n, settles how all later ones count. */
    bool counted_from_one;
    uint64_t shown_twice; /* boards that came again at once in another notation, and count once */

    uint64_t titles; /* lines of words, such as "Solution 1:", that were passed over */
    uint64_t first_title_line, last_title_line;
    uint64_t ambiguous_line; /* "0 1 2 3" was passed over, but may be a board and not a header */
    nq_reading_fault fault;

    uint64_t no_solution_line;
    uint64_t closing_line;  /* says that there are no more boards */
    bool shows_samples;     /* it says that the boards are only some of those counted */
    bool count_is_in_words; /* and not in JSON */
    bool count_is_bare;     /* a number with no word */
    bool counts_classes;    /* it says that its count is up to symmetry */

    struct {
        uint64_t line;
        nqsat_verdict status; /* NQSAT_UNKNOWN also if it is left out */
        bool has_count, complete;
        uint64_t count;
    } summary; /* of JSON, or a count in words */
} nq_boards_read;

/* The purpose settles what a lone number is, where it could be a count or a board. */
typedef enum { NQ_ANY_ANSWER, NQ_BOARDS_WANTED, NQ_COUNT_WANTED, NQ_PROBLEM_WANTED } nq_reading;

typedef struct {
    int n; /* 0 to take the size from the first board */
    nq_reading purpose;
    nq_listed_board_fn *on_board;
    void *user;

    /* For a problem. */
    int size_for_squares; /* where nothing else tells it; or 0 */
    char *earlier;        /* lines to read first, each after a "\n"; or NULL */
    uint64_t blocks_line; /* an earlier line that speaks of blocked squares, or 0 */
} nq_board_request;

/* Reads from the current line, if there is one, up to the end or to the first line that looks like
 * data and cannot be read. `listing` tells what came before that. */
nqsat_status nq_read_boards(nq_lines *lines, const nq_board_request *request,
                            nq_boards_read *listing, nqsat_error *error);

/* Whether the line holds a board that no solver would print: a drawing, or pairs of numbers. */
bool nq_shows_board(const char *text);

#endif
