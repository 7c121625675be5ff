#include "io/boards/syntax/numbers.h"

#include "lib/base/text.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

static const uint8_t gap_bits[UCHAR_MAX + 1] = {
    ['('] = NQ_GAP_OPEN,  ['['] = NQ_GAP_OPEN,   ['{'] = NQ_GAP_OPEN, [')'] = NQ_GAP_CLOSE,
    [']'] = NQ_GAP_CLOSE, ['}'] = NQ_GAP_CLOSE,  [':'] = NQ_GAP_SIGN, ['='] = NQ_GAP_SIGN,
    ['>'] = NQ_GAP_SIGN,  ['!'] = NQ_GAP_MEASURE};

static const char *after_digits(const char *at) {
    while (nq_is_digit(*at)) at++;
    return at;
}

/* Whether the text starts like the pattern, in which 0 stands for any digit. */
static bool matches(const char *at, const char *pattern) {
    for (; *pattern; pattern++, at++)
        if (*pattern == '0' ? !nq_is_digit(*at) : *at != *pattern) return false;
    return !nq_is_digit(*at);
}

/* The end of "3", "3." or "3.0", or NULL if these digits start a measure. */
static const char *end_of_whole(const char *digits, const char *end) {
    if (*end == '.') {
        const char *rest = end + 1 + strspn(end + 1, "0");
        if (strncasecmp(rest, "e+00", 4) == 0) return rest + 4;
        return nq_is_digit(*rest) || (rest > end + 1 && nq_is_letter(*rest)) ||
                       (*rest == '.' && nq_is_digit(rest[1]))
                   ? NULL
                   : rest;
    }
    if (*end == 'E' && strncmp(end, "E+00", 4) == 0) return end + 4;
    if (*end == ':') return matches(end, ":00:00") ? NULL : end;
    if (*end == '-') return matches(digits, "0000-00-00") ? NULL : end;
    return *end == 'e' && strchr("+-", end[1]) && end[1] && nq_is_digit(end[2]) ? NULL : end;
}

static const char *after_measure(const char *at) {
    while (nq_is_digit(*at) ||
           (*at && strchr(".:-e", *at) && at[1] && strchr("0123456789.-+", at[1])))
        at += *at == 'e' ? 2 : 1;
    return at;
}

/* The end of "14,200" among words; else `end`. */
static const char *end_of_thousands(const char *text, const char *digits, const char *end) {
    if (end - digits > 3 || (digits > text && !strchr(" \t:=", digits[-1]))) return end;
    const char *at = end;
    while (matches(at, ",000")) at += strlen(",000");
    if (at == end || (*at == ',' && nq_is_digit(at[1]))) return end;
    const char *next = at + strspn(at, " \t");
    const bool has_words = nq_is_letter(*next) || nq_is_letter(text[strspn(text, " \t")]);
    return has_words && !nq_is_digit(*next) ? at : end;
}

static uint64_t size_of(const char *at, const char *end) {
    uint64_t size = 0;
    for (; at < end && *at != '.' && *at != 'E'; at++) {
        if (*at == ',') continue;
        size = size > (UINT64_MAX - 9) / 10 ? UINT64_MAX : size * 10 + (uint64_t)(*at - '0');
    }
    return size;
}

/* Takes a word, with the digits of a name such as "array1d" or "int64(". */
static const char *take_word(nq_numbers *self, const char *at, nq_number *next) {
    const char *end = at;
    while (nq_is_letter(*end)) end++;
    const char *name_end = after_digits(end);
    if (name_end > end && *name_end == '(') return name_end;
    if (name_end > end && *name_end == 'd' && name_end[1] == '(') end = name_end + 1;
    for (; at < end; at++) next->gap = next->gap * 31 + (unsigned char)*at;
    next->gap_holds |= NQ_GAP_WORD;
    self->words++;
    return end;
}

/* NumPy prints each number of a list as "np.int64(3)". */
static const char *after_wrapper(const char *at) {
    if (*at != 'n' || strncmp(at, "np.int", strlen("np.int")) != 0) return at;
    const char *open = after_digits(at + strlen("np.int"));
    return *open == '(' ? open + 1 : at;
}

static bool add_number(nq_numbers *self, nq_number *next, const char *digits, const char *end) {
    const char *text = self->text;
    if (self->count == self->capacity) {
        nq_number *items =
            nq_grow(self->budget, self->items, &self->capacity, self->count + 1, sizeof *items);
        if (!items) return false;
        self->items = items;
    }
    next->size = size_of(digits, end);
    next->start = (uint32_t)(digits - text);
    next->end = (uint32_t)(end - text);
    self->items[self->count++] = *next;
    /* "1. 2 4 1 3" is numbered, unlike NumPy's "2. 4. 1. 3." */
    const bool is_label =
        self->count == 1 && end[-1] == '.' && *after_digits(end + strspn(end, " \t")) != '.';
    *next = (nq_number){.gap_holds = is_label ? NQ_GAP_SIGN : 0};
    return true;
}

bool nq_find_numbers(nq_numbers *self, const char *text) {
    self->text = text;
    self->count = self->words = self->measures = 0;
    nq_number next = {0};
    for (const char *at = text; *at;) {
        if (*at == ' ') {
            at++;
        } else if (nq_is_digit(*at)) {
            const char *end = end_of_whole(at, after_digits(at));
            if (end && *end == ',') end = end_of_thousands(text, at, end);
            if (end && !add_number(self, &next, at, end)) return false;
            if (!end) next = (nq_number){.gap_holds = next.gap_holds | NQ_GAP_MEASURE};
            self->measures += !end;
            at = end ? end : after_measure(at);
        } else if (after_wrapper(at) > at) {
            at = after_wrapper(at);
            const char *end = after_digits(at);
            if (end > at && !add_number(self, &next, at, end)) return false;
            at = end + (*end == ')');
        } else if (nq_is_letter(*at)) {
            at = take_word(self, at, &next);
        } else if (*at == '-' && nq_is_digit(at[1]) &&
                   (at == text ||
                    (!nq_is_digit(at[-1]) && !nq_is_letter(at[-1]) && at[-1] != '-'))) {
            next.is_negative = true;
            at++;
        } else {
            if (!nq_is_blank(*at)) next.gap = next.gap * 31 + (unsigned char)*at;
            next.gap_holds |= gap_bits[(unsigned char)*at++];
        }
    }
    return true;
}

void nq_numbers_free(nq_numbers *self) {
    nq_release(self->budget, self->items);
}

size_t nq_list_length(const nq_numbers *self, size_t first) {
    size_t end = first + 1;
    while (end < self->count && !self->items[end].gap_holds) end++;
    return end - first;
}

size_t nq_pairs_length(const nq_numbers *self, size_t first) {
    const nq_number *items = self->items + first;
    const size_t most = self->count - first;
    if (most < 4 || items[1].gap == items[2].gap || items[1].gap_holds & NQ_GAP_MEASURE ||
        (items[1].gap_holds & NQ_GAP_OPEN && items[1].gap_holds & NQ_GAP_CLOSE))
        return 0;
    size_t length = 3;
    while (length < most && items[length].gap == items[length - 2].gap) length++;
    return length < 4 ? 0 : length;
}
