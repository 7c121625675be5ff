#include "judge/models/natural.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BASE = 1000000000, DIGITS_PER_LIMB = 9, DOUBLINGS_AT_ONCE = 32 };

void nq_natural_free(nq_natural *number) {
    nq_release(number->budget, number->limbs);
    *number = (nq_natural){.budget = number->budget};
}

static bool reserve(nq_natural *number, size_t size) {
    uint32_t *limbs =
        nq_grow(number->budget, number->limbs, &number->capacity, size, sizeof *limbs);
    if (limbs) number->limbs = limbs;
    return limbs;
}

static bool append_carry(nq_natural *number, uint64_t carry) {
    for (; carry > 0; carry /= BASE) {
        if (!reserve(number, number->size + 1)) return false;
        number->limbs[number->size++] = (uint32_t)(carry % BASE);
    }
    return true;
}

bool nq_natural_set(nq_natural *number, uint64_t value) {
    number->size = 0;
    return append_carry(number, value);
}

bool nq_natural_add(nq_natural *sum, const nq_natural *term) {
    if (!reserve(sum, term->size)) return false;
    while (sum->size < term->size) sum->limbs[sum->size++] = 0;
    uint64_t carry = 0;
    for (size_t i = 0; i < sum->size; i++, carry /= BASE) {
        carry += sum->limbs[i] + (i < term->size ? term->limbs[i] : 0);
        sum->limbs[i] = (uint32_t)(carry % BASE);
    }
    return append_carry(sum, carry);
}

/* For a factor from 1 to 2^32. */
static bool scale(nq_natural *number, uint64_t factor) {
    uint64_t carry = 0;
    for (size_t i = 0; i < number->size; i++, carry /= BASE) {
        carry += number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)(carry % BASE);
    }
    return append_carry(number, carry);
}

bool nq_natural_multiply(nq_natural *product, const nq_natural *factor) {
    if (factor->size == 1) return scale(product, factor->limbs[0]);
    nq_natural result = {.budget = product->budget, .size = product->size + factor->size};
    if (!reserve(&result, result.size)) return false;
    memset(result.limbs, 0, result.size * sizeof *result.limbs);
    for (size_t i = 0; i < product->size; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < factor->size; j++, carry /= BASE) {
            carry += result.limbs[i + j] + (uint64_t)product->limbs[i] * factor->limbs[j];
            result.limbs[i + j] = (uint32_t)(carry % BASE);
        }
        result.limbs[i + factor->size] = (uint32_t)carry;
    }
    while (result.size > 0 && result.limbs[result.size - 1] == 0) result.size--;
    nq_natural_free(product);
    *product = result;
    return true;
}

bool nq_natural_double(nq_natural *number, uint64_t exponent) {
    for (; exponent > DOUBLINGS_AT_ONCE; exponent -= DOUBLINGS_AT_ONCE)
        if (!scale(number, (uint64_t)1 << DOUBLINGS_AT_ONCE)) return false;
    return scale(number, (uint64_t)1 << exponent);
}

char *nq_natural_digits(const nq_natural *number) {
    const size_t room = number->size * DIGITS_PER_LIMB + sizeof "0";
    char *digits = nq_allocate(number->budget, room, 1);
    if (!digits) return NULL;
    memcpy(digits, "0", sizeof "0");
    for (size_t i = number->size, used = 0; i-- > 0;) {
        used += (size_t)snprintf(digits + used, room - used, "%0*" PRIu32,
                                 used ? DIGITS_PER_LIMB : 1, number->limbs[i]);
    }
    return digits;
}
