#include "tools/check_encoding/numbering.h"

#include "lib/base/value.h"

#include <limits.h>
#include <string.h>

/* Moves past an int and the byte that must follow it. */
static bool take_field(const char **at, char end, int *out) {
    *at += strspn(*at, " ");
    const bool negative = **at == '-';
    *at += negative;
    uint64_t value = 0;
    if (!nq_take_digits(at, &value) || value > INT_MAX) return false;
    *out = negative ? -(int)value : (int)value;
    *at += strspn(*at, " ");
    return *(*at)++ == end;
}

nqsat_status nq_parse_numbering(const char *text, int n, nq_numbering *out, nqsat_error *error) {
    const char *at = text;
    if (!take_field(&at, ',', &out->first) || !take_field(&at, ',', &out->row_step) ||
        !take_field(&at, '\0', &out->column_step)) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "--squares takes FIRST,ROW_STEP,COLUMN_STEP, such as 1,%d,1, not %s", n,
                       nq_quote(text).text);
    }
    if (!nq_numbering_in_range(*out, n)) {
        return NQ_FAIL(error, NQSAT_BAD_INPUT,
                       "--squares %s leaves the variables of DIMACS, which go from 1 to %d", text,
                       INT_MAX);
    }
    nq_square pair[2];
    if (!nq_find_collision(*out, n, pair)) return NQSAT_OK;
    return NQ_FAIL(error, NQSAT_BAD_INPUT, "--squares %s gives (%d,%d) and (%d,%d) one variable",
                   text, pair[0].row, pair[0].column, pair[1].row, pair[1].column);
}

bool nq_numbering_in_range(nq_numbering numbering, int n) {
    for (int corner = 0; corner < 4; corner++) {
        const nq_square square = {corner / 2 * (n - 1), corner % 2 * (n - 1)};
        const int64_t number = nq_number_of(numbering, square);
        if (number < 1 || number > INT_MAX) return false;
    }
    return true;
}

bool nq_find_collision(nq_numbering numbering, int n, nq_square pair[2]) {
    for (int down = 0; down < n; down++) {
        for (int across = down ? 1 - n : 1; across < n; across++) {
            pair[0] = (nq_square){0, across < 0 ? -across : 0};
            pair[1] = (nq_square){down, pair[0].column + across};
            if (nq_number_of(numbering, pair[0]) == nq_number_of(numbering, pair[1])) return true;
        }
    }
    return false;
}

static void append_term(nq_text *text, int factor, char name) {
    nq_text_append(text, " %c ", factor < 0 ? '-' : '+');
    if (abs(factor) != 1) nq_text_append(text, "%d", abs(factor));
    nq_text_append(text, "%c", name);
}

nq_text nq_numbering_text(nq_numbering numbering) {
    nq_text text = nq_format_text("%d", numbering.first);
    append_term(&text, numbering.row_step, 'r');
    append_term(&text, numbering.column_step, 'c');
    return text;
}

nq_text nq_square_text(int n, int index) {
    return nq_format_text("(%d,%d)", index / n, index % n);
}

nqsat_status nq_apply_numbering(const nqsat_problem *problem, const nq_given_cnf *cnf,
                                nq_numbering numbering, nq_numbered_cnf *out) {
    const int n = problem->n, squares = n * n, room = nq_given_variables(cnf) + squares + 1;
    nq_budget *budget = cnf->formula.budget;
    *out = (nq_numbered_cnf){problem,
                             cnf,
                             numbering,
                             nq_given_variables(cnf),
                             .variable_of = nq_allocate(budget, (size_t)squares, sizeof(int)),
                             .square_of = nq_allocate(budget, (size_t)room, sizeof(int))};
    if (!out->variable_of || !out->square_of) return NQSAT_NO_MEMORY;
    for (int variable = 0; variable < room; variable++) out->square_of[variable] = NQ_HELPER;
    for (int square = 0; square < squares; square++) {
        const int index =
            nq_variable_find(&cnf->map, (int)nq_number_of(numbering, nq_square_at(n, square)));
        const int variable = index == NQ_NO_INDEX ? ++out->variables : index + 1;
        out->variable_of[square] = variable;
        out->square_of[variable] = square;
    }
    return NQSAT_OK;
}

void nq_numbered_cnf_free(nq_numbered_cnf *numbered) {
    nq_release(numbered->cnf->formula.budget, numbered->variable_of);
    nq_release(numbered->cnf->formula.budget, numbered->square_of);
}
