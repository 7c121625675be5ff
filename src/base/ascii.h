/* Kinds of byte. Unlike those of ctype.h, they are the same in every locale. */
#ifndef NQ_BASE_ASCII_H
#define NQ_BASE_ASCII_H

#include <stdbool.h>

static inline bool nq_is_blank(int byte) {
    return byte == ' ' || byte == '\t' || byte == '\f' || byte == '\v';
}

static inline bool nq_is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool nq_is_letter(int byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

#endif
