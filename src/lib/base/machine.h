/* What this process may use of the machine, and what one has used. */
#ifndef NQ_BASE_MACHINE_H
#define NQ_BASE_MACHINE_H

#include <stddef.h>
#include <sys/resource.h>

/* The cores of the affinity mask, within the control group's quota; at least 1. */
unsigned nq_usable_cores(void);

/* The least of the free memory, the control group's limit and the resource limits, in bytes. */
size_t nq_usable_memory(void);

/* In the program and in the system together. */
double nq_cpu_seconds(const struct rusage *usage);

#endif
