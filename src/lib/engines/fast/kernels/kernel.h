/* The counting kernels: one algorithm, kernel_body.h, compiled for each instruction set. */
#ifndef NQ_FAST_KERNELS_KERNEL_H
#define NQ_FAST_KERNELS_KERNEL_H

#include "lib/base/deadline.h"
#include "lib/base/error.h"

typedef enum { NQ_KERNEL_SCALAR, NQ_KERNEL_AVX2, NQ_KERNEL_AVX512, NQ_KERNEL_COUNT } nq_kernel;

/* The names in the order of nq_kernel, then NULL. */
const char *nq_kernel_name(size_t index);

/* Whether this build has the kernel and this processor can run it. */
bool nq_kernel_available(nq_kernel kernel);

nq_kernel nq_best_kernel(void);

/* NQSAT_BAD_INPUT if the kernel is not available. */
nqsat_status nq_require_kernel(nq_kernel kernel, nqsat_error *error);

/* What a kernel is given, and the memory that it works in. */

enum {
    NQ_LANE_BITS = 32,
    NQ_HALF_LANE_BITS = 16,
    NQ_MAX_LANES = 32,
    NQ_KERNEL_MIN_ROWS = 3,
    NQ_STATE_WORDS = 5,
    NQ_BATCH = 1024, /* the states that a pass takes from a stack */
    NQ_STACK_ROOM = 2 * NQ_BATCH + 2 * NQ_MAX_LANES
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

/* The states that wait to place a queen in one row. A state lies at the same place in each array;
 * which of its words goes where is up to the kernel. */
typedef struct {
    uint32_t cells[NQ_STATE_WORDS][NQ_STACK_ROOM];
    size_t size;
} nq_stack;

/* `stacks` has one for each row. Returns false, with no count, if the deadline passed. */
typedef bool nq_kernel_fn(const nq_kernel_task *task, nq_stack *stacks, const nq_deadline *deadline,
                          uint64_t *count);

nq_kernel_fn nq_count_scalar, nq_count_avx2_32, nq_count_avx2_16, nq_count_avx512_32,
    nq_count_avx512_16;

/* `count_16` has twice the lanes. It takes no torus, and only tasks whose free columns are
 * below NQ_HALF_LANE_BITS. */
typedef struct {
    nq_kernel_fn *count_32; /* NULL unless the kernel is available */
    nq_kernel_fn *count_16; /* NULL also if it has none */
} nq_kernel_functions;

nq_kernel_functions nq_kernel_functions_of(nq_kernel kernel);

#endif
