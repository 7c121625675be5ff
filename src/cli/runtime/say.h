/* Lines for people, on standard error. */
#ifndef NQ_CLI_RUNTIME_SAY_H
#define NQ_CLI_RUNTIME_SAY_H

#include "lib/base/error.h"

#include <stdint.h>

/* Writes "nq-sat: ", the text and a newline. */
void nq_say(const char *format, ...) NQ_PRINTF(1, 2);

typedef enum {
    NQ_EXIT_OK = 0,
    NQ_EXIT_WRONG_ANSWER = 1,
    NQ_EXIT_BAD_INPUT = 2,
    NQ_EXIT_NO_FULL_ANSWER = 3, /* time or memory ran out, or a check is unsettled */
    NQ_EXIT_SYSTEM_ERROR = 4,
    NQ_EXIT_SAT = 10, /* this and the next only in the competition format */
    NQ_EXIT_UNSAT = 20
} nq_exit_status;

/* Says why a command failed, if it did, and returns the exit code for the status. */
nq_exit_status nq_exit_code(nqsat_status status, const nqsat_error *error);

/* The lines of --stats: a result's work counters, and the process's time and memory. */
void nq_say_work(const nqsat_result *result);
void nq_say_resources(double seconds);

/* The progress line. It shows only on a terminal, and only after a second. */

/* `activity` is a word such as "counting", and must last until the end. */
void nq_progress_begin(const char *activity);
void nq_progress_end(void);

/* An nqsat_progress_fn. Without it the line shows the time alone. */
void nq_progress_update(uint64_t done, uint64_t total, void *unused);

void nq_progress_draw(void);

/* Before anything else is written to the terminal. */
void nq_progress_erase(void);

#endif
