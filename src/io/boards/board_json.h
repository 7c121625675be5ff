/* For the board reader: the objects of the JSON format, on one line each or spread over several. */
#ifndef NQ_IO_BOARDS_BOARD_JSON_H
#define NQ_IO_BOARDS_BOARD_JSON_H

#include "io/boards/board_assembly.h"

bool nq_starts_json_object(const char *text);

/* Reads the objects that start on the current line, and further lines if they go on. */
nqsat_status nq_read_json_objects(nq_assembly *assembly);

#endif
