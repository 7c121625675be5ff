/* Binary proofs: how they write numbers, and how their kinds are told apart. A wrong guess can make
 * a good proof fail, but never a bad one pass. */
#ifndef NQ_PROOF_BINARY_FORMAT_H
#define NQ_PROOF_BINARY_FORMAT_H

#include "proof/proof.h"

/* Twice the magnitude, plus one if negative, in groups of 7 bits from the lowest. */
typedef struct {
    uint64_t code;
    unsigned shift;
    bool overflow; /* add no more bytes */
} nq_binary_number;

/* Returns whether another byte follows. */
static inline bool nq_binary_number_add(nq_binary_number *number, unsigned byte) {
    number->overflow = number->shift == 63 && byte > 1;
    number->code |= (uint64_t)(byte & 0x7f) << number->shift;
    number->shift += 7;
    return byte & 0x80;
}

static inline int64_t nq_binary_number_value(const nq_binary_number *number) {
    const int64_t magnitude = (int64_t)(number->code >> 1);
    return number->code & 1 ? -magnitude : magnitude;
}

/* Both take what nq_scanner_preview gives. */
bool nq_is_binary_proof(const unsigned char *start, size_t size);
nq_proof_kind nq_binary_proof_kind(const unsigned char *start, size_t size, nq_cnf_size formula);

#endif
