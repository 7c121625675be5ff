/* For the board reader: collects rows into grids, and finds which symbol is the queen. */
#ifndef NQ_IO_BOARDS_DRAWING_H
#define NQ_IO_BOARDS_DRAWING_H

#include "io/boards/board_assembly.h"
#include "io/boards/syntax/picture.h"

/* Starts as `{.assembly = assembly}`. */
typedef struct {
    nq_assembly *assembly;
    uint8_t *cells;
    size_t capacity;
    int rows;
    uint64_t line; /* of the first */
    unsigned meanings;
    bool may_be_list;                /* its only row is numbers */
    int first_number, first_filling; /* what stood in that row for 1, and for 0 */
    int label, label_step;

    /* Lines such as "----" before the first row. They are rows if the grid is short without. */
    uint8_t rules[NQ_WIDEST_PICTURE];
    size_t rule_count, rule_width;
    uint64_t rule_line;
} nq_drawing;

/* Delivers the board with its last row. */
nqsat_status nq_drawing_add(nq_drawing *self, const nq_picture_row *row);

/* For whatever cannot continue a grid. */
nqsat_status nq_drawing_end(nq_drawing *self, bool at_end);

void nq_drawing_free(nq_drawing *self);

#endif
