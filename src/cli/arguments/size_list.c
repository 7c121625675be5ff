#include "cli/arguments/size_list.h"

#include "lib/base/text.h"
#include "lib/base/value.h"

#include <string.h>

typedef struct {
    uint64_t first, last, step;
} size_range;

/* Moves past `mark` and the blanks around it, if it comes next. */
static bool take_mark(const char **at, const char *mark) {
    *at += strspn(*at, " ");
    if (strncmp(*at, mark, strlen(mark)) != 0) return false;
    *at += strlen(mark);
    *at += strspn(*at, " ");
    return true;
}

static bool take_range(const char **at, size_range *range) {
    if (!nq_take_digits(at, &range->first)) return false;
    range->last = range->first;
    range->step = 1;
    if (!take_mark(at, "..")) return true;
    if (!nq_take_digits(at, &range->last)) return false;
    return !take_mark(at, ":") || nq_take_digits(at, &range->step);
}

/* Sets `wanted[n]` for each size in the text. */
static nqsat_status mark_sizes(const char *text, int most, bool *wanted, nqsat_error *error) {
    const char *at = text + strspn(text, " ");
    size_range range;
    while (take_range(&at, &range)) {
        if (range.first < 1 || range.first > (uint64_t)most || range.last > (uint64_t)most) {
            return NQ_FAIL(error, NQSAT_BAD_INPUT, "--sizes takes sizes from 1 to %d, not %s", most,
                           nq_quote(text).text);
        }
        if (range.first > range.last || range.step < 1 || range.step > (uint64_t)most) {
            return NQ_FAIL(error, NQSAT_BAD_INPUT,
                           "a range of --sizes must rise in steps of 1 to %d, unlike %s", most,
                           nq_quote(text).text);
        }
        for (uint64_t n = range.first; n <= range.last; n += range.step) wanted[n] = true;
        if (take_mark(&at, ",")) continue;
        if (!*at) return NQSAT_OK;
        break;
    }
    return NQ_FAIL(error, NQSAT_BAD_INPUT,
                   "--sizes takes numbers and ranges with commas, such as 4,6,8 or 1..10 or "
                   "10..100:10, not %s",
                   nq_quote(text).text);
}

nqsat_status nq_parse_size_list(const char *text, int most, nq_ints *sizes, nqsat_error *error) {
    bool *wanted = NULL;
    if (!nq_extend_zeroed(sizes->budget, (void *)&wanted, 0, (size_t)most + 1, sizeof *wanted))
        return NQ_OUT_OF_MEMORY(error);
    const nqsat_status status = mark_sizes(text, most, wanted, error);
    for (int n = 1; status == NQSAT_OK && n <= most; n++)
        if (wanted[n]) nq_push(sizes, n);
    nq_release(sizes->budget, wanted);
    if (sizes->failed) return NQ_OUT_OF_MEMORY(error);
    return status;
}
