/* CSPLib's instances in SHARED_DATA, and the verdicts that were published for them. */
#ifndef NQ_TESTS_VERDICTS_H
#define NQ_TESTS_VERDICTS_H

#include <stddef.h>

/* Solves those instances with `options` whose line in verdicts.tsv matches the extended regular
 * expression. Fails the test unless they are `count` and each gets its verdict. */
void expect_published_verdicts(const char *pattern, size_t count, const char *options);

#endif
