#include "io/answers/count_text.h"

#include <string.h>

enum { MAX_EXPONENT = 1000000 };

static size_t digit_run(const char *at) {
    return strspn(at, "0123456789");
}

/* Makes a whole number of the first `whole` of `size` digits; false if a fraction is left. */
static bool cut_at_point(char *digits, size_t size, size_t whole) {
    for (size_t i = whole; i < size; i++)
        if (digits[i] != '0') return false;
    for (size_t i = size; i < whole; i++) digits[i] = '0';
    digits[whole] = '\0';
    size_t zeros = 0;
    while (zeros + 1 < whole && digits[zeros] == '0') zeros++;
    memmove(digits, digits + zeros, whole - zeros + 1);
    return true;
}

nqsat_status nq_take_count(const nq_lines *lines, const char **at, char **digits,
                           nqsat_error *error) {
    const char *start = nq_after_blanks(*at);
    const size_t whole_size = digit_run(start);
    if (whole_size == 0) return NQ_LINE_EXPECTED(lines, start, "a count", error);
    const char *fraction = start + whole_size + (start[whole_size] == '.');
    const size_t fraction_size = digit_run(fraction);
    *at = fraction + fraction_size;
    int exponent = 0;
    if (**at == 'e' || **at == 'E') {
        ++*at;
        NQ_TRY(nq_take_integer(lines, at, "an exponent", 0, MAX_EXPONENT, &exponent, error));
    }
    if (strncmp(*at, "/1", 2) == 0 && !nq_is_digit((*at)[2])) *at += 2;
    char *text = nq_allocate(lines->budget, whole_size + fraction_size + (size_t)exponent + 1, 1);
    if (!text) return NQ_OUT_OF_MEMORY(error);
    memcpy(text, start, whole_size);
    memcpy(text + whole_size, fraction, fraction_size);
    if (!cut_at_point(text, whole_size + fraction_size, whole_size + (size_t)exponent)) {
        nq_release(lines->budget, text);
        return NQ_LINE_EXPECTED(lines, start, "a whole number as the count", error);
    }
    *digits = text;
    return NQSAT_OK;
}

int nq_compare_counts(const char *a, const char *b) {
    if (strlen(a) != strlen(b)) return strlen(a) < strlen(b) ? -1 : 1;
    return strcmp(a, b);
}
