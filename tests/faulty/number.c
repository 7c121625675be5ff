#include "number.h"

#include "faults.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { GROUP_DIGITS = 9, BASE = 1000000000 };

static int group_at(const number *value, int position) {
    return position < value->size ? value->items[position] : 0;
}

static void scale(number *value, int64_t factor) {
    int64_t carry = 0;
    for (int i = 0; i < value->size; i++) {
        carry += value->items[i] * factor;
        value->items[i] = (int)(carry % BASE);
        carry /= BASE;
    }
    for (; carry > 0; carry /= BASE) push(value, (int)(carry % BASE));
}

number power_of_two(int exponent) {
    number power = {0};
    push(&power, 1);
    for (; exponent > 32; exponent -= 32) scale(&power, INT64_C(1) << 32);
    scale(&power, INT64_C(1) << exponent);
    return power;
}

void add_to(number *sum, number operand) {
    number result = {0};
    for (int i = 0, carry = 0; i < sum->size || i < operand.size || carry > 0; i++) {
        carry += group_at(sum, i) + group_at(&operand, i);
        push(&result, carry % BASE);
        carry /= BASE;
    }
    free(operand.items);
    free(sum->items);
    *sum = result;
}

void multiply_by(number *product, number operand) {
    const int size = product->size + operand.size;
    number result = {allocate_zeros(size, sizeof(int)), size, size};
    for (int i = 0; i < product->size; i++) {
        int64_t carry = 0;
        for (int j = 0; j <= operand.size; j++) {
            carry += result.items[i + j] + (int64_t)product->items[i] * group_at(&operand, j);
            result.items[i + j] = (int)(carry % BASE);
            carry /= BASE;
        }
    }
    while (result.size > 0 && result.items[result.size - 1] == 0) result.size--;
    free(operand.items);
    free(product->items);
    *product = result;
}

static uint64_t lowest_64_bits(const number *value) {
    uint64_t bits = 0;
    for (int i = value->size - 1; i >= 0; i--) bits = bits * BASE + (uint64_t)value->items[i];
    return bits;
}

void print_number(const number *value) {
    char *text = allocate_zeros(value->size + 1, GROUP_DIGITS), *end = text;
    *text = '0';
    for (int i = value->size - 1; i >= 0; i--) {
        const bool padded = end != text && !faulty(COUNT_UNPADDED);
        end += sprintf(end, "%0*d", padded ? GROUP_DIGITS : 1, value->items[i]);
    }
    if (faulty(COUNT_ROUNDED) && end - text > 17) memset(text + 17, '0', (size_t)(end - text - 17));
    if (faulty(COUNT_32_BITS)) sprintf(text, "%" PRIu32, (uint32_t)lowest_64_bits(value));
    if (faulty(COUNT_64_BITS)) sprintf(text, "%" PRIu64, lowest_64_bits(value));
    fputs(text, stdout);
    free(text);
}
