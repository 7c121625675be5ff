#include "lib/base/writer.h"

#include <stdarg.h>
#include <stdio.h>

#define ONE_MORE(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7", p "8", p "9"
#define TWO_MORE(p)                                                                                \
    ONE_MORE(p "0"), ONE_MORE(p "1"), ONE_MORE(p "2"), ONE_MORE(p "3"), ONE_MORE(p "4"),           \
        ONE_MORE(p "5"), ONE_MORE(p "6"), ONE_MORE(p "7"), ONE_MORE(p "8"), ONE_MORE(p "9")
#define THREE_MORE(p)                                                                              \
    TWO_MORE(p "0"), TWO_MORE(p "1"), TWO_MORE(p "2"), TWO_MORE(p "3"), TWO_MORE(p "4"),           \
        TWO_MORE(p "5"), TWO_MORE(p "6"), TWO_MORE(p "7"), TWO_MORE(p "8"), TWO_MORE(p "9")

const char nq_four_digits[10000][4] = {
    THREE_MORE("0"), THREE_MORE("1"), THREE_MORE("2"), THREE_MORE("3"), THREE_MORE("4"),
    THREE_MORE("5"), THREE_MORE("6"), THREE_MORE("7"), THREE_MORE("8"), THREE_MORE("9")};

void nq_writer_init(nq_writer *writer, nqsat_write_fn *write, void *user) {
    writer->write = write;
    writer->user = user;
    writer->failed = false;
    writer->used = 0;
}

bool nq_writer_flush(nq_writer *writer) {
    if (writer->used > 0 && !writer->failed)
        writer->failed = !writer->write(writer->bytes, writer->used, writer->user);
    writer->used = 0;
    return !writer->failed;
}

void nq_write_bytes(nq_writer *writer, const char *bytes, size_t size) {
    while (size > 0) {
        const size_t piece = size < NQ_WRITER_CAPACITY ? size : NQ_WRITER_CAPACITY;
        memcpy(nq_writer_reserve(writer, piece), bytes, piece);
        writer->used += piece;
        bytes += piece;
        size -= piece;
    }
}

void nq_write_text(nq_writer *writer, const char *text) {
    nq_write_bytes(writer, text, strlen(text));
}

void nq_write_integer(nq_writer *writer, int value) {
    char *at = nq_writer_reserve(writer, NQ_MAX_INTEGER_LENGTH);
    nq_writer_commit(writer, nq_put_integer(at, value));
}

bool nq_write_escaped(const char *bytes, size_t size, void *writer) {
    static const char *const entities[UINT8_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = (uint8_t)bytes[i];
        const bool plain = (byte >= ' ' && byte < 0x7f) || byte == '\n' || byte == '\t';
        if (entities[byte])
            nq_write_text(writer, entities[byte]);
        else
            nq_write_char(writer, (char)(plain ? byte : '?'));
    }
    return true;
}

void nq_write_escaped_text(nq_writer *writer, const char *text) {
    nq_write_escaped(text, strlen(text), writer);
}

void nq_write_format(nq_writer *writer, const char *format, ...) {
    enum { ROOM = 4096 };
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(nq_writer_reserve(writer, ROOM), ROOM, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= ROOM) {
        writer->failed = true;
    } else {
        writer->used += (size_t)length;
    }
}
