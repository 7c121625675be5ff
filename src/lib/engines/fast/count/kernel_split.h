/* How the counter uses symmetry. Every symmetry maps the middle rows and columns onto each other,
 * so of the ways to place the queens of that cross, one from each class is enough. */
#ifndef NQ_FAST_COUNT_KERNEL_SPLIT_H
#define NQ_FAST_COUNT_KERNEL_SPLIT_H

#include "lib/base/memory.h"
#include "lib/engines/fast/count/layout.h"

enum { NQ_OPENING_MAX_QUEENS = 5 };

/* A few queens that stand for their whole class. */
typedef struct {
    uint16_t queens[NQ_OPENING_MAX_QUEENS]; /* as 32 * row + column */
    uint8_t queen_count;
    uint8_t keeping; /* the nq_symmetries that map it onto itself */
} nq_opening;

/* `{.budget = budget}` is the empty list. */
typedef struct {
    nq_budget *budget;
    nq_opening *items;
    size_t count, capacity;
} nq_opening_list;

/* Lists one opening per class under `group`, which must be symmetries of `start`. Without any
 * but the identity, that is the one opening with no queen. Returns false when memory ran out. */
bool nq_list_openings(const nq_layout_rules *rules, const nq_layout *start, nq_symmetries group,
                      nq_opening_list *list);

void nq_play_opening(const nq_layout_rules *rules, const nq_opening *opening, nq_layout *layout);

/* A count in pieces for the kernels: each is an opening, and a column for each of the first few
 * rows that it leaves free. Pieces whose queens clash are empty. */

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
