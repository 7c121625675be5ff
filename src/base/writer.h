/* Text gathered into large pieces for a write function. After a failed write it discards. */
#ifndef NQ_BASE_WRITER_H
#define NQ_BASE_WRITER_H

#include "base/digits.h"
#include "base/error.h"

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
    if (size > NQ_WRITER_CAPACITY - writer->used) nq_writer_flush(writer);
    return writer->bytes + writer->used;
}

static inline void nq_writer_commit(nq_writer *writer, const char *end) {
    writer->used = (size_t)(end - writer->bytes);
}

static inline void nq_write_char(nq_writer *writer, char c) {
    *nq_writer_reserve(writer, 1) = c;
    writer->used++;
}

void nq_write_bytes(nq_writer *writer, const char *bytes, size_t size);
void nq_write_text(nq_writer *writer, const char *text);
void nq_write_integer(nq_writer *writer, int value);

/* For pieces of up to 4,095 bytes; a longer one fails the writer. */
void nq_write_format(nq_writer *writer, const char *format, ...) NQ_PRINTF(2, 3);

#endif
