/* A count in pieces for the kernels: each is an opening, and a column for each of the first few
 * rows that it leaves free. Pieces whose queens clash are empty. */
#ifndef NQ_FAST_COUNT_KERNEL_SPLIT_H
#define NQ_FAST_COUNT_KERNEL_SPLIT_H

#include "lib/engines/fast/count/openings.h"

typedef struct {
    nq_layout_rules rules;
    nq_layout start;
    nq_symmetries group;
    nq_opening_list openings;
    int kernel_rows;        /* a piece leaves at most so many rows free */
    uint32_t *first_pieces; /* by opening */
    uint64_t pieces;
} nq_kernel_split;

typedef struct {
    nq_layout layout;
    nq_symmetries keeping; /* those of its opening */
    unsigned weight;       /* how many openings it stands for */
} nq_piece;

/* For n up to NQ_LANE_BITS. Returns false when memory ran out; the split must be freed even so. */
bool nq_kernel_split_init(nq_kernel_split *split, const nqsat_problem *problem, nq_budget *budget);
void nq_kernel_split_free(nq_kernel_split *split);

/* Returns false if the piece is empty. */
bool nq_kernel_split_piece(const nq_kernel_split *split, uint64_t index, nq_piece *piece);

#endif
