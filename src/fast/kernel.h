/* The counting kernels: one algorithm, kernel_body.h, compiled for three instruction sets. */
#ifndef NQ_FAST_KERNEL_H
#define NQ_FAST_KERNEL_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { NQ_KERNEL_SCALAR, NQ_KERNEL_AVX2, NQ_KERNEL_AVX512, NQ_KERNEL_COUNT } nq_kernel;

/* The names in the order of nq_kernel, then NULL. */
const char *nq_kernel_name(size_t index);

/* Whether this build has the kernel and this processor can run it. */
bool nq_kernel_available(nq_kernel kernel);

nq_kernel nq_best_kernel(void);

#endif
