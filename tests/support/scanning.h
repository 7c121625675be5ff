/* Scanners for tests of parsers. */
#ifndef NQ_TESTS_SCANNING_H
#define NQ_TESTS_SCANNING_H

#include "io/text/scanner.h"
#include "support/test.h"

/* Its name in messages is "in". */
static inline nq_scanner *scan_text(const char *text) {
    nq_scanner *scanner = NULL;
    ASSERT_OK(nq_scanner_open_memory(text, strlen(text), "in", NULL, &scanner, NULL));
    return scanner;
}

static inline nq_scanner *scan_file(const char *path) {
    nq_scanner *scanner = NULL;
    nqsat_error error;
    if (nq_scanner_open(path, NULL, &scanner, &error) != NQSAT_OK) FAIL("%s", error.message);
    return scanner;
}

/* An input, and what a test's description of the result must be. */
typedef struct {
    const char *input, *expected;
} reading_case;

/* An expected error, which starts with the name, may leave out the end of its message. */
static inline void assert_reading(reading_case wanted, const char *actual) {
    const size_t length = strlen(wanted.expected) + (strncmp(wanted.expected, "in:", 3) != 0);
    if (strncmp(actual, wanted.expected, length) != 0)
        FAIL("%s\n  expected: %s\n  actual:   %s", wanted.input, wanted.expected, actual);
}

#endif
