/* The bytes of a file, a pipe or a buffer, unpacked if they start like gzip, xz or lzma. Parsers
 * use it through scanner.h, which puts the file's name before the messages. */
#ifndef NQ_IO_TEXT_SOURCE_H
#define NQ_IO_TEXT_SOURCE_H

#include "lib/base/deadline.h"
#include "lib/base/error.h"

typedef struct nq_source nq_source;

/* NULL when memory ran out. The descriptor or the bytes, and the deadline, stay the caller's. */
nq_source *nq_source_of_descriptor(int descriptor, const nq_deadline *deadline);
nq_source *nq_source_of_memory(const void *bytes, size_t size, const nq_deadline *deadline);
void nq_source_free(nq_source *source);

/* Waits for at least one byte; a `size` of 0 is the true end. */
nqsat_status nq_source_read(nq_source *source, unsigned char *into, size_t room, size_t *size,
                            nqsat_error *error);

bool nq_source_is_packed(const nq_source *source);

#endif
