#include "lib/cnf/text_sink.h"

#include "lib/base/text.h"

#include <inttypes.h>
#include <stdlib.h>

static nq_writer *writer_of(nq_sink *sink) {
    return ((nq_text_sink *)sink)->writer;
}

const char *nq_spelling_name(size_t index) {
    static const char *const names[] = {"both", "show", "ind"};
    return index < NQ_LENGTH(names) ? names[index] : NULL;
}

void nq_write_dimacs_header(nq_writer *writer, nq_cnf_size size) {
    nq_write_format(writer, "p cnf %" PRIu64 " %" PRIu64 "\n", size.variables, size.clauses);
}

void nq_write_clause(nq_writer *writer, const int *literals, size_t size) {
    enum { ROOM = NQ_MAX_INTEGER_LENGTH + sizeof " 0\n" };
    char *end = nq_writer_reserve(writer, ROOM);
    const char *const last_start = writer->bytes + NQ_WRITER_CAPACITY - ROOM;
    for (size_t i = 0; i < size; i++) {
        if (end > last_start) {
            nq_writer_commit(writer, end);
            end = nq_writer_reserve(writer, ROOM);
        }
        end = nq_put_integer(end, literals[i]);
        *end++ = ' ';
    }
    *end++ = '0';
    *end++ = '\n';
    nq_writer_commit(writer, end);
}

static void dimacs_clause(nq_sink *sink, const int *literals, size_t size) {
    nq_write_clause(writer_of(sink), literals, size);
    sink->stopped = writer_of(sink)->failed;
}

/* Most of a pairwise dump. The first literal is spelled once for all its clauses. */
static void dimacs_exclusions(nq_sink *sink, const int *literals, size_t size) {
    char first[16] = "";
    char *const first_end = nq_put_integer(first, -literals[0]);
    *first_end = ' ';
    const ptrdiff_t length = first_end + 1 - first;
    nq_writer *writer = writer_of(sink);
    for (size_t i = 1; i < size; i++) {
        char *at = nq_writer_reserve(writer, 2 * sizeof first);
        memcpy(at, first, sizeof first);
        at = nq_put_integer(at + length, -literals[i]);
        memcpy(at, " 0\n", sizeof " 0\n");
        nq_writer_commit(writer, at + 3);
    }
    sink->stopped = writer->failed;
}

static void dimacs_comment(nq_sink *sink, const char *text) {
    nq_write_format(writer_of(sink), "c %s\n", text);
}

nq_text_sink nq_dimacs_sink(nq_writer *writer, bool comments) {
    return (nq_text_sink){{.clause = dimacs_clause,
                           .first_excludes_rest = dimacs_exclusions,
                           .comment = comments ? dimacs_comment : NULL},
                          writer};
}

/* Writes sign * (sum of the literals) >= bound. OPB has no negation, so not x is 1 - x. */
static void opb_constraint(nq_sink *sink, const int *literals, size_t size, int sign, int bound) {
    nq_writer *writer = writer_of(sink);
    for (size_t i = 0; i < size; i++) {
        nq_write_text(writer, (literals[i] > 0) == (sign > 0) ? "+1 x" : "-1 x");
        nq_write_integer(writer, abs(literals[i]));
        nq_write_char(writer, ' ');
        if (literals[i] < 0) bound -= sign;
    }
    nq_write_text(writer, ">= ");
    nq_write_integer(writer, bound);
    nq_write_text(writer, " ;\n");
    sink->stopped = writer->failed;
}

static void opb_clause(nq_sink *sink, const int *literals, size_t size) {
    opb_constraint(sink, literals, size, +1, 1);
}

static void opb_at_most_one(nq_sink *sink, const int *literals, size_t size) {
    opb_constraint(sink, literals, size, -1, -1);
}

static void opb_comment(nq_sink *sink, const char *text) {
    nq_write_format(writer_of(sink), "* %s\n", text);
}

nq_text_sink nq_opb_sink(nq_writer *writer, bool comments) {
    return (nq_text_sink){{.clause = opb_clause,
                           .at_most_one = opb_at_most_one,
                           .comment = comments ? opb_comment : NULL},
                          writer};
}
