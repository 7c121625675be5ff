/* Turns text as editors, shells and terminals save it into plain UTF-8 with "\n" line ends. It
 * works piece by piece, and gives the same result wherever the pieces are cut. */
#ifndef NQ_IO_TEXT_TEXT_FILTER_H
#define NQ_IO_TEXT_TEXT_FILTER_H

#include "lib/base/error.h"

#include <iconv.h>

/* The most bytes that a piece of `size` bytes can turn into. */
#define NQ_FILTERED_SIZE(size) (2 * (size) + 16)

typedef struct {
    bool is_utf16, has_latin1_space;
    iconv_t decoder;
    char undecoded[256];
    size_t undecoded_size;
    enum { NQ_NO_ESCAPE, NQ_ESCAPE_OPENED, NQ_ESCAPE_BODY } escape;
    unsigned char previous;
    unsigned char held[3]; /* the start of what may be a character to replace */
    size_t held_size;
    unsigned char *out;
} nq_text_filter;

/* For the text that starts with these bytes, of which two are enough. It is UTF-16 if it has that
 * byte-order mark, and otherwise UTF-8. The filter must be freed, also after a failure. */
nqsat_status nq_text_filter_init(nq_text_filter *filter, const unsigned char *start, size_t size,
                                 nqsat_error *error);
void nq_text_filter_free(nq_text_filter *filter);

/* Whether this piece would come out as it is, so that it need not be filtered. */
bool nq_text_filter_skips(nq_text_filter *filter, const unsigned char *piece, size_t size);

/* Returns the number of bytes written. An empty piece ends the text. */
size_t nq_text_filter_run(nq_text_filter *filter, const unsigned char *piece, size_t size,
                          unsigned char *out);

#endif
