#include "io/json.h"

#include <inttypes.h>
#include <stdlib.h>

/* A byte at a time, so that Jansson takes nothing that follows the object. */
static size_t feed(void *buffer, size_t room, void *user) {
    (void)room;
    nq_json_input *input = user;
    if (++input->size > input->limit) return 0;
    const int byte =
        input->next_byte ? input->next_byte(input->user) : nq_scan_advance(input->user);
    *(unsigned char *)buffer = (unsigned char)byte;
    return byte != NQ_SCAN_END;
}

json_t *nq_read_json(nq_json_input *input, size_t flags) {
    return json_load_callback(feed, input, flags, &input->flaw);
}

static int write_piece(const char *bytes, size_t size, void *writer) {
    nq_write_bytes(writer, bytes, size);
    return 0;
}

static void write_value(json_t *value, size_t indent, nq_writer *writer) {
    const size_t style = JSON_INDENT(indent) | JSON_REAL_PRECISION(6);
    if (!value || json_dump_callback(value, write_piece, writer, style) != 0) writer->failed = true;
    nq_write_char(writer, '\n');
    json_decref(value);
}

void nq_write_json(json_t *value, nq_writer *writer) {
    write_value(value, 2, writer);
}

void nq_write_json_line(json_t *value, nq_writer *writer) {
    write_value(value, 0, writer);
}

json_t *nq_json_text(const char *text) {
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    if (!plain) return value;
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at > 0x7f) *at = '?';
    value = json_string(plain);
    free(plain);
    return value;
}

json_t *nq_json_digits(uint64_t number) {
    return json_sprintf("%" PRIu64, number);
}
