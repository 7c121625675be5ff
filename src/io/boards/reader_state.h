/* What the files of the board reader share. A line is tried as rows of a grid, then as a label and
 * rows, and else as numbers with words around them. */
#ifndef NQ_IO_BOARDS_READER_STATE_H
#define NQ_IO_BOARDS_READER_STATE_H

#include "io/boards/drawing.h"
#include "io/boards/statements.h"
#include "io/boards/syntax/prose.h"

typedef struct {
    nq_assembly assembly;
    nq_drawing drawing;
    nq_picture_row row;
    nq_numbers numbers;
    nq_statements statements;
    nq_notation notation; /* of the board whose queens come one to a line */

    /* "0 1 2 3" labels the columns if a grid stands next to it. */
    uint64_t header_line;
    int header_base;
    bool header_is_apart, follows_grid;

    /* "Row: 0 1 2 3" labels the list after it too, if that says "Column". */
    nq_axis header_axis, list_axis; /* the second is that of the last board that was a list */

    /* "c1,c2,c3,c4" names the columns of a table if one follows, and else is chess squares. */
    uint64_t names_line;
    int names_file, names_count;
    bool has_index;     /* the table's first column numbers the boards */
    bool columns_first; /* a header has said "col,row" */

    uint64_t blocks_line; /* the last line of a problem that speaks of blocked squares, or 0 */

    /* The lines so far of a list whose bracket is still open. */
    nq_kept_text wrapped;
} nq_board_reader;

static inline int nq_reader_size(const nq_board_reader *self) {
    return self->assembly.listing->n;
}

/* ---- board_reader.c: for whatever cannot continue a board ---- */

nqsat_status nq_end_squares(nq_board_reader *self);

/* Where no grid has claimed the header. */
nqsat_status nq_end_header(nq_board_reader *self, bool at_end);

/* Both of those, and the grid. */
nqsat_status nq_end_boards(nq_board_reader *self, bool at_end);

/* ---- grid_lines.c ---- */

/* Adds `row` to the grid. */
nqsat_status nq_add_row(nq_board_reader *self);

/* Whether all of the text is rows. It must come straight before nq_read_rows. */
bool nq_is_rows(nq_board_reader *self, const char *text, const char *end, bool after_words);
nqsat_status nq_read_rows(nq_board_reader *self, const char *text, const char *end);

/* Where rows start after a prompt or a label, or NULL. */
const char *nq_find_rows_after_words(nq_board_reader *self, const char *text, const char *end);

/* ---- number_lines.c ---- */

nqsat_status nq_read_numbers(nq_board_reader *self, const char *text);

#endif
