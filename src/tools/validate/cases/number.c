#include "tools/validate/cases/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BASE = 1000000000 };

static void add_at(nq_number *sum, int place, uint64_t carry) {
    for (; carry > 0 && place < NQ_LIMBS; place++) {
        carry += sum->limbs[place];
        sum->limbs[place] = (uint32_t)(carry % BASE);
        carry /= BASE;
        if (place >= sum->size) sum->size = place + 1;
    }
    sum->overflowed |= carry > 0;
}

nq_number nq_number_of(uint64_t value) {
    nq_number number = {0};
    add_at(&number, 0, value);
    return number;
}

void nq_number_add(nq_number *sum, const nq_number *term) {
    for (int i = 0; i < term->size; i++) add_at(sum, i, term->limbs[i]);
    sum->overflowed |= term->overflowed;
}

void nq_number_multiply(nq_number *product, const nq_number *factor) {
    nq_number result = {.overflowed = product->overflowed || factor->overflowed};
    for (int i = 0; i < product->size; i++)
        for (int j = 0; j < factor->size; j++)
            add_at(&result, i + j, (uint64_t)product->limbs[i] * factor->limbs[j]);
    *product = result;
}

void nq_number_scale(nq_number *product, uint64_t factor) {
    const nq_number wide = nq_number_of(factor);
    nq_number_multiply(product, &wide);
}

void nq_number_double(nq_number *product, int times) {
    enum { AT_ONCE = 60 };
    for (; times > 0 && !product->overflowed; times -= AT_ONCE)
        nq_number_scale(product, (uint64_t)1 << (times < AT_ONCE ? times : AT_ONCE));
}

uint64_t nq_number_at_most(const nq_number *number, uint64_t most) {
    if (number->overflowed || number->size > 2) return most;
    const uint64_t value = (uint64_t)number->limbs[1] * BASE + number->limbs[0];
    return value < most ? value : most;
}

nq_digits nq_number_digits(const nq_number *number) {
    nq_digits digits = {"0"};
    size_t used = 0;
    for (int i = number->size - 1; i >= 0; i--) {
        used += (size_t)snprintf(digits.text + used, sizeof digits.text - used, "%0*" PRIu32,
                                 used ? NQ_LIMB_DIGITS : 1, number->limbs[i]);
    }
    return digits;
}

bool nq_number_parse(const char *text, nq_number *out) {
    *out = (nq_number){0};
    if (!*text || text[strspn(text, "0123456789")]) return false;
    for (; *text && !out->overflowed; text++) {
        nq_number_scale(out, 10);
        add_at(out, 0, (uint64_t)(*text - '0'));
    }
    return !out->overflowed;
}
