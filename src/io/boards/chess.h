/* For the board reader: squares such as "a1 b5", and the first field of FEN. */
#ifndef NQ_IO_BOARDS_CHESS_H
#define NQ_IO_BOARDS_CHESS_H

#include "io/boards/board_assembly.h"
#include "io/boards/syntax/numbers.h"

enum { NQ_MOST_FILES = 26 };

/* Where FEN's ranks start in the text, or NULL. */
const char *nq_find_fen(const char *text);

/* Delivers the board, and moves past it and FEN's other fields. */
nqsat_status nq_read_fen(nq_assembly *assembly, const char **at);

/* The column of the square whose rank is this number, or -1 if it is no rank. */
int nq_file_before(const nq_numbers *numbers, size_t index, int n);

#endif
