/* A 64-bit digest (FNV-1a: Fowler, Noll and Vo) that is the same on every machine. It shows damage
 * and mix-ups, not forgery. Stored files hold digests, so it must never change. */
#ifndef NQ_BASE_DIGEST_H
#define NQ_BASE_DIGEST_H

#include <stdint.h>

#define NQ_EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)

static inline uint64_t nq_digest_byte(uint64_t digest, uint8_t byte) {
    return (digest ^ byte) * UINT64_C(0x100000001b3);
}

/* Eight bytes, the lowest first. */
static inline uint64_t nq_digest_number(uint64_t digest, uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8)
        digest = nq_digest_byte(digest, (uint8_t)(number >> shift));
    return digest;
}

static inline uint64_t nq_digest_text(uint64_t digest, const char *text) {
    for (; *text; text++) digest = nq_digest_byte(digest, (uint8_t)*text);
    return digest;
}

#endif
