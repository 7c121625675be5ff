/* Lines for people, on standard error. */
#ifndef NQ_CLI_RUNTIME_SAY_H
#define NQ_CLI_RUNTIME_SAY_H

#include "lib/base/error.h"

/* Writes "nq-sat: ", the text and a newline. */
void nq_say(const char *format, ...) NQ_PRINTF(1, 2);

/* Says why a command failed, if it did, and returns the exit code for the status. */
int nq_exit_code(nqsat_status status, const nqsat_error *error);

/* The lines of --stats: a result's work counters, and the process's time and memory. */
void nq_say_work(const nqsat_result *result);
void nq_say_resources(double seconds);

#endif
