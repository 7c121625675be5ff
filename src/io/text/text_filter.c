#include "io/text/text_filter.h"

#include "lib/base/text.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

enum { ESCAPE = 0x1b, LATIN1_NO_BREAK_SPACE = 0xa0 };

static const struct {
    const char *bytes;
    unsigned char plain; /* 0 drops it */
} replacements[] = {
    {"\xef\xbb\xbf", 0},   /* byte-order mark */
    {"\xe2\x80\x8b", 0},   /* zero-width space */
    {"\xc2\xa0", ' '},     /* no-break space */
    {"\xe2\x80\x87", ' '}, /* figure space */
    {"\xe2\x80\xaf", ' '}, /* narrow no-break space */
    {"\xe2\x88\x92", '-'}, /* minus sign */
};

nqsat_status nq_text_filter_init(nq_text_filter *filter, const unsigned char *start, size_t size,
                                 nqsat_error *error) {
    *filter = (nq_text_filter){0};
    if (size < 2) return NQSAT_OK;
    if (!start[0] != !start[1]) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "a zero byte at the start: this is not text, or is UTF-16 without a "
                       "byte-order mark; save it as UTF-8");
    }
    const bool little_endian = memcmp(start, "\xff\xfe", 2) == 0;
    if (!little_endian && memcmp(start, "\xfe\xff", 2) != 0) return NQSAT_OK;
    filter->decoder = iconv_open("UTF-8", little_endian ? "UTF-16LE" : "UTF-16BE");
    filter->is_utf16 = (intptr_t)filter->decoder != -1;
    if (filter->is_utf16) return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_SYSTEM_ERROR, "iconv cannot read UTF-16: %s; save it as UTF-8",
                   strerror(errno));
}

void nq_text_filter_free(nq_text_filter *filter) {
    if (filter->is_utf16) iconv_close(filter->decoder);
}

bool nq_text_filter_skips(nq_text_filter *filter, const unsigned char *piece, size_t size) {
    if (size == 0 || filter->is_utf16 || filter->escape != NQ_NO_ESCAPE || filter->held_size > 0 ||
        filter->previous == '\r')
        return false;
    unsigned char special = 0;
    for (size_t i = 0; i < size; i++)
        special |= (unsigned char)((piece[i] == '\r') | (piece[i] == ESCAPE) | (piece[i] >> 7));
    if (!special) filter->previous = piece[size - 1];
    return !special;
}

static void emit(nq_text_filter *filter, unsigned char byte) {
    *filter->out++ = byte;
}

static void release_held(nq_text_filter *filter) {
    for (size_t i = 0; i < filter->held_size; i++) emit(filter, filter->held[i]);
    filter->held_size = 0;
}

/* Returns whether the byte goes on, or completes, a character to replace. */
static bool hold(nq_text_filter *filter, unsigned char byte) {
    filter->held[filter->held_size] = byte;
    for (size_t i = 0; i < NQ_LENGTH(replacements); i++) {
        const char *bytes = replacements[i].bytes;
        if (strncmp(bytes, (const char *)filter->held, filter->held_size + 1) != 0) continue;
        if (++filter->held_size < strlen(bytes)) return true;
        if (replacements[i].plain) emit(filter, replacements[i].plain);
        filter->held_size = 0;
        return true;
    }
    return false;
}

/* Colour codes are ESC [ digits letter, and ESC ( B. What only starts like one leaves its ESC
 * behind, so that a parser refuses it. */
static bool continue_escape(nq_text_filter *filter, unsigned char byte) {
    if (filter->escape == NQ_ESCAPE_OPENED && (byte == '[' || byte == '(')) {
        filter->escape = NQ_ESCAPE_BODY;
        return true;
    }
    const bool in_body = filter->escape == NQ_ESCAPE_BODY;
    if (in_body && byte >= '0' && byte <= '?') return true;
    filter->escape = NQ_NO_ESCAPE;
    if (in_body && nq_is_letter(byte)) return true;
    emit(filter, ESCAPE);
    return false;
}

static void put_byte(nq_text_filter *filter, unsigned char byte) {
    const unsigned char previous = filter->previous;
    filter->previous = byte;
    filter->has_latin1_space |= byte == LATIN1_NO_BREAK_SPACE && previous < 0x80;
    if (filter->escape != NQ_NO_ESCAPE && continue_escape(filter, byte)) return;
    if (filter->held_size > 0 && hold(filter, byte)) return;
    release_held(filter);
    if (byte >= 0x80 && hold(filter, byte)) return;
    if (byte == ESCAPE)
        filter->escape = NQ_ESCAPE_OPENED;

    else if (byte != '\n' || previous != '\r')
        emit(filter, byte == '\r' ? '\n' : byte);
}

static void put_bytes(nq_text_filter *filter, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) put_byte(filter, ((const unsigned char *)bytes)[i]);
}

static void put_replacement_character(nq_text_filter *filter) {
    put_bytes(filter, "\xef\xbf\xbd", 3);
}

/* Decodes what is waiting, except for an unfinished character at its end. */
static void decode(nq_text_filter *filter) {
    char *from = filter->undecoded;
    size_t *left = &filter->undecoded_size;
    for (;;) {
        char utf8[2 * sizeof filter->undecoded], *to = utf8;
        size_t room = sizeof utf8;
        const bool broken =
            iconv(filter->decoder, &from, left, &to, &room) == SIZE_MAX && errno == EILSEQ;
        put_bytes(filter, utf8, sizeof utf8 - room);
        if (!broken) break;
        put_replacement_character(filter);
        from += 2;
        *left -= 2;
    }
    memmove(filter->undecoded, from, *left);
}

static void finish(nq_text_filter *filter) {
    if (filter->undecoded_size > 0) put_replacement_character(filter);
    if (filter->escape != NQ_NO_ESCAPE) emit(filter, ESCAPE);
    release_held(filter);
}

size_t nq_text_filter_run(nq_text_filter *filter, const unsigned char *piece, size_t size,
                          unsigned char *out) {
    filter->out = out;
    if (size == 0) finish(filter);
    if (!filter->is_utf16) put_bytes(filter, piece, size);
    for (size_t i = 0; filter->is_utf16 && i < size; i++) {
        filter->undecoded[filter->undecoded_size++] = (char)piece[i];
        if (filter->undecoded_size == sizeof filter->undecoded || i + 1 == size) decode(filter);
    }
    assert((size_t)(filter->out - out) <= NQ_FILTERED_SIZE(size));
    return (size_t)(filter->out - out);
}
