/* A fuzzer's input behind a scanner, and what every parser promises when it is done with it. */
#ifndef NQ_TESTS_FUZZ_INPUT_H
#define NQ_TESTS_FUZZ_INPUT_H

#include "fuzz.h"
#include "io/text/scanner.h"
#include "lib/base/memory.h"

#include <string.h>

typedef struct {
    int polls; /* a small archive can hold a very large file */
    nq_deadline deadline;
    nq_budget budget;
    nq_scanner *scanner;
    nqsat_error error;
} fuzz_input;

static inline bool out_of_polls(void *polls) {
    return --*(int *)polls < 0;
}

static inline void open_input(fuzz_input *input, const uint8_t *data, size_t size) {
    *input = (fuzz_input){.polls = 20,
                          .deadline = {.cancelled = out_of_polls, .user = &input->polls},
                          .budget = {.limit = NQ_MEGABYTE}};
    PROMISE(nq_scanner_open_memory(data, size, "in", &input->deadline, &input->scanner, NULL) ==
            NQSAT_OK);
}

static inline void close_input(fuzz_input *input, nqsat_status status) {
    if (status == NQSAT_BAD_INPUT) PROMISE(strncmp(input->error.message, "in:", 3) == 0);
    for (const char *at = input->error.message; *at; at++) PROMISE((unsigned char)*at >= ' ');
    nq_scanner_close(input->scanner);
    PROMISE(input->budget.used == 0);
}

#endif
