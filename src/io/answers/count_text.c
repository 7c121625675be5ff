#include "io/answers/count_text.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_DIGITS = 150 };

static size_t digit_run(const char *at) {
    return strspn(at, "0123456789");
}

/* Multiplies by a power of ten. Returns false if that would leave a fraction. */
static bool shift_point(mpz_t count, long places) {
    mpz_t power, fraction;
    mpz_inits(power, fraction, NULL);
    mpz_ui_pow_ui(power, 10, (unsigned long)labs(places));
    if (places >= 0) mpz_mul(count, count, power);
    if (places < 0) mpz_tdiv_qr(count, fraction, count, power);
    const bool is_whole = mpz_sgn(fraction) == 0;
    mpz_clears(power, fraction, NULL);
    return is_whole;
}

nqsat_status nq_take_count(const nq_lines *lines, const char **at, mpz_t count,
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
        NQ_TRY(nq_take_integer(lines, at, "an exponent", 0, INT32_MAX, &exponent, error));
    }
    if (strncmp(*at, "/1", 2) == 0 && !nq_is_digit((*at)[2])) *at += 2;
    if (whole_size + (size_t)exponent > NQ_MOST_COUNT_DIGITS ||
        fraction_size > NQ_MOST_COUNT_DIGITS) {
        return NQ_LINE_FAIL(lines, error, "the count is longer than the limit of %d digits",
                            NQ_MOST_COUNT_DIGITS);
    }
    char *digits = calloc(whole_size + fraction_size + 1, 1);
    if (!digits) return NQ_OUT_OF_MEMORY(error);
    memcpy(digits, start, whole_size);
    memcpy(digits + whole_size, fraction, fraction_size);
    mpz_set_str(count, digits, 10);
    free(digits);
    if (shift_point(count, exponent - (long)fraction_size)) return NQSAT_OK;
    return NQ_LINE_EXPECTED(lines, start, "a whole number as the count", error);
}

nq_text nq_count_text(const mpz_t count) {
    nq_text text = {""};
    const int length = gmp_snprintf(text.text, SHOWN_DIGITS + 1, "%Zd", count);
    if (length > SHOWN_DIGITS) nq_text_append(&text, "... (%d digits)", length);
    return text;
}
