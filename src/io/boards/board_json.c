#include "io/boards/board_json.h"

#include "io/json.h"
#include "lib/base/text.h"
#include "lib/base/value.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* Jansson holds a whole object in memory. The largest board fits, also when it is indented. */
#define MAX_OBJECT_SIZE (16 * NQ_MEGABYTE)

#define FAIL(self, ...) NQ_LINE_FAIL((self)->lines, (self)->error, __VA_ARGS__)

typedef struct {
    nq_assembly *assembly;
    const char *at;

    nqsat_status status;
} feeder;

bool nq_starts_json_object(const char *text) {
    if (!nq_take_word(&text, "{")) return false;
    text = nq_after_blanks(text);
    if (!*text || *text == '}') return true;
    /* Another program's object, all on one line, is read as any numbers with punctuation are. */
    return *text == '"' &&
           (!strchr(text, '}') || strstr(text, "\"columns\"") || strstr(text, "\"status\"") ||
            strstr(text, "\"complete\"") || (strstr(text, "\"count\"") && !strchr(text, '[')));
}

static int next_byte(void *user) {
    feeder *self = user;
    nq_lines *lines = self->assembly->lines;
    if (self->status != NQSAT_OK || lines->at_end) return NQ_SCAN_END;
    if (*self->at) return (unsigned char)*self->at++;
    self->status = nq_lines_next(lines, self->assembly->error);
    self->at = self->status == NQSAT_OK ? lines->text : "";
    return '\n';
}

static nqsat_status read_columns(nq_assembly *self, const json_t *columns) {
    if (!json_is_array(columns)) return FAIL(self, "\"columns\" must be a list of numbers");
    NQ_TRY(nq_assembly_size(self, json_array_size(columns), "column"));
    for (int row = 0; row < self->listing->n; row++) {
        const json_t *entry = json_array_get(columns, (size_t)row);
        const json_int_t column = json_integer_value(entry);
        if (!json_is_integer(entry) || column < -INT_MAX || column > INT_MAX)
            return FAIL(self, "the column of row %d is not an integer of 32 bits", row);
        NQ_TRY(nq_assembly_add(self, row, (int)column));
    }
    return nq_assembly_deliver(self, NQ_AS_COLUMNS);
}

static nqsat_status read_status(nq_assembly *self, const json_t *status) {
    const char *word = json_is_string(status) ? json_string_value(status) : "";
    if (strcasecmp(word, "sat") == 0) {
        self->listing->summary.status = NQSAT_SAT;
    } else if (strcasecmp(word, "unsat") == 0) {
        self->listing->summary.status = NQSAT_UNSAT;
    } else if (strcasecmp(word, "unknown") != 0) {
        return FAIL(self, "\"status\" must be \"sat\", \"unsat\" or \"unknown\"");
    }
    return NQSAT_OK;
}

/* A string of digits, or a JSON integer. */
static nqsat_status read_whole(nq_assembly *self, const json_t *value, const char *what,
                               uint64_t most, uint64_t *out) {
    nq_text number = {""};
    if (json_is_integer(value))
        nq_text_append(&number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    const char *text = json_is_string(value) ? json_string_value(value) : number.text;
    if (!*text) return FAIL(self, "%s must be a whole number", what);
    nqsat_error cause;
    if (nq_parse_whole(text, what, 0, most, out, &cause) == NQSAT_OK) return NQSAT_OK;
    return FAIL(self, "%s", cause.message);
}

static nqsat_status read_summary(nq_assembly *self, const json_t *object, uint64_t line) {
    nq_boards_read *listing = self->listing;
    const json_t *status = json_object_get(object, "status");
    const json_t *count = json_object_get(object, "count");
    const json_t *complete = json_object_get(object, "complete");
    if (listing->summary.line) {
        return FAIL(self, "a second summary, after line %" PRIu64 "; check one run at a time",
                    listing->summary.line);
    }
    if (complete && !json_is_boolean(complete))
        return FAIL(self, "\"complete\" must be true or false");
    listing->summary.line = line;
    listing->summary.complete = json_is_true(complete);
    listing->summary.has_count = count != NULL;
    if (count) NQ_TRY(read_whole(self, count, "\"count\"", UINT64_MAX, &listing->summary.count));
    return status ? read_status(self, status) : NQSAT_OK;
}

static nqsat_status read_object(nq_assembly *self, const json_t *object, uint64_t line) {
    const json_t *size = json_object_get(object, "n");
    const json_t *columns = json_object_get(object, "columns");
    const bool summary = json_object_get(object, "status") || json_object_get(object, "count") ||
                         json_object_get(object, "complete");
    if (!columns && !summary)
        return FAIL(self, "this object has neither \"columns\" nor a summary's \"status\"");
    if (size) {
        uint64_t n = 0;
        NQ_TRY(read_whole(self, size, "\"n\"", NQSAT_MAX_LARGE_N, &n));
        NQ_TRY(nq_assembly_size(self, (size_t)n, "row"));
    }
    if (columns) {
        self->board_line = line;
        NQ_TRY(read_columns(self, columns));
    }
    return summary ? read_summary(self, object, line) : NQSAT_OK;
}

static nqsat_status read_next_object(feeder *input) {
    nq_assembly *self = input->assembly;
    const uint64_t line = self->lines->number;
    nq_json_input json = {next_byte, input, .limit = MAX_OBJECT_SIZE};
    json_t *object = nq_read_json(&json, NQ_JSON_NEXT_OBJECT);
    nqsat_status status = input->status;
    if (json.size > json.limit)
        status = FAIL(self, "a JSON object is longer than the limit of 16 MB");
    if (status == NQSAT_OK) {
        status = object ? read_object(self, object, line)
                        : FAIL(self, "broken JSON: %s", nq_quote(json.flaw.text).text);
    }
    json_decref(object);
    return status;
}

nqsat_status nq_read_json_objects(nq_assembly *assembly) {
    feeder input = {.assembly = assembly, .at = assembly->lines->text};
    do {
        NQ_TRY(read_next_object(&input));
        nq_take_word(&input.at, ",");
    } while (*nq_after_blanks(input.at));
    return NQSAT_OK;
}
