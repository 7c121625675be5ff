/* Text gathered into large pieces for a write function. After a failed write it discards. */
#ifndef NQ_BASE_WRITER_H
#define NQ_BASE_WRITER_H

#include "lib/base/error.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

/* Integers as decimal text, quickly: a large dump is little else. */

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

enum { NQ_WRITER_CAPACITY = 1 << 16 };

typedef struct {
    nqsat_write_fn *write;
    void *user;
    bool failed;
    size_t used;
    char bytes[NQ_WRITER_CAPACITY];
} nq_writer;

void nq_writer_init(nq_writer *writer, nqsat_write_fn *write, void *user);

/* Returns whether everything so far was written. */
bool nq_writer_flush(nq_writer *writer);

/* Room for `size` bytes, at most the capacity. Fill some of it, then commit up to `end`. */
static inline char *nq_writer_reserve(nq_writer *writer, size_t size) {
    assert(size <= NQ_WRITER_CAPACITY);
    if (size > NQ_WRITER_CAPACITY - writer->used) nq_writer_flush(writer);
    return writer->bytes + writer->used;
}

static inline void nq_writer_commit(nq_writer *writer, const char *end) {
    assert(end >= writer->bytes && end <= writer->bytes + NQ_WRITER_CAPACITY);
    writer->used = (size_t)(end - writer->bytes);
}

static inline void nq_write_char(nq_writer *writer, char c) {
    *nq_writer_reserve(writer, 1) = c;
    writer->used++;
}

void nq_write_bytes(nq_writer *writer, const char *bytes, size_t size);
void nq_write_text(nq_writer *writer, const char *text);
void nq_write_integer(nq_writer *writer, int value);

/* Text for XML and HTML, between tags or between quotes. Control characters and bytes beyond ASCII
 * become "?", so that no input can make the file ill-formed. The first is an nqsat_write_fn. */
bool nq_write_escaped(const char *bytes, size_t size, void *writer);
void nq_write_escaped_text(nq_writer *writer, const char *text);

/* For pieces of up to 4,095 bytes; a longer one fails the writer. */
void nq_write_format(nq_writer *writer, const char *format, ...) NQ_PRINTF(2, 3);

#endif
