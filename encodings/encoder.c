#include "encodings/encoder.h"

#include "encodings/symmetry_breaking.h"

enum { LARGEST_PAIRWISE_DUMP = 100 };

void nq_encode_grid(const nq_grid *grid, const nq_encoding *encoding, nq_sink *sink) {
    sink->size.variables = (uint64_t)grid->variable_count;
    for (nq_family family = NQ_ROWS; family <= NQ_ANTIDIAGONALS; family++)
        nq_encode_family(grid, encoding, family, sink);
    if (nq_encoded_rules_of(grid->problem->rules).knight_moves) nq_encode_knight_moves(grid, sink);
}

static void fix_squares(const nq_square_set *squares, int sign, const char *what, nq_sink *sink) {
    if (sink->comment && squares->count > 0) sink->comment(sink, what);
    nq_square square = NQ_BEFORE_FIRST_SQUARE;
    while (!sink->stopped && nq_square_set_next(squares, &square))
        nq_sink_unit(sink, sign * nq_square_variable(squares->n, square));
}

void nq_encode_problem(const nqsat_problem *problem, const nq_encoding *encoding, nq_sink *sink) {
    const nq_grid grid = nq_whole_grid(problem);
    nq_encode_grid(&grid, encoding, sink);
    fix_squares(&problem->queens, +1, "the given queens", sink);
    fix_squares(&problem->blocks, -1, "the blocked squares", sink);
    if (encoding->unique) nq_break_symmetries(problem, sink);
}

static void ignore_constraint(nq_sink *sink, const int *literals, size_t size) {
    (void)sink;
    (void)literals;
    (void)size;
}

nq_cnf_size nq_measure_problem(const nqsat_problem *problem, const nq_encoding *encoding) {
    nq_sink counter = {.at_most_one = ignore_constraint};
    nq_encode_problem(problem, encoding, &counter);
    return counter.size;
}

const nq_amo *nq_amo_for_dump(int n) {
    return nq_amo_named(n <= LARGEST_PAIRWISE_DUMP ? "pairwise" : "product");
}

bool nq_preserves_count(const nq_encoding *encoding) {
    return !encoding->amo || encoding->amo->always_preserves_count || encoding->preserve_count;
}
