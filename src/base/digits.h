/* Integers as decimal text, quickly: a large dump is little else. */
#ifndef NQ_BASE_DIGITS_H
#define NQ_BASE_DIGITS_H

#include <stdint.h>
#include <string.h>

enum { NQ_MAX_INTEGER_LENGTH = 11 };

/* "0000" to "9999", without terminators. */
extern const char nq_four_digits[10000][4];

static inline char *nq_put_four_digits(char *at, uint32_t value) {
    memcpy(at, nq_four_digits[value], 4);
    return at + 4;
}

/* Copies four bytes whatever the length, which takes no branch. */
static inline char *nq_put_leading_digits(char *at, uint32_t value) {
    const int zeros = (value < 1000) + (value < 100) + (value < 10);
    memcpy(at, (const char *)nq_four_digits + (size_t)4 * value + zeros, 4);
    return at + 4 - zeros;
}

/* Writes no terminator, and returns the end. It may touch any of NQ_MAX_INTEGER_LENGTH bytes. */
static inline char *nq_put_integer(char *at, int value) {
    *at = '-';
    at += value < 0;
    const uint32_t size = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    if (size < 10000) return nq_put_leading_digits(at, size);
    const uint32_t high = size / 10000;
    if (high < 10000) {
        at = nq_put_leading_digits(at, high);
    } else {
        at = nq_put_four_digits(nq_put_leading_digits(at, high / 10000), high % 10000);
    }
    return nq_put_four_digits(at, size % 10000);
}

#endif
