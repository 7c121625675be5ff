/* What this process may use of the machine. */
#ifndef NQ_BASE_MACHINE_H
#define NQ_BASE_MACHINE_H

#include <stddef.h>

/* The cores of the affinity mask, within the control group's quota; at least 1. */
unsigned nq_usable_cores(void);

/* The least of the free memory, the control group's limit and the resource limits, in bytes. */
size_t nq_usable_memory(void);

#endif
