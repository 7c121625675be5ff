/* IPASIR, the incremental interface of the SAT Competition (Balyo et al. 2016). ipasir_init
 * switches on the fault that the environment variable FAULTY_SOLVER_FAULT names, if any. */
#ifndef FAULTY_IPASIR_H
#define FAULTY_IPASIR_H

#include <stdint.h>

#pragma GCC visibility push(default)

const char *ipasir_signature(void);
void *ipasir_init(void);
void ipasir_release(void *handle);
void ipasir_add(void *handle, int32_t named);
void ipasir_assume(void *handle, int32_t named);
int ipasir_solve(void *handle);
int32_t ipasir_val(void *handle, int32_t named);
int ipasir_failed(void *handle, int32_t named);
void ipasir_set_terminate(void *handle, void *data, int (*terminate)(void *data));
void ipasir_set_learn(void *handle, void *data, int max_length,
                      void (*learn)(void *data, int32_t *literals));

#pragma GCC visibility pop

#endif
