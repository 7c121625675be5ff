#include "lib/board/square.h"

#include <stdlib.h>
#include <string.h>

int nq_square_compare(const void *a, const void *b) {
    const nq_square *left = a, *right = b;
    return left->row != right->row ? left->row - right->row : left->column - right->column;
}

/* One more than the columns need, so that 64 bits can be read from any column on. */
static size_t words_per_row(const nq_square_set *set) {
    return (size_t)set->n / 64 + 2;
}

/* Where the first listed column that is at least `column` stands, or the length of the list. */
static int first_from(const nq_set_row *row, int column) {
    int low = 0;
    for (int high = row->count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (row->columns[middle] < column) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool nq_set_row_lists(const nq_set_row *row, int column) {
    const int at = first_from(row, column);
    return at < row->count && row->columns[at] == column;
}

uint64_t nq_square_set_word(const nq_square_set *set, nq_square first) {
    if (!set->rows) return 0;
    const nq_set_row *row = &set->rows[first.row];
    if (nq_set_row_has_bits(set, row)) {
        const uint64_t *words = row->bits + first.column / 64;
        const int shift = first.column % 64;
        return shift == 0 ? words[0] : words[0] >> shift | words[1] << (64 - shift);
    }
    uint64_t word = 0;
    for (int at = first_from(row, first.column);
         at < row->count && row->columns[at] < first.column + 64; at++)
        word |= (uint64_t)1 << (row->columns[at] - first.column);
    return word;
}

static void set_bit(uint64_t *bits, int column) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes an empty row for a full one */
    bits[column / 64] |= (uint64_t)1 << column % 64;
}

static bool add_to_list(nq_set_row *row, int column) {
    int *columns = realloc(row->columns, ((size_t)row->count + 1) * sizeof *columns);
    if (!columns) return false;
    row->columns = columns;
    const int at = first_from(row, column);
    memmove(columns + at + 1, columns + at, (size_t)(row->count - at) * sizeof *columns);
    columns[at] = column;
    return true;
}

static bool add_as_bit(const nq_square_set *set, nq_set_row *row, int column) {
    if (!nq_set_row_has_bits(set, row)) {
        uint64_t *bits = calloc(words_per_row(set), sizeof *bits);
        if (!bits) return false;
        for (int i = 0; i < row->count; i++) set_bit(bits, row->columns[i]);
        free(row->columns);
        row->bits = bits;
    }
    set_bit(row->bits, column);
    return true;
}

bool nq_square_set_add(nq_square_set *set, nq_square square) {
    if (nq_square_set_has(set, square)) return true;
    if (!set->rows) set->rows = calloc((size_t)set->n, sizeof *set->rows);
    if (!set->rows) return false;
    nq_set_row *row = &set->rows[square.row];
    const bool stays_list = row->count < set->n / NQ_COLUMNS_PER_LISTED_SQUARE;
    if (!(stays_list ? add_to_list(row, square.column) : add_as_bit(set, row, square.column)))
        return false;
    row->count++;
    set->count++;
    return true;
}

void nq_square_set_free(nq_square_set *set) {
    for (int row = 0; set->rows && row < set->n; row++) free(set->rows[row].columns);
    free(set->rows);
    *set = (nq_square_set){.n = set->n};
}

/* The row's first member from `column` on, or n. */
static int next_in_row(const nq_square_set *set, const nq_set_row *row, int column) {
    if (!nq_set_row_has_bits(set, row)) {
        const int at = first_from(row, column);
        return at < row->count ? row->columns[at] : set->n;
    }
    size_t word = (size_t)column / 64;
    uint64_t members = row->bits[word] & UINT64_MAX << column % 64;
    while (!members && ++word < words_per_row(set)) members = row->bits[word];
    return members ? (int)word * 64 + __builtin_ctzll(members) : set->n;
}

bool nq_square_set_next(const nq_square_set *set, nq_square *square) {
    nq_square from = {square->row, square->column + 1};
    for (; set->rows && from.row < set->n; from = (nq_square){from.row + 1, 0}) {
        from.column = next_in_row(set, &set->rows[from.row], from.column);
        if (from.column == set->n) continue;
        *square = from;
        return true;
    }
    return false;
}
