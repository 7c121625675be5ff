/* The counting kernels: one algorithm, kernel_body.h, compiled for each instruction set. */
#ifndef NQ_FAST_KERNEL_H
#define NQ_FAST_KERNEL_H

#include "base/error.h"

typedef enum { NQ_KERNEL_SCALAR, NQ_KERNEL_AVX2, NQ_KERNEL_AVX512, NQ_KERNEL_COUNT } nq_kernel;

/* The names in the order of nq_kernel, then NULL. */
const char *nq_kernel_name(size_t index);

/* Whether this build has the kernel and this processor can run it. */
bool nq_kernel_available(nq_kernel kernel);

nq_kernel nq_best_kernel(void);

/* NQSAT_BAD_INPUT if the kernel is not available. */
nqsat_status nq_require_kernel(nq_kernel kernel, nqsat_error *error);

#endif
