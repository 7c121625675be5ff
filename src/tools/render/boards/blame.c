#include "tools/render/boards/blame.h"

static const char *const kind_names[] = {
    [NQ_GIVEN_QUEEN] = "queen", [NQ_GIVEN_BLOCK] = "block", [NQ_GIVEN_DIAGONAL] = "diagonal"};

static void write_heading(nq_writer *writer, const nq_blame *blame) {
    if (blame->count == 0) {
        nq_write_text(writer, "no given is to blame: the empty board has no solution\n");
    } else if (!blame->minimal) {
        nq_write_text(writer, "to blame, though some may not be needed:\n");
    } else {
        nq_write_text(writer,
                      blame->count == 1 ? "to blame:\n" : "to blame, and each is needed:\n");
    }
}

static void write_diagonal(nq_writer *writer, int n, nq_diagonal diagonal) {
    const bool starts_at_top = diagonal.number < n;
    const nq_square top =
        nq_diagonal_square(n, diagonal, starts_at_top ? 0 : diagonal.number - n + 1);
    const nq_square bottom =
        nq_diagonal_square(n, diagonal, starts_at_top ? diagonal.number : n - 1);
    nq_write_format(writer, "[%d, %d], from (%d,%d) to (%d,%d)\n", diagonal.number, diagonal.type,
                    top.row, top.column, bottom.row, bottom.column);
}

void nq_write_blame(nq_writer *writer, const char *prefix, int n, const nq_blame *blame) {
    nq_write_text(writer, prefix);
    write_heading(writer, blame);
    for (size_t i = 0; i < blame->count; i++) {
        const nq_given given = blame->givens[i];
        nq_write_format(writer, "%s  %s ", prefix, kind_names[given.kind]);
        if (given.kind == NQ_GIVEN_DIAGONAL) {
            write_diagonal(writer, n, given.diagonal);
        } else {
            nq_write_format(writer, "(%d,%d)\n", given.square.row, given.square.column);
        }
    }
}

static void write_pairs(nq_writer *writer, const nq_blame *blame, nq_given_kind kind) {
    nq_write_format(writer, ",\"%ss\":[", kind_names[kind]);
    const char *separator = "";
    for (size_t i = 0; i < blame->count; i++) {
        const nq_given given = blame->givens[i];
        if (given.kind != kind) continue;
        const bool diagonal = kind == NQ_GIVEN_DIAGONAL;
        nq_write_format(writer, "%s[%d,%d]", separator,
                        diagonal ? given.diagonal.number : given.square.row,
                        diagonal ? given.diagonal.type : given.square.column);
        separator = ",";
    }
    nq_write_char(writer, ']');
}

void nq_write_json_blame(nq_writer *writer, const nq_blame *blame) {
    nq_write_format(writer, "{\"minimal\":%s", blame->minimal ? "true" : "false");
    for (nq_given_kind kind = NQ_GIVEN_QUEEN; kind <= NQ_GIVEN_DIAGONAL; kind++)
        write_pairs(writer, blame, kind);
    nq_write_char(writer, '}');
}
