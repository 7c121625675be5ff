/* Turns text as editors, shells and terminals save it into plain UTF-8 with "\n" line ends. It
 * works piece by piece, and gives the same result wherever the pieces are cut. */
#ifndef NQ_IO_TEXT_TEXT_FILTER_H
#define NQ_IO_TEXT_TEXT_FILTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The most bytes that a piece of `size` bytes can turn into. */
#define NQ_FILTERED_SIZE(size) (2 * (size) + 16)

typedef struct {
    enum { NQ_UTF8, NQ_UTF16_LE, NQ_UTF16_BE } encoding;
    bool has_half; /* of a UTF-16 unit */
    unsigned char half;
    uint32_t surrogate; /* the first of a pair, or 0 */
    enum { NQ_NO_ESCAPE, NQ_ESCAPE_OPENED, NQ_ESCAPE_BODY } escape;
    unsigned char previous;
    unsigned char held[3]; /* the start of what may be a character to replace */
    size_t held_size;
    unsigned char *out;
} nq_text_filter;

/* A filter for the text that starts with these bytes; two of them are enough. */
nq_text_filter nq_text_filter_for(const unsigned char *start, size_t size);

/* Whether this piece would come out as it is, so that it need not be filtered. */
bool nq_text_filter_skips(nq_text_filter *filter, const unsigned char *piece, size_t size);

/* Returns the number of bytes written. An empty piece ends the text. */
size_t nq_text_filter_run(nq_text_filter *filter, const unsigned char *piece, size_t size,
                          unsigned char *out);

#endif
