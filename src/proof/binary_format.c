#include "proof/binary_format.h"

#include <stdlib.h>

static bool is_text_byte(int byte) {
    return byte >= ' ' || nq_is_blank(byte) || byte == '\n' || byte == '\r' || byte == '\033';
}

bool nq_is_binary_proof(const unsigned char *start, size_t size) {
    if (size == 0 || (start[0] != 'a' && start[0] != 'd' && start[0] != 'o')) return false;
    const bool utf16 = size > 2 && start[1] == 0 && nq_is_blank(start[2]);
    if (utf16) return false;
    if (start[0] == 'a') return true;
    for (size_t i = 0; i < size; i++)
        if (!is_text_byte(start[i])) return true;
    return false;
}

/* DRAT and LRAT both start with 'a' or 'd', so the start is read both ways. */
typedef struct {
    const unsigned char *at, *end;
    bool ran_out;
    uint64_t largest; /* magnitude */
    int64_t last_id;
} trial;

static size_t reach_as_drat(const unsigned char *start, size_t size) {
    for (size_t i = 1; i < size; i++)
        if (start[i - 1] == 0 && start[i] != 'a' && start[i] != 'd') return i;
    return size;
}

/* 0 at the end. */
static int64_t next_number(trial *reading) {
    nq_binary_number number = {0};
    for (bool more = true; more && !number.overflow;) {
        reading->ran_out = reading->at == reading->end;
        if (reading->ran_out) return 0;
        more = nq_binary_number_add(&number, *reading->at++);
    }
    if (number.code >> 1 > reading->largest) reading->largest = number.code >> 1;
    return nq_binary_number_value(&number);
}

static bool fits_lrat_step(trial *reading) {
    if (*reading->at != 'a' && *reading->at != 'd') return false;
    const bool deletion = *reading->at++ == 'd';
    int64_t number = next_number(reading);
    if (deletion) {
        while (number > 0) number = next_number(reading);
        return number == 0;
    }
    if (number <= reading->last_id) return reading->ran_out;
    reading->last_id = number;
    while (number != 0) number = next_number(reading);
    do number = next_number(reading);
    while (number != 0 && llabs(number) < reading->last_id);
    return number == 0;
}

nq_proof_kind nq_binary_proof_kind(const unsigned char *start, size_t size, nq_cnf_size formula) {
    if (start[0] == 'o') return NQ_FRAT;
    trial lrat = {.at = start, .end = start + size, .last_id = (int64_t)formula.clauses};
    bool fits = true;
    while (fits && lrat.at < lrat.end) fits = fits_lrat_step(&lrat);
    const size_t lrat_reach = (size_t)(lrat.at - start), drat_reach = reach_as_drat(start, size);
    if (lrat_reach != drat_reach) return lrat_reach > drat_reach ? NQ_LRAT : NQ_DRAT;
    /* Both get as far. Numbers past the formula's variables are then most likely of clauses. */
    const bool cut_short = lrat.ran_out && size < NQ_PREVIEW_SIZE;
    return fits && !cut_short && lrat.largest > formula.variables ? NQ_LRAT : NQ_DRAT;
}
