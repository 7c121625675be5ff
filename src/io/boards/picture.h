/* The text of boards as people type and save it: rows of a picture, and what stands around them. */
#ifndef NQ_IO_BOARDS_PICTURE_H
#define NQ_IO_BOARDS_PICTURE_H

#include "io/text/lines.h"

#define NQ_MAX_BOARD_LINE (64 * NQ_MEGABYTE)

enum { NQ_WIDEST_PICTURE = NQSAT_MAX_N };

typedef enum { NQ_FREE_CELL = 1, NQ_QUEEN_CELL, NQ_BLOCKED_CELL } nq_cell;

typedef struct {
    size_t width; /* may exceed the cells that were kept */
    uint8_t cells[NQ_WIDEST_PICTURE];
} nq_picture_row;

/* Returns NULL if all of the text is a row, else the first thing in it that is no square. */
const char *nq_parse_picture_row(const char *text, nq_picture_row *row);

/* What may stand for a square, for messages. */
#define NQ_CELL_CHOICES "a square (Q or 1 for a queen, . or 0 for a free one, x for a blocked one)"

/* Skips blanks, commas, semicolons, bars, brackets and quotes. */
const char *nq_after_separators(const char *at);

/* Ends the text at a comment. False if only separators, a table's rule or a code fence are left. */
bool nq_trim_to_content(char *text);

/* Cuts "[a], [b]" after its first group and returns the rest; NULL if there is no second group. */
char *nq_split_off_group(char *text);

/* Whether the text is words for people, and not a damaged row or list. */
bool nq_is_title(const char *text);

#endif
