/* The givens that are to blame for "no solution", in words and as JSON. */
#ifndef NQ_RENDER_BOARDS_BLAME_H
#define NQ_RENDER_BOARDS_BLAME_H

#include "lib/base/writer.h"
#include "lib/board/given.h"

/* A heading and a line for each given, all after `prefix`. */
void nq_write_blame(nq_writer *writer, const char *prefix, int n, const nq_blame *blame);

/* One object. */
void nq_write_json_blame(nq_writer *writer, const nq_blame *blame);

#endif
