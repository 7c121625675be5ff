/* What a kernel is given, and the memory that it works in. */
#ifndef NQ_FAST_KERNEL_TASK_H
#define NQ_FAST_KERNEL_TASK_H

#include "base/deadline.h"
#include "fast/kernel.h"

enum {
    NQ_LANE_BITS = 32,
    NQ_MAX_LANES = 16,
    NQ_KERNEL_MIN_ROWS = 3,
    NQ_BATCH = 256, /* the states that a pass takes from a stack */
    NQ_STACK_ROOM = 2 * NQ_BATCH + NQ_MAX_LANES
};

/* The rows that lack a queen, from the top. Blocks and the queens placed so far show only in
 * `allowed`, and as many columns are free as there are rows. */
typedef struct {
    int n;
    nqsat_rules rules;
    int row_count; /* at least NQ_KERNEL_MIN_ROWS */
    int rows[NQ_LANE_BITS];
    uint32_t allowed[NQ_LANE_BITS];
    uint32_t free_columns;
} nq_kernel_task;

/* The states that wait to place a queen in one row. Each word is a mask of that row's columns. */
typedef struct {
    uint32_t untried[NQ_STACK_ROOM];
    uint32_t free_columns[NQ_STACK_ROOM];
    uint32_t rising[NQ_STACK_ROOM], falling[NQ_STACK_ROOM]; /* attacked along diagonals */
    uint32_t last_queen[NQ_STACK_ROOM];                     /* kept only for knights' moves */
    size_t size;
} nq_stack;

/* `stacks` has one for each row, and must have been zeroed once. Returns false, with no count,
 * if the deadline passed. */
typedef bool nq_kernel_fn(const nq_kernel_task *task, nq_stack *stacks, const nq_deadline *deadline,
                          uint64_t *count);

nq_kernel_fn nq_count_scalar, nq_count_avx2, nq_count_avx512;

/* NULL unless the kernel is available. */
nq_kernel_fn *nq_kernel_function(nq_kernel kernel);

#endif
