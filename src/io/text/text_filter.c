#include "io/text/text_filter.h"

#include "lib/base/text.h"

#include <string.h>

enum { ESCAPE = 0x1b, LATIN1_NO_BREAK_SPACE = 0xa0, BROKEN_CHARACTER = 0xfffd };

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

nq_text_filter nq_text_filter_for(const unsigned char *start, size_t size) {
    nq_text_filter filter = {.encoding = NQ_UTF8};
    if (size < 2) return filter;
    if ((start[0] == 0xff && start[1] == 0xfe) || (start[0] && !start[1]))
        filter.encoding = NQ_UTF16_LE;
    if ((start[0] == 0xfe && start[1] == 0xff) || (!start[0] && start[1]))
        filter.encoding = NQ_UTF16_BE;
    return filter;
}

bool nq_text_filter_skips(nq_text_filter *filter, const unsigned char *piece, size_t size) {
    if (size == 0 || filter->encoding != NQ_UTF8 || filter->escape != NQ_NO_ESCAPE ||
        filter->held_size > 0 || filter->previous == '\r')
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
    if (filter->escape != NQ_NO_ESCAPE && continue_escape(filter, byte)) return;
    if (filter->held_size > 0 && hold(filter, byte)) return;
    release_held(filter);
    if (byte >= 0x80 && hold(filter, byte)) return;
    if (byte == ESCAPE)
        filter->escape = NQ_ESCAPE_OPENED;
    else if (byte == LATIN1_NO_BREAK_SPACE && previous < 0x80)
        emit(filter, ' ');
    else if (byte != '\n' || previous != '\r')
        emit(filter, byte == '\r' ? '\n' : byte);
}

static void put_character(nq_text_filter *filter, uint32_t code) {
    static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    put_byte(filter, (unsigned char)(lead[tail] | code >> 6 * tail));
    while (tail-- > 0) put_byte(filter, (unsigned char)(0x80 | (code >> 6 * tail & 0x3f)));
}

static void put_unit(nq_text_filter *filter, uint32_t unit) {
    const uint32_t first = filter->surrogate;
    const bool is_second = (unit & 0xfc00) == 0xdc00;
    filter->surrogate = (unit & 0xfc00) == 0xd800 ? unit : 0;
    if (first && is_second) {
        put_character(filter, 0x10000 + ((first & 0x3ff) << 10) + (unit & 0x3ff));
        return;
    }
    if (first || is_second) put_character(filter, BROKEN_CHARACTER);
    if (!filter->surrogate && !is_second) put_character(filter, unit);
}

static void put_half_unit(nq_text_filter *filter, unsigned char byte) {
    filter->has_half = !filter->has_half;
    if (filter->has_half)
        filter->half = byte;
    else if (filter->encoding == NQ_UTF16_LE)
        put_unit(filter, (uint32_t)byte << 8 | filter->half);
    else
        put_unit(filter, (uint32_t)filter->half << 8 | byte);
}

static void finish(nq_text_filter *filter) {
    if (filter->has_half || filter->surrogate) put_character(filter, BROKEN_CHARACTER);
    if (filter->escape != NQ_NO_ESCAPE) emit(filter, ESCAPE);
    release_held(filter);
}

size_t nq_text_filter_run(nq_text_filter *filter, const unsigned char *piece, size_t size,
                          unsigned char *out) {
    filter->out = out;
    if (size == 0) finish(filter);
    for (size_t i = 0; i < size; i++) {
        if (filter->encoding == NQ_UTF8)
            put_byte(filter, piece[i]);
        else
            put_half_unit(filter, piece[i]);
    }
    return (size_t)(filter->out - out);
}
