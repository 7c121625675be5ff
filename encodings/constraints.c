#include "encodings/constraints.h"

static bool needs_queen(nq_family family) {
    return family == NQ_ROWS || family == NQ_COLUMNS;
}

static size_t variables_on(const nq_grid *grid, nq_line line, int *variables) {
    size_t size = 0;
    for (int place = 0; place < grid->side; place++) {
        nq_square square = {line.index, nq_grid_column(grid, place)};
        if (line.family != NQ_ROWS) {
            square.row = nq_grid_row(grid, place);
            square.column = nq_line_crossing(grid->problem, line, square.row);
        }
        variables[size] = nq_grid_variable(grid, square);
        size += variables[size] != 0;
    }
    return size;
}

/* For the whole board, where a variable names its square. */
static void describe(const nqsat_problem *problem, nq_line line, const int *variables, size_t size,
                     const char *rule, nq_sink *sink) {
    static const char *const names[] = {"row", "column", "diagonal", "antidiagonal"};
    const int n = problem->n;
    nq_text text = {""};
    if (needs_queen(line.family)) {
        nq_text_append(&text, "%s %d", names[line.family], line.index);
    } else {
        const nq_square first = {(variables[0] - 1) / n, (variables[0] - 1) % n};
        const nq_square last = {(variables[size - 1] - 1) / n, (variables[size - 1] - 1) % n};
        const int rightwards = line.family == NQ_DIAGONALS ? 1 : -1;
        const bool wraps = last.column - first.column != rightwards * (last.row - first.row);
        nq_text_append(&text, "%s from (%d,%d)%s to (%d,%d)", names[line.family], first.row,
                       first.column, wraps ? " around the edge" : "", last.row, last.column);
    }
    nq_text_append(&text, ": %s one queen", rule);
    sink->comment(sink, text.text);
}

static void constrain(const nq_grid *grid, const nq_encoding *encoding, nq_line line,
                      const int *variables, size_t size, nq_sink *sink) {
    if (needs_queen(line.family)) {
        if (sink->comment) describe(grid->problem, line, variables, size, "at least", sink);
        nq_sink_clause(sink, variables, size);
    }
    if (size < 2) return;
    if (sink->comment) describe(grid->problem, line, variables, size, "at most", sink);
    if (encoding->amo) {
        encoding->amo->at_most_one(sink, variables, size, encoding->preserve_count);
    } else {
        nq_sink_at_most_one(sink, variables, size);
    }
}

static void encode_line(const nq_grid *grid, const nq_encoding *encoding, nq_line line,
                        nq_sink *sink) {
    int variables[NQSAT_MAX_N];
    const size_t size = variables_on(grid, line, variables);
    constrain(grid, encoding, line, variables, size, sink);
}

/* Lines of one length make equally many clauses, so a piece of the first row stands for them. */
static void count_whole_family(const nq_grid *grid, const nq_encoding *encoding, nq_family family,
                               nq_sink *sink) {
    int variables[NQSAT_MAX_N];
    const size_t n = variables_on(grid, (nq_line){NQ_ROWS, 0}, variables);
    const bool even = nq_family_is_even(grid->problem, family);
    for (size_t size = even ? n : 1; size <= n && !sink->stopped; size++) {
        const nq_cnf_size before = sink->size;
        constrain(grid, encoding, (nq_line){family, 0}, variables, size, sink);
        nq_sink_count_again(sink, before, even ? n - 1 : size < n);
    }
}

void nq_encode_family(const nq_grid *grid, const nq_encoding *encoding, nq_family family,
                      nq_sink *sink) {
    if (nq_sink_only_counts(sink) && nq_grid_is_whole(grid)) {
        count_whole_family(grid, encoding, family, sink);
        return;
    }
    const int count = needs_queen(family) ? grid->side : nq_family_size(grid->problem, family);
    for (int i = 0; i < count && !sink->stopped; i++) {
        nq_line line = {family, i};
        if (family == NQ_ROWS) line.index = nq_grid_row(grid, i);
        if (family == NQ_COLUMNS) line.index = nq_grid_column(grid, i);
        encode_line(grid, encoding, line, sink);
    }
}

static void encode_moves_from(const nq_grid *grid, nq_square square, nq_sink *sink) {
    const int from = nq_grid_variable(grid, square);
    for (size_t i = 0; from && i < NQ_LENGTH(nq_knight_moves); i++) {
        const nq_square move = nq_knight_moves[i];
        const int to =
            nq_grid_variable(grid, (nq_square){square.row + move.row, square.column + move.column});
        if (to) nq_sink_binary(sink, -from, -to);
    }
}

void nq_encode_knight_moves(const nq_grid *grid, nq_sink *sink) {
    if (nq_sink_only_counts(sink) && nq_grid_is_whole(grid)) {
        const uint64_t n = (uint64_t)grid->side;
        nq_sink_count_binaries(sink, n > 2 ? NQ_LENGTH(nq_knight_moves) * (n - 1) * (n - 2) : 0);
        return;
    }
    if (sink->comment) sink->comment(sink, "no two queens a knight's move apart");
    for (int i = 0; i < grid->side && !sink->stopped; i++)
        for (int j = 0; j < grid->side; j++)
            encode_moves_from(grid, (nq_square){nq_grid_row(grid, i), nq_grid_column(grid, j)},
                              sink);
}

void nq_encode_blocking_clause(const nq_grid *grid, const int *columns, nq_sink *sink) {
    int literals[NQSAT_MAX_N];
    for (int place = 0; place < grid->side; place++) {
        const int row = nq_grid_row(grid, place);
        literals[place] = -nq_grid_variable(grid, (nq_square){row, columns[row]});
    }
    nq_sink_clause(sink, literals, (size_t)grid->side);
}
