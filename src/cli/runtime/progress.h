/* The progress line. It shows only on a terminal, and only after a second. */
#ifndef NQ_CLI_RUNTIME_PROGRESS_H
#define NQ_CLI_RUNTIME_PROGRESS_H

#include <stdint.h>

/* `activity` is a word such as "counting", and must last until the end. */
void nq_progress_begin(const char *activity);
void nq_progress_end(void);

/* An nqsat_progress_fn. Without it the line shows the time alone. */
void nq_progress_update(uint64_t done, uint64_t total, void *unused);

void nq_progress_draw(void);

/* Before anything else is written to the terminal. */
void nq_progress_erase(void);

#endif
