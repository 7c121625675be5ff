/* The part-filled boards in the lanes. Before including this, a kernel defines:
 *   TARGET          the function attribute for its instruction set
 *   word            an unsigned type with a bit for each column
 *   lanes, LANES    a vector of words with C's operators, and its length */
#ifndef NQ_FAST_KERNELS_KERNEL_STATE_H
#define NQ_FAST_KERNELS_KERNEL_STATE_H

#include "lib/engines/fast/attacks.h"
#include "lib/engines/fast/kernels/kernel.h"
#include "lib/engines/fast/processor.h"

#define STEP TARGET NQ_SPECIALISED

/* Boards that wait to place a queen in the same row. Each word is a mask of that row's columns. */
typedef struct {
    lanes untried, free_columns;
    lanes rising, falling; /* attacked along diagonals */
    lanes last_queen;      /* kept only for knights' moves */
} state;

STEP lanes broadcast(uint32_t bits) {
    return (lanes){0} + (word)bits;
}

#endif
