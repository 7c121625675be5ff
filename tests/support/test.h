/* cmocka, with the headers that it needs before it. */
#ifndef NQ_TESTS_TEST_H
#define NQ_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "lib/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Real instances and solver output, which are not part of the project. */
#define SHARED_DATA NQ_SOURCE_DIR "/../shared/data"

/* The exit code that CTest shows as a skip, for a program that needs SHARED_DATA. */
enum { TEST_SKIPPED = 77 };

/* Fails the test. Unlike cmocka's own assertions, analysers know that it does not return. */
#define FAIL(...)                                                                                  \
    do {                                                                                           \
        print_error(__VA_ARGS__);                                                                  \
        print_error("\n");                                                                         \
        fail();                                                                                    \
        abort();                                                                                   \
    } while (0)

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) FAIL("%s", #condition);                                                  \
    } while (0)

#define ASSERT_OK(call) REQUIRE((call) == NQSAT_OK)

#define ASSERT_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part)) FAIL("\"%s\" is not in:\n%s", part, text);                        \
    } while (0)

#endif
