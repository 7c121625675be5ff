/* One row of a grid, as people print it: its cells, without frame or labels. */
#ifndef NQ_IO_BOARDS_SYNTAX_PICTURE_H
#define NQ_IO_BOARDS_SYNTAX_PICTURE_H

#include "io/text/lines.h"

enum { NQ_WIDEST_PICTURE = NQSAT_MAX_N, NQ_NO_LABEL = -1 };

/* What a symbol means wherever it stands. These are bits. */
typedef enum {
    NQ_FREE_CELL = 1,
    NQ_BLANK_CELL = 2,
    NQ_QUEEN_CELL = 4,
    NQ_BLOCKED_CELL = 8,
    NQ_OTHER_CELL = 16
} nq_cell;

nq_cell nq_meaning(uint8_t symbol);

typedef struct {
    size_t width;      /* may exceed the cells that were kept */
    int symbols;       /* how many different ones */
    unsigned meanings; /* those of all its cells */
    bool only_bits, is_spaced;
    int label; /* a row's number, or the code of its letter */

    /* A symbol is a byte: ' ' for an empty cell, 'Q' for each picture of a queen, and above 127 for
     * other characters beyond ASCII. */
    uint8_t cells[NQ_WIDEST_PICTURE];
} nq_picture_row;

/* Whether the text up to `end` is a row. Of several ways to cut it, one with `n` cells is
 * preferred; `n` is 0 if the size is not known. */
bool nq_cut_row(const char *text, const char *end, int n, nq_picture_row *row);

/* A short cut for long lists: whether the text is `n` of the usual symbols, with or without a space
 * after each. nq_cut_row would find the same row. */
bool nq_cut_plain_row(const char *text, int n, nq_picture_row *row);

/* Whether the row is one symbol throughout, with which people also draw lines. */
bool nq_may_be_rule(const nq_picture_row *row);

/* Where the first row ends in a text that may hold several, each in brackets or as one word. */
const char *nq_end_of_row(const char *text, const char *end, int n);

/* Skips blanks, commas, semicolons, bars, slashes, brackets and quotes. */
const char *nq_after_separators(const char *at);

/* Whether the text is a line of a frame, a code fence, or letters that label the columns. */
bool nq_is_frame(const char *text);

/* Whether the text has symbols of cells that stand apart, and no word, as a damaged row does. */
bool nq_has_loose_cells(const char *text);

/* Whether something like a row with a queen stands anywhere in the text. */
bool nq_holds_drawing(const char *text);

/* Ends the text at a `#` that starts a comment, and is no cell and no number sign. */
void nq_cut_comment(char *text);

#endif
