/* Lines for people, on standard error. */
#ifndef NQ_CLI_SAY_H
#define NQ_CLI_SAY_H

#include "base/error.h"

/* Writes "nq-sat: ", the text and a newline. */
void nq_say(const char *format, ...) NQ_PRINTF(1, 2);

#endif
