#include "board/square.h"

#include <stdlib.h>

static size_t word_count(const nq_square_set *set) {
    return (size_t)set->n * (size_t)set->n / 64 + 1;
}

bool nq_square_set_add(nq_square_set *set, nq_square square) {
    if (!set->bits) set->bits = calloc(word_count(set), sizeof *set->bits);
    if (!set->bits) return false;
    const size_t index = nq_square_index(set->n, square);
    set->count += !nq_square_set_has(set, square);
    set->bits[index / 64] |= (uint64_t)1 << index % 64;
    return true;
}

void nq_square_set_free(nq_square_set *set) {
    free(set->bits);
    *set = (nq_square_set){.n = set->n};
}

bool nq_square_set_next(const nq_square_set *set, nq_square *square) {
    if (!set->bits) return false;
    const size_t from = nq_square_index(set->n, (nq_square){square->row, square->column + 1});
    size_t word = from / 64;
    uint64_t members = set->bits[word] & UINT64_MAX << from % 64;
    while (!members) {
        if (++word == word_count(set)) return false;
        members = set->bits[word];
    }
    const int index = (int)word * 64 + __builtin_ctzll(members);
    *square = (nq_square){index / set->n, index % set->n};
    return true;
}
