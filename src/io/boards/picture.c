#include "io/boards/picture.h"

#include "lib/base/text.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

enum { SEPARATOR = NQ_BLOCKED_CELL + 1 };

static const uint8_t meanings[UCHAR_MAX + 1] = {
    ['.'] = NQ_FREE_CELL,    ['0'] = NQ_FREE_CELL,  ['-'] = NQ_FREE_CELL,  ['_'] = NQ_FREE_CELL,
    ['Q'] = NQ_QUEEN_CELL,   ['q'] = NQ_QUEEN_CELL, ['1'] = NQ_QUEEN_CELL, ['x'] = NQ_BLOCKED_CELL,
    ['X'] = NQ_BLOCKED_CELL, [' '] = SEPARATOR,     ['\t'] = SEPARATOR,    ['\f'] = SEPARATOR,
    ['\v'] = SEPARATOR,      [','] = SEPARATOR,     [';'] = SEPARATOR,     ['|'] = SEPARATOR,
    ['['] = SEPARATOR,       [']'] = SEPARATOR,     ['('] = SEPARATOR,     [')'] = SEPARATOR,
    ['{'] = SEPARATOR,       ['}'] = SEPARATOR,     ['"'] = SEPARATOR,     ['\''] = SEPARATOR};

/* Takes a character beyond ASCII; 0 if it means nothing here. */
static uint8_t take_symbol(const char **at) {
    static const struct {
        const char *text;
        uint8_t meaning;
    } symbols[] = {{"♛", NQ_QUEEN_CELL},   {"♕", NQ_QUEEN_CELL}, {"·", NQ_FREE_CELL},
                   {"×", NQ_BLOCKED_CELL}, {"│", SEPARATOR},     {"\uFE0E", SEPARATOR},
                   {"\uFE0F", SEPARATOR}};
    for (size_t i = 0; i < NQ_LENGTH(symbols); i++) {
        const size_t size = strlen(symbols[i].text);
        if (strncmp(*at, symbols[i].text, size) != 0) continue;
        *at += size;
        return symbols[i].meaning;
    }
    return 0;
}

static bool is_zero_exponent(const char *at) {
    return strncasecmp(at, "e+00", strlen("e+00")) == 0;
}

/* From the point of "1.", "1.0", or "1.000e+00" as NumPy saves it. */
static const char *after_fraction(const char *point) {
    const char *at = point + 1 + strspn(point + 1, "0");
    return is_zero_exponent(at) ? at + strlen("e+00") : at;
}

const char *nq_parse_picture_row(const char *text, nq_picture_row *row) {
    /* Where 0 is a free square, a dot after a digit is a decimal point, as in NumPy's "0. 1." */
    const bool decimal = strstr(text, "0.") && !strpbrk(text, "Qq");
    size_t width = 0;
    const char *at = text;
    while (*at) {
        uint8_t meaning = meanings[(unsigned char)*at];
        if (meaning) {
            at++;
            if (decimal && nq_is_digit(at[-1]) && *at == '.') at = after_fraction(at);
        } else if (!(meaning = take_symbol(&at))) {
            break;
        }
        if (meaning == SEPARATOR) continue;
        if (width < NQ_WIDEST_PICTURE) row->cells[width] = meaning;
        width++;
    }
    row->width = width;
    return *at ? at : NULL;
}

const char *nq_after_separators(const char *at) {
    while (meanings[(unsigned char)*at] == SEPARATOR) at++;
    return at;
}

static bool is_rule(const char *text) {
    return !text[strspn(text, "+-=| \t")] && strpbrk(text, "+=");
}

/* A failed cell such as "#DIV/0!" starts no comment: that would hide a board. */
static bool is_spreadsheet_error(const char *at) {
    const size_t length = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return strncmp(at, "#N/A", 4) == 0 || (length > 0 && strspn(at + 1 + length, "!?") == 1);
}

bool nq_trim_to_content(char *text) {
    char *comment = strchr(text, '#');
    if (comment && !is_spreadsheet_error(comment)) *comment = '\0';
    return *nq_after_separators(text) && !is_rule(text) && strncmp(text, "```", 3) != 0;
}

char *nq_split_off_group(char *text) {
    char *end = strpbrk(text, "])");
    if (!end || !*nq_after_separators(end)) return NULL;
    const char *next = end + strspn(end, "]), \t");
    if (*next != '[' && *next != '(') return NULL;
    *end = '\0';
    return end + 1;
}

bool nq_is_title(const char *text) {
    size_t letters = 0;
    size_t words = 0;
    size_t numbers = 0;
    for (const char *at = nq_after_separators(text); *at; at = nq_after_separators(at)) {
        const size_t letters_before = letters;
        numbers += nq_is_digit(*at) || (*at == '-' && nq_is_digit(at[1]));
        for (; *at && meanings[(unsigned char)*at] != SEPARATOR; at++)
            letters += nq_is_letter(*at) && !meanings[(unsigned char)*at] && !is_zero_exponent(at);
        words += letters > letters_before;
    }
    return letters >= 2 && numbers <= words && !(numbers > 0 && strchr(text, '['));
}
