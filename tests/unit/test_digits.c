#include "lib/base/random.h"
#include "lib/base/writer.h"
#include "support/test.h"

#include <limits.h>

static void assert_as_printf(int value) {
    char expected[NQ_MAX_INTEGER_LENGTH + 1];
    char actual[NQ_MAX_INTEGER_LENGTH + 1];
    snprintf(expected, sizeof expected, "%d", value);
    *nq_put_integer(actual, value) = '\0';
    assert_string_equal(actual, expected);
}

static void integers_are_spelled_as_by_printf(void **state) {
    (void)state;
    for (int value = -11000; value <= 11000; value++) assert_as_printf(value);
    for (int64_t power = 10; power <= INT_MAX; power *= 10)
        for (int step = -1; step <= 1; step++) assert_as_printf((int)power + step);
    nq_random random = {4};
    for (int round = 0; round < 10000; round++)
        assert_as_printf(-(int)(nq_random_below(&random, INT_MAX) >> round % 20));
    assert_as_printf(INT_MAX);
    assert_as_printf(INT_MIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(integers_are_spelled_as_by_printf)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
